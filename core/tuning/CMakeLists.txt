farfield_library(tuning)
farfield_unit(farfield_tuning all
    src/cell_sizes.cpp src/parameters.cpp src/setting_search.cpp src/tours.cpp src/tuning.cpp src/tuning_report.cpp)
target_link_libraries(farfield_tuning
    PUBLIC Farfield::analysis
    PRIVATE Farfield::editing Farfield::formats fmt::fmt-header-only nlohmann_json::nlohmann_json)
