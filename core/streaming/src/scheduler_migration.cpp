// The part of the scheduler that carries cells over to a changed definition.
#include "scheduler.h"

namespace farfield::detail {

void Scheduler::migrate(const Redefinition& edit) {
    groups_.forEachIndex([this](Index group) { cancelSwap(groups_.id(group)); });
    state_ = &edit.after;
    retries_.clear();
    blocked_.clear();
    askPool_.clear();
    releases_.clear();
    deferred_.clear();
    refused_.clear();
    evictions_.clear();
    waiters_.clear();
    prerequisitesStale_ = lookAgain_ = true;
    awaited_.clear();
    for (std::vector<QueueEntry>* entries : {&waiting_, &arrived_}) {
        for (const QueueEntry& entry : std::exchange(*entries, {})) {
            attaches_.push(entry);
        }
    }
    for (int grouping = 0; edit.before.hasGrouping(grouping); ++grouping) {
        const CellTable& cells = edit.before[grouping].cells;
        cells.forEachIndex([&](Index tile) { migrateFailures(edit, grouping, cells[tile]); });
    }
    migrateAssetFailures(edit);
    sets_.forEachIndex([&](Index set) {
        if (sets_[set].tile != none && sets_[set].state <= SetState::shown) {
            migrateSet(edit, set);
        }
    });
}

/// An asset that has failed for good is tried again if one of the cells that it failed is.
void Scheduler::migrateAssetFailures(const Redefinition& edit) {
    for (const auto& [member, record] : std::exchange(assetOfFailedCell_, {})) {
        const std::optional<int> grouping = edit.grouping(member.grouping);
        const Tile& old = edit.before[member.grouping].cells[member.tile];
        const std::optional<int> tier = edit.tier(member.grouping, old.span);
        const Index tile = grouping && tier ? edit.after[*grouping].cells.indexOf(*tier, old.key) : none;
        if (grouping && tile != none && (edit.after[*grouping].cells[tile].failed & bit(member.slot)) != 0) {
            assetOfFailedCell_.emplace(SwapGroup::Member{*grouping, tile, member.slot}, record);
        } else {
            assets_.forgetFailure(record);
            assets_.removeFailedCell(record);
        }
    }
}

/// A cell that failed for good stays failed while it wants the same content.
void Scheduler::migrateFailures(const Redefinition& edit, int oldGrouping, const Tile& old) {
    const GroupingState& before = edit.before[oldGrouping];
    forEachSlot(old.failed, [&](int slot) {
        const EndlessCell cell = old.lowestCell(slot);
        if (edit.sameBounds(oldGrouping, cell, old.span) &&
            edit.sameContent(oldGrouping, old.wanted.lod(slot), before.grid.gridCell(cell))) {
            CellTable& cells = edit.after[edit.grouping(oldGrouping).value_or(0)].cells;
            Tile& tile = cells[cells.acquire(cells.tierOfLod(old.wanted.lod(slot)), old.key)];
            tile.failed |= bit(slot);
            tile.wanted.add(bit(slot), old.wanted.lod(slot));
        }
    });
}

void Scheduler::migrateSet(const Redefinition& edit, Index index) {
    ChunkSet& set = sets_[index];
    if (set.isRequest()) {
        stopAwaitingPool(index);
        sets_.discard(index); // its cell asks again
        return;
    }
    const int grouping = edit.grouping(set.grouping).value_or(removedGrouping);
    const bool sameBounds = edit.sameBounds(set.grouping, set.cell, set.span());
    const bool wasOutdated =
        set.state == SetState::shown && (edit.before[set.grouping].cells[set.tile].outdated & bit(set.slot)) != 0;
    const bool current = sameBounds && !wasOutdated && edit.sameContent(set.grouping, set.lod, set.gridCell) &&
                         edit.after[grouping].grid.gridCell(set.cell) == set.gridCell;
    set.unpoolable = set.unpoolable || !current;
    set.tile = none;

    // An outdated set whose cell has the same bounds stays until its successor is ready, so that no hole opens.
    if (current || (sameBounds && set.state == SetState::shown)) {
        const int tier = edit.tier(set.grouping, set.span()).value_or(0);
        const Index tile = edit.after[grouping].cells.acquire(tier, tileOf(blockOf(set.cell, set.span())));
        const CellRef cell = edit.after.cellRef(grouping, tile, set.slot);
        cell.tile.changed |= cell.mask();
        if (set.state == SetState::shown) {
            set.tile = tile;
            cell.sets().shown = index;
            cell.tile.shownLod[cell.slot] = set.lod;
            cell.tile.shown |= cell.mask();
            cell.tile.outdated |= current ? 0 : cell.mask();
        } else {
            link(cell, index);
            cell.tile.reorder |= cell.mask();
        }
    } else if (set.state != SetState::running) {
        if (set.state == SetState::shown) {
            sets_.addEvent(EventKind::detach, index);
        }
        sets_.unload(index);
    } else if (!set.cancelled) {
        set.cancelled = true;
        sets_.addEvent(EventKind::cancel, index);
    }
}

} // namespace farfield::detail
