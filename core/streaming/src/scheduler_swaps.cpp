// The part of the scheduler that shows loaded sets in place of old ones, for one cell or for a group of them.
#include "scheduler.h"

#include <cassert>

namespace farfield::detail {

/// If the cell has another ready set, it keeps the one that it wants, or else the better one.
void Scheduler::makeReady(const CellRef& cell, Index index) {
    if (!cell.state.after.empty()) [[unlikely]] {
        findPrerequisites(cell, index);
    }
    if (cell.isGrouped()) {
        sets_.setState(sets_[index], SetState::awaitingGroup);
        markGroup(groupOf(cell), false);
        return;
    }
    if (cell.sets().shown != none) {
        sets_.prefetch(cell.sets().shown); // which it is about to replace
    }
    Index other = cell.sets().firstPending;
    while (other != none && sets_[other].state != SetState::ready) {
        other = sets_[other].nextPending;
    }
    if ((cell.tile.wanted.overlapped & cell.mask()) != 0) {
        sets_[index].need = std::numeric_limits<Need>::max(); // it would make the wanted blocks wait for a swap
    }
    sets_.setState(sets_[index], SetState::ready);
    attaches_.push(newEntry(index));
    if (other != none) {
        const int wanted = cell.tile.wanted.lod(cell.slot);
        const auto rank = [&](Index set) { return sets_[set].lod == wanted ? 0 : sets_[set].lod; };
        const Index loser = rank(index) < rank(other) ? other : index;
        unlink(cell, loser);
        release(loser);
    }
}

/// All detaches come before all attaches, so that a host which follows the events never shows two sets in one place.
template <class Changes>
void Scheduler::swap(const Changes& changes) {
    for (const CellChange& change : changes) {
        if (change.outgoing != none) {
            detach(change.cell);
        }
    }
    for (const CellChange& change : changes) {
        if (change.incoming != none) {
            attach(change.cell, change.incoming);
        }
    }
    for (const CellChange& change : changes) {
        if (change.outgoing != none) {
            release(change.outgoing);
        }
    }
}

void Scheduler::swapCells(std::span<const CellChange> changes) {
    swap(changes);
}

void Scheduler::attach(const CellRef& cell, Index index) {
    ChunkSet& set = sets_[index];
    unlink(cell, index);
    cell.sets().shown = index;
    cell.tile.shownLod[cell.slot] = set.lod;
    cell.tile.shown |= cell.mask();
    sets_.setState(set, SetState::shown);
    sets_.addEvent(EventKind::attach, index);
    cell.state.cells.prefetchLookUp(cell.tile.key);
    if (state_->hasFrameCosts) [[unlikely]] {
        frame_.addTime(specOf(index).attachTime);
    }
    if (cell.state.definition.fallback && (cell.tile.fallback & cell.mask()) != 0) [[unlikely]] {
        cell.state.cells.touch(cell.tileIndex);
        mustResolve_ = true;
    }
}

void Scheduler::detach(const CellRef& cell) {
    if (state_->hasFrameCosts) [[unlikely]] {
        frame_.addTime(specOf(cell.sets().shown).detachTime);
    }
    sets_.addEvent(EventKind::detach, std::exchange(cell.sets().shown, none));
    cell.tile.shownLod[cell.slot] = 0;
    cell.tile.shown &= ~cell.mask();
    cell.tile.outdated &= ~cell.mask();
}

/// A group is never split. One that does not fit what is left of the budget waits, unless it is the update's first.
void Scheduler::attachReadySets() {
    const std::size_t budget = state_->world.budget.attaches.value_or(INT32_MAX);
    std::optional<QueueEntry> postponed;
    attaches_.take(
        budget, [this](const QueueEntry& entry) { return isCurrent(entry, SetState::ready); },
        [&](const QueueEntry& entry, std::size_t left) -> std::size_t {
            std::array alone{CellChange{cellOf(sets_[entry.set]), entry.set, none}};
            const CellRef& cell = alone[0].cell;
            if (!cell.isGrouped()) [[likely]] {
                if (cell.state.cells.hasSpans()) {
                    return attachBlock(cell, entry.set) ? 1 : 0;
                }
                alone[0].outgoing = cell.sets().shown;
                swap(alone);
                return 1;
            }
            const Index group = groupOf(cell);
            const std::vector<CellChange>& changes = changesOf(groups_[group]);
            const std::size_t attaches = std::count_if(changes.begin(), changes.end(),
                                                       [](const CellChange& each) { return each.incoming != none; });
            if (attaches > left && left < budget) {
                postponed = entry;
            } else {
                swapGroup(group, changes);
            }
            return std::min(attaches, left);
        });
    if (postponed) {
        attaches_.push(*postponed);
    }
}

void Scheduler::attachSet(Index index) {
    const CellRef cell = cellOf(sets_[index]);
    if (cell.isGrouped()) {
        const Index group = groupOf(cell);
        const std::vector<CellChange>& changes = changesOf(groups_[group]);
        frame_.addSwap(std::ranges::count_if(changes, [](const CellChange& each) { return each.incoming != none; }));
        swapGroup(group, changes);
    } else if (!cell.state.cells.hasSpans()) {
        frame_.addSwap(1);
        swap(std::array{CellChange{cell, index, cell.sets().shown}});
    } else if (attachBlock(cell, index)) {
        frame_.addSwap(1);
    }
}

CellRef Scheduler::cellOf(const SwapGroup::Member& member) const {
    return state_->cellRef(member.grouping, member.tile, member.slot);
}

Index Scheduler::groupOf(const CellRef& cell) const {
    return groupOfMember_.find(SwapGroup::Member{cell.grouping, cell.tileIndex, cell.slot}.key());
}

/// The cell's pending set that has finished loading and is no preload, or `none`.
Index Scheduler::loadedSetOf(const CellRef& cell) const {
    Index set = cell.sets().firstPending;
    while (set != none && sets_[set].state <= SetState::preloaded) {
        set = sets_[set].nextPending;
    }
    return set;
}

Index Scheduler::createGroup(OnFailure onFailure) {
    const Index index = groups_.acquire();
    SwapGroup& group = groups_[index];
    group.members.clear(); // but keep their capacity
    group = {.members = std::move(group.members), .onFailure = onFailure};
    markGroup(index, true);
    return index;
}

void Scheduler::addToGroup(Index group, const CellRef& cell) {
    assert(!cell.isGrouped());
    const SwapGroup::Member member{cell.grouping, cell.tileIndex, cell.slot};
    groups_[group].members.push_back(member);
    groupOfMember_.exchange(member.key(), group);
    cell.tile.grouped |= cell.mask();
    cell.tile.changed |= cell.mask(); // a stand-in that was ready has to go
    cell.state.cells.touch(cell.tileIndex);
    if (const Index loaded = loadedSetOf(cell); loaded != none) {
        sets_.setState(sets_[loaded], SetState::awaitingGroup);
    }
    markGroup(group, true);
}

SwapId Scheduler::beginSwap(std::span<const CellAddress> cells, OnFailure onFailure) {
    const Index group = createGroup(onFailure);
    for (const CellAddress& address : cells) {
        if (const Index tile = (*state_)[address.grouping].cells.acquire(0, tileOf(address.cell)); tile != none) {
            addToGroup(group, state_->cellRef(address.grouping, tile, slotOf(address.cell)));
        }
    }
    return groups_.id(group);
}

void Scheduler::cancelSwap(SwapId id) {
    if (!isSwapPending(id)) {
        return;
    }
    for (const SwapGroup::Member& member : groups_[id.index].members) {
        const CellRef cell = cellOf(member);
        cell.tile.changed |= cell.mask();
        cell.tile.reorder |= cell.mask();
        if (const Index loaded = loadedSetOf(cell); loaded != none) {
            sets_.setState(sets_[loaded], SetState::ready);
            attaches_.push(newEntry(loaded));
        }
    }
    removeGroup(id.index);
}

void Scheduler::removeGroup(Index group) {
    for (const SwapGroup::Member& member : groups_[group].members) {
        const CellRef cell = cellOf(member);
        cell.tile.grouped &= ~cell.mask();
        cell.tile.stalled &= ~cell.mask();
        cell.state.cells.touch(member.tile);
        groupOfMember_.erase(member.key());
    }
    groups_.release(group);
}

void Scheduler::markGroup(Index index, bool wantedChanged) {
    SwapGroup& group = groups_[index];
    if (!std::exchange(group.listed, true)) {
        groupsToCheck_.push_back(groups_.id(index));
    }
    if (wantedChanged) {
        group.wantedChanged = true;
        group.readyCount = 0;
        if (group.queuedSet != none) {
            sets_.setState(sets_[std::exchange(group.queuedSet, none)], SetState::awaitingGroup);
        }
    }
}

/// Gives the cells of each changed group its need, and says whether it has stalled.
void Scheduler::refreshGroups() {
    for (const SwapId id : groupsToCheck_) {
        SwapGroup* group = groups_.find(id);
        if (group == nullptr || !std::exchange(group->wantedChanged, false)) {
            continue;
        }
        group->need = std::numeric_limits<Need>::max();
        bool stalled = false;
        for (const SwapGroup::Member& member : group->members) {
            if (const CellRef cell = cellOf(member); cell.tile.missingLod(cell.slot) != 0) {
                group->need = std::min(group->need, resolver_.needOf(*state_, cell, cell.index()));
                stalled = stalled || (group->onFailure == OnFailure::keepShown &&
                                      ((cell.tile.failed | cell.tile.noRoom) & cell.mask()) != 0);
            }
        }
        for (const SwapGroup::Member& member : group->members) {
            const CellRef cell = cellOf(member);
            setNeed(cell, group->need);
            cell.tile.stalled = stalled ? cell.tile.stalled | cell.mask() : cell.tile.stalled & ~cell.mask();
        }
    }
}

void Scheduler::queueCompleteGroups() {
    for (const SwapId id : groupsToCheck_) {
        SwapGroup* group = groups_.find(id);
        if (group == nullptr) {
            continue;
        }
        group->listed = false;
        const auto isReady = [&](const CellRef& cell) {
            return cell.tile.missingLod(cell.slot) == 0 || loadedSetOf(cell) != none ||
                   (group->onFailure == OnFailure::swapAnyway && (cell.tile.failed & cell.mask()) != 0);
        };
        while (group->readyCount < group->members.size() && isReady(cellOf(group->members[group->readyCount]))) {
            ++group->readyCount;
        }
        if (group->readyCount < group->members.size() || group->queuedSet != none) {
            continue;
        }
        const std::vector<CellChange>& changes = changesOf(*group);
        const auto first =
            std::find_if(changes.begin(), changes.end(), [](const CellChange& each) { return each.incoming != none; });
        if (first == changes.end()) {
            swapGroup(id.index, changes); // it attaches nothing, so it needs no budget
        } else {
            group->queuedSet = first->incoming;
            sets_.setState(sets_[first->incoming], SetState::ready);
            attaches_.push(newEntry(first->incoming));
        }
    }
    groupsToCheck_.clear();
}

const std::vector<Scheduler::CellChange>& Scheduler::changesOf(const SwapGroup& group) {
    changes_.clear();
    for (const SwapGroup::Member& member : group.members) {
        const CellRef cell = cellOf(member);
        const Index incoming = loadedSetOf(cell);
        const bool goes = incoming != none || ((cell.tile.unwanted() | cell.tile.wanted.overlapped) & cell.mask()) != 0;
        changes_.push_back({cell, incoming, goes ? cell.sets().shown : none});
    }
    return changes_;
}

void Scheduler::swapGroup(Index group, const std::vector<CellChange>& changes) {
    mustResolve_ = mustResolve_ || (!changes.empty() && changes.front().cell.state.cells.hasSpans());
    removeGroup(group);
    swapCells(changes);
}

} // namespace farfield::detail
