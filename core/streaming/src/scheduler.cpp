#include "scheduler.h"

namespace farfield::detail {

bool Scheduler::isIdle() const {
    const auto touched = [](const auto& grouping) { return !grouping->cells.touched().empty(); };
    return endedLoads_.empty() && loads_.empty() && attaches_.empty() && askPool_.empty() && retries_.empty() &&
           !freeConfirmed_ && groupsToCheck_.empty() && endedAssets_.empty() && assetRetries_.empty() && !lookAgain_ &&
           !switching_ && waiting_.empty() && releases_.empty() && deferred_.cells == 0 &&
           std::none_of(state_->groupings.begin(), state_->groupings.end(), touched);
}

void Scheduler::run(Time now, SetSizes* sizes) {
    frame_.begin(state_->world.budget);
    if (isIdle()) { // as in most of a game's frames
        sets_.trimPools(*state_, now, state_->memoryBudget());
        return;
    }
    sizes_ = sizes;
    lookAgain_ = false;
    tick_ = static_cast<std::uint32_t>((now + schedulerTick - Time{1}) / schedulerTick);
    requestsLeft_ = requestsAtOnce;
    if (!limitsReleases()) {
        prefetchChangedCells();
        reserveEvents();
    }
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
    if (limitsReleases() || state_->hasAfter || switching_ || !releases_.empty()) [[unlikely]] {
        attachAndRelease();
    } else {
        attachReadySets();
    }
    if (mustResolve_) {
        resolveAgain();
    }
    serveFromPools();

    // Pools make room for the loads that are about to start, and the host hears of those frees first.
    std::vector<Event>& events = output_.events;
    const auto firstLoad = std::ssize(events);
    startLoads();
    refreshGroups(); // a set whose asset has failed before fails as it starts, which can stall a split
    const auto firstFree = std::ssize(events);
    sets_.trimPools(*state_, now, state_->memoryBudget());
    const auto isLoad = [](const Event& event) {
        return event.kind == EventKind::load || event.kind == EventKind::loadAsset;
    };
    if (std::all_of(events.begin() + firstLoad, events.begin() + firstFree, isLoad)) {
        std::rotate(events.begin() + firstLoad, events.begin() + firstFree, events.end());
    } else {
        std::stable_partition(events.begin() + firstLoad, events.end(), std::not_fn(isLoad));
    }
    if (!evictions_.empty()) [[unlikely]] {
        forgetReplacedEvictions();
    }
    if (now >= nextStarvingCheck_ && !loads_.empty()) [[unlikely]] {
        warnOfStarving(now);
    }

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
    const bool defers = limitsReleases() || deferred_.cells > 0;
    for (int grouping = 0; state_->hasGrouping(grouping); ++grouping) {
        GroupingState& state = (*state_)[grouping];
        for (const Index index : state.cells.touched()) {
            Tile& tile = state.cells[index];
            const auto cellAt = [&](int slot) { return CellRef{grouping, state, index, tile, slot}; };
            Mask changed = std::exchange(tile.changed, 0);
            if (defers) [[unlikely]] {
                changed = deferWork(grouping, index, changed);
            }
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
    if (!assetOfFailedCell_.empty() && (tile.failed & here) == 0) [[unlikely]] {
        forgetAssetFailure(cell);
    }

    Index needed = none;
    for (Index index = (tile.pending & here) != 0 ? cell.sets().firstPending : none; index != none;) {
        const Index set = std::exchange(index, sets_[index].nextPending);
        needed = sets_[set].lod == missing ? set : needed;
        reconcilePending(cell, set, set == needed);
    }
    if (needed != none && sets_[needed].state == SetState::preloaded) [[unlikely]] {
        makeReady(cell, needed);
    }

    if ((tile.releasable() & here) != 0 && !limitsReleases()) {
        const Index shown = cell.sets().shown;
        detach(cell);
        release(shown);
    }
    if (missing != 0 && needed == none && (tile.failed & here) == 0) {
        enqueue(cell, request(cell, missing, 1));
    }
    if (state_->hasPreloads) [[unlikely]] {
        requestPreloads(cell);
    }
}

void Scheduler::reconcilePending(const CellRef& cell, Index index, bool needed) {
    ChunkSet& set = sets_[index];
    const bool preloaded = !needed && state_->hasPreloads && cell.tile.isPreloaded(cell.slot, set.lod);
    const bool kept = needed || preloaded;
    if (set.state == SetState::noRoom) [[unlikely]] {
        roomChanged_ = true;
        cell.tile.noRoom &= set.need != preloadNeed && !needed ? ~cell.mask() : ~Mask{0};
    }
    if (set.state <= SetState::preloaded && kept && preloaded != (set.need == preloadNeed)) [[unlikely]] {
        set.need = preloaded ? preloadNeed : needOf(cell);
        if (set.isRequest()) {
            enqueue(cell, index);
        }
    }
    if (set.state == SetState::running) {
        if (set.cancelled == kept) {
            set.cancelled = !kept;
            sets_.addEvent(kept ? EventKind::adopt : EventKind::cancel, index);
        }
    } else if (set.isRequest()) {
        if (!kept) {
            dropRequest(cell, index);
        }
    } else if (set.state == SetState::preloaded ? !kept : !needed && (preloaded || !takesStandIn(cell))) {
        unlink(cell, index);
        release(index);
    }
}

void Scheduler::revisitLater(const CellRef& cell) {
    toRevisit_.push_back({cell.grouping, cell.tileIndex, cell.slot});
    cell.state.cells.touch(cell.tileIndex);
}

void Scheduler::touchTilesToRevisit() {
    for (const SwapGroup::Member& member : toRevisit_) {
        if (CellTable& cells = (*state_)[member.grouping].cells; cells.exists(member.tile)) {
            cells[member.tile].changed |= bit(member.slot);
            cells.touch(member.tile);
            lookAgain_ = true;
        }
    }
    toRevisit_.clear();
}

Index Scheduler::pendingSet(const Tile& tile, int slot, int lod) const {
    Index set = tile.sets[slot].firstPending;
    while (set != none && sets_[set].lod != lod) {
        set = sets_[set].nextPending;
    }
    return set;
}

void Scheduler::reorder(const CellRef& cell) {
    ++sets_.totals.cellVisits;
    setNeed(cell, resolver_.needOf(*state_, cell, cell.index()));
}

void Scheduler::setNeed(const CellRef& cell, Need need) {
    for (Index index = cell.sets().firstPending; index != none; index = sets_[index].nextPending) {
        ChunkSet& set = sets_[index];
        if (set.need == preloadNeed || std::exchange(set.need, need) == need) {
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
    if (state_->hasPreloads && keepPreloaded(index)) [[unlikely]] {
        return;
    }
    ChunkSet& set = sets_[index];
    roomChanged_ = true;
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
    return (tile.failed & bit(slot)) != 0     ? Progress::failed
           : (tile.deferred & bit(slot)) != 0 ? Progress::queued
                                              : Progress::none;
}

std::optional<Time> Scheduler::nextDeadline(Time now) const {
    const bool hasLoadsToStart = deferred_.cells > 0 && sets_.count(SetState::running) + assets_.running() == 0;
    if ((sets_.count(SetState::ready) > 0 && !attaches_.empty()) || hasLateChanges() || !releases_.empty() ||
        hasLoadsToStart) {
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
