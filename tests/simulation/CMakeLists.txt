farfield_tests(simulation SOURCES cases_test.cpp simulation_test.cpp
    LIBRARIES Farfield::simulation rapidcheck nlohmann_json::nlohmann_json)
farfield_unit(simulation_tests analysing analysis_test.cpp tuning_test.cpp)
