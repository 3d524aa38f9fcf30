/* The sizes, offsets and constants that came with budgets, switches, triggers, saved games and file readers, on
 * 64-bit systems. */
#include <farfield/farfield.h>

/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression) */
#define HOLDS(condition) _Static_assert(condition, #condition)
#define MEMBER(type, name, offset, bytes) HOLDS(offsetof(type, name) == offset && sizeof(((type*)0)->name) == bytes)

HOLDS(FARFIELD_GROUND_BLANK == 1 && FARFIELD_GROUND_COARSE == 2);
HOLDS(FARFIELD_GROUND_FAILED == 4 && FARFIELD_GROUND_REFUSED == 8);
HOLDS(FARFIELD_REGION_UNLOADED == 0 && FARFIELD_REGION_PRELOADED == 1 && FARFIELD_REGION_LOADED == 2);
HOLDS(FARFIELD_LIST_WORLD_CELLS == 0 && FARFIELD_LIST_PRELOADED == 1 && FARFIELD_LIST_DEGRADED == 2);

MEMBER(farfield_file_reader, context, 8, 8);
MEMBER(farfield_file_reader, open_file, 16, 8);
MEMBER(farfield_file_reader, read_file, 24, 8);
MEMBER(farfield_file_reader, close_file, 32, 8);

MEMBER(farfield_grouping, off, 56, 4);
MEMBER(farfield_grouping, priority, 60, 4);

MEMBER(farfield_budget, hard, 4, 4);
MEMBER(farfield_budget, memory, 8, 8);
MEMBER(farfield_budget, loads, 16, 4);
MEMBER(farfield_budget, attaches, 20, 4);
MEMBER(farfield_budget, releases, 24, 4);
MEMBER(farfield_budget, frame_time, 32, 8);

MEMBER(farfield_player_options, priority, 4, 4);
MEMBER(farfield_player_options, preset, 8, 8);
MEMBER(farfield_player_options, name, 16, 8);
MEMBER(farfield_player_options, position, 24, 24);
MEMBER(farfield_player_options, heading, 48, 8);
MEMBER(farfield_player_options, tracked, 56, 4);

MEMBER(farfield_keep_alive_options, name, 96, 8);
MEMBER(farfield_keep_alive_options, priority, 104, 4);

MEMBER(farfield_restored, player, 8, 8);
MEMBER(farfield_restored, keep_alive, 16, 8);
MEMBER(farfield_restored, text, 24, 8);

MEMBER(farfield_event, bytes, 208, 8);
MEMBER(farfield_event, urgent, 216, 4);
MEMBER(farfield_event, priority, 220, 4);

MEMBER(farfield_asset, relative_path, 72, 8);

MEMBER(farfield_listed_cell, grouping, 4, 4);
MEMBER(farfield_listed_cell, cell, 8, 24);
MEMBER(farfield_listed_cell, min, 32, 24);
MEMBER(farfield_listed_cell, max, 56, 24);
MEMBER(farfield_listed_cell, span, 80, 4);
MEMBER(farfield_listed_cell, lod, 84, 4);
MEMBER(farfield_listed_cell, wanted_lod, 88, 4);
MEMBER(farfield_listed_cell, progress, 92, 4);
MEMBER(farfield_listed_cell, set, 96, 8);
MEMBER(farfield_listed_cell, user_data, 104, 8);
MEMBER(farfield_listed_cell, bytes, 112, 8);

MEMBER(farfield_statistics, releasing, 144, 8);
MEMBER(farfield_statistics, preloaded, 152, 8);
MEMBER(farfield_statistics, degraded, 160, 8);
MEMBER(farfield_statistics, frame_time, 168, 8);
MEMBER(farfield_statistics, switching, 176, 4);
/* NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression) */
