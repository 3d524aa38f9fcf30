// Saving what users ask for, and restoring it.
#include "host_memory.h"
#include "session.h"

using namespace farfield;
using namespace farfield::capi;

namespace {

std::int32_t entryCount(const Restored& restored) {
    return static_cast<std::int32_t>(restored.players.size() + restored.keepAlives.size() + restored.skipped.size());
}

farfield_restored entryAt(const Session& session, std::size_t index) {
    const Restored& restored = session.lastRestored;
    if (index < restored.players.size()) {
        const Restored::Player& player = restored.players[index];
        return {.player = {session.idOf(player.id)}, .text = player.name.c_str()};
    }
    index -= restored.players.size();
    if (index < restored.keepAlives.size()) {
        const Restored::KeepAlive& keepAlive = restored.keepAlives[index];
        return {.keep_alive = {session.idOf(keepAlive.id)}, .text = keepAlive.name.c_str()};
    }
    return {.text = restored.skipped[index - restored.keepAlives.size()].c_str()};
}

} // namespace

farfield_status farfield_save(farfield_world world, void* bytes, size_t capacity, size_t* count) {
    return withSession(world, [&](const Session& session) {
        writeItems(session.engine.save(), static_cast<std::uint8_t*>(bytes), "bytes", capacity, count);
    });
}

farfield_status farfield_restore(farfield_world world, const void* bytes, size_t length, int32_t* count) {
    return withSession(world, [&](Session& session) {
        std::int32_t& result = *notNull(count, "count");
        const std::span saved(static_cast<const std::uint8_t*>(notNull(bytes, "bytes")), length);
        session.lastRestored = unwrap(session.engine.restore(saved), FARFIELD_BAD_FILE);
        result = entryCount(session.lastRestored);
    });
}

farfield_status farfield_get_restored(farfield_world world, int32_t index, farfield_restored* entry) {
    return withSession(world, [&](const Session& session) {
        const std::int32_t count = entryCount(session.lastRestored);
        require(index >= 0 && index < count, FARFIELD_NOT_FOUND, "there is no entry ", index, "; the last restore had ",
                count);
        writeStruct(entry, "entry", entryAt(session, index));
    });
}
