// The part of Players that follows them in and out of triggers.
#include "players.h"

namespace farfield::detail {

bool Players::wouldChangeTriggers(const WorldState& state, Index player) const {
    const Details& details = details_[player];
    if (contains(details.triggers.idle, position(player))) {
        return false;
    }
    std::vector<int> inside;
    state.triggers.find(details.name, position(player), details.triggers.remembered, inside);
    return inside != details.triggers.inside;
}

void Players::followTriggers(WorldState& state, Regions& regions, Index player) {
    Details& details = details_[player];
    InTriggers& triggers = details.triggers;
    if (details.removed) {
        inside_.clear();
    } else if (contains(triggers.idle, position(player))) {
        return;
    } else {
        triggers.idle = state.triggers.find(details.name, position(player), triggers.remembered, inside_);
    }
    triggers.remembered = inside_;
    // After a changed definition, blueprints can be replaced although no trigger counts the player.
    if (inside_ == triggers.inside && triggers.replaced.empty()) {
        return;
    }
    for (const int trigger : triggers.inside) {
        regions.count(state.triggers.effects(trigger), -1);
    }
    triggers.inside = inside_;
    for (const int trigger : triggers.inside) {
        regions.count(state.triggers.effects(trigger), 1);
    }
    if (!details.removed) {
        applyTriggerBlueprints(state, details);
    }
}

/// Each grouping is set once, so that a blueprint which stays keeps its cushion.
void Players::applyTriggerBlueprints(WorldState& state, Details& details) {
    std::map<int, std::optional<int>> chosen;
    for (const int trigger : details.triggers.inside) {
        for (const BlueprintIn& choice : state.triggers.effects(trigger).blueprints) {
            // A changed definition can bring a pattern that is too large at the game's range scale.
            if (state.rangeScale <= 1 || !choice.blueprint ||
                !state.incompatibility(*choice.blueprint, choice.grouping, state.rangeScale)) {
                chosen[choice.grouping] = choice.blueprint;
            }
        }
    }
    std::vector<BlueprintIn>& replaced = details.triggers.replaced;
    for (const BlueprintIn& own : std::exchange(replaced, {})) {
        if (chosen.contains(own.grouping)) {
            replaced.push_back(own);
        } else {
            useBlueprint(state, details, own);
        }
    }
    for (const auto& [grouping, blueprint] : chosen) {
        if (std::ranges::find(replaced, grouping, &BlueprintIn::grouping) == replaced.end()) {
            replaced.push_back({grouping, blueprintOf(details, grouping)});
        }
        useBlueprint(state, details, {grouping, blueprint});
    }
}

void Players::migrateTriggers(const Redefinition& edit, InTriggers& triggers) {
    InTriggers next;
    for (const int old : triggers.remembered) {
        if (const auto trigger = indexOf(edit.after.world.triggers, edit.before.world.triggers[old].name)) {
            next.remembered.push_back(*trigger);
        }
    }
    for (const BlueprintIn& own : triggers.replaced) {
        if (const std::optional<int> grouping = edit.grouping(own.grouping)) {
            const std::optional<int> blueprint = own.blueprint ? edit.blueprint(*own.blueprint) : std::nullopt;
            const bool fits = blueprint && !edit.after.incompatibility(*blueprint, *grouping, edit.after.rangeScale);
            next.replaced.push_back({*grouping, fits ? blueprint : std::nullopt});
        }
    }
    triggers = std::move(next);
}

} // namespace farfield::detail
