/* The sizes, offsets and constants that came with assets, objects and spans, on 64-bit systems. */
#include <farfield/farfield.h>

/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression) */
#define HOLDS(condition) _Static_assert(condition, #condition)
#define MEMBER(type, name, offset, bytes) HOLDS(offsetof(type, name) == offset && sizeof(((type*)0)->name) == bytes)

HOLDS(FARFIELD_EVENT_LOAD_ASSET == 11 && FARFIELD_EVENT_CANCEL_ASSET == 12);
HOLDS(FARFIELD_EVENT_ADOPT_ASSET == 13 && FARFIELD_EVENT_FREE_ASSET == 14);
HOLDS(sizeof(farfield_objects) == 8 && sizeof(farfield_quaternion) == 32);
MEMBER(farfield_quaternion, x, 0, 8);
MEMBER(farfield_quaternion, w, 24, 8);

MEMBER(farfield_grouping, has_objects, 40, 4);
MEMBER(farfield_grouping, object_columns, 44, 4);
MEMBER(farfield_grouping, copies_assets, 48, 4);
MEMBER(farfield_grouping, reserved, 52, 4);

MEMBER(farfield_event, asset, 192, 4);
MEMBER(farfield_event, reserved_2, 196, 4);

MEMBER(farfield_statistics, assets, 120, 8);
MEMBER(farfield_statistics, asset_bytes, 128, 8);
MEMBER(farfield_statistics, asset_loads, 136, 8);

MEMBER(farfield_asset, need_count, 4, 4);
MEMBER(farfield_asset, needs, 8, 8);
MEMBER(farfield_asset, name, 16, 8);
MEMBER(farfield_asset, path, 24, 8);
MEMBER(farfield_asset, bytes, 32, 8);
MEMBER(farfield_asset, disk_bytes, 40, 8);
MEMBER(farfield_asset, longest_side, 48, 8);
MEMBER(farfield_asset, ticket, 56, 8);
MEMBER(farfield_asset, user_data, 64, 8);

MEMBER(farfield_object, asset, 4, 4);
MEMBER(farfield_object, position, 8, 24);
MEMBER(farfield_object, rotation, 32, 32);
MEMBER(farfield_object, scale, 64, 24);
MEMBER(farfield_object, longest_side, 88, 8);
MEMBER(farfield_object, on_ground, 96, 4);
MEMBER(farfield_object, has_bounds, 100, 4);
MEMBER(farfield_object, min, 104, 24);
MEMBER(farfield_object, max, 128, 24);
MEMBER(farfield_object, id, 152, 8);
MEMBER(farfield_object, tag, 160, 8);

HOLDS(FARFIELD_SIDE_WEST == 0 && FARFIELD_SIDE_EAST == 1 && FARFIELD_SIDE_SOUTH == 2);
HOLDS(FARFIELD_SIDE_NORTH == 3 && FARFIELD_SIDE_BOTTOM == 4 && FARFIELD_SIDE_TOP == 5);

MEMBER(farfield_event, span, 200, 4);
MEMBER(farfield_event, reserved_3, 204, 4);

MEMBER(farfield_cell_info, span, 144, 4);
MEMBER(farfield_cell_info, reserved, 148, 4);
MEMBER(farfield_cell_info, block, 152, 24);
MEMBER(farfield_cell_info, block_min, 176, 24);
MEMBER(farfield_cell_info, block_max, 200, 24);

HOLDS(sizeof(farfield_block) == 56);
MEMBER(farfield_block, min, 0, 24);
MEMBER(farfield_block, max, 24, 24);
MEMBER(farfield_block, lod, 48, 4);
MEMBER(farfield_block, span, 52, 4);
/* NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression) */
