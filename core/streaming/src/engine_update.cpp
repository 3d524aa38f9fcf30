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
    players.updateClaims(*current, regions, output);
    keepAlives.updateClaims(*current);
    regions.updateClaims(*current, sets.poolsClosed());
    scripts.updateClaims(*current, output);
    // Wanted.
    const bool switched = switches.updatePhases(*current);
    if (grants != nullptr || current->hasHardBudget()) [[unlikely]] {
        updateGrants();
    }
    for (int grouping = 0; current->hasGrouping(grouping); ++grouping) {
        if (std::exchange((*current)[grouping].teleported, false)) {
            scheduler.restartSplits(grouping);
        }
        resolver.resolve((*current)[grouping]);
    }
    if (switched) {
        scheduler.beginSwitch();
    }
    const auto hasUsers = [](const auto& grouping) { return grouping->cells.hasWantedCells(); };
    if (sets.poolsClosed() && std::any_of(current->groupings.begin(), current->groupings.end(), hasUsers)) {
        sets.reopenPools(); // new users end a shutdown
    }
    // Shown.
    scheduler.run(now, grants != nullptr ? &grants->sizes() : nullptr);

    for (const auto& grouping : current->groupings) {
        grouping->cells.finishUpdate();
    }
    scheduler.finishUpdate();
    warnOfLimits();
    sets.finishUpdate();
    Update update = output.publish(sets.maxListCapacity());
    update.frameTime = scheduler.frameTime();
    return update;
}

void EngineState::updateGrants() {
    if (grants == nullptr) {
        grants = std::make_unique<Grants>(*current, players);
        sets.forEachIndex([this](Index set) { noteRealSize(sets.id(set), sets[set].bytes); });
        sets.assets.forEachIndex(
            [this](Index asset) { noteRealSize(sets.assets[asset].ticket, sets.assets[asset].bytes); });
        scheduler.forEachEndedLoad([this](SetId ticket, Bytes bytes) { noteRealSize(ticket, bytes); });
    }
    if (grants->update(now)) {
        scheduler.onBudgetChanged();
    }
    if (!current->hasHardBudget()) {
        grants.reset();
    }
}

void EngineState::noteRealSize(SetId ticket, Bytes bytes) {
    bool larger = false;
    if (AssetStore::isTicket(ticket)) {
        const int asset = sets.assets[sets.assets.find(ticket)].asset;
        larger = asset != removedAsset && grants->sizes().setRealSize(asset, bytes);
    } else if (const ChunkSet* set = sets.find(ticket);
               set != nullptr && set->tile != none && current->hasLod(set->grouping, set->lod)) {
        const bool outdated = set->state == SetState::shown &&
                              ((*current)[set->grouping].cells[set->tile].outdated & bit(set->slot)) != 0;
        larger = !outdated && bytes > 0 && grants->sizes().setRealSize(set->grouping, set->lod, set->gridCell, bytes);
    }
    current->grantsStale = current->grantsStale || larger;
}

bool EngineState::hasPendingChanges() const {
    const auto touched = [](const auto& grouping) { return grouping->cells.hasChangedCells(); };
    return !output.events.empty() || sets.assets.hasChanges() || scheduler.hasLateChanges() ||
           switches.hasPendingChanges() || (grants != nullptr && grants->due()) || regions.hasPendingChanges() ||
           scripts.hasPendingChanges() || keepAlives.hasPendingChanges(*current) ||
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
    const Bytes budget = current->memoryBudget();
    if (degraded_.shouldWarn(degradedCount() > 0, now)) {
        output.warnings.push_back(
            {WarningCode::degraded, text::join("the hard memory budget of ", text::bytes(budget),
                                               " has no room for all that is asked for: ", degradedCount(),
                                               degradedCount() == 1 ? " cell has" : " cells have", " less")});
    }
    if (overBudget_.shouldWarn(sets.totals.bytes > budget && grants == nullptr, now)) {
        output.warnings.push_back(
            {WarningCode::memoryBudget,
             text::join(sets.totals.assets > 0 ? "chunk sets and assets take " : "chunk sets take ",
                        text::bytes(sets.totals.bytes), " with the pools empty, over the memory budget of ",
                        text::bytes(budget))});
    }
}

} // namespace farfield::detail
