farfield_library(loading
    src/built_in_sources.cpp
    src/file_source.cpp
    src/project.cpp
    src/streamer.cpp
    src/workers.cpp)
target_link_libraries(farfield_loading
    PUBLIC Farfield::streaming Farfield::terrain Farfield::formats
    PRIVATE Threads::Threads)
