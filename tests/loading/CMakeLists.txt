# Every test of the runtime's threads is here, so the thread sanitizer needs only this program.
farfield_tests(runtime SOURCES streamer_test.cpp LIBRARIES Farfield::c Farfield::simulation nlohmann_json::nlohmann_json)
farfield_unit(runtime_tests hosts file_source_test.cpp pack_faults_test.cpp ../capi/capi_test.cpp)
target_compile_definitions(runtime_tests PRIVATE FARFIELD_C_LIBRARY="$<TARGET_FILE:farfield_c>")
