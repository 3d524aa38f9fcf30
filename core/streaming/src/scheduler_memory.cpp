// The part of the scheduler that keeps a hard budget on the way from what is shown to what is granted.
//
// What is granted fits, but a swap holds its old and its new sets at once. A load that finds no room first waits for
// whatever may free some. Only when nothing will does it take the room of less needed sets, or else of its own old
// ones.
#include "scheduler.h"

namespace farfield::detail {

/// Each list has the least needed first.
struct Scheduler::Victims {
    std::vector<Victim> lessNeeded;
    /// The sets that the load is to replace.
    std::vector<Victim> replaced;
    /// Those that other loads are to replace.
    std::vector<Victim> old;
    /// What the other sets of the load's swap have yet to take.
    Bytes restOfSwap = 0;
};

/// What unloading some sets would free, with the assets that only they need.
class Scheduler::Savings {
public:
    explicit Savings(const SetStore& sets) : sets_(sets) {}

    Bytes bytes() const { return bytes_; }
    void add(Index set) {
        bytes_ += sets_[set].bytes;
        for (const Index record : sets_[set].hasAssets ? sets_.assets.recordsOf(set) : std::span<const Index>()) {
            bytes_ += ++users_[record] == sets_.assets[record].users ? sets_.assets[record].bytes : 0;
        }
    }
    /// Adds victims to `chosen` until the savings reach a goal.
    void addUntil(Bytes goal, const std::vector<Victim>& victims, std::vector<Index>& chosen) {
        for (auto victim = victims.begin(); victim != victims.end() && bytes_ < goal; ++victim) {
            add(chosen.emplace_back(victim->set));
        }
    }

private:
    const SetStore& sets_;
    std::map<Index, std::uint32_t> users_;
    Bytes bytes_ = 0;
};

namespace {

void sortVictims(auto& victims) {
    std::ranges::stable_sort(victims, std::greater<>(), [](const auto& victim) { return victim.need; });
}

/// True if the cell's shown set is not what it wants.
bool showsOldSet(const CellRef& cell) {
    return cell.tile.missingLod(cell.slot) != 0 || (cell.tile.wanted.cells & cell.mask()) == 0;
}

/// Those that a grouping's sets may wait for once they have loaded. Taking their room would only have them take it
/// back.
std::vector<bool> awaitedGroupings(const WorldState& state, int grouping) {
    std::vector<bool> awaited(state.groupings.size());
    std::vector<int> toVisit{grouping};
    for (int other = 0; state[grouping].cells.phase() == Phase::arriving && state.hasGrouping(other); ++other) {
        if (state[other].cells.phase() == Phase::arriving) {
            toVisit.push_back(other);
        }
    }
    while (!toVisit.empty()) {
        const GroupingState& next = state[toVisit.back()];
        toVisit.pop_back();
        for (const int earlier : next.after) {
            if (!awaited[earlier]) {
                awaited[earlier] = true;
                toVisit.push_back(earlier);
            }
        }
    }
    return awaited;
}

/// True for a loaded set that is not what its cell was granted, so that the budget has no room set aside for it.
bool standsIn(const CellRef& cell, const ChunkSet& set) {
    return cell.tile.missingLod(cell.slot) != set.lod || (cell.tile.fallback & cell.mask()) != 0;
}

/// The sets that wait for their release, the preloaded ones, and the held ones. A preload does not displace another.
std::array<std::vector<Index>, 3> spareSets(const WorldState& state, const SetStore& sets, bool forPreload) {
    std::array<std::vector<Index>, 3> spare;
    for (const auto& grouping : state.groupings) {
        const CellTable& cells = grouping->cells;
        cells.forEachIndex([&](Index index) {
            const Tile& tile = cells[index];
            const Mask unused = tile.shown & ~(tile.wanted.cells | tile.wanted.overlapped | tile.grouped);
            forEachSlot(cells.phase() != Phase::leaving ? unused : 0, [&](int slot) {
                spare[(tile.unwanted() & bit(slot)) != 0 ? 0 : 2].push_back(tile.sets[slot].shown);
            });
            forEachSlot(forPreload ? 0 : tile.pending & tile.preloaded, [&](int slot) {
                for (Index set = tile.sets[slot].firstPending; set != none; set = sets[set].nextPending) {
                    if (sets[set].state == SetState::preloaded) {
                        spare[1].push_back(set);
                    }
                }
            });
        });
    }
    return spare;
}

/// On a grid that repeats, another cell can load the same content.
bool startsLoadOf(const std::vector<Event>& events, const ChunkSet& set) {
    return std::ranges::any_of(events, [&set](const Event& event) {
        return event.kind == EventKind::load && event.grouping == set.grouping && event.lod == set.lod &&
               event.gridCell == set.gridCell;
    });
}

} // namespace

/// A set is admitted together with the assets that it misses.
Bytes Scheduler::bytesToStart(Index index) {
    const ChunkSet& set = sets_[index];
    Bytes bytes = sizes_->of(set.grouping, set.lod, set.gridCell).bytes;
    if (set.hasAssets) {
        const AssetStore::Missing missing = assets_.missing(index);
        if (missing.failed != none) {
            return 0;
        }
        for (const Index record : missing.toStart) {
            bytes += sizes_->ofAsset(assets_[record].asset);
        }
    }
    return bytes;
}

bool Scheduler::hasRoomFor(Bytes bytes, bool forPreload) {
    if (sets_.totals.bytes + bytes > state_->memoryBudget()) {
        unloadSpareSets(bytes, forPreload);
    }
    return sets_.totals.bytes + bytes <= state_->memoryBudget();
}

/// Pooled sets go first, then those that wait for their release, and then preloaded and held ones.
void Scheduler::unloadSpareSets(Bytes bytes, bool forPreload) {
    const auto fits = [&] { return sets_.totals.bytes - sets_.freeingBytes() + bytes <= state_->memoryBudget(); };
    assets_.sweep();
    while (!fits() && sets_.unloadFromPools(*state_)) {
    }
    const bool mayHaveSpare = state_->hasKeepAlives || !releases_.empty() || sets_.count(SetState::preloaded) > 0;
    if (fits() || outOfSpareSets_ || !mayHaveSpare) {
        return;
    }
    for (const std::vector<Index>& sets : spareSets(*state_, sets_, forPreload)) {
        for (auto set = sets.begin(); set != sets.end() && !fits(); ++set) {
            if (sets_[*set].needsConfirmation && startsLoadOf(output_.events, sets_[*set])) {
                continue; // the host would hear of the free first, and load what it has not finished unloading
            }
            const CellRef cell = cellOf(sets_[*set]);
            evict(*set);
            if ((cell.tile.preloaded & cell.mask()) != 0) {
                revisitLater(cell);
            }
        }
    }
    outOfSpareSets_ = !fits() && !forPreload;
}

/// Unloads a shown or loaded set whatever its cell wants.
void Scheduler::evict(Index index) {
    const CellRef cell = cellOf(sets_[index]);
    if (cell.isGrouped()) {
        markGroup(groupOf(cell), true);
    }
    sets_[index].state == SetState::shown ? detach(cell) : unlink(cell, index);
    cell.state.cells.touch(cell.tileIndex);
    sets_[index].tile = none;
    sets_.unload(index);
    assets_.sweep();
}

/// Fallbacks, and the sets that a split has fixed, are wanted although no room was granted for them or their assets.
bool Scheduler::dropUngrantedRequests() {
    if (!state_->hasSpans && !state_->hasFallbacksOrViews) {
        return false;
    }
    bool dropped = false;
    sets_.forEachIndex([&](Index index) {
        if (!sets_[index].isRequest()) {
            return;
        }
        const CellRef cell = cellOf(sets_[index]);
        if ((cell.tile.fallback & cell.mask()) != 0 && cell.tile.missingLod(cell.slot) == sets_[index].lod) {
            markFailed(cell, sets_[index].lod);
            dropRequest(cell, index);
            dropped = true;
        }
    });
    assets_.sweep();
    for (int grouping = 0; state_->hasGrouping(grouping); ++grouping) {
        restartSplits(grouping);
    }
    resolveAgain();
    assets_.sweep();
    return dropped;
}

/// After a lowered budget, or a set that was larger than declared. Cancelled loads free their bytes when they end.
void Scheduler::getBackWithinBudget() {
    while (!hasRoomFor(0, false) && dropUngrantedRequests()) {
    }
    if (hasRoomFor(0, false)) {
        return;
    }
    Savings savings(sets_);
    std::array<std::vector<Victim>, 2> victims; // the old sets, and then the wanted ones
    sets_.forEachIndex([&](Index index) {
        const ChunkSet& set = sets_[index];
        if (set.state == SetState::freeing || (set.state == SetState::running && set.cancelled)) {
            savings.add(index);
        } else if (set.state >= SetState::awaitingGroup && set.state <= SetState::shown) {
            const CellRef cell = cellOf(set);
            const bool old =
                set.state == SetState::shown ? showsOldSet(cell) : cell.tile.missingLod(cell.slot) != set.lod;
            victims[old ? 0 : 1].push_back({needOf(cell), index});
        }
    });
    Bytes goal = sets_.totals.bytes - state_->memoryBudget();
    assets_.forEachIndex(
        [&](Index record) { goal -= assets_[record].users == 0 ? std::min(goal, assets_[record].bytes) : 0; });
    std::vector<Index> chosen;
    for (std::vector<Victim>& each : victims) {
        sortVictims(each);
        savings.addUntil(goal, each, chosen);
    }
    evictAndRequestAgain(chosen, std::nullopt);
}

void Scheduler::evictAndRequestAgain(const std::vector<Index>& sets, const std::optional<BudgetShare>& cause) {
    for (const Index set : sets) {
        const CellRef cell = cellOf(sets_[set]);
        if (sets_[set].state == SetState::shown) {
            const Bounds bounds = cell.state.grid.bounds(cell.state.cells.cellsOf(cell.tile, cell.slot));
            const int wanted = cell.tile.wanted.lod(cell.slot);
            evictions_.push_back(
                {{cell.grouping, cell.index(), cell.tile.span, bounds, wanted != 0 ? wanted : sets_[set].lod}, cause});
        }
        evict(set);
        cell.tile.changed |= cell.mask();
    }
    if (!sets.empty()) {
        resolveAgain();
        assets_.sweep();
    }
}

void Scheduler::forgetReplacedEvictions() {
    std::erase_if(evictions_, [this](const Eviction& eviction) {
        const CellTable& cells = (*state_)[eviction.cell.grouping].cells;
        Mask missing = 0;
        cells.forEachOverlapping(
            cells.grid().blockAt(eviction.cell.cell, eviction.cell.span), [&](Index index, Mask inside) {
                missing |= inside & cells[index].wanted.cells & ~cells[index].shown & ~cells[index].givenUp();
            });
        return missing == 0 && cells.phase() != Phase::leaving;
    });
}

void Scheduler::startLoadsWithinBudget() {
    outOfSpareSets_ = false;
    while (deferred_.cells > 0) {
        requestNextDeferred();
    }
    getBackWithinBudget();
    // While room is short, the swaps that free some get it first. Otherwise each would wait for scraps.
    if (std::exchange(shortOfRoom_, false) && !startWhatFits(true)) {
        startShrinkingSwaps();
    }
    bool mayDrop = true;
    while (const std::optional<QueueEntry> first = startWhatFits(false)) {
        shortOfRoom_ = true;
        const QueueEntry blocked = startShrinkingSwaps().value_or(*first);
        if (mayFreeMemorySoon()) {
            break;
        }
        if (!isCurrent(blocked, SetState::queued)) {
            continue;
        }
        if (makeRoomFor(blocked.set)) {
            if (isCurrent(blocked, SetState::queued) && hasRoomFor(bytesToStart(blocked.set), false)) {
                startOutOfTurn(blocked.set); // before what it has just evicted can take the room back
            }
        } else if (mayDrop) {
            mayDrop = dropUngrantedRequests();
        } else {
            refuse(blocked.set);
        }
    }
    lookAgain_ = lookAgain_ || (roomChanged_ && !refused_.empty());
}

/// Starts loads in order until one finds no room, which it returns.
std::optional<QueueEntry> Scheduler::startWhatFits(bool onlyUrgent) {
    while (const std::size_t slots = freeSlots()) {
        const std::optional<QueueEntry> next = nextLoad();
        if (!next || (onlyUrgent && !isUrgent(next->need))) {
            break;
        }
        const ChunkSet& set = sets_[next->set];
        const CellRef cell = cellOf(set);
        const bool preload = set.need == preloadNeed;
        if (hasRoomFor(bytesToStart(next->set), preload)) {
            loads_.pop();
            start(next->set, slots);
        } else if (!preload && (cell.tile.fallback & cell.mask()) != 0) { // not worth waiting for
            markFailed(cell, set.lod);
            dropRequest(cell, next->set);
        } else {
            return next;
        }
    }
    return std::nullopt;
}

/// Swaps that give back more than they take may pass the others. Returns the first that finds no room.
std::optional<QueueEntry> Scheduler::startShrinkingSwaps() {
    shrinking_.clear();
    loads_.forEach([this](const QueueEntry& entry) {
        const ChunkSet& set = sets_[entry.set];
        if (!isCurrent(entry, SetState::queued) || set.need == preloadNeed) {
            return;
        }
        const CellRef cell = cellOf(set);
        if (!cell.isGrouped() && shownBytesIn(cell) > sizes_->of(set.grouping, set.lod, set.gridCell).bytes) {
            shrinking_.push_back(entry);
        }
    });
    sortByNeed(shrinking_);
    std::optional<QueueEntry> blocked;
    for (auto entry = shrinking_.begin(); entry != shrinking_.end() && freeSlots() > 0; ++entry) {
        if (!isCurrent(*entry, SetState::queued)) {
            continue;
        }
        if (hasRoomFor(bytesToStart(entry->set), false)) {
            startOutOfTurn(entry->set);
        } else if (!blocked) {
            blocked = *entry;
        }
    }
    return blocked;
}

void Scheduler::startOutOfTurn(Index index) {
    newEntry(index); // which makes the one in the queue stale
    start(index, freeSlots());
}

Bytes Scheduler::shownBytesIn(const CellRef& cell) const {
    const CellTable& cells = cell.state.cells;
    Bytes bytes = cell.sets().shown != none ? sets_[cell.sets().shown].bytes : 0;
    if (!cells.hasSpans()) {
        return bytes;
    }
    cells.forEachBelow(cell.tileIndex, cell.mask(), [&](Index tile, Mask inside) {
        forEachSlot(cells[tile].shown & inside, [&](int slot) { bytes += sets_[cells[tile].sets[slot].shown].bytes; });
    });
    return bytes;
}

bool Scheduler::mayFreeMemorySoon() const {
    return sets_.count(SetState::running) + assets_.running() + sets_.count(SetState::freeing) > 0 ||
           (sets_.count(SetState::ready) > 0 && !attaches_.empty()) || !toRevisit_.empty();
}

Need Scheduler::ownNeedOf(const CellRef& cell) const {
    Need need = resolver_.needOf(*state_, cell, cell.index());
    if (cell.isGrouped()) {
        for (const SwapGroup::Member& member : groups_[groupOf(cell)].members) {
            if (const CellRef other = cellOf(member); other.tile.missingLod(other.slot) != 0) {
                need = std::min(need, resolver_.needOf(*state_, other, other.index()));
            }
        }
    }
    return need;
}

Scheduler::Victims Scheduler::victimsFor(Index index) {
    const ChunkSet& load = sets_[index];
    const CellRef target = cellOf(load);
    const CellBlock replaced = target.state.cells.cellsOf(target.tile, target.slot);
    const bool arrives = target.state.cells.phase() == Phase::arriving;
    const std::vector<bool> awaited = awaitedGroupings(*state_, load.grouping);
    // Sets that have taken on the same need would unload each other for ever.
    const Need need = ownNeedOf(target);
    Victims victims;
    sets_.forEachIndex([&](Index other) {
        const ChunkSet& set = sets_[other];
        if (other == index || set.tile == none || set.state > SetState::shown || set.need == preloadNeed) {
            return;
        }
        const CellRef cell = cellOf(set);
        const Phase phase = cell.state.cells.phase();
        const bool sameSwap = arrives              ? phase == Phase::arriving || phase == Phase::leaving
                              : target.isGrouped() ? cell.isGrouped() && groupOf(cell) == groupOf(target)
                                                   : set.grouping == load.grouping && replaced.contains(set.cell) &&
                                                         set.span() <= load.span();
        if (set.isRequest()) {
            victims.restOfSwap +=
                sameSwap && set.state != SetState::noRoom ? sizes_->of(set.grouping, set.lod, set.gridCell).bytes : 0;
            return;
        }
        const bool shown = set.state == SetState::shown;
        const Victim victim{shown ? needOf(cell) : std::min(set.need, needOf(cell)), other};
        const bool old = shown && showsOldSet(cell);
        if (!shown && standsIn(cell, set)) {
            victims.lessNeeded.push_back({preloadNeed, other});
        } else if (sameSwap) {
            if (shown) {
                victims.replaced.push_back(victim);
            }
        } else if (victim.need > need && (old || !awaited[set.grouping])) {
            victims.lessNeeded.push_back(victim);
        } else if (old && (cell.tile.givenUp() & cell.mask()) == 0) {
            victims.old.push_back(victim);
        }
    });
    sortVictims(victims.lessNeeded);
    sortVictims(victims.replaced);
    sortVictims(victims.old);
    return victims;
}

/// Returns false, and unloads nothing, if even that would not be enough.
bool Scheduler::makeRoomFor(Index index) {
    if (sets_[index].need == preloadNeed) {
        return false;
    }
    const Victims victims = victimsFor(index);
    const Bytes goal = sets_.totals.bytes + bytesToStart(index) - state_->memoryBudget();
    std::vector<Index> chosen;
    // If the old sets have to go in the end, nothing else need suffer first.
    Savings whole(sets_);
    whole.addUntil(goal + victims.restOfSwap, victims.lessNeeded, chosen);
    chosen.clear();
    Savings savings(sets_);
    if (whole.bytes() < goal + victims.restOfSwap) {
        savings.addUntil(goal, victims.replaced, chosen);
    }
    savings.addUntil(goal, victims.lessNeeded, chosen);
    savings.addUntil(goal, victims.old, chosen);
    if (savings.bytes() < goal) {
        return false;
    }
    evictAndRequestAgain(chosen, BudgetShare{sets_[index].grouping, 1, bytesToStart(index) + victims.restOfSwap});
    return true;
}

/// What stands in its way is the old set of a cell that has failed, or of a swap that cannot happen.
void Scheduler::refuse(Index index) {
    const CellRef cell = cellOf(sets_[index]);
    sets_.setState(sets_[index], SetState::noRoom);
    refused_.push_back(sets_.id(index));
    if (sets_[index].need != preloadNeed) {
        cell.tile.noRoom |= cell.mask();
        lookAgain_ = lookAgain_ || switching_ || !waiting_.empty(); // they may wait for it
        if (cell.isGrouped()) {
            markGroup(groupOf(cell), true);
        }
    }
}

void Scheduler::retryRefused() {
    for (const SetId id : std::exchange(refused_, {})) {
        if (ChunkSet& set = sets_[id.index]; sets_.id(id.index) == id && set.state == SetState::noRoom) {
            const CellRef cell = cellOf(set);
            cell.tile.noRoom &= ~cell.mask();
            if (cell.isGrouped()) {
                markGroup(groupOf(cell), true);
            }
            sets_.setState(set, SetState::queued);
            enqueue(cell, id.index);
        }
    }
    serveFromPools();
}

} // namespace farfield::detail
