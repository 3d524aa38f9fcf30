farfield_tests(streaming
    SOURCES hosts_test.cpp known_faults_test.cpp model/demand_model.cpp model/set_ledger.cpp properties_test.cpp
        redefinition_test.cpp rules_test.cpp ../world/grid_test.cpp
    LIBRARIES rapidcheck)

# Apart from the others, because it replaces the allocator.
farfield_tests(cost SOURCES cost_test.cpp ../support/heap_meter.cpp)
