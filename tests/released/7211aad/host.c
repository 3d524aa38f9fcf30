/* A game written against 7211aad. It calls every function of that release, and must keep passing unchanged.
 *
 *     host export-1.json
 */
#include <farfield/farfield.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == FARFIELD_OK)

/* Declares `name.value`, followed by bytes that the library must leave alone. */
#define GUARD 0x5AFE5AFE5AFE5AFEU
#define GUARDED(type, name)                                                                                            \
    struct {                                                                                                           \
        type value;                                                                                                    \
        uint64_t guard;                                                                                                \
    } name = {{.size = sizeof(type)}, GUARD} /* NOLINT(bugprone-macro-parentheses) */

static void check(int condition, const char* text, int line) {
    if (!condition) {
        fprintf(stderr, "host.c:%d: failed: %s\nthe last error: %s\n", line, text, farfield_last_error());
        exit(1);
    }
}

static farfield_world world;
static int seen[FARFIELD_EVENT_WARNING + 1];
static farfield_event last[FARFIELD_EVENT_WARNING + 1];
static enum { finishLoads, failLoads, holdLoads } loadPolicy = finishLoads;
static const farfield_vec3 still = {0, 0, 0};

static void carryOut(const farfield_event* event) {
    /* A world without newer features brings no newer kinds. */
    CHECK(event->kind >= FARFIELD_EVENT_LOAD && event->kind <= FARFIELD_EVENT_WARNING);
    CHECK((event->kind == FARFIELD_EVENT_WARNING) == (event->message[0] != 0));
    ++seen[event->kind];
    last[event->kind] = *event;
    if (event->kind == FARFIELD_EVENT_LOAD) {
        OK(farfield_set_user_data(world, event->set, &world));
        if (loadPolicy == finishLoads) {
            OK(farfield_finish_load(world, event->set, 0));
        } else if (loadPolicy == failLoads) {
            OK(farfield_fail_load(world, event->set, "the disc is scratched"));
        }
    } else if (event->kind == FARFIELD_EVENT_ATTACH || event->kind == FARFIELD_EVENT_FREE) {
        CHECK(event->user_data == &world);
    }
}

static void frame(void) {
    static int frames = 0;
    int32_t count = 0;
    CHECK(++frames < 10000);
    OK(farfield_update(world, frames / 60.0, &count));
    for (int32_t index = 0; index < count; ++index) {
        GUARDED(farfield_event, event);
        OK(farfield_get_event(world, index, &event.value));
        CHECK(event.guard == GUARD && event.value.size == sizeof event.value);
        carryOut(&event.value);
    }
}

static farfield_statistics statistics(void) {
    GUARDED(farfield_statistics, totals);
    OK(farfield_get_statistics(world, &totals.value));
    CHECK(totals.guard == GUARD);
    return totals.value;
}

static farfield_cell_info cellInfo(farfield_cell cell) {
    GUARDED(farfield_cell_info, info);
    OK(farfield_get_cell(world, 0, cell, &info.value));
    CHECK(info.guard == GUARD);
    return info.value;
}

static void settle(void) {
    do {
        frame();
    } while (!statistics().settled);
}

static void readDefinition(void) {
    int32_t number = 0;
    const char* name = NULL;
    GUARDED(farfield_grouping, caves);
    OK(farfield_count_groupings(world, &number));
    CHECK(number == 2);
    OK(farfield_find_grouping(world, "caves", &number));
    OK(farfield_get_grouping(world, number, &caves.value));
    CHECK(caves.guard == GUARD && strcmp(caves.value.name, "caves") == 0 && caves.value.lods == 1);
    CHECK(caves.value.cells.row == 3 && caves.value.cells.column == 2 && caves.value.cells.layer == 2);
    CHECK(farfield_find_grouping(world, "trees", &number) == FARFIELD_NOT_FOUND);
    OK(farfield_count_regions(world, &number));
    OK(farfield_get_region_name(world, number - 1, &name));
    CHECK(strcmp(name, "grotto") == 0);
}

static void readContent(void) {
    const farfield_cell cell = {2, 1, 1};
    char path[4096];
    float heights[9] = {0};
    size_t count = 0;
    CHECK(farfield_get_chunk_path(world, 1, 1, cell, 1, NULL, 0, &count) == FARFIELD_TOO_SMALL);
    OK(farfield_get_chunk_path(world, 1, 1, cell, 1, path, sizeof path, &count));
    CHECK(count == strlen(path) + 1 && strstr(path, "/chunks/1/1_0_0_1.bin") != NULL);
    OK(farfield_read_heights(world, 0, 2, cell, heights, 9, &count));
    CHECK(count == 9 && heights[0] != heights[8]);
}

static void streamRegion(void) {
    int32_t ready = 0;
    OK(farfield_load_region(world, "grotto"));
    while (!ready) {
        frame();
        OK(farfield_region_ready(world, "grotto", &ready));
    }
    settle();
    CHECK(statistics().shown == 5); /* with the harbour and the campfire */
    OK(farfield_unload_region(world, "grotto"));
    settle();
    CHECK(statistics().pooled == 2 && seen[FARFIELD_EVENT_POOL] == 2);
    OK(farfield_load_region(world, "grotto"));
    settle();
    CHECK(statistics().pool_hits == 2 && seen[FARFIELD_EVENT_REUSE] == 2);
}

