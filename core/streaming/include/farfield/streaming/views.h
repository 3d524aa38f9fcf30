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

/// The neighbouring cell on one side.
constexpr EndlessCell beside(EndlessCell cell, Side side) {
    std::int64_t& index = side <= Side::east ? cell.column : side <= Side::north ? cell.row : cell.layer;
    index += static_cast<int>(side) % 2 == 0 ? -1 : 1;
    return cell;
}

/// The LOD shown on each side of a cell or block. Where several are, it is the best of them.
struct Neighbors {
    std::array<std::uint8_t, allSides.size()> lods{};

    int operator[](Side side) const { return lods[static_cast<std::size_t>(side)]; }
    bool operator==(const Neighbors&) const = default;
};

/// The state of a cell's wanted LOD. It is `none` if that LOD is shown, or none is wanted.
enum class Progress : std::uint8_t { none, queued, loading, awaitingRetry, ready, failed };

/// A cell that is wanted or shows a set. Where `span` is above 1 it is a block, named by its lowest cell.
///
/// During a split or a merge, the blocks that are shown and those that are wanted overlap. The first then have no
/// `wantedLod`, and the others no `shownLod`.
struct WorldCell {
    int grouping = 0;
    EndlessCell cell{};
    GridCell gridCell{};
    Bounds bounds{};
    int shownLod = 0;
    int wantedLod = 0;
    Progress progress = Progress::none;
    /// True if a keep-alive's keep box touches it.
    bool held = false;
    /// The set that it shows.
    SetId set{};
    /// The number of chunks in the set that it shows.
    int chunks = 0;
    /// The number of users at each LOD, the best first: its own, and those of the larger blocks that contain it.
    std::vector<std::int64_t> users{};
    /// The LODs shown around it. All are 0 while the cell itself shows nothing.
    Neighbors neighbors{};
    /// The size of the set that it shows.
    Bytes bytes = 0;
    int span = 1;
};

/// A box of cells at one LOD.
struct LodBlock {
    CellBlock cells{};
    int lod = 1;
};

/// What one player asks of one grouping.
struct PlayerPattern {
    int grouping = 0;
    /// The cell that the player stands in.
    EndlessCell cell{};
    /// The cell that the pattern is centred on, or `nullopt` for a `ranges` blueprint.
    std::optional<EndlessCell> keyCell{};
    double cushion = 0;
    /// True if the grouping's distance pools follow the player.
    bool tracked = false;
    /// The cells asked for, in whole blocks of each LOD's span. They may include cells without content. Only boxes of
    /// different spans overlap.
    std::vector<LodBlock> blocks{};
};

/// `Statistics::bytes`, split by the state of the sets.
struct MemoryUse {
    Bytes shown = 0;
    /// Sets that are loading, or loaded and not yet attached.
    Bytes loading = 0;
    /// Pooled sets, and those whose free is not yet confirmed.
    Bytes pooled = 0;
    /// Resident assets, whichever sets need them.
    Bytes assets = 0;
};

/// An asset that is loading or loaded.
struct ResidentAsset {
    /// An index for `Engine::asset`, or -1 for one that a changed definition has replaced and that old sets still need.
    int asset = 0;
    SetId ticket{};
    Bytes bytes = 0;
    bool loaded = false;
    /// The number of sets that need it: queued, loading, shown and pooled ones.
    std::int64_t sets = 0;
};

enum class UserKind : std::uint8_t { player, keepAlive, region, script };

/// One owner's users of a cell at one LOD.
struct User {
    UserKind kind = UserKind::player;
    /// The player's, keep-alive's or region's name. Empty for a script.
    std::string name{};
    int lod = 0;
    int priority = 0;
    std::int64_t count = 1;
};

struct PooledSet {
    SetId set{};
    int grouping = 0;
    int lod = 0;
    GridCell gridCell{};
    /// The cell in which it was last used.
    EndlessCell cell{};
    Bytes bytes = 0;
    /// True if no tracked player is near it, so that the next sweep will unload it.
    bool marked = false;
    int span = 1;
};

/// The worst state of the cells that a player stands in and uses.
struct Ground {
    /// True if one of the cells shows nothing.
    bool blank = false;
    /// True if one shows a worse LOD than the player asks for.
    bool coarse = false;
    /// True if the load of one has failed for good.
    bool failed = false;
};

/// One chunk of a set, as the host knows it.
struct ChunkHandle {
    std::uintptr_t value = 0;
    /// True if the chunk's coordinates already include its cell's position.
    bool positioned = false;

    bool operator==(const ChunkHandle&) const = default;
};

struct Statistics {
    // The current numbers of cells and sets.
    std::int64_t worldCells = 0;
    /// Loads that have not started, including those that wait for a retry, for assets or for a free to be confirmed.
    std::int64_t queued = 0;
    /// Running loads, of sets and of assets.
    std::int64_t running = 0;
    std::int64_t ready = 0;
    std::int64_t shown = 0;
    std::int64_t pooled = 0;
    std::int64_t unconfirmedFrees = 0;
    /// The memory that counts against `budget.memory`.
    Bytes bytes = 0;

    // Totals since the engine was created.
    std::int64_t loads = 0;
    std::int64_t poolHits = 0;
    std::int64_t cancelled = 0;
    std::int64_t failed = 0;
    std::int64_t unloads = 0;
    /// How often the engine visited a cell because its users changed.
    std::int64_t cellVisits = 0;
    /// The most memory that a host has held, if it carries out the events in order.
    Bytes peakBytes = 0;

    /// True if the host has made a change that the next update will act on. A move that changes no user is not one.
    bool changesPending = false;
    /// True from `Engine::shutDown` until there are users again.
    bool shuttingDown = false;

    /// The resident assets, and their part of `bytes`.
    std::int64_t assets = 0;
    Bytes assetBytes = 0;
    /// The loads of assets since the engine was created. `loads` counts only sets, and `failed` both.
    std::int64_t assetLoads = 0;

    /// True if nothing is left to load or attach, and no change awaits an update. After `Engine::shutDown`, every free
    /// must also have been confirmed.
    bool settled() const {
        return queued == 0 && running == 0 && ready == 0 && !changesPending && !(shuttingDown && unconfirmedFrees > 0);
    }
};

} // namespace farfield
