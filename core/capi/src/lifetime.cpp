// Opening and closing worlds, and the last error.
#include "farfield/formats/features.h"
#include "farfield/loading/export_document.h"
#include "farfield/world/fields.h"
#include "host_reader.h"
#include "session.h"

using namespace farfield;
using namespace farfield::capi;

namespace {

// No destructor, so that it can be used while a program ends.
thread_local std::array<char, 2048> lastError{};

std::string copyOf(const void* bytes, std::size_t length) {
    return {static_cast<const char*>(notNull(bytes, "bytes")), length};
}

/// Reads the other export before it locks the world, because reading can take a while. Its regions do not
/// depend on its objects file, which need not be there.
template <class Read>
farfield_status addRegions(farfield_world world, Read&& read) {
    World other;
    std::map<std::string, std::string> keys;
    const farfield_status status = catchErrors([&] {
        Document document = read();
        std::optional<World> definition = document.readExport();
        if (!definition || !document.valid()) {
            throw ApiError{FARFIELD_BAD_FILE, document.errors().message};
        }
        other = std::move(*definition);
        keys = unwrap(customKeysOf(document), FARFIELD_BAD_FILE);
        std::erase_if(keys, [](const auto& key) { return !key.first.starts_with("regions/"); });
    });
    return status != FARFIELD_OK ? status : withSession(world, [&](Session& session) {
        unwrap(session.engine.addRegions(other), FARFIELD_BAD_FILE);
        session.copyNewRegionNames();
        session.addCustomKeys(std::move(keys));
    });
}

} // namespace

farfield_status farfield::capi::setLastError(farfield_status status, const char* message) noexcept {
    const std::string_view whole(message);
    std::size_t kept = std::min(whole.size(), lastError.size() - 1);
    while (kept > 0 && (message[kept] & 0xC0) == 0x80) { // never cut a UTF-8 character in two
        --kept;
    }
    lastError[whole.copy(lastError.data(), kept)] = 0;
    return status;
}

const char* farfield_version() {
    return FARFIELD_VERSION;
}

int32_t farfield_has_feature(const char* name) {
    bool known = false;
    catchErrors([&] { known = fields::featuresOf<World>().contains(notNull(name, "name")); });
    return known ? 1 : 0;
}

const char* farfield_last_error() {
    return lastError.data();
}

farfield_status farfield_open(const char* path, farfield_world* world) {
    return catchErrors([&] {
        farfield_world& result = *notNull(world, "world");
        result = openSession(unwrap(readExport(pathFromC(path, "path")), FARFIELD_BAD_FILE));
    });
}

farfield_status farfield_open_memory(const void* bytes, size_t length, const char* folder, farfield_world* world) {
    return catchErrors([&] {
        farfield_world& result = *notNull(world, "world");
        result =
            openSession(unwrap(parseExport(copyOf(bytes, length), pathFromC(folder, "folder")), FARFIELD_BAD_FILE));
    });
}

farfield_status farfield_open_with_reader(const char* path, const farfield_file_reader* reader, farfield_world* world) {
    return catchErrors([&] {
        farfield_world& result = *notNull(world, "world");
        result = openSession(unwrap(readExport(pathFromC(path, "path"), readerFromC(reader)), FARFIELD_BAD_FILE));
    });
}

farfield_status farfield_add_regions(farfield_world world, const char* path) {
    return addRegions(world, [=] {
        return unwrap(openDocument(pathFromC(path, "path"), findSession(world)->reader), FARFIELD_BAD_FILE);
    });
}

farfield_status farfield_add_regions_memory(farfield_world world, const void* bytes, size_t length) {
    return addRegions(world, [=] { return Document::parse(copyOf(bytes, length), "(memory)"); });
}

farfield_status farfield_shut_down(farfield_world world) {
    return withSession(world, [](Session& session) { session.engine.shutDown(); });
}

farfield_status farfield_close(farfield_world world) {
    return catchErrors([&] { closeSession(world); });
}
