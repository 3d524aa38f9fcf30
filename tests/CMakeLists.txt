find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(GDAL CONFIG REQUIRED)
include(GoogleTest)

add_library(farfield_test_support STATIC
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
endfunction()

function(farfield_tests name)
    farfield_test_program(${name} ${ARGN})
    target_link_libraries(${name}_tests PRIVATE GTest::gtest_main)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
endfunction()

farfield_tests(core
    SOURCES
        formats/documents_test.cpp
        loading/streamer_test.cpp
        simulation/cases_test.cpp
        simulation/simulation_test.cpp
        streaming/hosts_test.cpp
        streaming/known_faults_test.cpp
        streaming/model/demand_model.cpp
        streaming/model/set_ledger.cpp
        streaming/properties_test.cpp
        streaming/redefinition_test.cpp
        streaming/rules_test.cpp
        terrain/terrain_test.cpp
        world/grid_test.cpp
    LIBRARIES Farfield::c Farfield::simulation rapidcheck nlohmann_json::nlohmann_json)

farfield_unit(core_tests editing
    editing/findings_test.cpp editing/paint_test.cpp editing/routes_test.cpp editing/structure_test.cpp
    formats/files_test.cpp formats/rewrite_test.cpp loading/file_source_test.cpp)

farfield_unit(core_tests shipping capi/capi_test.cpp formats/export_test.cpp formats/ordinary_files_test.cpp
    loading/pack_faults_test.cpp released/released_test.cpp)
farfield_unit(core_tests analysing formats/trace_test.cpp simulation/analysis_test.cpp simulation/tuning_test.cpp)
target_compile_definitions(core_tests PRIVATE FARFIELD_C_LIBRARY="$<TARGET_FILE:farfield_c>")

add_library(farfield_fuzz_targets STATIC)
farfield_unit(farfield_fuzz_targets all fuzz/calls_target.cpp fuzz/pack_target.cpp fuzz/text_targets.cpp)
farfield_configure(farfield_fuzz_targets)
target_link_libraries(farfield_fuzz_targets PUBLIC farfield_test_support Farfield::c)
target_sources(core_tests PRIVATE fuzz/replay_test.cpp)
target_link_libraries(core_tests PRIVATE farfield_fuzz_targets)
target_sources(farfield_fuzz_targets PRIVATE fuzz/main.cpp) # so that it is compiled and linted without libFuzzer too
if(FARFIELD_FUZZ)
    farfield_program(fuzzer fuzz/main.cpp)
    target_link_libraries(fuzzer PRIVATE farfield_fuzz_targets -fsanitize=fuzzer)
endif()

# Apart from the others, because it replaces the allocator.
farfield_tests(cost SOURCES streaming/cost_test.cpp support/heap_meter.cpp)

farfield_tests(program
    SOURCES cli/cli_test.cpp import/formats_test.cpp import/import_test.cpp
    LIBRARIES Farfield::import GDAL::GDAL nlohmann_json::nlohmann_json)
add_dependencies(program_tests farfield)
target_compile_definitions(program_tests PRIVATE FARFIELD_PROGRAM="$<TARGET_FILE:farfield>")

# Debian's own Python first, as that is the one for which its packages are installed.
find_program(FARFIELD_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME Schemas COMMAND "${FARFIELD_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/formats/schemas_test.py" $<TARGET_FILE:farfield>)
if(NOT FARFIELD_SANITIZE)
    add_test(NAME Manual COMMAND "${FARFIELD_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/docs/docs_test.py" $<TARGET_FILE_DIR:farfield>)
endif()

# So that the compiler's warnings and the linter see them. scripts/check-package builds and runs them as a user would.
enable_language(C)
farfield_program(example-c ../examples/c/stream_region.c)
set_target_properties(example-c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(example-c PRIVATE -pedantic)
target_link_libraries(example-c PRIVATE Farfield::c)
farfield_program(example-cpp ../examples/cpp/flyover.cpp)
target_link_libraries(example-cpp PRIVATE Farfield::runtime)
farfield_program(example-engine released/engine_alone/engine_alone.cpp)
target_link_libraries(example-engine PRIVATE Farfield::streaming)

if(FARFIELD_EDITOR)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    add_library(farfield_editor_driver STATIC editor/editor_driver.cpp)
    farfield_configure(farfield_editor_driver)
    target_include_directories(farfield_editor_driver PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(farfield_editor_driver PUBLIC Farfield::editor Qt6::Test)

    farfield_test_program(editor LIBRARIES farfield_editor_driver)
    farfield_unit(editor_tests views
        editor/main.cpp editor/preview_test.cpp editor/window_test.cpp viewport/camera_test.cpp)
    farfield_unit(editor_tests authoring editor/authoring_test.cpp editor/files_test.cpp editor/import_test.cpp)
    farfield_unit(editor_tests proving editor/analysis_test.cpp editor/export_test.cpp editor/names_test.cpp)
    add_dependencies(editor_tests farfield farfield-editor)
    target_compile_definitions(editor_tests PRIVATE
        FARFIELD_PROGRAM="$<TARGET_FILE:farfield>" FARFIELD_EDITOR_PROGRAM="$<TARGET_FILE:farfield-editor>")

    # What scripts/pictures runs.
    farfield_program(editor-pictures editor/pictures.cpp)
    target_link_libraries(editor-pictures PRIVATE farfield_editor_driver)

    # What scripts/endure runs.
    farfield_program(editor-soak long/editor_soak.cpp)
    target_link_libraries(editor-soak PRIVATE farfield_editor_driver farfield_test_support)

    # A display of its own, even on a desktop: the tests move the mouse and read pixels.
    find_program(FARFIELD_XVFB_RUN xvfb-run)
    if(FARFIELD_XVFB_RUN)
        set(display "${FARFIELD_XVFB_RUN}" --auto-servernum "--server-args=-screen 0 1600x900x24"
            env QT_QPA_PLATFORM=xcb QT_SCALE_FACTOR=1)
    endif()
    add_test(NAME Editor COMMAND ${display} $<TARGET_FILE:editor_tests>)
    set_tests_properties(Editor PROPERTIES RUN_SERIAL ON TIMEOUT 600)
endif()
