find_package(Qt6 REQUIRED COMPONENTS Test)
add_library(farfield_editor_driver STATIC editor_driver.cpp)
farfield_configure(farfield_editor_driver)
target_include_directories(farfield_editor_driver PUBLIC ..)
target_link_libraries(farfield_editor_driver PUBLIC Farfield::editor Qt6::Test)

farfield_test_program(editor LIBRARIES farfield_editor_driver)
farfield_unit(editor_tests views
    main.cpp preview_test.cpp window_test.cpp ../viewport/camera_test.cpp)
farfield_unit(editor_tests authoring authoring_test.cpp files_test.cpp import_test.cpp)
farfield_unit(editor_tests proving analysis_test.cpp export_test.cpp names_test.cpp)
add_dependencies(editor_tests farfield farfield-editor)
target_compile_definitions(editor_tests PRIVATE
    FARFIELD_PROGRAM="$<TARGET_FILE:farfield>" FARFIELD_EDITOR_PROGRAM="$<TARGET_FILE:farfield-editor>")

# What scripts/pictures runs.
farfield_program(editor-pictures pictures.cpp)
target_link_libraries(editor-pictures PRIVATE farfield_editor_driver)

# What scripts/endure runs.
farfield_program(editor-soak ../long/editor_soak.cpp)
target_link_libraries(editor-soak PRIVATE farfield_editor_driver farfield_test_support)

# A display of its own, even on a desktop: the tests move the mouse and read pixels.
find_program(FARFIELD_XVFB_RUN xvfb-run)
if(FARFIELD_XVFB_RUN)
    set(display "${FARFIELD_XVFB_RUN}" --auto-servernum "--server-args=-screen 0 1600x900x24"
        env QT_QPA_PLATFORM=xcb QT_SCALE_FACTOR=1)
endif()
add_test(NAME Editor COMMAND ${display} $<TARGET_FILE:editor_tests>)
set_tests_properties(Editor PROPERTIES RUN_SERIAL ON TIMEOUT 600)
