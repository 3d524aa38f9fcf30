farfield_library(tuning)
farfield_unit(farfield_tuning all src/parameters.cpp src/tuning.cpp src/tuning_report.cpp)
target_link_libraries(farfield_tuning
    PUBLIC Farfield::simulation PRIVATE Farfield::formats fmt::fmt-header-only nlohmann_json::nlohmann_json)
