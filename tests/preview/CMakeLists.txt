# Lets tests, and nothing else, compare what a Preview shows with its engine.
add_library(farfield_preview_test_access STATIC test_access.cpp)
farfield_configure(farfield_preview_test_access)
target_include_directories(farfield_preview_test_access PUBLIC .. PRIVATE "${PROJECT_SOURCE_DIR}/core/preview/src")
target_link_libraries(farfield_preview_test_access PUBLIC Farfield::preview)

farfield_tests(preview THREADS *
    SOURCES asset_preview_test.cpp block_preview_test.cpp control_preview_test.cpp object_shapes_test.cpp
    preview_test.cpp
    LIBRARIES farfield_preview_test_access)
