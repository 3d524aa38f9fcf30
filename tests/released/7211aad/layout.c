/* The sizes, offsets and constants of 7211aad on 64-bit systems. This must compile with its header and with today's. */
#include <farfield/farfield.h>

/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression) */
#define CONSTANT(name, value) _Static_assert(name == value, #name " has another value")
/* It has no `size`, so it can never gain a member. */
#define FIXED_STRUCT(type, bytes) _Static_assert(sizeof(type) == bytes, #type " has another size")
/* It starts with `size`, and may gain members after these bytes. */
#define GROWING_STRUCT(type, bytes) _Static_assert(sizeof(type) >= bytes, #type " has shrunk")
#define MEMBER(type, name, offset, bytes)                                                                              \
    _Static_assert(offsetof(type, name) == offset && sizeof(((type*)0)->name) == bytes, #type "." #name " has moved")

FIXED_STRUCT(farfield_world, 8);
MEMBER(farfield_world, id, 0, 8);

FIXED_STRUCT(farfield_player, 8);
MEMBER(farfield_player, id, 0, 8);

FIXED_STRUCT(farfield_keep_alive, 8);
MEMBER(farfield_keep_alive, id, 0, 8);

FIXED_STRUCT(farfield_set, 8);
MEMBER(farfield_set, id, 0, 8);

FIXED_STRUCT(farfield_vec3, 24);
MEMBER(farfield_vec3, x, 0, 8);
MEMBER(farfield_vec3, y, 8, 8);
MEMBER(farfield_vec3, z, 16, 8);

FIXED_STRUCT(farfield_cell, 24);
MEMBER(farfield_cell, row, 0, 8);
MEMBER(farfield_cell, column, 8, 8);
MEMBER(farfield_cell, layer, 16, 8);

GROWING_STRUCT(farfield_grouping, 40);
MEMBER(farfield_grouping, size, 0, 4);
MEMBER(farfield_grouping, lods, 4, 4);
MEMBER(farfield_grouping, name, 8, 8);
MEMBER(farfield_grouping, cells, 16, 24);

GROWING_STRUCT(farfield_keep_alive_options, 96);
MEMBER(farfield_keep_alive_options, size, 0, 4);
MEMBER(farfield_keep_alive_options, grouping, 4, 4);
MEMBER(farfield_keep_alive_options, lod, 8, 4);
MEMBER(farfield_keep_alive_options, position, 16, 24);
MEMBER(farfield_keep_alive_options, box_min, 40, 24);
MEMBER(farfield_keep_alive_options, box_max, 64, 24);
MEMBER(farfield_keep_alive_options, margin, 88, 8);

GROWING_STRUCT(farfield_users, 72);
MEMBER(farfield_users, size, 0, 4);
MEMBER(farfield_users, grouping, 4, 4);
MEMBER(farfield_users, lod, 8, 4);
MEMBER(farfield_users, count, 12, 4);
MEMBER(farfield_users, priority, 16, 4);
MEMBER(farfield_users, min, 24, 24);
MEMBER(farfield_users, max, 48, 24);

GROWING_STRUCT(farfield_event, 192);
MEMBER(farfield_event, size, 0, 4);
MEMBER(farfield_event, kind, 4, 4);
MEMBER(farfield_event, set, 8, 8);
MEMBER(farfield_event, user_data, 16, 8);
MEMBER(farfield_event, grouping, 24, 4);
MEMBER(farfield_event, lod, 28, 4);
MEMBER(farfield_event, chunks, 32, 4);
MEMBER(farfield_event, attempt, 36, 4);
MEMBER(farfield_event, cell, 40, 24);
MEMBER(farfield_event, grid_cell, 64, 24);
MEMBER(farfield_event, min, 88, 24);
MEMBER(farfield_event, max, 112, 24);
MEMBER(farfield_event, player, 136, 8);
MEMBER(farfield_event, shift, 144, 24);
MEMBER(farfield_event, code, 168, 8);
MEMBER(farfield_event, message, 176, 8);
MEMBER(farfield_event, needs_confirmation, 184, 4);
MEMBER(farfield_event, reserved, 188, 4);

GROWING_STRUCT(farfield_cell_info, 144);
MEMBER(farfield_cell_info, size, 0, 4);
MEMBER(farfield_cell_info, has_content, 4, 4);
MEMBER(farfield_cell_info, grid_cell, 8, 24);
MEMBER(farfield_cell_info, min, 32, 24);
MEMBER(farfield_cell_info, max, 56, 24);
MEMBER(farfield_cell_info, shown_lod, 80, 4);
MEMBER(farfield_cell_info, wanted_lod, 84, 4);
MEMBER(farfield_cell_info, progress, 88, 4);
MEMBER(farfield_cell_info, held, 92, 4);
MEMBER(farfield_cell_info, users, 96, 8);
MEMBER(farfield_cell_info, set, 104, 8);
MEMBER(farfield_cell_info, user_data, 112, 8);
MEMBER(farfield_cell_info, neighbors, 120, 24);

GROWING_STRUCT(farfield_statistics, 120);
MEMBER(farfield_statistics, size, 0, 4);
MEMBER(farfield_statistics, settled, 4, 4);
MEMBER(farfield_statistics, world_cells, 8, 8);
MEMBER(farfield_statistics, queued, 16, 8);
MEMBER(farfield_statistics, running, 24, 8);
MEMBER(farfield_statistics, ready, 32, 8);
MEMBER(farfield_statistics, shown, 40, 8);
MEMBER(farfield_statistics, pooled, 48, 8);
MEMBER(farfield_statistics, unconfirmed_frees, 56, 8);
MEMBER(farfield_statistics, bytes, 64, 8);
MEMBER(farfield_statistics, loads, 72, 8);
MEMBER(farfield_statistics, pool_hits, 80, 8);
MEMBER(farfield_statistics, cancelled, 88, 8);
MEMBER(farfield_statistics, failed, 96, 8);
MEMBER(farfield_statistics, unloads, 104, 8);
MEMBER(farfield_statistics, peak_bytes, 112, 8);

CONSTANT(FARFIELD_OK, 0);
CONSTANT(FARFIELD_INVALID_ARGUMENT, 1);
CONSTANT(FARFIELD_STALE_HANDLE, 2);
CONSTANT(FARFIELD_NOT_FOUND, 3);
CONSTANT(FARFIELD_BAD_FILE, 4);
CONSTANT(FARFIELD_TOO_SMALL, 5);
CONSTANT(FARFIELD_INTERNAL_ERROR, 6);
CONSTANT(FARFIELD_EVENT_LOAD, 0);
CONSTANT(FARFIELD_EVENT_CANCEL, 1);
CONSTANT(FARFIELD_EVENT_ADOPT, 2);
CONSTANT(FARFIELD_EVENT_ATTACH, 3);
CONSTANT(FARFIELD_EVENT_DETACH, 4);
CONSTANT(FARFIELD_EVENT_POOL, 5);
CONSTANT(FARFIELD_EVENT_REUSE, 6);
CONSTANT(FARFIELD_EVENT_FREE, 7);
CONSTANT(FARFIELD_EVENT_PLAYER_ENTERED_CELL, 8);
CONSTANT(FARFIELD_EVENT_ORIGIN_SHIFTED, 9);
CONSTANT(FARFIELD_EVENT_WARNING, 10);
CONSTANT(FARFIELD_PROGRESS_NONE, 0);
CONSTANT(FARFIELD_PROGRESS_QUEUED, 1);
CONSTANT(FARFIELD_PROGRESS_LOADING, 2);
CONSTANT(FARFIELD_PROGRESS_AWAITING_RETRY, 3);
CONSTANT(FARFIELD_PROGRESS_READY, 4);
CONSTANT(FARFIELD_PROGRESS_FAILED, 5);
/* NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression) */
