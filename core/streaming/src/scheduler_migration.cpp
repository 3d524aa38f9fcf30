// The part of the scheduler that carries cells over to a changed definition.
#include "scheduler.h"

namespace farfield::detail {

void Scheduler::migrate(const Redefinition& edit) {
    stage_ = &edit.after;
    retries_.clear();
    parked_.clear();
    for (int grouping = 0; edit.before.hasGrouping(grouping); ++grouping) {
        const CellTable& cells = edit.before[grouping].cells;
        cells.forEachIndex([&](Index tile) { migrateFailures(edit, grouping, cells[tile]); });
    }
    sets_.forEachIndex([&](Index set) {
        if (sets_[set].tile != none && sets_[set].state <= SetState::shown) {
            migrateSet(edit, set);
        }
    });
}

/// A failure stands for as long as the cell wants the same content.
void Scheduler::migrateFailures(const Redefinition& edit, int oldGrouping, const Tile& old) {
    const GroupingState& before = edit.before[oldGrouping];
    forEachSlot(old.failed, [&](int slot) {
        const EndlessCell cell = detail::cellOf(old.key, slot);
        if (edit.samePlace(oldGrouping, cell) &&
            edit.sameContent(oldGrouping, old.wantedLod(slot), before.grid.gridCell(cell))) {
            CellTable& cells = edit.after[edit.grouping(oldGrouping).value_or(0)].cells;
            Tile& tile = cells[cells.acquire(old.key)];
            tile.failed |= bit(slot);
            tile.used |= bit(slot);
            for (std::size_t place = 0; place < tile.wantedBits.size(); ++place) {
                tile.wantedBits[place] |= old.wantedBits[place] & bit(slot);
            }
        }
    });
}

void Scheduler::migrateSet(const Redefinition& edit, Index index) {
    ChunkSet& set = sets_[index];
    if (set.waits()) {
        stopAwaitingPool(index);
        sets_.discard(index); // its cell asks again
        return;
    }
    const int grouping = edit.grouping(set.grouping).value_or(removedGrouping);
    const bool placed = edit.samePlace(set.grouping, set.cell);
    const bool wasOutdated = set.state == SetState::shown &&
                             (edit.before[set.grouping].cells[set.tile].outdated & bit(slotOf(set.cell))) != 0;
    const bool current = placed && !wasOutdated && edit.sameContent(set.grouping, set.lod, set.gridCell) &&
                         edit.after[grouping].grid.gridCell(set.cell) == set.gridCell;
    set.unpoolable = set.unpoolable || !current;
    set.tile = none;

    // An outdated set that is still in the right place stays until its successor comes, so that no hole opens.
    if (current || (placed && set.state == SetState::shown)) {
        GroupingState& state = edit.after[grouping];
        const Index tile = state.cells.acquire(tileOf(set.cell));
        const Cell cell{grouping, state, tile, state.cells[tile], slotOf(set.cell)};
        cell.tile.changed |= bit(cell.slot);
        if (set.state == SetState::shown) {
            set.tile = tile;
            cell.tile.sets[cell.slot].shown = index;
            cell.tile.shownLod[cell.slot] = set.lod;
            cell.tile.shown |= bit(cell.slot);
            cell.tile.outdated |= current ? 0 : bit(cell.slot);
        } else {
            link(cell, index);
            cell.tile.reorder |= bit(cell.slot);
        }
    } else if (set.state != SetState::running) {
        if (set.state == SetState::shown) {
            sets_.announce(EventKind::detach, index);
        }
        sets_.unload(index);
    } else if (!set.cancelled) {
        set.cancelled = true;
        sets_.announce(EventKind::cancel, index);
    }
}

} // namespace farfield::detail
