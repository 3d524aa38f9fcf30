#include "switches.h"

#include "farfield/world/text.h"

namespace farfield::detail {
namespace {

bool isShown(Phase phase) {
    return phase == Phase::on || phase == Phase::leaving;
}

bool hasValue(const std::vector<std::string>& values, std::string_view value) {
    return std::ranges::find(values, value) != values.end();
}

} // namespace

Switches::Switches(WorldState& state) {
    reset(state);
    applied_ = values_;
    setPhases(state);
}

void Switches::reset(const WorldState& state) {
    values_.clear();
    for (const Switch& each : state.world.switches) {
        values_.emplace(each.name, each.startValue());
    }
    stale_ = true;
}

Status Switches::set(const WorldState& state, std::string_view name, std::string_view value) {
    const std::vector<Switch>& switches = state.world.switches;
    const std::optional<int> index = indexOf(switches, name);
    if (!index) {
        return Error{NameIndex(switches).notFoundMessage("switch", name)};
    }
    const std::vector<std::string>& values = switches[*index].values;
    if (!hasValue(values, value)) {
        const std::vector<std::string_view> words(values.begin(), values.end());
        return Error{text::join("the switch ", text::quote(name), " can be ", text::alternatives(words), ", but not ",
                                text::quote(value))};
    }
    values_.find(name)->second = value;
    stale_ = true;
    return Done{};
}

std::string_view Switches::value(std::string_view name) const {
    const auto found = values_.find(name);
    return found != values_.end() ? found->second : std::string_view();
}

bool Switches::holds(const Grouping& grouping) const {
    return std::ranges::all_of(grouping.when, [this](const SwitchCondition& condition) {
        return hasValue(condition.values, value(condition.name));
    });
}

bool Switches::setPhases(WorldState& state) const {
    bool changed = false;
    for (const auto& grouping : state.groupings) {
        const bool on = holds(grouping->definition);
        const bool shown = started_ ? isShown(grouping->cells.phase()) : on;
        const Phase phase = on ? (shown ? Phase::on : Phase::arriving) : (shown ? Phase::leaving : Phase::off);
        if (phase != grouping->cells.phase()) {
            grouping->cells.setPhase(phase);
            changed = true;
        }
    }
    return changed;
}

bool Switches::updatePhases(WorldState& state) {
    if (!std::exchange(stale_, false)) {
        return false;
    }
    applied_ = values_;
    const bool changed = setPhases(state);
    started_ = true;
    return std::exchange(migrated_, false) || changed;
}

void Switches::migrate(const Redefinition& edit) {
    const Values old = values_;
    reset(edit.after);
    migrated_ = true;
    for (const Switch& each : edit.after.world.switches) {
        const std::optional<int> before = indexOf(edit.before.world.switches, each.name);
        if (before && edit.before.world.switches[*before].startValue() == each.startValue() &&
            hasValue(each.values, old.at(each.name))) {
            values_[each.name] = old.at(each.name);
        }
    }
    for (const auto& grouping : edit.after.groupings) {
        grouping->cells.setPhase(holds(grouping->definition) ? Phase::on : Phase::off);
    }
    for (int before = 0; edit.before.hasGrouping(before); ++before) {
        if (const std::optional<int> grouping = edit.grouping(before)) {
            edit.after[*grouping].cells.setPhase(isShown(edit.before[before].cells.phase()) ? Phase::on : Phase::off);
        }
    }
}

} // namespace farfield::detail
