farfield_tests(simulation LIBRARIES Farfield::analysis Farfield::tuning rapidcheck nlohmann_json::nlohmann_json)
farfield_unit(simulation_tests playing cases_test.cpp reports_test.cpp simulation_test.cpp)
farfield_unit(simulation_tests analysing analysis_test.cpp threads_test.cpp tuning_test.cpp)
