#pragma once

#include "resolver.h"
#include "set_store.h"
#include "swap_group.h"

namespace farfield::detail {

enum class LoadOutcome : std::uint8_t { loaded, failed, abandoned };

inline constexpr int maxAttempts = 3;
/// The pause after the second attempt is twice as long.
inline constexpr Time firstRetryDelay = std::chrono::milliseconds(100);

/// The state machine that moves what each cell shows towards what it wants, without knowing why that is wanted.
///
/// A cell has at most one pending set for each LOD: the one that it misses, cancelled loads that still run, and one
/// ready stand-in. Each cell changes on its own, unless it is in a SwapGroup. A block is a cell to it, except in
/// scheduler_blocks.cpp.
class Scheduler {
public:
    struct CellAddress {
        int grouping = 0;
        EndlessCell cell;
    };

    Scheduler(WorldState& state, SetStore& sets, const Resolver& resolver, EventBuffer& output)
        : state_(&state), sets_(sets), assets_(sets.assets), resolver_(resolver), output_(output) {}

    /// Steps 2 to 7 of an update. The resolver must have run.
    void run(Time now);

    /// Stores the end of a load for the next update. Returns false if the ticket is not that of a running load.
    bool endLoad(SetId ticket, LoadOutcome outcome, std::optional<Bytes> bytes, std::string_view reason);
    /// Lets those of a tile's cells that have failed for good load again.
    void retry(int grouping, Index index, Mask cells);
    /// Loads that were blocked by an unconfirmed free are checked again in the next update.
    void onFreeConfirmed() { freeConfirmed_ = true; }
    /// Has the LOD's waiting loads ask its new pool.
    void onPoolReplaced(int grouping, int lod);

    /// Lets the grouping's waiting splits choose their blocks afresh. Call it before the resolver.
    void restartSplits(int grouping);

    /// Makes the cells a SwapGroup, which ends when it has swapped. No cell may be in another group, or in a grouping
    /// with spans. Like `cancelSwap`, call it before `run`.
    SwapId beginSwap(std::span<const CellAddress> cells, OnFailure onFailure);
    /// Lets the group's cells change on their own again. A changed definition cancels every group.
    void cancelSwap(SwapId id);
    bool isSwapPending(SwapId id) const { return groups_.find(id) != nullptr; }

    Progress progress(const Tile& tile, int slot) const;
    std::optional<Time> nextDeadline(Time now) const;
    /// Whether a group has changed too late in the last update to be swapped in it.
    bool hasChangedGroups() const { return !groupsToCheck_.empty(); }

    /// Moves the sets that are still valid to the new WorldState. Call it before `SetStore::migrate`.
    void migrate(const Redefinition& edit);

private:
    struct EndedLoad {
        Index set = none;
        LoadOutcome outcome = LoadOutcome::loaded;
        Bytes bytes = 0;
    };
    struct EndedAsset {
        Index record = none;
        LoadOutcome outcome = LoadOutcome::loaded;
        Bytes bytes = 0;
        std::string reason;
    };
    struct Retry {
        Time due{0};
        SetId set;

        bool operator>(const Retry& other) const { return std::tie(due, set) > std::tie(other.due, other.set); }
    };
    /// One cell's part in a swap. Either set may be `none`.
    struct CellChange {
        CellRef cell;
        Index incoming;
        Index outgoing;
    };

    // scheduler.cpp: the update, and what each cell needs.
    CellRef cellOf(const ChunkSet& set) const { return state_->cellRef(set.grouping, set.tile, set.slot); }
    bool isIdle() const;
    void link(const CellRef& cell, Index set);
    void unlink(const CellRef& cell, Index set);
    /// Returns a new queue entry for the set, which makes its earlier entries stale.
    QueueEntry newEntry(Index set);
    bool isCurrent(const QueueEntry& entry, SetState state) const;
    void prefetchChangedCells() const;
    void reserveEvents();
    void visitTouchedTiles();
    bool takesStandIn(const CellRef& cell) const {
        return cell.tile.takesStandIn(cell.slot) && !(cell.state.cells.hasSpans() && overlapsShown(cell));
    }
    void reconcile(const CellRef& cell);
    void reorder(const CellRef& cell);
    void setNeed(const CellRef& cell, Need need);
    void release(Index index);

