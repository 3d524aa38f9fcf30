#pragma once

#include "farfield/streaming/handle.h"
#include "farfield/world/space.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

// The answers to the engine's queries. A LOD of 0 means none.
namespace farfield {

enum class Side : std::uint8_t { west, east, south, north, bottom, top };
inline constexpr std::array allSides{Side::west, Side::east, Side::south, Side::north, Side::bottom, Side::top};

constexpr EndlessCell beside(EndlessCell cell, Side side) {
    std::int64_t& index = side <= Side::east ? cell.column : side <= Side::north ? cell.row : cell.layer;
    index += static_cast<int>(side) % 2 == 0 ? -1 : 1;
    return cell;
}

/// The LOD shown on each side of a cell.
struct Neighbors {
    std::array<std::uint8_t, allSides.size()> lods{};

    int operator[](Side side) const { return lods[static_cast<std::size_t>(side)]; }
    bool operator==(const Neighbors&) const = default;
};

/// How far a cell's wanted LOD has come, while it is not the one shown.
enum class Progress : std::uint8_t { none, queued, loading, awaitingRetry, ready, failed };

struct WorldCell {
    int grouping = 0;
    EndlessCell cell;
    GridCell gridCell;
    Bounds bounds;
    int shownLod = 0;
    int wantedLod = 0;
    Progress progress = Progress::none;
    /// A keep box touches it.
    bool held = false;
    /// The set that it shows, and the number of chunks in that.
    SetId set;
    int chunks = 0;
    /// For each LOD, the best first.
    std::vector<std::int64_t> users;
    /// None while it shows nothing.
    Neighbors neighbors;
    /// Of the set that it shows.
    Bytes bytes = 0;
};

struct LodBlock {
    CellBlock cells;
    int lod = 1;
};

/// What one player asks of one grouping.
struct PlayerPattern {
    int grouping = 0;
    /// The one that it stands in.
    EndlessCell cell;
    /// None for `ranges`, which have none.
    std::optional<EndlessCell> keyCell;
    double cushion = 0;
    /// The grouping's distance pools follow the player.
    bool tracked = false;
    /// No two overlap. They can take in cells that have no content.
    std::vector<LodBlock> blocks;
};

/// `Statistics::bytes` by what holds them.
struct MemoryUse {
    Bytes shown = 0;
    /// Running and ready.
    Bytes loading = 0;
    /// Also those whose free is not yet confirmed.
    Bytes pooled = 0;
};

enum class UserKind : std::uint8_t { player, keepAlive, region, script };

/// One owner's users of a cell at one LOD.
struct User {
    UserKind kind = UserKind::player;
    /// Empty for scripts.
    std::string name;
    int lod = 0;
    int priority = 0;
    std::int64_t count = 1;
};

struct PooledSet {
    SetId set;
    int grouping = 0;
    int lod = 0;
    GridCell gridCell;
    /// Where it was last used.
    EndlessCell cell;
    Bytes bytes = 0;
    bool marked = false;
};

/// The worst state of the cells that a player stands in and uses.
struct Ground {
    bool blank = false;
    /// Some of it shows a worse LOD than the player asks for.
    bool coarse = false;
    /// A load for some of it has failed for good.
    bool failed = false;
};

/// One chunk of a set, as the host knows it.
struct ChunkHandle {
    std::uintptr_t value = 0;
    /// The chunk's coordinates already include its cell's position.
    bool positioned = false;

    bool operator==(const ChunkHandle&) const = default;
};

struct Statistics {
    // Now.
    std::int64_t worldCells = 0;
    /// Also those that wait for a retry, or for a free to be confirmed.
    std::int64_t queued = 0;
    std::int64_t running = 0;
    std::int64_t ready = 0;
    std::int64_t shown = 0;
    std::int64_t pooled = 0;
    std::int64_t unconfirmedFrees = 0;
    /// What `budget.memory` counts.
    Bytes bytes = 0;

    // Since the start.
    std::int64_t loads = 0;
    std::int64_t poolHits = 0;
    std::int64_t cancelled = 0;
    std::int64_t failed = 0;
    std::int64_t unloads = 0;
    /// How often a cell was looked at because its demand changed.
    std::int64_t cellVisits = 0;
    Bytes peakBytes = 0;

    bool settled() const { return queued == 0 && running == 0 && ready == 0; }
};

} // namespace farfield
