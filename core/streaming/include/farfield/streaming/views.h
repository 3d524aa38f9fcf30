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
    /// Where its view cone points, which lags behind the player's heading. `nullopt` if the blueprint has no `view`.
    std::optional<double> coneHeading{};
    /// An index into `World::blueprints`: the player's own, or a trigger's.
    int blueprint = 0;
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
    /// Preloaded sets that are loaded and not shown.
    Bytes preloaded = 0;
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
    /// The owner's priority plus the grouping's.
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

/// A set that is in memory for a preloaded region, and is not shown.
struct PreloadedSet {
    SetId set{};
    int grouping = 0;
    int lod = 0;
    EndlessCell cell{};
    GridCell gridCell{};
    Bounds bounds{};
    Bytes bytes = 0;
    int span = 1;
};

/// A cell or block that a hard budget grants less than its users ask for.
struct DegradedCell {
    int grouping = 0;
    EndlessCell cell{};
    int span = 1;
    Bounds bounds{};
    int askedLod = 0;
    /// 0 if it is refused altogether. With spans it can be the LOD of a larger block.
    int grantedLod = 0;
};

/// What one grouping was granted of a hard budget.
struct BudgetShare {
    int grouping = 0;
    /// The number of cells and blocks that users ask for.
    std::int64_t cells = 0;
    /// Their sets, and the assets that nothing more needed has.
    Bytes bytes = 0;
};

/// For a loading bar. It counts the sets that were granted; one that has failed for good counts as done.
struct LoadProgress {
    std::int64_t done = 0;
    std::int64_t total = 0;

    double fraction() const { return total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 1; }
};

enum class RegionState : std::uint8_t { unloaded, preloaded, loaded };

/// What `Engine::restore` has made.
struct Restored {
    struct Player {
        std::string name{};
        PlayerId id{};
    };
    struct KeepAlive {
        std::string name{};
        KeepAliveId id{};
    };

    std::vector<Player> players{};
    std::vector<KeepAlive> keepAlives{};
    /// A sentence for each thing that the world no longer has.
    std::vector<std::string> skipped{};
};

/// The worst state of the cells that a player stands in and uses.
struct Ground {
    /// True if one of the cells shows nothing.
    bool blank = false;
    /// True if one shows a worse LOD than the player asks for.
    bool coarse = false;
    /// True if the load of one has failed for good.
    bool failed = false;
    /// True if a hard budget has no room for one, so that it stays blank.
    bool refused = false;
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

    /// Shown sets that nobody wants, and that wait for `budget.releases` or `budget.frame_time`.
    std::int64_t releasing = 0;
    /// Preloaded sets that are loaded and not shown.
    std::int64_t preloaded = 0;
    /// The cells, blocks and preloads that a hard budget grants less than was asked for.
    std::int64_t degraded = 0;
    /// True from a switch's change until its groupings have swapped.
    bool switching = false;

    /// True if nothing is left to load, attach or release, and no change awaits an update. After `Engine::shutDown`,
    /// every free must also have been confirmed.
    bool settled() const {
        return queued == 0 && running == 0 && ready == 0 && releasing == 0 && !switching && !changesPending &&
               !(shuttingDown && unconfirmedFrees > 0);
    }
};

} // namespace farfield
