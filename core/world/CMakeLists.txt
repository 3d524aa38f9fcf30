farfield_library(world src/axis.cpp src/block_index.cpp src/grid.cpp src/set_catalog.cpp)
farfield_unit(farfield_world names src/chunk_names.cpp src/text.cpp src/world_match.cpp)
farfield_unit(farfield_world validation src/ranges.cpp src/validate_users.cpp src/validate_world.cpp)
