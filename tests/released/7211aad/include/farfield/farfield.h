/* Farfield's streaming engine, for C99 and for any language that can call it.
 *
 * The loop: tell the engine where the players are, call farfield_update, read its events and carry them out, and
 * report each load when it ends. Changes take effect, and queries change, at the next update.
 *
 * Errors. A function that returns anything but FARFIELD_OK has changed nothing, and farfield_last_error says why. A
 * null pointer, or a handle that is zero, stale or another world's, is such an error. After FARFIELD_INTERNAL_ERROR,
 * close the world.
 *
 * Threads. Any thread may call any function. Calls on one world take turns, so a worker may report its load directly,
 * and waits while an update runs. Let one thread update and read the events, because each update replaces them.
 * Worlds run side by side. The library starts no thread and makes no callback.
 *
 * Structs. Set `size` to the struct's sizeof before passing it in or out: `farfield_event event = {sizeof event};`.
 * Later versions only add members at the end, so programs that were built with this header keep working.
 *
 * Texts are UTF-8 and end in a zero. Positions are metres: x east, y up, z north. Groupings and regions count from 0;
 * rows, columns, layers, LODs and chunks from 1. LOD 1 is the best, and LOD 0 means none.
 */
#ifndef FARFIELD_H
#define FARFIELD_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size) */

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(FARFIELD_BUILDING)
#define FARFIELD_API __declspec(dllexport)
#elif defined(__GNUC__)
#define FARFIELD_API __attribute__((visibility("default")))
#else
#define FARFIELD_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t farfield_status;
enum {
    FARFIELD_OK = 0,
    /** A null pointer, a wrong `size`, or a value out of range. */
    FARFIELD_INVALID_ARGUMENT = 1,
    /** The handle names nothing, or nothing in the state that the call needs. */
    FARFIELD_STALE_HANDLE = 2,
    /** Nothing has that name or index. */
    FARFIELD_NOT_FOUND = 3,
    /** A file cannot be read, has errors, or does not fit the running world. */
    FARFIELD_BAD_FILE = 4,
    /** The buffer is too small. The count that it needs has been written. */
    FARFIELD_TOO_SMALL = 5,
    /** Such as running out of memory. */
    FARFIELD_INTERNAL_ERROR = 6
};

/* Handles. An id means nothing, but it can be compared and hashed, and 0 is never valid. */
typedef struct farfield_world {
    uint64_t id;
} farfield_world;
typedef struct farfield_player {
    uint64_t id;
} farfield_player;
typedef struct farfield_keep_alive {
    uint64_t id;
} farfield_keep_alive;
/** All the chunks of one cell at one LOD, from its LOAD event until the update after its FREE event, or its
 * confirmation. */
typedef struct farfield_set {
    uint64_t id;
} farfield_set;

typedef struct farfield_vec3 {
    double x, y, z;
} farfield_vec3;

/** An endless cell is a place in the world. A grid cell, 1 to n on each axis, names the content that is there. */
typedef struct farfield_cell {
    int64_t row, column, layer;
} farfield_cell;

/** Such as "0.1.0". */
FARFIELD_API const char* farfield_version(void);
/** Why this thread's last failed call failed. It is never null, and lasts until the thread's next failure. */
FARFIELD_API const char* farfield_last_error(void);

/* ---- Worlds ---- */

/** Opens an export, in JSON or YAML. It starts with its keep-alives and its load_at_start regions, and no player. */
FARFIELD_API farfield_status farfield_open(const char* path, farfield_world* world);
/** The same from memory, which may be freed afterwards. The export's paths start from `folder`. */
FARFIELD_API farfield_status farfield_open_memory(const void* bytes, size_t length, const char* folder,
                                                  farfield_world* world);
/** Drops every user and empties the pools. Go on updating until `settled`, and every set has had its FREE event. */
FARFIELD_API farfield_status farfield_shut_down(farfield_world world);
/** Ends the world at once, without events. */
FARFIELD_API farfield_status farfield_close(farfield_world world);

