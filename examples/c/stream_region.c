/* Streams a region of an export behind a loading screen, and frees it again.
 *
 *     cc stream_region.c $(pkg-config --cflags --libs farfield) -o stream_region
 *     ./stream_region export.json town
 */
#include <farfield/farfield.h>

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

/* Farfield takes UTF-8, but Windows passes arguments to main() in a local code page. These last until the exit. */
static void convertArgumentsToUtf8(char** argv) {
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int index = 0; index < count && argv[index] != NULL; ++index) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[index], -1, NULL, 0, NULL, NULL);
        argv[index] = malloc((size_t)size);
        WideCharToMultiByte(CP_UTF8, 0, wide[index], -1, argv[index], size, NULL, NULL);
    }
    LocalFree(wide);
}
#endif

static int sets = 0;

static void check(farfield_status status) {
    if (status != FARFIELD_OK) {
        fprintf(stderr, "%s\n", farfield_last_error());
        exit(1);
    }
}

static void handleEvent(farfield_world world, const farfield_event* event) {
    switch (event->kind) {
    case FARFIELD_EVENT_LOAD:
        /* A game starts a job here, which reports the end from its own thread. */
        check(farfield_set_user_data(world, event->set, malloc(1024)));
        check(farfield_finish_load(world, event->set, 0));
        ++sets;
        break;
    case FARFIELD_EVENT_ATTACH:
        /* A set may cover a block of many cells, so place it and size it by its bounds. */
        printf("show row %lld, column %lld at LOD %d, at x %g, z %g, %g m by %g m\n", (long long)event->cell.row,
               (long long)event->cell.column, (int)event->lod, event->min.x, event->min.z, event->max.x - event->min.x,
               event->max.z - event->min.z);
        break;
    case FARFIELD_EVENT_FREE:
        free(event->user_data);
        --sets;
        break;
    case FARFIELD_EVENT_WARNING:
        fprintf(stderr, "warning: %s\n", event->message);
        break;
    default:
        break;
    }
}

static void frame(farfield_world world) {
    static int frames = 0;
    int32_t count = 0;
    check(farfield_update(world, ++frames / 60.0, &count));
    for (int32_t index = 0; index < count; ++index) {
        farfield_event event = {.size = sizeof event};
        check(farfield_get_event(world, index, &event));
        handleEvent(world, &event);
    }
}

int main(int argc, char** argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: stream_region EXPORT REGION\n");
        return 2;
    }
#ifdef _WIN32
    convertArgumentsToUtf8(argv);
#endif
    farfield_world world;
    check(farfield_open(argv[1], &world));

    check(farfield_load_region(world, argv[2]));
    for (int32_t ready = 0; !ready;) {
        frame(world);
        check(farfield_region_ready(world, argv[2], &ready));
    }
    printf("%s is ready, with %d sets in memory\n", argv[2], sets);

    check(farfield_shut_down(world));
    for (farfield_statistics totals = {.size = sizeof totals}; !totals.settled;) {
        frame(world);
        check(farfield_get_statistics(world, &totals));
    }
    printf("%d sets are left\n", sets);
    check(farfield_close(world));
    return 0;
}
