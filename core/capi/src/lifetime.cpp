// Opening and closing worlds, and the last error.
#include "session.h"

using namespace farfield;
using namespace farfield::capi;

namespace {

// No destructor, so that it can be used while a program ends.
thread_local std::array<char, 2048> lastError{};

ExportedWorld exportInMemory(const void* bytes, std::size_t length, const char* folder) {
    return valueOf(parseExport(std::string(static_cast<const char*>(given(bytes, "bytes")), length), folder),
                   FARFIELD_BAD_FILE);
}

/// The other export is read before the world's turn is taken, as that can take a while.
template <class Read>
farfield_status addRegions(farfield_world world, Read&& read) {
    ExportedWorld other;
    const farfield_status status = guarded([&] { other = read(); });
    return status != FARFIELD_OK ? status : with(world, [&other](Session& session) {
        valueOf(session.engine.addRegions(other.world), FARFIELD_BAD_FILE);
        session.noteRegionNames();
    });
}

} // namespace

farfield_status farfield::capi::remember(farfield_status status, const char* message) noexcept {
    const std::string_view whole(message);
    std::size_t kept = std::min(whole.size(), lastError.size() - 1);
    while (kept > 0 && (message[kept] & 0xC0) == 0x80) { // not in the middle of a character
        --kept;
    }
    lastError[whole.copy(lastError.data(), kept)] = 0;
    return status;
}

const char* farfield_version() {
    return FARFIELD_VERSION;
}

const char* farfield_last_error() {
    return lastError.data();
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
    return addRegions(world, [path] { return valueOf(readExport(given(path, "path")), FARFIELD_BAD_FILE); });
}

farfield_status farfield_add_regions_memory(farfield_world world, const void* bytes, size_t length) {
    return addRegions(world, [=] { return exportInMemory(bytes, length, ""); });
}

farfield_status farfield_shut_down(farfield_world world) {
    return with(world, [](Session& session) {
        session.engine.shutDown();
        session.shutDownIsDue = true;
    });
}

farfield_status farfield_close(farfield_world world) {
    return guarded([&] { closeSession(world); });
}
