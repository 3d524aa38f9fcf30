farfield_library(editor_app)
farfield_qt_unit(farfield_editor_app files src/export_dialog.cpp src/file_commands.cpp src/file_guard.cpp
    src/crop_picture.cpp src/folder_dialog.cpp src/import_dialog.cpp src/new_world_dialog.cpp
    MOC src/export_dialog.h include/app/file_commands.h include/app/file_guard.h src/folder_dialog.h src/import_dialog.h
    src/crop_picture.h src/new_world_dialog.h)
farfield_qt_unit(farfield_editor_app level src/import_form.cpp src/level_dialog.cpp src/level_picture.cpp
    MOC src/import_form.h src/level_dialog.h)
target_sources(farfield_editor_app PRIVATE src/recording_commands.cpp)
farfield_qt_unit(farfield_editor_app window src/analysis_commands.cpp src/edit_commands.cpp src/game_controls.cpp
    src/help_commands.cpp src/main_window.cpp src/paint_controls.cpp src/preview_controls.cpp src/tool_controls.cpp
    src/view_commands.cpp
    MOC include/app/main_window.h)
farfield_qt_unit(farfield_editor_app layout src/command_palette.cpp src/dock_layouts.cpp src/start_dialog.cpp src/view_area.cpp
    MOC src/command_palette.h include/app/dock_layouts.h src/start_dialog.h include/app/view_area.h)
target_link_libraries(farfield_editor_app
    PUBLIC Farfield::editor_map
    PRIVATE Farfield::editor_common Farfield::editor_panels Farfield::editor_style Farfield::import Farfield::replay
    Farfield::writing)

# All else is in the library, so that tests and benchmarks drive the real window.
farfield_program(farfield-editor src/main.cpp)
target_link_libraries(farfield-editor
    PRIVATE Farfield::editor_app Farfield::editor_common Farfield::editor_style Farfield::writing)
