farfield_library(viewport
    include/farfield/viewport/viewport.h
    src/backdrop.cpp
    src/camera.cpp
    src/flat_batch.cpp
    src/gestures.cpp
    src/gpu.cpp
    src/render_window.cpp
    src/scene.cpp
    src/seams.cpp
    src/shown_ground.cpp
    src/sprites.cpp
    src/terrain_entity.cpp
    src/viewport.cpp
    src/visual_language.cpp)
set_target_properties(farfield_viewport PROPERTIES AUTOMOC ON)
target_link_libraries(farfield_viewport PUBLIC Farfield::loading Qt6::Widgets PRIVATE Qt6::3DCore Qt6::3DRender)

file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/shaders/*")
qt_add_resources(farfield_viewport shaders BASE "${PROJECT_SOURCE_DIR}/resources" PREFIX / FILES ${shaders})
