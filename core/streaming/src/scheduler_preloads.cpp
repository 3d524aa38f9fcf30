// The part of the scheduler that keeps preloaded sets in memory without showing them.
#include "scheduler.h"

namespace farfield::detail {

void Scheduler::requestPreloads(const CellRef& cell) {
    const Tile& tile = cell.tile;
    for (int lod = 1; (tile.preloaded & cell.mask()) != 0 && cell.state.hasLod(lod); ++lod) {
        if (tile.isPreloaded(cell.slot, lod) && lod != tile.missingLod(cell.slot) &&
            !isPreloadDone(tile, cell.slot, lod) && pendingSet(tile, cell.slot, lod) == none) {
            enqueue(cell, request(cell, lod, 1));
        }
    }
}

bool Scheduler::keepPreloaded(Index index) {
    ChunkSet& set = sets_[index];
    if (set.tile == none) {
        return false;
    }
    const CellRef cell = cellOf(set);
    if ((set.unpoolable && !set.justLoaded) || !cell.state.hasLod(set.lod) ||
        !cell.tile.isPreloaded(cell.slot, set.lod)) {
        if ((cell.tile.preloaded & cell.mask()) != 0) {
            revisitLater(cell); // for a fresh copy
        }
        return false;
    }
    link(cell, index);
    set.need = preloadNeed;
    sets_.setState(set, SetState::preloaded);
    return true;
}

bool Scheduler::isPreloadDone(const Tile& tile, int slot, int lod) const {
    const Index set = pendingSet(tile, slot, lod);
    if (set != none) {
        return sets_[set].state > SetState::running || sets_[set].state == SetState::noRoom;
    }
    return (tile.shownLod[slot] == lod && (tile.outdated & bit(slot)) == 0) ||
           (tile.extras->failedPreloads[lod] & bit(slot)) != 0 ||
           (tile.missingLod(slot) == lod && (tile.failed & bit(slot)) != 0);
}

} // namespace farfield::detail
