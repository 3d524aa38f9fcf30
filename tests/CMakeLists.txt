find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(GDAL CONFIG REQUIRED)
include(GoogleTest)
enable_language(C)

add_library(farfield_test_support STATIC)
farfield_unit(farfield_test_support all
    support/files.cpp support/manual_host.cpp support/random_edits.cpp support/worlds.cpp)
farfield_configure(farfield_test_support)
target_include_directories(farfield_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(farfield_test_support PRIVATE FARFIELD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(farfield_test_support PUBLIC Farfield::editing Farfield::runtime GTest::gmock)

function(farfield_test_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name}_tests ${arg_SOURCES})
    farfield_configure(${name}_tests)
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    target_link_libraries(${name}_tests PRIVATE farfield_test_support ${arg_LIBRARIES})
    # Optimising assertion macros takes far longer than it saves. The code under test stays optimised.
    target_compile_options(${name}_tests PRIVATE -O0)
endfunction()

# What the thread sanitizer builds. It runs the tests that have the label "threads".
add_custom_target(threaded-tests)

# A test program, with a ctest entry for each test. THREADS is a gtest filter for those that use several threads.
function(farfield_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "THREADS" "SOURCES;LIBRARIES")
    farfield_test_program(${name} SOURCES ${arg_SOURCES} LIBRARIES ${arg_LIBRARIES} GTest::gtest_main)
    set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
    if(FARFIELD_SANITIZE STREQUAL thread AND arg_THREADS)
        add_dependencies(threaded-tests ${name}_tests)
        gtest_discover_tests(${name}_tests TEST_FILTER "${arg_THREADS}" ${discovery} LABELS threads)
    else()
        gtest_discover_tests(${name}_tests ${discovery})
    endif()
endfunction()

# Debian's own Python first, as that is the one for which its packages are installed.
find_program(FARFIELD_PYTHON python3 HINTS /usr/bin REQUIRED)

add_subdirectory(streaming)
add_subdirectory(formats)
add_subdirectory(loading)
add_subdirectory(released)
add_subdirectory(simulation)
add_subdirectory(editing)
add_subdirectory(preview)
add_subdirectory(fuzz)
add_subdirectory(cli)
if(FARFIELD_EDITOR)
    add_subdirectory(editor)
endif()
if(NOT FARFIELD_SANITIZE)
    add_test(NAME Manual COMMAND "${FARFIELD_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/docs/docs_test.py" $<TARGET_FILE_DIR:farfield>)
endif()
