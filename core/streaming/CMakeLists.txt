farfield_library(streaming)
farfield_unit(farfield_streaming engine
    src/engine.cpp src/engine_asset_queries.cpp src/engine_cell_queries.cpp src/engine_commands.cpp
    src/engine_queries.cpp src/engine_readiness.cpp src/engine_update.cpp src/redefinition.cpp)
farfield_unit(farfield_streaming users
    src/active_grid.cpp src/active_grid_view.cpp src/cell_table.cpp src/cell_table_blocks.cpp src/keep_alives.cpp
    src/players.cpp src/players_triggers.cpp src/regions.cpp src/script_users.cpp src/switches.cpp src/trigger_index.cpp)
farfield_unit(farfield_streaming saving src/engine_saving.cpp src/players_saving.cpp src/saved_game.cpp)
farfield_unit(farfield_streaming grants src/grants.cpp src/set_sizes.cpp src/trial_layout.cpp)
farfield_unit(farfield_streaming patterns
    src/key_cell.cpp src/pattern_queries.cpp src/pattern_weight.cpp src/point_scan.cpp src/range_pattern.cpp
    src/segment_box_distance.cpp src/stencil.cpp src/tile_mask.cpp)
farfield_unit(farfield_streaming scheduler
    src/fallbacks.cpp src/need_queue.cpp src/resolver.cpp src/resolver_order.cpp src/scheduler.cpp
    src/scheduler_blocks.cpp src/scheduler_loads.cpp src/scheduler_migration.cpp src/scheduler_swaps.cpp
    src/set_store.cpp)
farfield_unit(farfield_streaming control
    src/scheduler_after.cpp src/scheduler_frames.cpp src/scheduler_memory.cpp src/scheduler_preloads.cpp
    src/scheduler_switches.cpp)
farfield_unit(farfield_streaming assets src/asset_store.cpp src/scheduler_assets.cpp)
farfield_unit(farfield_streaming pools src/distance_pool.cpp src/pool.cpp src/pool_contents.cpp src/pool_range.cpp)
# GCC would read a position's x and y with one instruction, which stalls until the caller's separate writes are done.
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource-farfield_streaming-engine.cpp"
    PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
target_link_libraries(farfield_streaming PUBLIC Farfield::world)
