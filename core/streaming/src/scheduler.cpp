#include "scheduler.h"

#include "farfield/world/text.h"
#include "prefetch.h"

namespace farfield::detail {
namespace {

constexpr int mostAttempts = 3;
constexpr Time firstPause = std::chrono::milliseconds(100);

static_assert(limits::groupings * limits::lods < 1 << 16);

std::uint64_t poolKey(const ChunkSet& set) {
    return keyOf({set.gridCell.row - 1, set.gridCell.column - 1, set.gridCell.layer - 1}) ^
           (static_cast<std::uint64_t>(set.grouping) * limits::lods + set.lod) << 48;
}

} // namespace

Scheduler::Cell Scheduler::cellOf(const ChunkSet& set) const {
    GroupingState& state = (*stage_)[set.grouping];
    return {set.grouping, state, set.tile, state.cells[set.tile], slotOf(set.cell)};
}

void Scheduler::link(const Cell& cell, Index set) {
    sets_[set].tile = cell.tileIndex;
    sets_[set].nextPending = std::exchange(cell.tile.sets[cell.slot].firstPending, set);
    cell.tile.pending |= bit(cell.slot);
}

void Scheduler::unlink(const Cell& cell, Index set) {
    Index& first = cell.tile.sets[cell.slot].firstPending;
    Index* place = &first;
    while (*place != set) {
        place = &sets_[*place].nextPending;
    }
    *place = sets_[set].nextPending;
    if (first == none) {
        cell.tile.pending &= ~bit(cell.slot);
    }
}

/// From the top: not urgent, 31 bits of falling priority, and the squared distance as a float.
std::uint64_t Scheduler::needOf(const Cell& cell, const EndlessCell& index) const {
    const Grid& grid = cell.state.grid;
    std::int32_t priority = -limits::priority;
    double nearest = std::numeric_limits<double>::infinity();
    for (const Claim& claim : cell.tile.claims) {
        if ((claim.cells & bit(cell.slot)) == 0 || !claim.isUser()) {
            continue;
        }
        priority = std::max(priority, claim.priority());
        if (claim.kind() == UserKind::player) {
            const Vec3& position = players_.position(claim.owner());
            double squared = 0;
            for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
                const Axis& axis = grid.axis(dimension);
                const double at = position[grid.component(dimension)];
                const double gap =
                    largestOf(axis.lowerEdge(index[dimension]) - at, at - axis.lowerEdge(index[dimension] + 1), 0);
                squared += gap * gap;
            }
            nearest = std::min(nearest, squared);
        }
    }
    const std::uint64_t patient = ~cell.tile.urgent >> cell.slot & 1;
    return patient << 63 | static_cast<std::uint64_t>(limits::priority - priority) << 32 |
           std::bit_cast<std::uint32_t>(static_cast<float>(nearest));
}

Place Scheduler::stamp(Index set) {
    sets_[set].stamp = ++lastStamp_;
    return {sets_[set].need, lastStamp_, set};
}

bool Scheduler::stands(const Place& place, SetState state) const {
    return sets_[place.set].stamp == place.stamp && sets_[place.set].state == state;
}

bool Scheduler::end(SetId ticket, Outcome outcome, std::optional<Bytes> bytes, std::string_view reason) {
    ChunkSet* set = sets_.find(ticket);
    if (set == nullptr || set->state != SetState::running || set->ended || bytes > limits::bytesPerSet) {
        return false;
    }
    if (outcome == Outcome::loaded && set->hasChunks && sets_.incomplete(ticket.index)) {
        outcome = Outcome::failed;
        reason = "some of its chunks were not attached";
    }
    set->ended = true;
    endings_.emplace_back(ticket.index, outcome, bytes.value_or(set->bytes));
    if (!reason.empty()) {
        failureReasons_.emplace(ticket.index, reason);
    }
    return true;
}

void Scheduler::run(Time now) {
    const Budget& budget = stage_->world.budget;
    prefetchChangedCells();
    for (const Ending& ending : endings_) {
        takeIn(ending, now);
    }
    visitTouchedTiles();
    resumeWaiting(now);
    serveFromPools();
    attaches_.take(
        budget.attaches.value_or(INT32_MAX), [this](const Place& place) { return stands(place, SetState::ready); },
        [this](Index set) {
            attach(set);
            return true;
        });
    serveFromPools();
    loads_.take(
        std::max<std::int64_t>(budget.loads - sets_.count(SetState::running), 0),
        [this](const Place& place) { return stands(place, SetState::queued); },
        [this](Index set) { return start(set); });

    for (const Ending& ending : endings_) {
        sets_[ending.set].justLoaded = false;
    }
    endings_.clear();
    failureReasons_.clear();

    const std::size_t allowance = sets_.listAllowance();
    shed(endings_, allowance);
    shed(askPool_, allowance);
    shed(asking_, allowance);
    loads_.tidy(allowance);
    attaches_.tidy(allowance);
}

