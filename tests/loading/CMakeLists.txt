# Every test of the runtime's threads belongs in this program.
farfield_tests(runtime THREADS * SOURCES streamer_test.cpp LIBRARIES Farfield::c Farfield::simulation)
farfield_unit(runtime_tests listeners streamer_listener_test.cpp streamer_redefine_test.cpp)
farfield_unit(runtime_tests hosts pack_faults_test.cpp ../capi/capi_test.cpp ../capi/blocks_test.cpp)
farfield_unit(runtime_tests objects asset_streaming_test.cpp objects_file_test.cpp ../capi/content_test.cpp)
farfield_unit(runtime_tests blocks block_sources_test.cpp block_streaming_test.cpp seams_test.cpp)
farfield_unit(runtime_tests games controlled_streaming_test.cpp file_reader_test.cpp job_system_test.cpp)
farfield_unit(runtime_tests c_games ../capi/control_test.cpp ../capi/files_test.cpp ../capi/saved_games_test.cpp)

farfield_tests(chunk_files SOURCES file_source_test.cpp LIBRARIES Farfield::editing Farfield::simulation)

add_test(NAME CInterface.ANewEnumeratorDoesNotCompileWithoutItsOwnConstant
    COMMAND "${FARFIELD_PYTHON}" "${PROJECT_SOURCE_DIR}/tests/capi/constants_test.py" "${CMAKE_CXX_COMPILER}")
add_test(NAME Portability.OnlyThePlatformFileCallsTheSystem
    COMMAND "${FARFIELD_PYTHON}" "${PROJECT_SOURCE_DIR}/tests/portability/system_calls_test.py")
