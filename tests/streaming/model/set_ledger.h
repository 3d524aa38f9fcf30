#pragma once

#include "farfield/streaming/engine.h"
#include "streaming/model/demand_model.h"

namespace farfield::model {

/// Follows every set by the engine's events alone, and throws where those, or the engine's answers, break a rule.
class SetLedger {
public:
    SetLedger(Engine& engine, const DemandModel& model) : engine_(engine), model_(model) {}

    enum class Ending : std::uint8_t { succeeds, fails, abandoned };

    std::vector<SetId> runningLoads() const;
    std::vector<SetId> shownSets() const;
    void end(SetId ticket, Ending ending, std::optional<Bytes> bytes);
    void bar(SetId set);
    void makeFreeSlow(SetId set);
    void confirmFrees();
    /// Until the next update, the rules that compare with the one before do not hold.
    void redefined();

    /// The model must have been tallied.
    void check(const Update& update, Time now);
    bool empty() const { return sets_.empty(); }
    void close() { closing_ = true; }

private:
    enum class State : std::uint8_t { running, loaded, failed, shown, pooled, freeing };
    struct Set {
        Event origin;
        CellKey cell;
        State state = State::running;
        Bytes bytes = 0;
        bool cancelled = false;
        bool barred = false;
        bool slow = false;
        /// It is from before a redefinition, which may have put it out of date.
        bool suspect = false;
        std::int64_t pooledAt = 0;
    };

    void apply(const Event& event);
    void startLoad(const Event& event);
    void free(const Event& event);
    void checkPoolFree(const Set& set) const;
    void checkCells(const std::map<CellKey, SetId>& shownBefore) const;
    void checkCell(const WorldCell& cell) const;
    void checkOrder(const Update& update) const;
    void checkPools() const;
    void checkTotals() const;

    const Demand& demandAt(const CellKey& cell) const;
    const PoolDefinition& poolOf(const Set& set) const;
    bool poolWouldKeep(const Set& set) const;
    bool marked(const Set& set) const;
    bool sweepDue(const PoolDefinition& pool) const;
    bool anyIn(State state, int grouping, int lod, const GridCell& cell) const;
    std::int64_t count(State state) const;
    Bytes bytes() const;

    Engine& engine_;
    const DemandModel& model_;
    std::map<SetId, Set> sets_;
    std::map<CellKey, SetId> shown_;
    std::set<SetId> tickets_;
    Time before_{0};
    Time now_{0};
    std::int64_t poolings_ = 0;
    bool redefined_ = false;
    bool closing_ = false;
};

} // namespace farfield::model