void Scheduler::takeIn(const Ending& ending, Time now) {
    if (ending.outcome != Outcome::loaded) {
        takeInFailure(ending, now);
        return;
    }
    ChunkSet& set = sets_[ending.set];
    sets_.setBytes(set, ending.bytes);
    set.justLoaded = true;
    if (set.tile != none) {
        const Cell cell = cellOf(set);
        const int lacked = cell.tile.lackedLod(cell.slot);
        if (lacked == set.lod || (lacked != 0 && cell.tile.shownLod[cell.slot] == 0)) {
            makeReady(cell, ending.set);
            return;
        }
        unlink(cell, ending.set);
        cell.state.cells.touch(cell.tileIndex); // it may be empty now
    }
    release(ending.set);
}

void Scheduler::takeInFailure(const Ending& ending, Time now) {
    const ChunkSet& set = sets_[ending.set];
    sets_.totals.failed += ending.outcome == Outcome::failed ? 1 : 0;
    sets_.free(ending.set);
    if (set.tile == none) {
        return;
    }
    const Cell cell = cellOf(set);
    unlink(cell, ending.set);
    cell.state.cells.touch(cell.tileIndex);
    if (cell.tile.lackedLod(cell.slot) != set.lod) {
        return;
    }
    if (ending.outcome == Outcome::abandoned) {
        enqueue(cell, request(cell, set.lod, set.attempt));
    } else if (set.attempt < mostAttempts) {
        const Index next = request(cell, set.lod, set.attempt + 1);
        sets_.setState(sets_[next], SetState::pausing);
        enqueue(cell, next);
        retries_.push_back({now + firstPause * set.attempt, sets_.id(next)});
        std::push_heap(retries_.begin(), retries_.end(), std::greater<>());
    } else {
        cell.tile.failed |= bit(cell.slot);
        const std::string& reason = failureReasons_[ending.set];
        outbox_.warnings.push_back(
            {WarningCode::loadFailed,
             text::join("LOD ", set.lod, " of ", text::quote(cell.state.definition.name), ", ", text::cell(set.cell),
                        ", failed to load ", mostAttempts, " times", reason.empty() ? "" : ": ", reason),
             set.grouping, set.lod, set.cell, set.gridCell});
    }
}

void Scheduler::resumeWaiting(Time now) {
    const auto resume = [this](SetId id) {
        // A waiting set that is no longer wanted is discarded, which makes its handle stale.
        if (sets_.id(id.index) == id) {
            sets_.setState(sets_[id.index], SetState::queued);
            enqueue(cellOf(sets_[id.index]), id.index);
        }
    };
    while (!retries_.empty() && retries_.front().due <= now) {
        resume(retries_.front().set);
        std::pop_heap(retries_.begin(), retries_.end(), std::greater<>());
        retries_.pop_back();
    }
    if (std::exchange(unparking_, false)) {
        std::erase_if(parked_, [&](SetId id) {
            if (sets_.id(id.index) == id && sets_.blocked(sets_[id.index])) {
                return false;
            }
            resume(id);
            return true;
        });
    }
}

void Scheduler::prefetchChangedCells() const {
    for (const auto& state : stage_->groupings) {
        for (const Index index : state->cells.touched()) {
            const Tile& tile = state->cells[index];
            forEachSlot(tile.changed & tile.shown, [&](int slot) { sets_.prefetch(tile.sets[slot].shown); });
        }
    }
}

void Scheduler::visitTouchedTiles() {
    for (int grouping = 0; grouping < std::ssize(stage_->groupings); ++grouping) {
        GroupingState& state = (*stage_)[grouping];
        for (const Index index : state.cells.touched()) {
            Tile& tile = state.cells[index];
            const Mask changed = std::exchange(tile.changed, 0);
            const Mask reordered = std::exchange(tile.reorder, 0) & tile.pending;
            forEachSlot(changed, [&](int slot) { reconcile({grouping, state, index, tile, slot}); });
            forEachSlot(reordered & tile.pending, [&](int slot) { reorder({grouping, state, index, tile, slot}); });
        }
    }
}

