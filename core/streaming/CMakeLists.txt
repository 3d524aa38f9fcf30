farfield_library(streaming
    src/active_grid.cpp
    src/cell_table.cpp
    src/engine.cpp
    src/engine_queries.cpp
    src/keep_alives.cpp
    src/key_cell.cpp
    src/need_queue.cpp
    src/patch.cpp
    src/players.cpp
    src/pool.cpp
    src/range_pattern.cpp
    src/reach.cpp
    src/redefinition.cpp
    src/regions.cpp
    src/ruler.cpp
    src/scheduler.cpp
    src/scheduler_migration.cpp
    src/script_users.cpp
    src/set_store.cpp
    src/stencil.cpp)
target_sources(farfield_streaming PRIVATE src/pattern_weight.cpp)
target_link_libraries(farfield_streaming PUBLIC Farfield::world)
