#pragma once

#include "need_queue.h"
#include "players.h"
#include "set_store.h"

namespace farfield::detail {

enum class Outcome : std::uint8_t { loaded, failed, abandoned };

/// Moves what each cell shows towards what it wants. A cell's pending sets are at most one for each LOD: the one that
/// it lacks, cancelled loads that still run, and one ready stand-in.
class Scheduler {
public:
    Scheduler(Stage& stage, SetStore& sets, const Players& players, Outbox& outbox)
        : stage_(&stage), sets_(sets), players_(players), outbox_(outbox) {}

    /// Notes the end of a load for the next update.
    bool end(SetId ticket, Outcome outcome, std::optional<Bytes> bytes, std::string_view reason);
    /// Steps 2 to 6 of an update.
    void run(Time now);
    void retry(int grouping, Index index, Mask cells);
    /// Some free has been confirmed.
    void unpark() { unparking_ = true; }

    Progress progress(const Tile& tile, int slot) const;
    std::optional<Time> nextDeadline(Time now) const;

    /// Carries the sets that are still right over to the new stage. It must come before the SetStore's `migrate`.
    void migrate(const Redefinition& edit);

private:
    struct Ending {
        Index set = none;
        Outcome outcome = Outcome::loaded;
        Bytes bytes = 0;
    };
    struct Retry {
        Time due{0};
        SetId set;

        bool operator>(const Retry& other) const { return std::tie(due, set) > std::tie(other.due, other.set); }
    };
    /// One cell, found.
    struct Cell {
        int grouping;
        GroupingState& state;
        Index tileIndex;
        Tile& tile;
        int slot;
    };

    Cell cellOf(const ChunkSet& set) const;
    void link(const Cell& cell, Index set);
    void unlink(const Cell& cell, Index set);
    std::uint64_t needOf(const Cell& cell, const EndlessCell& index) const;
    Place stamp(Index set);
    bool stands(const Place& place, SetState state) const;

    void takeIn(const Ending& ending, Time now);
    void takeInFailure(const Ending& ending, Time now);
    void resumeWaiting(Time now);
    void prefetchChangedCells() const;
    void visitTouchedTiles();
    void reconcile(const Cell& cell);
    void reorder(const Cell& cell);
    Index request(const Cell& cell, int lod, int attempt);
    void enqueue(const Cell& cell, Index set);
    void drop(const Cell& cell, Index set);
    void wakeForPooledSets();
    void serveFromPools();
    void serve(const Place& place);
    void makeReady(const Cell& cell, Index index);
    void attach(Index index);
    void detach(const Cell& cell);
    void release(Index index);
    bool start(Index index);

    void stopAwaitingPool(Index index);
    static void migrateFailures(const Redefinition& edit, int oldGrouping, const Tile& old);
    void migrateSet(const Redefinition& edit, Index index);

    Stage* stage_;
    SetStore& sets_;
    const Players& players_;
    Outbox& outbox_;

    std::vector<Ending> endings_;
    std::map<Index, std::string> failureReasons_;
    NeedQueue loads_;
    NeedQueue attaches_;
    /// Waiting sets that their pool has still to be asked about.
    std::vector<Place> askPool_;
    std::vector<Place> asking_;
    /// On a grid that repeats, waiting sets by their content: another repeat may release a set that serves them.
    Chains awaitingPool_;
    std::vector<std::uint64_t> justPooled_;
    std::vector<Retry> retries_; // a heap
    std::vector<SetId> parked_;
    bool unparking_ = false;
    std::uint32_t lastStamp_ = 0;
};

} // namespace farfield::detail
