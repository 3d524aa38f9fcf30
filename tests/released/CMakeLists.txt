farfield_tests(released SOURCES released_test.cpp LIBRARIES Farfield::c Farfield::simulation nlohmann_json::nlohmann_json)
target_compile_definitions(released_tests PRIVATE FARFIELD_C_LIBRARY="$<TARGET_FILE:farfield_c>")

# So that the compiler's warnings and the linter see them. scripts/check-package builds and runs them as a user would.
farfield_program(example-c ../../examples/c/stream_region.c)
set_target_properties(example-c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(example-c PRIVATE -pedantic)
target_link_libraries(example-c PRIVATE Farfield::c)
farfield_program(example-cpp ../../examples/cpp/flyover.cpp)
target_link_libraries(example-cpp PRIVATE Farfield::runtime)
farfield_program(example-engine engine_alone/engine_alone.cpp)
target_link_libraries(example-engine PRIVATE Farfield::streaming)
