#pragma once

#include "deferred_requests.h"
#include "frame_limits.h"
#include "resolver.h"
#include "set_sizes.h"
#include "swap_group.h"

namespace farfield::detail {

enum class LoadOutcome : std::uint8_t { loaded, failed, abandoned };

inline constexpr int maxAttempts = 3;
/// The pause after the second attempt is twice as long.
inline constexpr Time firstRetryDelay = std::chrono::milliseconds(100);

inline constexpr Time schedulerTick = std::chrono::microseconds(31'250);
/// With limits for each update, one requests about this many cells of regions and scripts, and defers the rest.
inline constexpr std::int64_t requestsAtOnce = 1024;

/// The state machine that moves what each cell shows towards what it wants, without knowing why that is wanted.
///
/// A cell has at most one pending set for each LOD: the one that it misses, cancelled loads that still run, preloads,
/// and one ready stand-in. Each cell changes on its own, unless it is in a SwapGroup. A block is a cell to it, except
/// in scheduler_blocks.cpp.
class Scheduler {
public:
    struct CellAddress {
        int grouping = 0;
        EndlessCell cell;
    };

    /// A shown set that a hard budget has unloaded, and that nothing has replaced yet.
    struct Eviction {
        DegradedCell cell;
        /// The load that needed the room, unless the budget was exceeded already.
        std::optional<BudgetShare> gaveWayTo;
    };

    Scheduler(WorldState& state, SetStore& sets, const Resolver& resolver, EventBuffer& output)
        : state_(&state), sets_(sets), assets_(sets.assets), resolver_(resolver), output_(output) {}

    /// Steps 2 to 7 of an update. The resolver must have run. Pass sizes if the budget is hard.
    void run(Time now, SetSizes* sizes);
    /// Call it after the tables' `finishUpdate`.
    void finishUpdate() {
        if (!toRevisit_.empty()) {
            touchTilesToRevisit();
        }
    }
    /// What the last update's attaches and detaches cost the main thread.
    Time frameTime() const { return frame_.time(); }
    /// Has the next `run` look again at the budget, and at the sets that found no room in it.
    void onBudgetChanged() { lookAgain_ = roomChanged_ = true; }

    /// Call it after the resolver, when the groupings' phases have changed.
    void beginSwitch();
    bool isSwitching() const { return switching_; }

    /// Stores the end of a load for the next update. Returns false if the ticket is not that of a running load.
    bool endLoad(SetId ticket, LoadOutcome outcome, std::optional<Bytes> bytes, std::string_view reason);
    /// Calls `visit(ticket, bytes)` for the loads that `endLoad` has stored.
    template <class Visit>
    void forEachEndedLoad(Visit&& visit) const {
        for (const EndedLoad& load : endedLoads_) {
            visit(sets_.id(load.set), load.bytes);
        }
        for (const EndedAsset& load : endedAssets_) {
            visit(assets_[load.record].ticket, load.bytes);
        }
    }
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
    /// True if a preload has loaded, has failed for good, or found no room.
    bool isPreloadDone(const Tile& tile, int slot, int lod) const;
    const std::vector<Eviction>& evictions() const { return evictions_; }
    /// Wanted cells that are not in the load queue yet.
    std::int64_t deferredCount() const { return deferred_.cells; }
    std::optional<Time> nextDeadline(Time now) const;
    /// Whether something has changed too late in the last update to be acted on in it.
    bool hasLateChanges() const { return !groupsToCheck_.empty() || lookAgain_; }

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

    /// A set that a loaded one waits for.
    struct Prerequisite {
        int grouping = 0;
        int tier = 0;
        EndlessCell cell;
        int lod = 1;
    };
    struct Waiter {
        SetId set;
        std::vector<Prerequisite> prerequisites;
    };
    /// Sets of one tile that a switch waits for.
    struct Awaited {
        int grouping = 0;
        int tier = 0;
        TileKey key;
        Wanted wanted;
    };
    /// A set that could be unloaded to make room.
    struct Victim {
        Need need = 0;
        Index set = none;
    };
    struct Victims;
    class Savings;

    // scheduler.cpp: the update, and what each cell needs.
    CellRef cellOf(const ChunkSet& set) const { return state_->cellRef(set.grouping, set.tile, set.slot); }
    bool isIdle() const;
    Need needOf(const CellRef& cell) const {
        return cell.isGrouped() ? groups_[groupOf(cell)].need : resolver_.needOf(*state_, cell, cell.index());
    }
    /// The cell's pending set of a LOD, or `none`.
    Index pendingSet(const Tile& tile, int slot, int lod) const;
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
    void reconcilePending(const CellRef& cell, Index index, bool needed);
    /// For changes that come too late for this update.
    void revisitLater(const CellRef& cell);
    void touchTilesToRevisit();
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
    std::size_t freeSlots() const;
    std::optional<QueueEntry> nextLoad();
    void startLoads();
    /// Returns how many of the `slots` that took.
    std::size_t start(Index index, std::size_t slots);
    bool startLoad(Index index);
    void queueUnfinished();
    void warnOfStarving(Time now);
    std::string nameOf(const ChunkSet& set) const;
    void handleEndedLoads(Time now);
    void handleLoaded(const EndedLoad& load);
    void handleFailure(const EndedLoad& load, Time now);
    /// Returns true if it was the cell's wanted LOD, and not a fallback or a preload.
    bool markFailed(const CellRef& cell, int lod);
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
    /// Attaches a ready set, or the whole group that it stands for.
    void attachSet(Index index);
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

    // scheduler_frames.cpp: limits for each update.
    bool limitsReleases() const { return state_->limitsReleases(); }
    /// Returns the changed cells that still need a visit.
    Mask deferWork(int grouping, Index index, Mask changed);
    void requestDeferred(int grouping, Index index);
    void requestNextDeferred();
    void startLoadsAndDeferred();
    void attachAndRelease();
    bool attachNext();
    FrameLimits::Cost costOf(Index index);
    SetSpec specOf(Index set) const;
    void releaseWaiting(FrameLimits::Share share);

    // scheduler_after.cpp: sets that wait for those of other groupings.
    void findPrerequisites(const CellRef& cell, Index index);
    std::optional<CellRef> unfinishedCell(const Prerequisite& prerequisite) const;
    void passOnNeeds();
    /// Calls `test` with each cell that a ready set, or its group, still waits for. True if all pass.
    bool allPrerequisites(Index index, const std::function<bool(const CellRef&)>& test);
    /// The ready set that would show the cell's wanted LOD, or `none`.
    Index attachableSet(const CellRef& cell) const;
    bool canAttachWithPrerequisites(Index index);
    void attachWithPrerequisites(Index index);

    // scheduler_switches.cpp
    bool hasArrived(const Awaited& awaited);
    bool canSwitch();
    void swapSwitchedGroupings();

    // scheduler_preloads.cpp
    void requestPreloads(const CellRef& cell);
    /// Hides a loaded set if it is preloaded. Returns false if it is not.
    bool keepPreloaded(Index index);

    // scheduler_memory.cpp: a hard budget.
    Bytes bytesToStart(Index index);
    bool hasRoomFor(Bytes bytes, bool forPreload);
    void unloadSpareSets(Bytes bytes, bool forPreload);
    void evict(Index index);
    void evictAndRequestAgain(const std::vector<Index>& sets, const std::optional<BudgetShare>& cause);
    void forgetReplacedEvictions();
    /// Returns true if it has dropped a fallback, in which case the next better one may be wanted now.
    bool dropUngrantedRequests();
    void getBackWithinBudget();
    void startLoadsWithinBudget();
    std::optional<QueueEntry> startWhatFits(bool onlyUrgent);
    std::optional<QueueEntry> startShrinkingSwaps();
    void startOutOfTurn(Index index);
    Bytes shownBytesIn(const CellRef& cell) const;
    bool mayFreeMemorySoon() const;
    /// The need of a cell or its group, without what it has taken on from sets that come after it.
    Need ownNeedOf(const CellRef& cell) const;
    Victims victimsFor(Index index);
    bool makeRoomFor(Index index);
    void refuse(Index index);
    void retryRefused();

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
    /// True if this update has changed what is shown in a way that changes what is wanted, as a split does.
    bool mustResolve_ = false;
    /// True if the next update has work although nothing else says so.
    bool lookAgain_ = false;
    std::vector<SwapGroup::Member> toRevisit_;

    /// The time in 32nds of a second, which fits a set.
    std::uint32_t tick_ = 0;
    /// When the latest request whose load has started was made.
    std::uint32_t latestStarted_ = 0;
    Time nextStarvingCheck_{0};

    FrameLimits frame_;
    /// The tiles with sets to release, as members without a slot.
    std::deque<SwapGroup::Member> releases_;
    DeferredRequests deferred_;
    /// What is left of the requests that this update makes at once.
    std::int64_t requestsLeft_ = 0;

    std::map<Index, Waiter> waiters_;
    /// Ready sets that are out of the attach queue, because they wait for a prerequisite or for a switch.
    std::vector<QueueEntry> waiting_;
    std::vector<QueueEntry> arrived_;
    bool prerequisitesStale_ = false;

    bool switching_ = false;
    std::vector<Awaited> awaited_;
    /// The entries before this one had arrived when they were last looked at.
    std::size_t arrivedCount_ = 0;

    /// Null unless the budget is hard.
    SetSizes* sizes_ = nullptr;
    std::vector<SetId> refused_;
    std::vector<Eviction> evictions_;
    std::vector<QueueEntry> shrinking_;
    /// True if a load had to wait for room in the last update.
    bool shortOfRoom_ = false;
    /// True if a refused set may fit now.
    bool roomChanged_ = false;
    /// True if this update's search for spare sets has found them all.
    bool outOfSpareSets_ = false;
};

inline void describeLoad(Event& event, Bytes bytes, Need need) {
    event.bytes = bytes;
    event.urgent = isUrgent(need);
    event.priority = priorityOf(need);
}

inline std::uint64_t contentKey(const ChunkSet& set) {
    return contentKey(set.grouping, set.lod, set.gridCell);
}

} // namespace farfield::detail
