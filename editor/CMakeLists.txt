# Everything but main(), so that tests and benchmarks drive the real window.
add_library(farfield_editor STATIC)
add_library(Farfield::editor ALIAS farfield_editor)
farfield_configure(farfield_editor)
farfield_unit(farfield_editor document
    document/autosave.cpp document/design_files.cpp document/undo_step.cpp document/workbench.cpp
    document/world_document.cpp)
farfield_unit(farfield_editor preview
    preview/explanation.cpp preview/guides.cpp preview/journal.cpp preview/preview.cpp preview/run.cpp
    preview/staging.cpp preview/timeline.cpp)
farfield_unit(farfield_editor views
    map/map_headers.cpp map/map_painter.cpp map/map_view.cpp map/terrain_tiles.cpp
    tools/actor_gestures.cpp tools/highlights.cpp tools/paint_gestures.cpp tools/tool_host.cpp)
farfield_unit(farfield_editor authoring
    panels/inspector.cpp panels/outline.cpp panels/pattern_picture.cpp panels/problem_panel.cpp panels/property_form.cpp)
farfield_unit(farfield_editor watching
    panels/event_panel.cpp panels/legend.cpp panels/pool_panel.cpp panels/status_line.cpp panels/timeline_graph.cpp
    panels/timeline_panel.cpp panels/why_panel.cpp)
farfield_unit(farfield_editor analysis
    analysis/analyst.cpp analysis/comparison_dialog.cpp analysis/heat_washes.cpp
    app/analysis_commands.cpp panels/analysis_panel.cpp)
farfield_unit(farfield_editor files app/file_commands.cpp app/file_guard.cpp app/new_world_dialog.cpp look/theme.cpp)
farfield_unit(farfield_editor imports app/export_dialog.cpp app/folder_dialog.cpp app/import_dialog.cpp)
farfield_unit(farfield_editor window
    app/edit_commands.cpp app/main_window.cpp app/preview_controls.cpp app/tool_controls.cpp app/view_commands.cpp)
set_target_properties(farfield_editor PROPERTIES AUTOMOC ON)
target_include_directories(farfield_editor PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(farfield_editor
    PUBLIC Farfield::editing Farfield::analysis Farfield::tuning Farfield::viewport PRIVATE Farfield::import)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS
    "${PROJECT_SOURCE_DIR}/resources/icons/*" "${PROJECT_SOURCE_DIR}/resources/templates/*")
qt_add_resources(farfield_editor resources BASE "${PROJECT_SOURCE_DIR}/resources" PREFIX / FILES ${resources})
file(GLOB samples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/projects/*/*.yaml")
qt_add_resources(farfield_editor samples BASE "${PROJECT_SOURCE_DIR}" PREFIX / FILES ${samples})

farfield_program(farfield-editor app/main.cpp)
target_link_libraries(farfield-editor PRIVATE Farfield::editor)
