// The part of the scheduler that swaps whole groupings when a switch changes.
//
// It is no SwapGroup, since its blocks can be in splits, and since it has no fixed cells: whatever the arriving
// groupings have ready takes part.
#include "scheduler.h"

namespace farfield::detail {

void Scheduler::beginSwitch() {
    awaited_.clear();
    arrivedCount_ = 0;
    switching_ = false;
    for (int grouping = 0; state_->hasGrouping(grouping); ++grouping) {
        GroupingState& state = (*state_)[grouping];
        const Phase phase = state.cells.phase();
        switching_ = switching_ || phase == Phase::arriving || phase == Phase::leaving;
        if (phase == Phase::off) {
            state.forEachPool([this](Pool& pool) { sets_.emptyPool(pool); });
        } else if (phase == Phase::arriving) {
            state.cells.forEachIndex([&](Index index) {
                const Tile& tile = state.cells[index];
                awaited_.push_back({grouping, tile.tier, tile.key, tile.wanted});
            });
        }
    }
}

bool Scheduler::hasArrived(const Awaited& awaited) {
    const CellTable& cells = (*state_)[awaited.grouping].cells;
    const Index index = cells.indexOf(awaited.tier, awaited.key);
    if (index == none) {
        return true;
    }
    const Tile& tile = cells[index];
    bool arrived = true;
    forEachSlot(awaited.wanted.cells & ~awaited.wanted.cellsWithAnotherLod(tile.wanted) & ~tile.givenUp(),
                [&](int slot) {
                    arrived = arrived &&
                              canAttachWithPrerequisites(attachableSet(state_->cellRef(awaited.grouping, index, slot)));
                });
    return arrived;
}

bool Scheduler::canSwitch() {
    while (arrivedCount_ < awaited_.size() && hasArrived(awaited_[arrivedCount_])) {
        ++arrivedCount_;
    }
    // A hard budget or a retry can have taken back what had arrived.
    return arrivedCount_ == awaited_.size() &&
           std::ranges::all_of(awaited_, [this](const Awaited& awaited) { return hasArrived(awaited); });
}

void Scheduler::swapSwitchedGroupings() {
    std::vector<Index> outgoing;
    std::vector<QueueEntry> incoming;
    sets_.forEachIndex([&](Index index) {
        const ChunkSet& set = sets_[index];
        if (set.state == SetState::shown && (*state_)[set.grouping].cells.phase() == Phase::leaving) {
            outgoing.push_back(index);
        } else if (set.state == SetState::ready && (*state_)[set.grouping].cells.phase() == Phase::arriving) {
            // A stand-in goes last, or the wanted blocks inside it would have to wait for a split.
            const CellRef cell = cellOf(set);
            const bool standsIn = (cell.tile.wanted.cells & cell.mask()) == 0;
            incoming.push_back({standsIn ? std::numeric_limits<Need>::max() : set.need, set.stamp, index});
        }
    });
    for (const Index set : outgoing) {
        frame_.addSwap(0);
        detach(cellOf(sets_[set]));
    }
    std::sort(incoming.begin(), incoming.end());
    for (const QueueEntry& entry : incoming) {
        if (isCurrent(entry, SetState::ready) && canAttachWithPrerequisites(entry.set)) {
            attachWithPrerequisites(entry.set);
        }
    }
    for (const Index set : outgoing) {
        release(set);
    }
    for (const auto& grouping : state_->groupings) {
        if (const Phase phase = grouping->cells.phase(); phase == Phase::leaving || phase == Phase::arriving) {
            grouping->cells.setPhase(phase == Phase::arriving ? Phase::on : Phase::off);
        }
    }
    for (const QueueEntry& entry : std::exchange(arrived_, {})) {
        attaches_.push(entry);
    }
    beginSwitch(); // which finds none, and empties the pools of those that are off now
    mustResolve_ = true;
}

} // namespace farfield::detail
