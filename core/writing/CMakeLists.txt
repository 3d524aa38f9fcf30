farfield_library(writing)
farfield_unit(farfield_writing all src/output_check.cpp src/safe_file.cpp)
target_link_libraries(farfield_writing PUBLIC Farfield::world PRIVATE Farfield::platform)
