farfield_library(simulation
    src/cast.cpp
    src/ground_meter.cpp
    src/modelled_storage.cpp
    src/playback.cpp
    src/report_json.cpp
    src/report_text.cpp
    src/route.cpp
    src/simulation.cpp)
target_link_libraries(farfield_simulation PUBLIC Farfield::runtime PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
