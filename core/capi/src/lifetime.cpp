// Opening and closing worlds, and the last error.
#include "session.h"

using namespace farfield;
using namespace farfield::capi;

namespace {

thread_local std::string lastError;

ExportedWorld exportInMemory(const void* bytes, std::size_t length, const char* folder) {
    return valueOf(parseExport(std::string(static_cast<const char*>(given(bytes, "bytes")), length), folder),
                   FARFIELD_BAD_FILE);
}

void addRegions(farfield_world world, const ExportedWorld& other) {
    const std::shared_ptr<Session> session = findSession(world);
    const std::lock_guard lock(session->turn);
    valueOf(session->engine.addRegions(other.world), FARFIELD_BAD_FILE);
    session->noteRegionNames();
}

} // namespace

farfield_status farfield::capi::remember(farfield_status status, const char* message) noexcept {
    try {
        lastError = message;
    } catch (const std::bad_alloc&) {
        lastError.clear();
    }
    return status;
}

const char* farfield_version() {
    return FARFIELD_VERSION;
}

const char* farfield_last_error() {
    return lastError.c_str();
}

farfield_status farfield_open(const char* path, farfield_world* world) {
    return guarded([&] {
        farfield_world& result = *given(world, "world");
        result = openSession(valueOf(readExport(given(path, "path")), FARFIELD_BAD_FILE));
    });
}

farfield_status farfield_open_memory(const void* bytes, size_t length, const char* folder, farfield_world* world) {
    return guarded([&] {
        farfield_world& result = *given(world, "world");
        result = openSession(exportInMemory(bytes, length, given(folder, "folder")));
    });
}

farfield_status farfield_add_regions(farfield_world world, const char* path) {
    return guarded([&] { addRegions(world, valueOf(readExport(given(path, "path")), FARFIELD_BAD_FILE)); });
}

farfield_status farfield_add_regions_memory(farfield_world world, const void* bytes, size_t length) {
    return guarded([&] { addRegions(world, exportInMemory(bytes, length, "")); });
}

farfield_status farfield_shut_down(farfield_world world) {
    return with(world, [](Session& session) { session.engine.shutDown(); });
}

farfield_status farfield_close(farfield_world world) {
    return guarded([&] { closeSession(world); });
}