typedef struct farfield_grouping {
    uint32_t size;
    int32_t lods;
    /** It lasts until the world is closed. */
    const char* name;
    /** The number of rows, columns and layers. */
    farfield_cell cells;
} farfield_grouping;

FARFIELD_API farfield_status farfield_count_groupings(farfield_world world, int32_t* count);
FARFIELD_API farfield_status farfield_get_grouping(farfield_world world, int32_t grouping, farfield_grouping* info);
FARFIELD_API farfield_status farfield_find_grouping(farfield_world world, const char* name, int32_t* grouping);

/* ---- Players ---- */

/** Adds one of the export's players, with its position, blueprints and tracking. A preset can serve many. */
FARFIELD_API farfield_status farfield_spawn_player(farfield_world world, const char* preset, farfield_player* player);
/** Adds a player without blueprints. If `tracked`, distance pools keep their sets around it. */
FARFIELD_API farfield_status farfield_add_player(farfield_world world, const char* name, farfield_vec3 position,
                                                 int32_t tracked, farfield_player* player);
/** An empty name takes the player out of the grouping. */
FARFIELD_API farfield_status farfield_set_blueprint(farfield_world world, farfield_player player, int32_t grouping,
                                                    const char* blueprint);
/** For every frame. The velocity, in metres a second, is for look_ahead. */
FARFIELD_API farfield_status farfield_move_player(farfield_world world, farfield_player player, farfield_vec3 position,
                                                  farfield_vec3 velocity);
/** Unlike a move, it forgets the cushion. */
FARFIELD_API farfield_status farfield_teleport_player(farfield_world world, farfield_player player,
                                                      farfield_vec3 position);
FARFIELD_API farfield_status farfield_remove_player(farfield_world world, farfield_player player);
/** 1 when each cell that the player uses shows the LOD that it asks for or a better one, or has failed for good. */
FARFIELD_API farfield_status farfield_surroundings_ready(farfield_world world, farfield_player player, int32_t* ready);

/* ---- Keep-alives ---- */

typedef struct farfield_keep_alive_options {
    uint32_t size;
    int32_t grouping;
    int32_t lod;
    farfield_vec3 position;
    /** The cells that this box touches are loaded. Its corners are offsets from the position. */
    farfield_vec3 box_min, box_max;
    /** Shown cells within this many metres of the box stay. */
    double margin;
} farfield_keep_alive_options;

FARFIELD_API farfield_status farfield_add_keep_alive(farfield_world world, const farfield_keep_alive_options* options,
                                                     farfield_keep_alive* keep_alive);
/** One of the export's own. */
FARFIELD_API farfield_status farfield_find_keep_alive(farfield_world world, const char* name,
                                                      farfield_keep_alive* keep_alive);
FARFIELD_API farfield_status farfield_move_keep_alive(farfield_world world, farfield_keep_alive keep_alive,
                                                      farfield_vec3 position);
FARFIELD_API farfield_status farfield_remove_keep_alive(farfield_world world, farfield_keep_alive keep_alive);

/* ---- Regions ---- */

/** Takes in the regions of another export of the same grids. A region that is here already must be the same. */
FARFIELD_API farfield_status farfield_add_regions(farfield_world world, const char* path);
FARFIELD_API farfield_status farfield_add_regions_memory(farfield_world world, const void* bytes, size_t length);
FARFIELD_API farfield_status farfield_count_regions(farfield_world world, int32_t* count);
/** The name lasts until the world is closed. */
FARFIELD_API farfield_status farfield_get_region_name(farfield_world world, int32_t region, const char** name);
/** Loading twice is loading once. */
FARFIELD_API farfield_status farfield_load_region(farfield_world world, const char* name);
FARFIELD_API farfield_status farfield_unload_region(farfield_world world, const char* name);
/** 1 when it is loaded, and each of its cells shows its LOD or a better one, or has failed for good. */
FARFIELD_API farfield_status farfield_region_ready(farfield_world world, const char* name, int32_t* ready);

