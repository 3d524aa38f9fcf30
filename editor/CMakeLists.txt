# Everything but main(), so that tests and benchmarks drive the real window.
add_library(farfield_editor STATIC
    app/main_window.cpp
    app/theme.cpp
    panels/legend.cpp
    panels/pool_list.cpp
    panels/problem_panel.cpp
    panels/status_line.cpp
    preview/preview.cpp)
add_library(Farfield::editor ALIAS farfield_editor)
farfield_configure(farfield_editor)
set_target_properties(farfield_editor PROPERTIES AUTOMOC ON)
target_include_directories(farfield_editor PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(farfield_editor PUBLIC Farfield::viewport)

file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*")
qt_add_resources(farfield_editor icons BASE "${PROJECT_SOURCE_DIR}/resources" PREFIX / FILES ${icons})
qt_add_resources(farfield_editor sample BASE "${PROJECT_SOURCE_DIR}" PREFIX /
    FILES "${PROJECT_SOURCE_DIR}/projects/highlands/world.yaml")

farfield_program(farfield-editor app/main.cpp)
target_link_libraries(farfield-editor PRIVATE Farfield::editor)
