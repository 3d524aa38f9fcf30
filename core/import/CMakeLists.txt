find_package(GDAL CONFIG REQUIRED)

farfield_library(import
    src/elevation_file.cpp
    src/import.cpp
    src/mosaic.cpp
    src/starter_world.cpp)
target_link_libraries(farfield_import PUBLIC Farfield::terrain PRIVATE GDAL::GDAL fmt::fmt)
