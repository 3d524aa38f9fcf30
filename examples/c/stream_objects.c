/* Loads the objects around a player and the assets that they share, and frees them again.
 *
 *     cc stream_objects.c $(pkg-config --cflags --libs farfield) -o stream_objects
 *     ./stream_objects export.json walker
 *
 * On Windows, convert the arguments to UTF-8 as stream_region.c does.
 */
#include <farfield/farfield.h>

#include <stdio.h>
#include <stdlib.h>

/* Stands for a game's mesh or texture. */
typedef struct Model {
    const char* name;
} Model;

static int models = 0;

static void check(farfield_status status) {
    if (status != FARFIELD_OK) {
        fprintf(stderr, "%s\n", farfield_last_error());
        exit(1);
    }
}

/* A game runs this and loadSet as jobs, which report their ends from their own threads. */
static void loadAsset(farfield_world world, const farfield_event* event) {
    farfield_asset asset = {.size = sizeof asset};
    check(farfield_get_asset(world, event->asset, &asset));
    printf("load %s from '%s'\n", asset.name, asset.path);
    Model* model = malloc(sizeof *model);
    model->name = asset.name;
    ++models;
    check(farfield_set_user_data(world, event->set, model));
    check(farfield_finish_load(world, event->set, 0));
}

static void loadSet(farfield_world world, const farfield_event* event) {
    farfield_grouping grouping = {.size = sizeof grouping};
    check(farfield_get_grouping(world, event->grouping, &grouping));
    if (!grouping.has_objects) {
        check(farfield_finish_load(world, event->set, 0));
        return;
    }
    farfield_objects objects;
    int32_t count = 0;
    if (farfield_read_objects(world, event->grouping, event->lod, event->grid_cell, &objects, &count) != FARFIELD_OK) {
        check(farfield_fail_load(world, event->set, farfield_last_error()));
        return;
    }
    for (int32_t index = 0; index < count; ++index) {
        farfield_object object = {.size = sizeof object};
        farfield_asset asset = {.size = sizeof asset};
        check(farfield_get_object(world, objects, index, &object));
        check(farfield_get_asset(world, object.asset, &asset));
        /* A shared asset has loaded by now. With `share_assets: false`, the set would load its own copy here. */
        const Model* model = grouping.copies_assets ? NULL : asset.user_data;
        printf("place %s %s at x %g, z %g\n", model != NULL ? "the shared" : "a copy of",
               model != NULL ? model->name : asset.name, object.position.x, object.position.z);
    }
    check(farfield_free_objects(world, objects));
    check(farfield_finish_load(world, event->set, 0));
}

static farfield_statistics updateUntilSettled(farfield_world world) {
    static int frames = 0;
    farfield_statistics totals = {.size = sizeof totals};
    while (!totals.settled) {
        int32_t count = 0;
        check(farfield_update(world, ++frames / 60.0, &count));
        for (int32_t index = 0; index < count; ++index) {
            farfield_event event = {.size = sizeof event};
            check(farfield_get_event(world, index, &event));
            if (event.kind == FARFIELD_EVENT_LOAD_ASSET) {
                loadAsset(world, &event);
            } else if (event.kind == FARFIELD_EVENT_LOAD) {
                loadSet(world, &event);
            } else if (event.kind == FARFIELD_EVENT_FREE_ASSET) {
                free(event.user_data);
                --models;
            } else if (event.kind == FARFIELD_EVENT_WARNING) {
                fprintf(stderr, "warning: %s\n", event.message);
            }
        }
        check(farfield_get_statistics(world, &totals));
    }
    return totals;
}

int main(int argc, char** argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: stream_objects EXPORT PLAYER\n");
        return 2;
    }
    farfield_world world;
    farfield_player player;
    check(farfield_open(argv[1], &world));
    check(farfield_enable_assets(world));
    check(farfield_spawn_player(world, argv[2], &player));
    const farfield_statistics totals = updateUntilSettled(world);

    check(farfield_shut_down(world));
    updateUntilSettled(world);
    printf("%lld sets shared %lld assets of %llu bytes; %d are left\n", (long long)totals.shown,
           (long long)totals.assets, (unsigned long long)totals.asset_bytes, models);
    check(farfield_close(world));
    return totals.failed == 0 ? 0 : 1;
}