static void streamScriptUsers(void) {
    const farfield_users users = {sizeof users, 0, 1, 1, 0, {6, 40, 1}, {6, 40, 1}};
    loadPolicy = holdLoads;
    OK(farfield_add_users(world, &users));
    frame();
    const farfield_event load = last[FARFIELD_EVENT_LOAD];
    CHECK(load.cell.column == 40 && load.grid_cell.column == 4 && load.lod == 1 && load.chunks == 2 &&
          load.attempt == 1);
    CHECK(load.min.x == 12032 && load.max.x == 12288 && cellInfo(users.min).progress == FARFIELD_PROGRESS_LOADING);
    OK(farfield_remove_users(world, &users));
    frame();
    CHECK(last[FARFIELD_EVENT_CANCEL].set.id == load.set.id);
    OK(farfield_add_users(world, &users));
    frame();
    CHECK(last[FARFIELD_EVENT_ADOPT].set.id == load.set.id);
    OK(farfield_abandon_load(world, load.set));
    loadPolicy = finishLoads;
    settle();

    const farfield_set set = cellInfo(users.min).set;
    OK(farfield_bar_from_pooling(world, set));
    OK(farfield_require_free_confirmation(world, set));
    OK(farfield_remove_users(world, &users));
    frame();
    CHECK(last[FARFIELD_EVENT_FREE].needs_confirmation == 1 && statistics().unconfirmed_frees == 1);
    OK(farfield_confirm_free(world, set));
    CHECK(farfield_confirm_free(world, set) == FARFIELD_STALE_HANDLE);
}

static void streamKeepAlive(void) {
    const farfield_keep_alive_options options = {sizeof options, 0, 1, {9000, 0, 1500}, {0, 0, 0}, {0, 0, 0}, 0};
    farfield_keep_alive boat;
    farfield_keep_alive campfire;
    loadPolicy = failLoads;
    OK(farfield_add_keep_alive(world, &options, &boat));
    settle();
    const farfield_event warning = last[FARFIELD_EVENT_WARNING];
    CHECK(seen[FARFIELD_EVENT_WARNING] == 1 && strcmp(warning.code, "load_failed") == 0);
    CHECK(cellInfo(warning.cell).progress == FARFIELD_PROGRESS_FAILED);
    loadPolicy = finishLoads;
    OK(farfield_retry_failed(world));
    settle();
    CHECK(cellInfo(warning.cell).shown_lod == 1 && cellInfo(warning.cell).users == 1);
    OK(farfield_move_keep_alive(world, boat, still));
    OK(farfield_find_keep_alive(world, "campfire", &campfire));
    OK(farfield_remove_keep_alive(world, campfire));
    settle();
    CHECK(cellInfo(warning.cell).shown_lod == 0);
}

static void streamPlayers(void) {
    const farfield_vec3 start = {0, 0, 700};
    const farfield_vec3 away = {2100, 0, 700};
    farfield_player hero;
    farfield_player camera;
    farfield_cell cell;
    farfield_vec3 origin;
    OK(farfield_spawn_player(world, "hero", &hero));
    for (int32_t ready = 0; !ready;) {
        frame();
        OK(farfield_surroundings_ready(world, hero, &ready));
    }
    OK(farfield_cell_at(world, 0, start, &cell));
    CHECK(cell.row == 3 && cell.column == 3 && cellInfo(cell).shown_lod == 1);
    CHECK(cellInfo(cell).neighbors[0] == 1 && cellInfo(cell).neighbors[5] == 0);

    OK(farfield_set_floating_origin(world, hero, 1000, 500));
    OK(farfield_move_player(world, hero, away, still));
    settle();
    OK(farfield_get_origin(world, &origin));
    CHECK(origin.x == 2000 && last[FARFIELD_EVENT_ORIGIN_SHIFTED].shift.x == 2000);
    CHECK(last[FARFIELD_EVENT_PLAYER_ENTERED_CELL].player.id == hero.id);
    OK(farfield_remove_player(world, hero));

    OK(farfield_add_player(world, "camera", away, 0, &camera));
    OK(farfield_set_blueprint(world, camera, 0, "camera"));
    OK(farfield_teleport_player(world, camera, start));
    settle();
    CHECK(cellInfo(cell).shown_lod == 2);
}

static void openFromMemory(const char* path) {
    static char bytes[65536];
    farfield_world other;
    FILE* file = fopen(path, "rb");
    CHECK(file != NULL);
    const size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    OK(farfield_open_memory(bytes, length, ".", &other));
    OK(farfield_add_regions_memory(other, bytes, length));
    OK(farfield_add_regions(other, path));
    OK(farfield_close(other));
    CHECK(farfield_open_memory(bytes, length / 2, ".", &other) == FARFIELD_BAD_FILE);
    CHECK(farfield_open(NULL, &other) == FARFIELD_INVALID_ARGUMENT);
}

int main(int argc, char** argv) {
    CHECK(argc == 2 && farfield_version()[0] != 0);
    OK(farfield_open(argv[1], &world));
    readDefinition();
    readContent();
    streamRegion();
    streamScriptUsers();
    streamKeepAlive();
    streamPlayers();
    openFromMemory(argv[1]);

    OK(farfield_shut_down(world));
    settle();
    CHECK(statistics().bytes == 0 && seen[FARFIELD_EVENT_LOAD] == seen[FARFIELD_EVENT_FREE]);
    CHECK(seen[FARFIELD_EVENT_ATTACH] == seen[FARFIELD_EVENT_DETACH]);
    OK(farfield_close(world));
    for (int kind = 0; kind <= FARFIELD_EVENT_WARNING; ++kind) {
        CHECK(seen[kind] > 0);
    }
    printf("%d loads, %d attaches\n", seen[FARFIELD_EVENT_LOAD], seen[FARFIELD_EVENT_ATTACH]);
    return 0;
}