/* ---- Script users ---- */

typedef struct farfield_users {
    uint32_t size;
    int32_t grouping;
    int32_t lod;
    /** For each cell. */
    int32_t count;
    /** Higher loads sooner. Players have 0. */
    int32_t priority;
    /** Endless cells, both included. On a two-axis grid the layer is 1. */
    farfield_cell min, max;
} farfield_users;

FARFIELD_API farfield_status farfield_add_users(farfield_world world, const farfield_users* users);
FARFIELD_API farfield_status farfield_remove_users(farfield_world world, const farfield_users* users);

/* ---- Updates and events ---- */

/** Later versions may add kinds. Skip those that you do not know. */
enum {
    /** Start loading the set, and report the end with farfield_finish_load, _fail_load or _abandon_load. */
    FARFIELD_EVENT_LOAD = 0,
    /** The running load is no longer wanted. It must still be reported. */
    FARFIELD_EVENT_CANCEL = 1,
    /** The cancelled load is wanted again. */
    FARFIELD_EVENT_ADOPT = 2,
    /** Show the set at the cell. */
    FARFIELD_EVENT_ATTACH = 3,
    /** Stop showing it. */
    FARFIELD_EVENT_DETACH = 4,
    /** The set is kept for later. */
    FARFIELD_EVENT_POOL = 5,
    /** The set leaves its pool for this cell, which may be another repeat than it was loaded for. */
    FARFIELD_EVENT_REUSE = 6,
    /** Free whatever the set holds. Each LOAD is followed by exactly one FREE. */
    FARFIELD_EVENT_FREE = 7,
    FARFIELD_EVENT_PLAYER_ENTERED_CELL = 8,
    FARFIELD_EVENT_ORIGIN_SHIFTED = 9,
    /** These come last. */
    FARFIELD_EVENT_WARNING = 10
};

/** Members that mean nothing for the kind are zero, and such texts are empty. */
typedef struct farfield_event {
    uint32_t size;
    int32_t kind;
    farfield_set set;
    /** What farfield_set_user_data gave the set. */
    void* user_data;
    int32_t grouping;
    int32_t lod;
    int32_t chunks;
    /** LOAD: 1 to 3. */
    int32_t attempt;
    farfield_cell cell;
    farfield_cell grid_cell;
    /** The cell's bounds. A chunk's pivot goes at `min`. */
    farfield_vec3 min, max;
    /** PLAYER_ENTERED_CELL and ORIGIN_SHIFTED. */
    farfield_player player;
    /** ORIGIN_SHIFTED: what was added to the origin. */
    farfield_vec3 shift;
    /** WARNING: "load_failed", "memory_budget", "too_many_cells" or "unbalanced_users". */
    const char* code;
    /** WARNING. It lasts until the next update. */
    const char* message;
    /** FREE: call farfield_confirm_free when it is done. */
    int32_t needs_confirmation;
    int32_t reserved;
} farfield_event;

/** `seconds` is the time since the world started, and must not go back. */
FARFIELD_API farfield_status farfield_update(farfield_world world, double seconds, int32_t* event_count);
/** One of the last update's events, from 0. Carry them out in order. */
FARFIELD_API farfield_status farfield_get_event(farfield_world world, int32_t index, farfield_event* event);

/** `bytes` is the set's real size, or 0 to keep the one that the export gives. */
FARFIELD_API farfield_status farfield_finish_load(farfield_world world, farfield_set set, uint64_t bytes);
/** It is tried three times in all. The reason goes into the warning after the last. */
FARFIELD_API farfield_status farfield_fail_load(farfield_world world, farfield_set set, const char* reason);
/** You stopped a cancelled load early. That is no failure. */
FARFIELD_API farfield_status farfield_abandon_load(farfield_world world, farfield_set set);
/** Tries again each cell whose load failed for good. */
FARFIELD_API farfield_status farfield_retry_failed(farfield_world world);

