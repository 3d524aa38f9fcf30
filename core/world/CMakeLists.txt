farfield_library(world src/axis.cpp src/block_index.cpp src/grid.cpp src/input_file.cpp src/set_catalog.cpp)
farfield_unit(farfield_world control src/facing.cpp src/profiles.cpp src/storage.cpp)
farfield_unit(farfield_world names src/chunk_names.cpp src/text.cpp src/world_match.cpp)
farfield_unit(farfield_world tables
    src/asset_catalog.cpp src/object_blocks.cpp src/object_index.cpp src/object_table.cpp src/tables.cpp)
farfield_unit(farfield_world validation
    src/ranges.cpp src/validate_content.cpp src/validate_control.cpp src/validate_users.cpp src/validate_world.cpp)
