farfield_library(terrain
    src/mesh.cpp
    src/noise.cpp
    src/pack_layout.cpp
    src/pack_reader.cpp
    src/pack_writer.cpp
    src/picture.cpp
    src/raster.cpp
    src/spool.cpp
    src/tile_codec.cpp
    src/tiling.cpp)
target_link_libraries(farfield_terrain PUBLIC Farfield::world PRIVATE PkgConfig::FarfieldCompression)
