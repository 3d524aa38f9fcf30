farfield_library(csv)
farfield_unit(farfield_csv reading src/column_reader.cpp src/figures.cpp src/row_reader.cpp src/table.cpp src/units.cpp)
target_link_libraries(farfield_csv
    PUBLIC Farfield::world
    PRIVATE Farfield::formats FastFloat::fast_float ${farfield_utf8})