/** Your own object for the set, which its events hand back. It may be null. */
FARFIELD_API farfield_status farfield_set_user_data(farfield_world world, farfield_set set, void* user_data);
/** The set will be freed when it is released, whatever its pool: for one that the game has changed. */
FARFIELD_API farfield_status farfield_bar_from_pooling(farfield_world world, farfield_set set);
/** After its FREE event, the set's bytes count and its content is not loaded again until farfield_confirm_free. */
FARFIELD_API farfield_status farfield_require_free_confirmation(farfield_world world, farfield_set set);
FARFIELD_API farfield_status farfield_confirm_free(farfield_world world, farfield_set set);

/** ORIGIN_SHIFTED comes when the player is more than `distance` from the origin, which moves by multiples of `step`. */
FARFIELD_API farfield_status farfield_set_floating_origin(farfield_world world, farfield_player player, double distance,
                                                          double step);
FARFIELD_API farfield_status farfield_get_origin(farfield_world world, farfield_vec3* origin);

/* ---- Content ---- */

/* These two write to `count` how many items there are. With a `capacity` of 0 the buffer may be null. */

/** The path of a chunk of a `files` grouping, with its closing zero. */
FARFIELD_API farfield_status farfield_get_chunk_path(farfield_world world, int32_t grouping, int32_t lod,
                                                     farfield_cell grid_cell, int32_t chunk, char* path,
                                                     size_t capacity, size_t* count);
/** Reads a cell of a `terrain` or `noise` grouping: (resolution + 1) squared heights in metres, the southern row first
 * and each row from the west. It takes time, but only a grouping's first holds up other calls. */
FARFIELD_API farfield_status farfield_read_heights(farfield_world world, int32_t grouping, int32_t lod,
                                                   farfield_cell grid_cell, float* heights, size_t capacity,
                                                   size_t* count);

/* ---- Cells and totals ---- */

/** How far a cell's wanted LOD has come, while it is not the one shown. */
enum {
    FARFIELD_PROGRESS_NONE = 0,
    FARFIELD_PROGRESS_QUEUED = 1,
    FARFIELD_PROGRESS_LOADING = 2,
    FARFIELD_PROGRESS_AWAITING_RETRY = 3,
    FARFIELD_PROGRESS_READY = 4,
    FARFIELD_PROGRESS_FAILED = 5
};

typedef struct farfield_cell_info {
    uint32_t size;
    /** 0 for a disabled cell, and beyond the end of an axis. */
    int32_t has_content;
    farfield_cell grid_cell;
    farfield_vec3 min, max;
    int32_t shown_lod;
    int32_t wanted_lod;
    int32_t progress;
    /** A keep-alive's margin holds it. */
    int32_t held;
    /** Over all LODs. */
    int64_t users;
    /** The set that it shows. */
    farfield_set set;
    void* user_data;
    /** The LOD shown to the west, east, south, north, bottom and top, for closing seams. */
    int32_t neighbors[6];
} farfield_cell_info;

FARFIELD_API farfield_status farfield_cell_at(farfield_world world, int32_t grouping, farfield_vec3 position,
                                              farfield_cell* cell);
/** For any endless cell, in use or not. */
FARFIELD_API farfield_status farfield_get_cell(farfield_world world, int32_t grouping, farfield_cell cell,
                                               farfield_cell_info* info);

typedef struct farfield_statistics {
    uint32_t size;
    /** No load is queued, running or waiting to be attached, and no shutdown awaits its update. */
    int32_t settled;
    /** Now. For a progress bar, `shown` rises towards `world_cells`. */
    int64_t world_cells, queued, running, ready, shown, pooled, unconfirmed_frees;
    uint64_t bytes;
    /** Since the start. */
    int64_t loads, pool_hits, cancelled, failed, unloads;
    uint64_t peak_bytes;
} farfield_statistics;

FARFIELD_API farfield_status farfield_get_statistics(farfield_world world, farfield_statistics* statistics);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size) */

#endif