    // scheduler_loads.cpp: from a request to a loaded set.
    Index request(const CellRef& cell, int lod, int attempt);
    void enqueue(const CellRef& cell, Index set);
    void dropRequest(const CellRef& cell, Index set);
    void stopAwaitingPool(Index index);
    void wakeForPooledSets();
    void prefetchFromPools() const;
    void serveFromPools();
    void serveFromPool(const QueueEntry& entry);
    void startLoads();
    bool startLoad(Index index);
    void handleEndedLoads(Time now);
    void handleLoaded(const EndedLoad& load);
    void handleFailure(const EndedLoad& load, Time now);
    void markFailed(const CellRef& cell);
    void resumeWaitingLoads(Time now);

    // scheduler_assets.cpp: a set's assets, which load before it.
    /// Starts the request's missing assets, or else its own load. Returns how many of the `slots` that took.
    std::size_t startAssets(Index index, std::size_t slots);
    void wakeWaiters(Index record);
    void failForAsset(Index index, Index record);
    void forgetAssetFailure(const CellRef& cell);
    bool endAssetLoad(SetId ticket, LoadOutcome outcome, std::optional<Bytes> bytes, std::string_view reason);
    void handleEndedAssets(Time now);
    void handleAssetFailure(const EndedAsset& load, Time now);
    void failSetsOfFailedAssets();
    void resumeAssets(Time now);

    // scheduler_swaps.cpp: from a loaded set to a shown one.
    void makeReady(const CellRef& cell, Index index);
    void attachReadySets();
    template <class Changes>
    void swap(const Changes& changes);
    void swapCells(std::span<const CellChange> changes);
    void attach(const CellRef& cell, Index index);
    void detach(const CellRef& cell);
    CellRef cellOf(const SwapGroup::Member& member) const;
    Index groupOf(const CellRef& cell) const;
    Index loadedSetOf(const CellRef& cell) const;
    Index createGroup(OnFailure onFailure);
    void addToGroup(Index group, const CellRef& cell);
    void markGroup(Index index, bool wantedChanged);
    void refreshGroups();
    void queueCompleteGroups();
    /// The result is valid until the next call.
    const std::vector<CellChange>& changesOf(const SwapGroup& group);
    void swapGroup(Index group, const std::vector<CellChange>& changes);
    void removeGroup(Index group);

    // scheduler_blocks.cpp: splits and merges.
    void groupSplits();
    void groupSplits(int grouping);
    void resolveAgain();
    static bool overlapsShown(const CellRef& block);
    /// Returns false if the set could not be attached.
    bool attachBlock(const CellRef& block, Index index);

    // scheduler_migration.cpp
    void migrateAssetFailures(const Redefinition& edit);
    static void migrateFailures(const Redefinition& edit, int oldGrouping, const Tile& old);
    void migrateSet(const Redefinition& edit, Index index);

    WorldState* state_;
    SetStore& sets_;
    AssetStore& assets_;
    const Resolver& resolver_;
    EventBuffer& output_;

    NeedQueue loads_;
    NeedQueue attaches_;
    std::uint32_t lastStamp_ = 0;

    std::vector<EndedLoad> endedLoads_;
    /// What the real sizes in `endedLoads_` add to the declared ones.
    std::int64_t reportedExtraBytes_ = 0;
    std::map<Index, std::string> failureReasons_;
    std::vector<Retry> retries_; // a heap
    std::vector<SetId> blocked_;
    bool freeConfirmed_ = false;

    std::vector<EndedAsset> endedAssets_;
    /// Those that have failed for good in this update.
    std::vector<EndedAsset> failedAssets_;
    std::multimap<Time, Handle<AssetRecord>> assetRetries_;
    std::map<SwapGroup::Member, Index> assetOfFailedCell_;
    /// The request that took this update's last slots for its assets, and has more to start.
    Index unfinished_ = none;

    /// Requests that have not asked their pool yet.
    std::vector<QueueEntry> askPool_;
    std::vector<QueueEntry> asking_;
    /// On a grid that repeats, the waiting requests by content: another repeat may release a set that serves them.
    Chains awaitingPool_;
    std::vector<std::uint64_t> justPooled_;

    Slab<SwapGroup, SwapId> groups_;
    IndexMap<std::uint64_t> groupOfMember_;
    std::vector<SwapId> groupsToCheck_;
    std::vector<CellChange> changes_;
    /// True if this update has attached or detached a block that is split, which changes what is wanted inside it.
    bool splitsChanged_ = false;
};

/// A number for a set's content: its grouping, LOD and grid cell.
inline std::uint64_t contentKey(const ChunkSet& set) {
    static_assert(limits::groupings * limits::lods < 1 << 16);
    return keyOf({set.gridCell.row - 1, set.gridCell.column - 1, set.gridCell.layer - 1}) ^
           (static_cast<std::uint64_t>(set.grouping) * limits::lods + set.lod) << 48;
}

} // namespace farfield::detail
