/* Prints the size of the first chunk file of an export, or the first height of its terrain.
 *
 *     read_content EXPORT
 */
#include <farfield/farfield.h>

#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
#endif

enum { pathCapacity = 4096, heightCapacity = 65 * 65 };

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

int main(int argc, char** argv) {
    static float heights[heightCapacity];
    static char path[pathCapacity];
    const farfield_cell first = {1, 1, 1};
    farfield_world world;
    size_t count = 0;
    if (argc == 2 && farfield_open(exportPath(argv), &world) == FARFIELD_OK) {
        if (farfield_get_chunk_path(world, 0, 1, first, 1, path, pathCapacity, &count) == FARFIELD_OK) {
            FILE* file = openUtf8(path);
            return file == NULL || printf("%d bytes\n", (int)fread(path, 1, pathCapacity, file)) < 0;
        }
        if (farfield_read_heights(world, 0, 1, first, heights, heightCapacity, &count) == FARFIELD_OK) {
            return printf("%.3f m\n", heights[0]) < 0;
        }
    }
    fprintf(stderr, "%s\n", farfield_last_error());
    return 1;
}
