farfield_tests(simulation
    LIBRARIES Farfield::analysis Farfield::level Farfield::tuning rapidcheck nlohmann_json::nlohmann_json)
farfield_unit(simulation_tests playing asset_storage_test.cpp cases_test.cpp reports_test.cpp simulation_test.cpp
    blocks_test.cpp)
farfield_unit(simulation_tests control control_analysis_test.cpp control_steps_test.cpp)
farfield_unit(simulation_tests analysing analysis_test.cpp tuning_test.cpp)
farfield_unit(simulation_tests analysing_assets asset_analysis_test.cpp)
farfield_unit(simulation_tests analysing_spans span_analysis_test.cpp)
farfield_unit(simulation_tests adversary adversary.cpp adversary_test.cpp adversary_worlds.cpp bound_test.cpp)
farfield_unit(simulation_tests analysing_motion motion_analysis_test.cpp)

# Apart from the others, so that the thread sanitizer need not compile those.
farfield_tests(threads THREADS * SOURCES threads_test.cpp LIBRARIES Farfield::analysis Farfield::tuning)
