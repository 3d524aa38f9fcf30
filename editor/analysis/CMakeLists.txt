farfield_library(editor_analysis)
farfield_qt_unit(farfield_editor_analysis all src/comparison_dialog.cpp src/heat_overlay.cpp src/live_analysis.cpp
    MOC include/analysis/comparison_dialog.h include/analysis/live_analysis.h)
target_link_libraries(farfield_editor_analysis
    PUBLIC Farfield::analysis Farfield::platform Farfield::simulation Farfield::tuning Farfield::viewport
    PRIVATE Farfield::editor_common Farfield::editor_style Farfield::editor_workbench)
