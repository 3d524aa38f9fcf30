#pragma once

#include "farfield/world/result.h"
#include "redefinition.h"

namespace farfield::detail {

/// The switches' values, and the phases that they put the groupings in.
class Switches {
public:
    explicit Switches(WorldState& state);

    Status set(const WorldState& state, std::string_view name, std::string_view value);
    /// Empty if there is no such switch.
    std::string_view value(std::string_view name) const;
    bool holds(const Grouping& grouping) const;
    /// Gives every switch its start value.
    void reset(const WorldState& state);

    bool hasPendingChanges() const { return values_ != applied_; }
    /// Sets the groupings' phases. Returns true if a swap begins, begins again, or is called off.
    bool updatePhases(WorldState& state);
    /// A switch keeps its value, unless the edit removes that or changes the start. An edit turns a grouping on or off
    /// as a switch does.
    void migrate(const Redefinition& edit);

private:
    using Values = std::map<std::string, std::string, std::less<>>;

    bool setPhases(WorldState& state) const;

    Values values_;
    Values applied_;
    /// Before the first update nothing is shown, so there is nothing to swap.
    bool started_ = false;
    bool stale_ = true;
    /// A changed definition ends a swap that was under way, whether or not another begins.
    bool migrated_ = false;
};

} // namespace farfield::detail
