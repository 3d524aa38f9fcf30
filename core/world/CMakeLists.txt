farfield_library(world
    src/axis.cpp
    src/block_index.cpp
    src/chunk_names.cpp
    src/grid.cpp
    src/scenario.cpp
    src/set_catalog.cpp
    src/text.cpp
    src/validate_scenario.cpp
    src/validate_world.cpp
    src/validate_users.cpp
    src/world_match.cpp)
target_link_libraries(farfield_world PUBLIC $<BUILD_INTERFACE:farfield_scenario>)
