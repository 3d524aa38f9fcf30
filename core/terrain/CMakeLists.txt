farfield_library(terrain)
farfield_unit(farfield_terrain surfaces src/mesh.cpp src/noise.cpp src/picture.cpp src/seam.cpp src/tiling.cpp)
farfield_unit(farfield_terrain packs src/pack_layout.cpp src/pack_reader.cpp src/tile_codec.cpp)
target_link_libraries(farfield_terrain PUBLIC Farfield::world PRIVATE PkgConfig::FarfieldCompression)
