#include "scheduler.h"

namespace farfield::detail {

bool Scheduler::isIdle() const {
    const auto touched = [](const auto& grouping) { return !grouping->cells.touched().empty(); };
    return endedLoads_.empty() && loads_.empty() && attaches_.empty() && askPool_.empty() && retries_.empty() &&
           !freeConfirmed_ && groupsToCheck_.empty() && endedAssets_.empty() && assetRetries_.empty() &&
           std::none_of(state_->groupings.begin(), state_->groupings.end(), touched);
}

void Scheduler::run(Time now) {
    const Bytes memoryBudget = state_->world.budget.memory.value_or(UINT64_MAX);
    if (isIdle()) { // as in most of a game's frames
        sets_.trimPools(*state_, now, memoryBudget);
        return;
    }
    prefetchChangedCells();
    reserveEvents();
    if (state_->hasSpans) {
        groupSplits();
    }
    handleEndedLoads(now);
    visitTouchedTiles();
    if (!failedAssets_.empty()) {
        failSetsOfFailedAssets();
    }
    refreshGroups();
    resumeWaitingLoads(now);
    serveFromPools();
    queueCompleteGroups();
    attachReadySets();
    if (splitsChanged_) {
        resolveAgain();
    }
    serveFromPools();

    // Pools make room for the loads that are about to start, and the host hears of those frees first.
    std::vector<Event>& events = output_.events;
    const auto firstLoad = std::ssize(events);
    startLoads();
    refreshGroups(); // a set whose asset has failed before fails as it starts, which can stall a split
    const auto firstFree = std::ssize(events);
    sets_.trimPools(*state_, now, memoryBudget);
    std::rotate(events.begin() + firstLoad, events.begin() + firstFree, events.end());

    for (const EndedLoad& load : endedLoads_) {
        sets_[load.set].justLoaded = false;
    }
    endedLoads_.clear();
    failureReasons_.clear();

    const std::size_t maxCapacity = sets_.maxListCapacity();
    releaseCapacity(endedLoads_, maxCapacity);
    releaseCapacity(askPool_, maxCapacity);
    releaseCapacity(asking_, maxCapacity);
    loads_.shrink(maxCapacity);
    attaches_.shrink(maxCapacity);
}

void Scheduler::link(const CellRef& cell, Index set) {
    sets_[set].tile = cell.tileIndex;
    sets_[set].slot = static_cast<std::uint8_t>(cell.slot);
    sets_[set].nextPending = std::exchange(cell.sets().firstPending, set);
    cell.tile.pending |= cell.mask();
}

void Scheduler::unlink(const CellRef& cell, Index set) {
    Index& first = cell.sets().firstPending;
    Index* next = &first;
    while (*next != set) {
        next = &sets_[*next].nextPending;
    }
    *next = sets_[set].nextPending;
    if (first == none) {
        cell.tile.pending &= ~cell.mask();
    }
}

QueueEntry Scheduler::newEntry(Index set) {
    sets_[set].stamp = ++lastStamp_;
    return {sets_[set].need, lastStamp_, set};
}

bool Scheduler::isCurrent(const QueueEntry& entry, SetState state) const {
    return sets_[entry.set].stamp == entry.stamp && sets_[entry.set].state == state;
}

void Scheduler::prefetchChangedCells() const {
    for (const auto& grouping : state_->groupings) {
        for (const Index index : grouping->cells.touched()) {
            const Tile& tile = grouping->cells[index];
            forEachSlot(tile.changed & tile.shown, [&](int slot) { sets_.prefetch(tile.sets[slot].shown); });
        }
    }
}

/// After a teleport, growing the list of events would cost more than filling it.
void Scheduler::reserveEvents() {
    std::size_t shown = 0;
    std::size_t absent = 0;
    for (const auto& grouping : state_->groupings) {
        const CellTable& cells = grouping->cells;
        if (cells.touched().size() * tileCells > sets_.maxListCapacity()) {
            for (const Index index : cells.touched()) {
                shown += std::popcount(cells[index].changed & cells[index].shown);
                absent += std::popcount(cells[index].changed & ~cells[index].shown);
            }
        }
    }
    const std::size_t loads = std::min<std::size_t>(absent, state_->world.budget.loads);
    if (const std::size_t likely = 2 * shown + endedLoads_.size() + loads; likely > sets_.maxListCapacity()) {
        // With a margin, since one event too many would copy them all.
        output_.events.reserve(output_.events.size() + likely + likely / 16);
    }
}

void Scheduler::visitTouchedTiles() {
    for (int grouping = 0; state_->hasGrouping(grouping); ++grouping) {
        GroupingState& state = (*state_)[grouping];
        for (const Index index : state.cells.touched()) {
            Tile& tile = state.cells[index];
            const auto cellAt = [&](int slot) { return CellRef{grouping, state, index, tile, slot}; };
            const Mask changed = std::exchange(tile.changed, 0);
            const Mask reordered = std::exchange(tile.reorder, 0) & tile.pending;
            forEachSlot((changed | reordered) & tile.grouped,
                        [&](int slot) { markGroup(groupOf(cellAt(slot)), true); });
            forEachSlot(changed, [&](int slot) { reconcile(cellAt(slot)); });
            forEachSlot(reordered & tile.pending & ~(tile.grouped | tile.wanted.overlapped),
                        [&](int slot) { reorder(cellAt(slot)); });
        }
    }
}

/// Cancels or drops the cell's pending sets of other LODs, releases what it no longer wants, and requests what it
/// misses.
void Scheduler::reconcile(const CellRef& cell) {
    ++sets_.totals.cellVisits;
    const Tile& tile = cell.tile;
    const Mask here = cell.mask();
    const int missing = tile.missingLod(cell.slot);
    bool served = missing == 0 || (tile.failed & here) != 0;
    if (!assetOfFailedCell_.empty() && (tile.failed & here) == 0) [[unlikely]] {
        forgetAssetFailure(cell);
    }

    for (Index index = (tile.pending & here) != 0 ? cell.sets().firstPending : none; index != none;) {
        ChunkSet& set = sets_[index];
        const Index next = set.nextPending;
        const bool needed = set.lod == missing;
        served = served || needed;
        if (set.state == SetState::running) {
            if (set.cancelled == needed) {
                set.cancelled = !needed;
                sets_.addEvent(needed ? EventKind::adopt : EventKind::cancel, index);
            }
        } else if (!needed && set.isRequest()) {
            dropRequest(cell, index);
        } else if (!needed && !takesStandIn(cell)) {
            unlink(cell, index);
            release(index);
        }
        index = next;
    }

    if ((tile.unwanted() & ~tile.grouped & here) != 0) {
        const Index shown = cell.sets().shown;
        detach(cell);
        release(shown);
    }
    if (!served) {
        enqueue(cell, request(cell, missing, 1));
    }
}

void Scheduler::reorder(const CellRef& cell) {
    ++sets_.totals.cellVisits;
    setNeed(cell, resolver_.needOf(cell, cell.index()));
}

void Scheduler::setNeed(const CellRef& cell, Need need) {
    for (Index index = cell.sets().firstPending; index != none; index = sets_[index].nextPending) {
        ChunkSet& set = sets_[index];
        if (std::exchange(set.need, need) == need) {
            continue;
        }
        if (set.state == SetState::ready) {
            attaches_.push(newEntry(index));
        } else if (set.isRequest()) {
            enqueue(cell, index);
        }
    }
}

void Scheduler::release(Index index) {
    ChunkSet& set = sets_[index];
    sets_.totals.cancelled += set.justLoaded ? 1 : 0;
    set.justLoaded = false;
    if (sets_.release(*state_, index) && (*state_)[set.grouping].grid.repeats()) {
        justPooled_.push_back(contentKey(set));
    }
}

Progress Scheduler::progress(const Tile& tile, int slot) const {
    for (Index index = tile.sets[slot].firstPending; index != none; index = sets_[index].nextPending) {
        if (const ChunkSet& set = sets_[index]; set.lod == tile.missingLod(slot)) {
            return set.state > SetState::running           ? Progress::ready
                   : set.state == SetState::running        ? Progress::loading
                   : set.state == SetState::awaitingAssets ? Progress::loading
                   : set.state == SetState::awaitingRetry  ? Progress::awaitingRetry
                                                           : Progress::queued;
        }
    }
    return (tile.failed & bit(slot)) != 0 ? Progress::failed : Progress::none;
}

std::optional<Time> Scheduler::nextDeadline(Time now) const {
    if (sets_.count(SetState::ready) > 0 || !groupsToCheck_.empty()) {
        return now;
    }
    std::optional<Time> deadline;
    if (sets_.count(SetState::awaitingRetry) > 0) {
        deadline = retries_.front().due;
    }
    for (const auto& [due, record] : assetRetries_) {
        if (assets_.id(record.index) == record) {
            return std::min(due, deadline.value_or(due));
        }
    }
    return deadline;
}

} // namespace farfield::detail
