/* Prints the size of the first chunk file of an export, or the first height of its terrain. It reads both through its
 * own file reader, after saving and restoring the world.
 *
 *     read_content EXPORT
 */
#include <farfield/farfield.h>

#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
#endif

enum { pathCapacity = 4096, heightCapacity = 65 * 65, saveCapacity = 4096 };

static const char* exportPath(char** argv) {
#ifdef _WIN32
    static char path[pathCapacity];
    int count = 0;
    (void)argv;
    WideCharToMultiByte(CP_UTF8, 0, CommandLineToArgvW(GetCommandLineW(), &count)[1], -1, path, pathCapacity, NULL,
                        NULL);
    return path;
#else
    return argv[1];
#endif
}

static FILE* openUtf8(const char* path) {
#ifdef _WIN32
    wchar_t wide[pathCapacity];
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, pathCapacity);
    return _wfopen(wide, L"rb");
#else
    return fopen(path, "rb");
#endif
}

static farfield_status openFile(void* context, const char* path, void** file, uint64_t* length) {
    FILE* opened = openUtf8(path);
    (void)context;
    if (opened == NULL) {
        return FARFIELD_NOT_FOUND;
    }
    *length = fseek(opened, 0, SEEK_END) == 0 ? (uint64_t)ftell(opened) : 0;
    *file = opened;
    return FARFIELD_OK;
}

static farfield_status readFile(void* context, void* file, uint64_t offset, void* buffer, size_t length) {
    (void)context;
    return fseek(file, (long)offset, SEEK_SET) == 0 && fread(buffer, 1, length, file) == length ? FARFIELD_OK
                                                                                                : FARFIELD_BAD_FILE;
}

static void closeFile(void* context, void* file) {
    (void)context;
    fclose(file);
}

static int savesAndRestores(farfield_world world) {
    static char saved[saveCapacity];
    size_t length = 0;
    int32_t entries = 0;
    return farfield_save(world, saved, saveCapacity, &length) == FARFIELD_OK &&
           farfield_restore(world, saved, length, &entries) == FARFIELD_OK;
}

/* The library must find the same heights when it opens the pack itself. */
static int matchesTheDisk(const char* path, farfield_cell cell, float height) {
    static float heights[heightCapacity];
    farfield_world world;
    size_t count = 0;
    return farfield_open(path, &world) == FARFIELD_OK &&
           farfield_read_heights(world, 0, 1, cell, heights, heightCapacity, &count) == FARFIELD_OK &&
           heights[0] == height;
}

int main(int argc, char** argv) {
    static float heights[heightCapacity];
    static char path[pathCapacity];
    const farfield_cell first = {1, 1, 1};
    const farfield_file_reader reader = {sizeof reader, 0, NULL, openFile, readFile, closeFile};
    farfield_world world;
    size_t count = 0;
    if (argc == 2 && farfield_open_with_reader(exportPath(argv), &reader, &world) == FARFIELD_OK &&
        savesAndRestores(world)) {
        if (farfield_get_chunk_path(world, 0, 1, first, 1, path, pathCapacity, &count) == FARFIELD_OK) {
            FILE* file = openUtf8(path);
            return file == NULL || printf("%d bytes\n", (int)fread(path, 1, pathCapacity, file)) < 0;
        }
        if (farfield_read_heights(world, 0, 1, first, heights, heightCapacity, &count) == FARFIELD_OK &&
            matchesTheDisk(exportPath(argv), first, heights[0])) {
            return printf("%.3f m\n", heights[0]) < 0;
        }
    }
    fprintf(stderr, "%s\n", farfield_last_error());
    return 1;
}
