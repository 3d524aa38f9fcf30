farfield_tests(formats SOURCES features_test.cpp
    LIBRARIES Farfield::simulation rapidcheck nlohmann_json::nlohmann_json)
farfield_unit(formats_tests reading documents_test.cpp ../terrain/terrain_test.cpp)
farfield_unit(formats_tests writing safe_file_test.cpp rewrite_test.cpp trace_test.cpp)
farfield_unit(formats_tests exports export_test.cpp export_spans_test.cpp ordinary_files_test.cpp)
farfield_unit(formats_tests control
    control_checks_test.cpp control_files_test.cpp ../world/facing_test.cpp ../world/profiles_test.cpp)

add_test(NAME Schemas COMMAND "${FARFIELD_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/schemas_test.py" $<TARGET_FILE:farfield>)
