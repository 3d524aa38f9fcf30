find_package(CLI11 REQUIRED)

farfield_program(farfield main.cpp)
farfield_unit(farfield commands
    analyze.cpp check.cpp compare.cpp export.cpp heightmap.cpp import.cpp inputs.cpp simulate.cpp tune.cpp)
target_link_libraries(farfield PRIVATE
    Farfield::editing Farfield::import Farfield::analysis Farfield::tuning
    CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
