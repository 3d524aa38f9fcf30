farfield_tests(program
    SOURCES cli_test.cpp ../import/formats_test.cpp ../import/import_test.cpp
    LIBRARIES Farfield::import GDAL::GDAL nlohmann_json::nlohmann_json)
add_dependencies(program_tests farfield)
target_compile_definitions(program_tests PRIVATE FARFIELD_PROGRAM="$<TARGET_FILE:farfield>")
