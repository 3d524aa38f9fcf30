// The part of the scheduler that spreads work over updates, so that none costs the game a frame.
#include "scheduler.h"

namespace farfield::detail {

/// Releases, and the requests of a large region, are queued a tile at a time without visiting a cell.
Mask Scheduler::deferWork(int grouping, Index index, Mask changed) {
    GroupingState& state = (*state_)[grouping];
    Tile& tile = state.cells[index];
    const Mask wasDeferred = std::exchange(tile.deferred, 0);
    deferred_.cells -= std::popcount(wasDeferred);
    changed |= wasDeferred;
    const Mask plain = assetOfFailedCell_.empty() ? ~(tile.pending | tile.grouped | tile.preloaded | tile.failed) : 0;

    if (limitsReleases()) {
        if (tile.releasable() != 0 && !std::exchange(tile.releasing, true)) {
            releases_.push_back({grouping, index});
        }
        changed &= ~(plain & ~tile.wanted.cells);
    }

    Mask fresh = changed & tile.wanted.cells & ~tile.shown & plain;
    if (fresh == 0 || !state_->limitsFrames() || sizes_ != nullptr || state.cells.hasSpans()) {
        return changed;
    }
    const std::optional<Need> need = Resolver::sharedNeed(*state_, state, tile);
    if (!need || (requestsLeft_ > 0 && deferred_.cells == 0 && wasDeferred == 0)) {
        requestsLeft_ -= need ? std::popcount(fresh) : 0;
        return changed;
    }
    // What a pool has must be taken now, or the pool may drop it.
    forEachSlot(sets_.count(SetState::pooled) > 0 ? fresh : 0, [&](int slot) {
        const Pool* pool = state.pool(tile.wanted.lod(slot));
        fresh ^= pool != nullptr && pool->holds(state.grid.gridCell(tile.lowestCell(slot))) ? bit(slot) : 0;
    });
    if (fresh == 0) {
        return changed;
    }
    tile.deferred = fresh;
    deferred_.cells += std::popcount(fresh);
    deferred_.push(*need, {grouping, index, tick_});
    return changed & ~fresh;
}

void Scheduler::requestDeferred(int grouping, Index index) {
    const Mask cells = std::exchange((*state_)[grouping].cells[index].deferred, 0);
    deferred_.cells -= std::popcount(cells);
    requestsLeft_ -= std::popcount(cells);
    forEachSlot(cells, [&](int slot) { reconcile(state_->cellRef(grouping, index, slot)); });
    if (deferred_.cells == 0) {
        deferred_.clear();
    }
    serveFromPools();
}

void Scheduler::requestNextDeferred() {
    const DeferredRequests::Entry next = deferred_.pop();
    const std::uint32_t now = std::exchange(tick_, next.requestedAt);
    requestDeferred(next.grouping, next.tile);
    tick_ = now;
}

/// Deferred cells join the queue when their turn comes, unless many loaded sets wait for their attach already.
void Scheduler::startLoadsAndDeferred() {
    requestsLeft_ = requestsAtOnce;
    while (const std::size_t slots = freeSlots()) {
        const std::optional<QueueEntry> next = nextLoad();
        if (deferred_.cells > 0 && (!next || deferred_.firstNeed() < next->need)) {
            if (requestsLeft_ <= 0 || std::ssize(attaches_) > 4 * requestsAtOnce) {
                return;
            }
            requestNextDeferred();
        } else if (next) {
            loads_.pop();
            start(next->set, slots);
        } else {
            return;
        }
    }
}

/// Releases get half of the frame time before the attaches, and what those leave. So neither can starve the other.
void Scheduler::attachAndRelease() {
    passOnNeeds();
    releaseWaiting(state_->world.budget.frameTime ? FrameLimits::Share::one : FrameLimits::Share::all);
    serveFromPools();
    if (switching_ && canSwitch()) {
        swapSwitchedGroupings();
    }
    for (bool again = true; again;) {
        for (const QueueEntry& entry : waiting_) {
            attaches_.push(entry);
        }
        waiting_.clear();
        again = attachNext();
        releaseWaiting(FrameLimits::Share::half);
        while (attachNext()) {
        }
        again = again && !waiting_.empty();
    }
    releaseWaiting(FrameLimits::Share::all);
}

/// Returns false if no set is ready, or the next one does not fit.
bool Scheduler::attachNext() {
    const auto current = [this](const QueueEntry& entry) { return isCurrent(entry, SetState::ready); };
    while (const std::optional<QueueEntry> next = attaches_.peek(current)) {
        const bool arrives = (*state_)[sets_[next->set].grouping].cells.phase() == Phase::arriving;
        if (arrives || !allPrerequisites(next->set, [](const CellRef&) { return false; })) {
            attaches_.pop();
            (arrives ? arrived_ : waiting_).push_back(*next);
            continue;
        }
        if (!frame_.fits(costOf(next->set))) {
            return false;
        }
        attaches_.pop();
        attachSet(next->set);
        return true;
    }
    return false;
}

/// An outdated set can be of a LOD that is gone.
SetSpec Scheduler::specOf(Index set) const {
    const GroupingState& grouping = (*state_)[sets_[set].grouping];
    const bool known = state_->hasFrameCosts && grouping.hasLod(sets_[set].lod);
    return known ? grouping.catalog.spec(sets_[set].lod, sets_[set].gridCell) : SetSpec{};
}

FrameLimits::Cost Scheduler::costOf(Index index) {
    FrameLimits::Cost cost;
    const auto add = [&](Index incoming, Index outgoing) {
        cost.attaches += incoming != none ? 1 : 0;
        cost.time += incoming != none ? specOf(incoming).attachTime : Time{0};
        cost.time += outgoing != none ? specOf(outgoing).detachTime : Time{0};
    };
    const CellRef cell = cellOf(sets_[index]);
    if (cell.isGrouped()) {
        for (const CellChange& change : changesOf(groups_[groupOf(cell)])) {
            add(change.incoming, change.outgoing);
        }
        return cost;
    }
    add(index, cell.sets().shown);
    const CellTable& cells = cell.state.cells;
    cells.forEachBelow(cell.tileIndex, cell.mask(), [&](Index tile, Mask inside) {
        forEachSlot(cells[tile].shown & inside, [&](int slot) { add(none, cells[tile].sets[slot].shown); });
    });
    return cost;
}

/// It ends with the queue empty, or with a set to release at its front.
void Scheduler::releaseWaiting(FrameLimits::Share share) {
    for (; !releases_.empty(); releases_.pop_front()) {
        const auto [grouping, index, unused] = releases_.front();
        CellTable& cells = (*state_)[grouping].cells;
        while (const Mask waiting = cells[index].releasable()) {
            const CellRef cell = state_->cellRef(grouping, index, std::countr_zero(waiting));
            const Index shown = cell.sets().shown;
            if (!frame_.fitsRelease(specOf(shown).detachTime, share)) {
                return;
            }
            frame_.addRelease();
            cells.touch(index);
            detach(cell);
            release(shown);
        }
        cells[index].releasing = false;
        cells.touch(index);
    }
}

} // namespace farfield::detail
