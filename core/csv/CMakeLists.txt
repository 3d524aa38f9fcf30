farfield_library(csv src/table.cpp)
target_link_libraries(farfield_csv PUBLIC Farfield::world PRIVATE Farfield::formats)
