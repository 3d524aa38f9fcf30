farfield_library(editor_analysis)
farfield_qt_unit(farfield_editor_analysis all src/comparison_dialog.cpp src/heat_overlay.cpp src/live_analysis.cpp
    MOC include/analysis/comparison_dialog.h include/analysis/live_analysis.h)
farfield_qt_unit(farfield_editor_analysis verdict src/live_verdict.cpp src/tune_dialog.cpp
    MOC include/analysis/live_verdict.h include/analysis/tune_dialog.h)
target_link_libraries(farfield_editor_analysis
    PUBLIC Farfield::analysis Farfield::editing Farfield::platform Farfield::simulation Farfield::tuning
        Farfield::viewport
    PRIVATE Farfield::editor_common Farfield::editor_style Farfield::editor_workbench)
