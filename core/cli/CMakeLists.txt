find_package(CLI11 REQUIRED)

farfield_program(farfield check.cpp export.cpp heightmap.cpp import.cpp main.cpp simulate.cpp)
target_link_libraries(farfield PRIVATE
    Farfield::editing Farfield::import Farfield::runtime Farfield::simulation CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
