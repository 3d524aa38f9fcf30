find_package(PkgConfig REQUIRED)
pkg_check_modules(Assimp REQUIRED IMPORTED_TARGET assimp)

farfield_library(viewport include/farfield/viewport/viewport.h src/model.cpp)
farfield_unit(farfield_viewport shared
    src/camera.cpp src/canvas.cpp src/moment.cpp src/mesh_store.cpp src/visual_language.cpp)
farfield_unit(farfield_viewport render src/gpu.cpp src/render_window.cpp src/screen_canvas.cpp src/mesh_entity.cpp)
farfield_unit(farfield_viewport scene
    src/backdrop.cpp src/flat_batch.cpp src/relief.cpp src/scene.cpp src/seams.cpp src/shown_ground.cpp
    src/mesh_layer.cpp)
farfield_unit(farfield_viewport view src/gestures.cpp src/steering.cpp src/viewport.cpp)
set_target_properties(farfield_viewport PROPERTIES AUTOMOC ON)
target_link_libraries(farfield_viewport
    PUBLIC Farfield::platform Farfield::runtime Qt6::Widgets PRIVATE PkgConfig::Assimp Qt6::3DCore Qt6::3DRender)

file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/shaders/*")
qt_add_resources(farfield_viewport shaders BASE "${PROJECT_SOURCE_DIR}/resources" PREFIX / FILES ${shaders})
