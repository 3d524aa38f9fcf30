find_package(GDAL CONFIG REQUIRED)

farfield_library(import
    src/gdal_file.cpp
    src/heightmap.cpp
    src/import.cpp
    src/mosaic.cpp
    src/raw_file.cpp
    src/starter_world.cpp)
target_link_libraries(farfield_import PUBLIC Farfield::terrain PRIVATE GDAL::GDAL fmt::fmt Threads::Threads)
