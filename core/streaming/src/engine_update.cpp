// One update, from the host's changes to the events.
#include "engine_state.h"
#include "farfield/world/text.h"

#include <cassert>

namespace farfield::detail {

Update EngineState::execute(const commands::Update& command) {
    assert(command.now >= now);
    now = command.now;
    sets.recycle();
    followOrigin();

    // Asked.
    players.updateClaims(*current, output);
    keepAlives.updateClaims(*current);
    regions.updateClaims(*current);
    scripts.updateClaims(*current, output);
    // Wanted.
    for (int grouping = 0; current->hasGrouping(grouping); ++grouping) {
        if (std::exchange((*current)[grouping].teleported, false)) {
            scheduler.restartSplits(grouping);
        }
        Resolver::resolve((*current)[grouping].cells);
    }
    const auto hasUsers = [](const auto& grouping) { return grouping->cells.hasWantedCells(); };
    if (sets.poolsClosed() && std::any_of(current->groupings.begin(), current->groupings.end(), hasUsers)) {
        sets.reopenPools(); // new users end a shutdown
    }
    // Shown.
    scheduler.run(now);

    for (const auto& grouping : current->groupings) {
        grouping->cells.finishUpdate();
    }
    warnOfLimits();
    sets.finishUpdate();
    return output.publish(sets.maxListCapacity());
}

bool EngineState::hasPendingChanges() const {
    const auto touched = [](const auto& grouping) { return grouping->cells.hasChangedCells(); };
    return !output.events.empty() || sets.assets.hasChanges() || scheduler.hasChangedGroups() ||
           regions.hasPendingChanges() || scripts.hasPendingChanges() || keepAlives.hasPendingChanges(*current) ||
           players.hasPendingChanges(*current) ||
           std::any_of(current->groupings.begin(), current->groupings.end(), touched);
}

void EngineState::followOrigin() {
    if (!floatingOrigin_ || !players.has(floatingOrigin_->player)) {
        return;
    }
    const Vec3 away = players.position(floatingOrigin_->player.index) - origin;
    if (length(away) <= floatingOrigin_->distance) {
        return;
    }
    const double step = floatingOrigin_->step;
    const Vec3 shift = Vec3{std::round(away.x / step), std::round(away.y / step), std::round(away.z / step)} * step;
    if (shift != Vec3{}) {
        origin = origin + shift;
        output.events.push_back({.kind = EventKind::originShifted, .player = floatingOrigin_->player, .shift = shift});
    }
}

void EngineState::warnOfLimits() {
    for (int index = 0; current->hasGrouping(index); ++index) {
        GroupingState& grouping = (*current)[index];
        const std::int64_t cells = grouping.cells.worldCellCount();
        const std::int64_t limit = grouping.definition.warnAboveCells.value_or(INT64_MAX);
        if (grouping.tooManyCells.shouldWarn(cells > limit, now)) {
            output.warnings.push_back({WarningCode::tooManyCells,
                                       text::join(text::quote(grouping.definition.name), " has ", cells,
                                                  " world cells, more than its warn_above_cells of ", limit),
                                       index});
        }
    }
    const Bytes budget = current->world.budget.memory.value_or(UINT64_MAX);
    if (overBudget_.shouldWarn(sets.totals.bytes > budget, now)) {
        output.warnings.push_back(
            {WarningCode::memoryBudget,
             text::join(sets.totals.assets > 0 ? "chunk sets and assets take " : "chunk sets take ",
                        text::bytes(sets.totals.bytes), " with the pools empty, over the memory budget of ",
                        text::bytes(budget))});
    }
}

} // namespace farfield::detail
