find_package(PkgConfig REQUIRED)
pkg_check_modules(Stb REQUIRED IMPORTED_TARGET stb)

farfield_library(simulation)
farfield_unit(farfield_simulation playing
    src/cast.cpp src/ground_meter.cpp src/modelled_storage.cpp src/playback.cpp src/route.cpp src/simulation.cpp
    src/ways.cpp src/run_history.cpp src/work.cpp)
farfield_unit(farfield_simulation analysing
    src/analysis.cpp src/heat_map.cpp src/memory_bound.cpp src/memory_map.cpp src/safe_speed.cpp src/speed_parts.cpp
    src/survey.cpp src/window_sums.cpp)
farfield_unit(farfield_simulation reporting
    src/analysis_report.cpp src/chrome_trace.cpp src/comparison.cpp src/limit_watch.cpp src/report_json.cpp
    src/report_text.cpp)
farfield_unit(farfield_simulation tuning src/tuning.cpp src/pictures.cpp)
target_link_libraries(farfield_simulation
    PUBLIC Farfield::analysis Farfield::tuning Farfield::authoring PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::Stb Threads::Threads)
