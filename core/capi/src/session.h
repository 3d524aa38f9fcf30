#pragma once

#include "boundary.h"
#include "farfield/loading/exported_world.h"
#include "farfield/streaming/engine.h"

#include <deque>
#include <mutex>
#include <unordered_map>

namespace farfield::capi {

/// An open world.
class Session {
public:
    Session(std::uint64_t id, ExportedWorld exported);

    /// Ids are masked by world and kind, so that one from elsewhere is stale here.
    template <class Tag>
    std::uint64_t idOf(Handle<Tag> handle) const {
        return handle ? (std::uint64_t{handle.generation} << 32 | handle.index) ^ maskOf<Handle<Tag>>() : 0;
    }
    template <class Id>
    Id handleOf(std::uint64_t id) const {
        const std::uint64_t bits = id == 0 ? 0 : id ^ maskOf<Id>();
        return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
    }

    // These refuse what does not exist.
    PlayerId player(farfield_player handle) const;
    const Grouping& grouping(int place) const;
    const LodGroup& lod(int place, int number) const;
    GridCell gridCell(int place, const farfield_cell& cell) const;
    std::string_view region(const char* name) const;

    void* userDataOf(farfield_set set) const;
    void noteRegionNames();

    std::mutex turn;
    Engine engine;
    std::filesystem::path folder;
    Time now{0};
    Update latest;
    bool shutDownIsDue = false;
    /// For each set from its `load` until the update after its `free`.
    std::unordered_map<std::uint64_t, void*> userData;
    /// They stay where they are as regions are added.
    std::deque<std::string> regionNames;
    /// Each is opened when its heights are first read.
    Sources terrain;

private:
    template <class Id>
    std::uint64_t maskOf() const {
        constexpr std::uint64_t kind = std::is_same_v<Id, PlayerId> ? 0 : std::is_same_v<Id, SetId> ? 1 : 2;
        // The generation of a live handle is odd, so with that bit left alone no id is 0.
        return (id_ * 3 + kind) * 0x9E3779B97F4A7C15 & ~(std::uint64_t{1} << 32);
    }

    std::uint64_t id_;
};

// The open worlds are looked up by id, so that a closed one is an error and not a dangling pointer.
farfield_world openSession(ExportedWorld exported);
std::shared_ptr<Session> findSession(farfield_world world);
void closeSession(farfield_world world);

/// Runs the body when it is its turn on the world.
template <class Body>
farfield_status with(farfield_world world, Body&& body) noexcept {
    return guarded([&] {
        const std::shared_ptr<Session> session = findSession(world);
        const std::lock_guard lock(session->turn);
        body(*session);
    });
}

} // namespace farfield::capi
