farfield_tests(editing LIBRARIES Farfield::simulation rapidcheck)
farfield_unit(editing_tests all findings_test.cpp paint_test.cpp routes_test.cpp structure_test.cpp weight_test.cpp)
farfield_unit(editing_tests control control_edits_test.cpp)
farfield_unit(editing_tests content content_edits_test.cpp spans_test.cpp)
