farfield_library(runtime
    src/built_in_sources.cpp
    src/exported_world.cpp
    src/file_source.cpp
    src/streamer.cpp
    src/workers.cpp)
target_link_libraries(farfield_runtime
    PUBLIC Farfield::streaming Farfield::terrain Farfield::formats
    PRIVATE Threads::Threads)
