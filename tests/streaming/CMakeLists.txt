farfield_tests(streaming LIBRARIES rapidcheck)
farfield_unit(streaming_tests rules
    commands_test.cpp hosts_test.cpp known_faults_test.cpp readiness_test.cpp redefinition_test.cpp rules_test.cpp
    ../world/grid_test.cpp ../world/world_match_test.cpp)
farfield_unit(streaming_tests content assets_test.cpp interactions_test.cpp ../world/objects_test.cpp)
farfield_unit(streaming_tests spans span_swaps_test.cpp spans_test.cpp ../world/blocks_test.cpp)
farfield_unit(streaming_tests model
    model/asset_checker.cpp model/demand_model.cpp model/plain_content.cpp model/query_checker.cpp
    model/set_checker.cpp model/swap_checker.cpp model/wanted_model.cpp)
farfield_unit(streaming_tests properties model/trial.cpp model/trial_edits.cpp properties_test.cpp swap_groups_test.cpp)
# The brute-force model would be slow without any optimisation.
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource-streaming_tests-model.cpp" PROPERTIES COMPILE_OPTIONS -O1)
target_include_directories(streaming_tests PRIVATE "${PROJECT_SOURCE_DIR}/core/streaming/src") # for swap groups

# Apart from the others, because it replaces the allocator.
farfield_tests(cost)
farfield_unit(cost_tests all cost_test.cpp small_steps_test.cpp ../support/heap_meter.cpp)
