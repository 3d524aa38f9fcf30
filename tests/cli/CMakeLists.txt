farfield_tests(program
    SOURCES ../import/formats_test.cpp ../import/import_test.cpp
    LIBRARIES Farfield::import GDAL::GDAL nlohmann_json::nlohmann_json)
farfield_unit(program_tests commands cli_test.cpp outputs_test.cpp)
add_dependencies(program_tests farfield)
target_compile_definitions(program_tests PRIVATE FARFIELD_PROGRAM="$<TARGET_FILE:farfield>")
