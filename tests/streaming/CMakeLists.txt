# The brute-force model and the checkers. They would be slow without any optimisation.
add_library(farfield_test_model STATIC)
farfield_unit(farfield_test_model demand
    model/asset_checker.cpp model/demand_model.cpp model/plain_content.cpp model/plain_pattern.cpp
    model/query_checker.cpp model/set_checker.cpp model/swap_checker.cpp model/wanted_model.cpp model/world_edits.cpp)
farfield_unit(farfield_test_model control
    model/control_checker.cpp model/control_checker_limits.cpp model/control_checker_rest.cpp model/control_model.cpp
    model/ledger.cpp)
farfield_configure(farfield_test_model)
target_compile_options(farfield_test_model PRIVATE -O1)
target_include_directories(farfield_test_model PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(farfield_test_model PUBLIC Farfield::streaming rapidcheck)

farfield_tests(streaming LIBRARIES farfield_test_model)
farfield_unit(streaming_tests rules
    commands_test.cpp hosts_test.cpp known_faults_test.cpp readiness_test.cpp redefinition_test.cpp rules_test.cpp
    ../world/grid_test.cpp ../world/world_match_test.cpp)
farfield_unit(streaming_tests content assets_test.cpp interactions_test.cpp ../world/objects_test.cpp)
farfield_unit(streaming_tests spans span_swaps_test.cpp spans_test.cpp ../world/blocks_test.cpp)
farfield_unit(streaming_tests properties model/trial.cpp model/trial_edits.cpp properties_test.cpp swap_groups_test.cpp)
target_include_directories(streaming_tests PRIVATE "${PROJECT_SOURCE_DIR}/core/streaming/src") # for swap groups

farfield_tests(control LIBRARIES farfield_test_model)
farfield_unit(control_tests rules
    facing_test.cpp frames_test.cpp hard_budget_test.cpp order_test.cpp saved_games_test.cpp switches_test.cpp
    triggers_test.cpp)
farfield_unit(control_tests properties control_properties_test.cpp model/game_trial.cpp model/game_trial_calls.cpp)

# Apart from the others, because it replaces the allocator.
farfield_tests(cost)
farfield_unit(cost_tests all cost_test.cpp small_steps_test.cpp ../support/heap_meter.cpp)