void Scheduler::reconcile(const Cell& cell) {
    ++sets_.totals.cellVisits;
    const Tile& tile = cell.tile;
    const Mask here = bit(cell.slot);
    const int lacked = tile.lackedLod(cell.slot);
    bool served = lacked == 0 || (tile.failed & here) != 0;

    for (Index index = (tile.pending & here) != 0 ? tile.sets[cell.slot].firstPending : none; index != none;) {
        ChunkSet& set = sets_[index];
        const Index next = set.nextPending;
        const bool needed = set.lod == lacked;
        served = served || needed;
        if (set.state == SetState::running) {
            if (set.cancelled == needed) {
                set.cancelled = !needed;
                sets_.announce(needed ? EventKind::adopt : EventKind::cancel, index);
            }
        } else if (!needed && set.waits()) {
            drop(cell, index);
        } else if (!needed && (lacked == 0 || (tile.shown & here) != 0)) {
            unlink(cell, index);
            release(index);
        }
        index = next;
    }

    const Mask kept = tile.used | (tile.held & ~tile.outdated);
    if ((tile.shown & ~kept & here) != 0) {
        const Index shown = tile.sets[cell.slot].shown;
        detach(cell);
        release(shown);
    }
    if (!served) {
        enqueue(cell, request(cell, lacked, 1));
    }
}

void Scheduler::reorder(const Cell& cell) {
    ++sets_.totals.cellVisits;
    const std::uint64_t need = needOf(cell, detail::cellOf(cell.tile.key, cell.slot));
    for (Index index = cell.tile.sets[cell.slot].firstPending; index != none; index = sets_[index].nextPending) {
        ChunkSet& set = sets_[index];
        if (std::exchange(set.need, need) == need) {
            continue;
        }
        if (set.state == SetState::ready) {
            attaches_.push(stamp(index));
        } else if (set.waits()) {
            enqueue(cell, index);
        }
    }
}

Index Scheduler::request(const Cell& cell, int lod, int attempt) {
    const Index index = sets_.create();
    ChunkSet& set = sets_[index];
    set.lod = static_cast<std::uint8_t>(lod);
    set.attempt = static_cast<std::uint8_t>(attempt);
    set.grouping = cell.grouping;
    set.cell = detail::cellOf(cell.tile.key, cell.slot);
    set.gridCell = cell.state.grid.gridCell(set.cell);
    set.need = needOf(cell, set.cell);
    link(cell, index);
    return index;
}

/// Gives a waiting set a new place: with the pool first, if there is one.
void Scheduler::enqueue(const Cell& cell, Index set) {
    if (cell.state.pool(sets_[set].lod).keepsSets()) {
        askPool_.push_back(stamp(set));
    } else {
        loads_.push(stamp(set));
    }
}

void Scheduler::drop(const Cell& cell, Index set) {
    stopAwaitingPool(set);
    unlink(cell, set);
    sets_.discard(set);
}

void Scheduler::stopAwaitingPool(Index index) {
    if (ChunkSet& set = sets_[index]; set.awaitsPool) {
        set.awaitsPool = false;
        awaitingPool_.remove(poolKey(set), index);
    }
}

/// As many of the neediest waiting repeats as there are new sets for them.
void Scheduler::wakeForPooledSets() {
    std::sort(justPooled_.begin(), justPooled_.end());
    for (auto key = justPooled_.begin(); key != justPooled_.end();) {
        const auto nextKey = std::upper_bound(key, justPooled_.end(), *key);
        const auto first = std::ssize(askPool_);
        for (Index set = awaitingPool_.first(*key); set != none; set = awaitingPool_.next(set)) {
            askPool_.push_back({sets_[set].need, sets_[set].stamp, set});
        }
        const auto last = askPool_.begin() + std::min(first + (nextKey - key), std::ssize(askPool_));
        std::nth_element(askPool_.begin() + first, last, askPool_.end());
        askPool_.erase(last, askPool_.end());
        key = nextKey;
    }
    justPooled_.clear();
}

void Scheduler::serveFromPools() {
    while (!askPool_.empty() || !justPooled_.empty()) {
        wakeForPooledSets();
        // Repeats can compete for one set, which goes to the neediest.
        asking_.swap(askPool_);
        sortByNeed(asking_);
        for (const Place& place : asking_) {
            serve(place);
        }
        asking_.clear();
    }
}

