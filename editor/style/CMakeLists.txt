farfield_library(editor_style)
farfield_unit(farfield_editor_style all src/theme.cpp)
target_link_libraries(farfield_editor_style PUBLIC Farfield::viewport)

file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*")
qt_add_resources(farfield_editor_style icons BASE "${PROJECT_SOURCE_DIR}/resources" PREFIX / FILES ${icons})
