farfield_library(editor_workbench)
farfield_qt_unit(farfield_editor_workbench all src/workbench.cpp src/workbench_reveal.cpp
    MOC include/workbench/workbench.h)
target_link_libraries(farfield_editor_workbench
    PUBLIC Farfield::editor_document Farfield::editor_preview Farfield::viewport
    PRIVATE Farfield::analysis Farfield::editor_common)
