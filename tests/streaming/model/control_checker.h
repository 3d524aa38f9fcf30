#pragma once

#include "streaming/model/control_model.h"
#include "streaming/model/ledger.h"

namespace farfield::model {

/// Throws where an update breaks a rule of docs/control.md. Where the rules leave the engine a choice of what it wants,
/// as under a tight budget, it goes by the engine's answers, and holds the events to those.
class ControlChecker {
public:
    ControlChecker(const Engine& engine, const ControlModel& model, const Ledger& ledger)
        : engine_(engine), model_(model), ledger_(ledger), wanted_(model.demand) {}

    /// Call it after each tally of the model.
    void resolve() { wanted_.resolve(); }
    /// Call it when the definition has changed.
    void migrate();
    void check(const Update& update, const std::vector<Ledger::Step>& steps);
    /// Checks what the engine says of a player. The model must have been tallied for the last update.
    void checkPlayer(PlayerId handle, int id) const;
    /// Checks what a settled engine holds. No set may have failed.
    void checkAtRest(bool sizesAreAsDeclared) const;

private:
    using Steps = std::vector<Ledger::Step>;
    using Cells = std::map<CellKey, WorldCell>;
    /// Blocks, each with a LOD.
    using Sets = std::set<std::pair<CellKey, int>>;

    // In control_checker.cpp
    void checkCells() const;
    void checkControls() const;
    void checkHoles(const Steps& steps) const;
    void checkLoads(const Steps& steps) const;
    void checkPreloads(const Steps& steps) const;
    void checkFallbacks(const Steps& steps) const;
    void checkSwitching(const Steps& steps);
    void checkAfter(const Steps& steps);
    Sets setsBefore(const CellKey& block) const;
    // In control_checker_limits.cpp
    bool swapsGroupings(const Steps& steps) const;
    void checkLimits(const Update& update, const Steps& steps) const;
    void checkWorkIsDone(const Steps& steps) const;
    // In control_checker_rest.cpp
    void checkSoftResult() const;
    void checkDegradedResult() const;
    /// Whether each cell of a block shows a LOD, or a better one.
    bool showsAtLeast(const CellKey& block, int lod) const;
    Bytes bytesOfSoftResult() const;

    const DemandModel& demand() const { return model_.demand; }
    const Grouping& groupingOf(const CellKey& block) const { return model_.world().groupings.at(block.grouping); }
    /// Whether a grouping was on before this update and still is, so that no switch concerns it.
    bool steady(int grouping) const { return shownGroupings_.contains(grouping) && model_.isOn(grouping); }
    /// Whether a set is wanted, and is neither shown nor given up.
    bool isAwaited(const CellKey& block, int lod) const;
    static int wantedIn(const Cells& cells, const CellKey& block);
    static bool anyOver(const Steps& steps, EventKind kind, const CellKey& block);

    const Engine& engine_;
    const ControlModel& model_;
    const Ledger& ledger_;
    WantedModel wanted_;
    Statistics totals_;
    Cells cells_;
    // After the update before.
    Cells cellsBefore_;
    Sets preloadsBefore_;
    /// The wanted blocks that have failed for good, or that a hard budget has no room for.
    std::vector<CellKey> givenUp_;
    /// The groupings that were on when the last switch ended. None are known after a change of the definition.
    std::set<int> shownGroupings_;
    bool groupingsKnown_ = false;
    /// The groupings that were off in the update before.
    std::set<int> offBefore_;
    /// The incoming sets that have been wanted since the switches last changed.
    Sets incoming_;
    /// For each set that is ready, those that it must come after.
    std::map<SetId, Sets> comesAfter_;
    bool redefined_ = false;
    /// The budget has been tight since the engine last settled.
    bool wasTight_ = false;
    bool anyFailedForGood_ = false;
    bool warnedOfDegrading_ = false;
};

} // namespace farfield::model