void Scheduler::serve(const Place& place) {
    ChunkSet& waiting = sets_[place.set];
    if (waiting.stamp != place.stamp || !waiting.waits()) {
        return;
    }
    const Cell cell = cellOf(waiting);
    const SetId pooled = cell.state.pool(waiting.lod).take(waiting.gridCell);
    if (!pooled) {
        loads_.push(place);
        if (cell.state.grid.repeats() && !waiting.awaitsPool) {
            waiting.awaitsPool = true;
            awaitingPool_.add(poolKey(waiting), place.set);
        }
        return;
    }
    ChunkSet& set = sets_[pooled.index];
    set.cell = waiting.cell;
    set.need = waiting.need;
    drop(cell, place.set);
    link(cell, pooled.index);
    ++sets_.totals.poolHits;
    sets_.announce(EventKind::reuse, pooled.index);
    makeReady(cell, pooled.index);
}

/// Of two ready sets the cell keeps the one that it wants, or else the better.
void Scheduler::makeReady(const Cell& cell, Index index) {
    Index rival = cell.tile.sets[cell.slot].firstPending;
    while (rival != none && sets_[rival].state != SetState::ready) {
        rival = sets_[rival].nextPending;
    }
    sets_.setState(sets_[index], SetState::ready);
    attaches_.push(stamp(index));
    if (rival != none) {
        const int wanted = cell.tile.wantedLod(cell.slot);
        const auto rank = [&](Index set) { return sets_[set].lod == wanted ? 0 : sets_[set].lod; };
        const Index loser = rank(index) < rank(rival) ? rival : index;
        unlink(cell, loser);
        release(loser);
    }
}

void Scheduler::attach(Index index) {
    ChunkSet& set = sets_[index];
    const Cell cell = cellOf(set);
    const Index replaced = cell.tile.sets[cell.slot].shown;
    if (replaced != none) {
        detach(cell);
    }
    unlink(cell, index);
    cell.tile.sets[cell.slot].shown = index;
    cell.tile.shownLod[cell.slot] = set.lod;
    cell.tile.shown |= bit(cell.slot);
    sets_.setState(set, SetState::shown);
    sets_.announce(EventKind::attach, index);
    cell.state.cells.prefetchLookUp(cell.tile.key);
    if (replaced != none) {
        release(replaced);
    }
}

void Scheduler::detach(const Cell& cell) {
    sets_.announce(EventKind::detach, std::exchange(cell.tile.sets[cell.slot].shown, none));
    cell.tile.shownLod[cell.slot] = 0;
    cell.tile.shown &= ~bit(cell.slot);
    cell.tile.outdated &= ~bit(cell.slot);
}

void Scheduler::release(Index index) {
    ChunkSet& set = sets_[index];
    sets_.totals.cancelled += set.justLoaded ? 1 : 0;
    set.justLoaded = false;
    if (sets_.release(*stage_, index) && (*stage_)[set.grouping].grid.repeats()) {
        justPooled_.push_back(poolKey(set));
    }
}

bool Scheduler::start(Index index) {
    ChunkSet& set = sets_[index];
    if (sets_.blocked(set)) {
        sets_.setState(set, SetState::parked);
        parked_.push_back(sets_.id(index));
        return false;
    }
    stopAwaitingPool(index);
    const SetSpec spec = (*stage_)[set.grouping].catalog.spec(set.lod, set.gridCell);
    set.chunks = static_cast<std::uint16_t>(spec.chunks);
    sets_.setBytes(set, spec.bytes);
    sets_.setState(set, SetState::running);
    ++sets_.totals.loads;
    sets_.announce(EventKind::load, index);
    return true;
}

void Scheduler::retry(int grouping, Index index, Mask cells) {
    CellTable& table = (*stage_)[grouping].cells;
    Tile& tile = table[index];
    tile.changed |= tile.failed & cells;
    tile.failed &= ~cells;
    table.touch(index);
}

Progress Scheduler::progress(const Tile& tile, int slot) const {
    for (Index index = tile.sets[slot].firstPending; index != none; index = sets_[index].nextPending) {
        if (const ChunkSet& set = sets_[index]; set.lod == tile.lackedLod(slot)) {
            return set.state == SetState::ready     ? Progress::ready
                   : set.state == SetState::running ? Progress::loading
                   : set.state == SetState::pausing ? Progress::awaitingRetry
                                                    : Progress::queued;
        }
    }
    return (tile.failed & bit(slot)) != 0 ? Progress::failed : Progress::none;
}

std::optional<Time> Scheduler::nextDeadline(Time now) const {
    if (sets_.count(SetState::ready) > 0) {
        return now;
    }
    return sets_.count(SetState::pausing) > 0 ? std::optional(retries_.front().due) : std::nullopt;
}

} // namespace farfield::detail
