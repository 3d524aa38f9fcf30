farfield_library(editor_preview)
farfield_qt_unit(farfield_editor_preview all src/qt_preview.cpp
    MOC include/preview/qt_preview.h)
target_link_libraries(farfield_editor_preview
    PUBLIC Farfield::preview Qt6::Core
    PRIVATE Farfield::editor_common Farfield::viewport)
