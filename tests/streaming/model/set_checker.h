#pragma once

#include "streaming/model/asset_checker.h"
#include "streaming/model/query_checker.h"

namespace farfield::model {

/// Follows every set by the engine's events alone, and throws where those, or the engine's answers, break a rule.
class SetChecker {
public:
    SetChecker(Engine& engine, const DemandModel& model)
        : engine_(engine), model_(model), assets_(engine, model), swaps_(model) {}

    /// Those of sets and of assets.
    std::vector<SetId> runningLoads() const;
    std::vector<SetId> shownSets() const;
    void end(SetId ticket, Ending ending, std::optional<Bytes> bytes);
    void bar(SetId set);
    void requireConfirmation(SetId set);
    void confirmFrees();
    /// The model must have been migrated.
    void migrate(const WorldChange& change);
    void poolReplaced(int grouping, int lod);
    void shutDown();

    /// The model must have been tallied.
    /// The result can check more of the engine's answers, until the next change.
    QueryChecker check(const Update& update, Time now);
    bool empty() const { return sets_.empty() && assets_.empty(); }
    /// Checks that just what the users ask for is shown, and what is held, and that all of it is current.
    void checkSettled() const;

private:
    enum class State : std::uint8_t { running, loaded, failed, shown, pooled, freeing };
    struct Set {
        Event load;
        CellKey cell;
        /// Those of its block when it was last loaded or reused.
        Bounds bounds;
        State state = State::running;
        Bytes bytes = 0;
        bool cancelled = false;
        bool barred = false;
        bool needsConfirmation = false;
        /// A changed definition has put it out of date.
        bool stale = false;
        /// Its block has other bounds, no content or no LOD now, so it cannot even stay until its successor comes.
        bool misplaced = false;
        /// It must leave its pool at the start of the next update.
        bool evicted = false;
        std::int64_t pooledAt = 0;
    };

    /// `before` is the set's grouping as it was.
    void migrate(const WorldChange& change, const PlainContent& before, Set& set) const;
    void applyEvents(const Update& update);
    void apply(const Event& event);
    void startLoad(const Event& event);
    void free(const Event& event);
    void checkPoolFree(const Set& set) const;
    void checkPendingSets(const QueryChecker& queries) const;
    void checkOrder(const Update& update, const QueryChecker& queries) const;
    std::vector<AssetChecker::Waiting> waitingCells(const QueryChecker& queries) const;
    void checkPools() const;
    void checkManagers() const;
    void checkTotals() const;

    const WantedModel& wanted() const { return swaps_.wanted(); }
    const PoolDefinition& poolOf(const Set& set) const;
    bool poolWouldKeep(const Set& set) const;
    bool marked(const Set& set) const;
    bool sweepDue(const PoolDefinition& pool) const;
    bool anyIn(State state, int grouping, int lod, const GridCell& cell) const;
    std::int64_t count(State state) const;
    std::int64_t running() const { return std::ssize(runningLoads()); }
    Bytes bytes() const;

    Engine& engine_;
    const DemandModel& model_;
    AssetChecker assets_;
    SwapChecker swaps_;
    std::map<SetId, Set> sets_;
    std::set<SetId> tickets_;
    Time before_{0};
    Time now_{0};
    std::int64_t updates_ = 0;
    std::int64_t poolCount_ = 0;
    /// The misplaced sets that are still shown.
    std::int64_t misplacedShown_ = 0;
    /// The declared bytes of the loads whose events end this update.
    Bytes upcomingBytes_ = 0;
    Bytes peakBytes_ = 0;
    /// Each removed grouping gets a negative index of its own, so that their cells stay apart.
    int lastRemovedGrouping_ = 0;
    /// `poolCount_` when the update began.
    std::int64_t poolCountBefore_ = 0;
    /// The update has reused a set that one of its swaps released, too late to attach it.
    bool reusedLate_ = false;
    /// A stand-in from the last update may find no room at its turn, and is then released as late as by a swap.
    bool standInMayWait_ = false;
    bool redefined_ = false;
    bool poolsClosed_ = false;
};

} // namespace farfield::model
