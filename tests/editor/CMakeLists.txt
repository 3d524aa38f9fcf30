find_package(Qt6 REQUIRED COMPONENTS Test)
add_library(farfield_editor_driver STATIC editor_driver.cpp)
farfield_configure(farfield_editor_driver)
target_include_directories(farfield_editor_driver PUBLIC ..)
target_link_libraries(farfield_editor_driver PUBLIC
    Farfield::editor_app Farfield::editor_common Farfield::editor_panels Farfield::editor_style
    farfield_preview_test_access Qt6::Test)

farfield_test_program(editor LIBRARIES farfield_editor_driver)
farfield_unit(editor_tests views
    main.cpp preview_test.cpp window_test.cpp ../viewport/camera_test.cpp ../viewport/label_layout_test.cpp)
farfield_unit(editor_tests horizon horizon_test.cpp ../viewport/chunk_models_test.cpp ../viewport/ground_test.cpp)
farfield_unit(editor_tests authoring authoring_test.cpp files_test.cpp import_test.cpp)
farfield_unit(editor_tests proving analysis_test.cpp export_test.cpp names_test.cpp verdict_test.cpp)
farfield_unit(editor_tests placing asset_panel_test.cpp placing_test.cpp)
farfield_unit(editor_tests sample sample_test.cpp spans_test.cpp)
farfield_unit(editor_tests control control_forms_test.cpp facing_test.cpp trigger_authoring_test.cpp)
target_sources(editor_tests PRIVATE tables_test.cpp)
farfield_unit(editor_tests workflow designing_test.cpp first_verdict_test.cpp layout_test.cpp)
farfield_unit(editor_tests object_views object_views_test.cpp)
target_sources(editor_tests PRIVATE level_import_test.cpp recording_test.cpp watching_test.cpp)
target_link_libraries(editor_tests PRIVATE Farfield::import nlohmann_json::nlohmann_json Qt6::3DCore)
target_include_directories(editor_tests PRIVATE "${PROJECT_SOURCE_DIR}/viewport/src")
add_dependencies(editor_tests farfield farfield-editor)
target_compile_definitions(editor_tests PRIVATE
    FARFIELD_PROGRAM="$<TARGET_FILE:farfield>" FARFIELD_EDITOR_PROGRAM="$<TARGET_FILE:farfield-editor>")

if(FARFIELD_SANITIZE)
    target_sources(farfield_editor_driver INTERFACE keep_libraries_loaded.cpp)
    target_sources(farfield-editor PRIVATE keep_libraries_loaded.cpp)
endif()

# What scripts/pictures runs.
farfield_program(editor-pictures EXCLUDE_FROM_ALL pictures.cpp)
target_link_libraries(editor-pictures PRIVATE farfield_editor_driver)

# What scripts/endure runs.
farfield_program(editor-soak EXCLUDE_FROM_ALL ../long/editor_soak.cpp)
target_link_libraries(editor-soak PRIVATE farfield_editor_driver farfield_test_support)

# Each test is a process with its own display and settings folder, so they can run side by side.
# GCC 12's leak checker sometimes misjudges the thread-local storage of a plug-in, and crashes, unless it ignores that.
gtest_discover_tests(editor_tests TEST_PREFIX Editor. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 1800
    ENVIRONMENT "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp':print_suppressions=0:intercept_tls_get_addr=0")
