// The part of the scheduler that makes a loaded set wait for those of the groupings in its `after`.
#include "scheduler.h"

namespace farfield::detail {
namespace {

/// The cells of a grid that share some space with a box of another grid. Touching is not enough.
CellBlock overlappedCells(const Grid& grid, const Grid& other, const Bounds& box) {
    CellBlock cells;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const int component = grid.component(dimension);
        const Axis& axis = grid.axis(dimension);
        const bool bounded = component == 0 || other.dimensions() == 3 || other.component(0) == component;
        cells.min[dimension] = bounded ? axis.indexAt(box.min[component]) : -limits::index;
        cells.max[dimension] = bounded ? axis.indexAt(std::nextafter(box.max[component], -INFINITY)) : limits::index;
    }
    return cells;
}

} // namespace

/// It lists those that have been given up too, since this update may yet free their split.
void Scheduler::findPrerequisites(const CellRef& cell, Index index) {
    Waiter waiter{sets_.id(index)};
    const Bounds bounds = cell.state.grid.bounds(cell.state.cells.cellsOf(cell.tile, cell.slot));
    for (const int grouping : cell.state.after) {
        const CellTable& cells = (*state_)[grouping].cells;
        cells.forEachOverlapping(overlappedCells(cells.grid(), cell.state.grid, bounds), [&](Index other, Mask inside) {
            const Tile& tile = cells[other];
            forEachSlot(inside & tile.wanted.cells, [&](int slot) {
                if (const int lod = tile.missingLod(slot); lod != 0) {
                    waiter.prerequisites.push_back({grouping, tile.tier, tile.lowestCell(slot), lod});
                }
            });
        });
    }
    if (waiter.prerequisites.empty()) {
        waiters_.erase(index);
    } else {
        waiters_[index] = std::move(waiter);
    }
}

std::optional<CellRef> Scheduler::unfinishedCell(const Prerequisite& prerequisite) const {
    const CellTable& cells = (*state_)[prerequisite.grouping].cells;
    const auto [tile, slot] = cells.find(prerequisite.tier, prerequisite.cell);
    if (tile == none || cells[tile].missingLod(slot) != prerequisite.lod || (cells[tile].givenUp() & bit(slot)) != 0) {
        return std::nullopt;
    }
    return state_->cellRef(prerequisite.grouping, tile, slot);
}

/// Forgets the prerequisites that are done, and puts the others just before the sets that wait for them.
void Scheduler::passOnNeeds() {
    const auto isLoaded = [](const ChunkSet& set) {
        return set.state == SetState::ready || set.state == SetState::awaitingGroup;
    };
    if (std::exchange(prerequisitesStale_, false) && state_->hasAfter) {
        sets_.forEachIndex([&](Index set) {
            if (isLoaded(sets_[set])) {
                findPrerequisites(cellOf(sets_[set]), set);
            }
        });
    }
    for (auto entry = waiters_.begin(); entry != waiters_.end();) {
        auto& [set, prerequisites] = entry->second;
        std::erase_if(prerequisites, [this](const Prerequisite& each) { return !unfinishedCell(each); });
        const bool waits = sets_.id(set.index) == set && isLoaded(sets_[set.index]) && !prerequisites.empty();
        entry = waits ? std::next(entry) : waiters_.erase(entry);
    }
    std::vector<std::pair<Need, Prerequisite>> passed;
    for (const auto& [set, waiter] : waiters_) {
        for (const Prerequisite& prerequisite : waiter.prerequisites) {
            passed.emplace_back(std::clamp<Need>(sets_[set].need, 1, preloadNeed) - 1, prerequisite);
        }
    }
    for (const auto& [need, prerequisite] : passed) {
        const std::optional<CellRef> cell = unfinishedCell(prerequisite);
        if (!cell) {
            continue;
        }
        if ((cell->tile.deferred & cell->mask()) != 0) {
            requestDeferred(cell->grouping, cell->tileIndex);
        }
        const Index set = pendingSet(cell->tile, cell->slot, prerequisite.lod);
        if (set == none || sets_[set].need <= need) {
            continue;
        }
        if (!cell->isGrouped()) {
            setNeed(*cell, need);
            continue;
        }
        SwapGroup& group = groups_[groupOf(*cell)];
        group.need = need;
        for (const SwapGroup::Member& member : group.members) {
            setNeed(cellOf(member), need);
        }
    }
}

bool Scheduler::allPrerequisites(Index index, const std::function<bool(const CellRef&)>& test) {
    const CellRef cell = cellOf(sets_[index]);
    const auto passes = [&](Index set) {
        const auto waiter = waiters_.find(set);
        return waiter == waiters_.end() || waiter->second.set != sets_.id(set) ||
               std::ranges::all_of(waiter->second.prerequisites, [&](const Prerequisite& prerequisite) {
                   const std::optional<CellRef> other = unfinishedCell(prerequisite);
                   return !other || test(*other);
               });
    };
    if (cell.state.after.empty() || !cell.isGrouped()) {
        return cell.state.after.empty() || passes(index);
    }
    return std::ranges::all_of(groups_[groupOf(cell)].members,
                               [&](const SwapGroup::Member& member) { return passes(loadedSetOf(cellOf(member))); });
}

Index Scheduler::attachableSet(const CellRef& cell) const {
    if (cell.isGrouped()) {
        return groups_[groupOf(cell)].queuedSet;
    }
    const Index set = pendingSet(cell.tile, cell.slot, cell.tile.missingLod(cell.slot));
    return set != none && sets_[set].state == SetState::ready ? set : none;
}

bool Scheduler::canAttachWithPrerequisites(Index index) {
    return index != none && allPrerequisites(index, [this](const CellRef& cell) {
               return canAttachWithPrerequisites(attachableSet(cell));
           });
}

void Scheduler::attachWithPrerequisites(Index index) {
    allPrerequisites(index, [this](const CellRef& cell) {
        if (const Index set = attachableSet(cell); set != none) {
            attachWithPrerequisites(set);
        }
        return true;
    });
    attachSet(index);
}

} // namespace farfield::detail
