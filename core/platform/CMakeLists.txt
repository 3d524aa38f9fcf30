farfield_library(platform src/platform.cpp)
