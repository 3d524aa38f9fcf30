# Only stb's headers are used, so a cross-build can take them from the build machine.
find_path(FARFIELD_STB_INCLUDE_DIR stb_image_write.h
    PATHS /usr/include PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)

farfield_library(analysis)
farfield_unit(farfield_analysis analysing
    src/analysis.cpp src/analysis_input.cpp src/analysis_notes.cpp src/heat_map.cpp src/heat_scale.cpp
    src/memory_bound.cpp src/memory_map.cpp src/safe_speed.cpp src/speed_parts.cpp src/window_sums.cpp src/worst_places.cpp)
farfield_unit(farfield_analysis assets
    src/asset_bound.cpp src/asset_graph.cpp src/asset_map.cpp src/asset_steps.cpp src/place_assets.cpp
    src/range_search.cpp src/shared_assets.cpp)
farfield_unit(farfield_analysis blocks src/block_map.cpp src/block_search.cpp src/block_sets.cpp src/block_walk.cpp)
farfield_unit(farfield_analysis verifying
    src/risky_places.cpp src/route_search.cpp src/run_meter.cpp src/test_routes.cpp src/verdict.cpp
    src/verdict_report.cpp)
farfield_unit(farfield_analysis reporting
    src/analysis_picture.cpp src/analysis_report.cpp src/comparison_picture.cpp src/rgb_image.cpp)
target_include_directories(farfield_analysis SYSTEM PRIVATE "${FARFIELD_STB_INCLUDE_DIR}")
target_link_libraries(farfield_analysis
    PUBLIC Farfield::simulation PRIVATE Farfield::authoring fmt::fmt-header-only nlohmann_json::nlohmann_json)
