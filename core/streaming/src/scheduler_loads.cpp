// The part of the scheduler that gets a set into memory: from its pool, or by a load with retries.
#include "farfield/world/text.h"
#include "scheduler.h"

namespace farfield::detail {

Index Scheduler::request(const CellRef& cell, int lod, int attempt) {
    const Index index = sets_.create();
    ChunkSet& set = sets_[index];
    set.lod = static_cast<std::uint8_t>(lod);
    set.attempt = static_cast<std::uint8_t>(attempt);
    set.grouping = cell.grouping;
    set.spanBits = std::countr_zero(static_cast<unsigned>(cell.tile.span)) & 15;
    set.cell = cell.index();
    set.gridCell = cell.state.grid.gridCell(set.cell);
    set.need = cell.isGrouped() ? groups_[groupOf(cell)].need : resolver_.needOf(cell, set.cell);
    link(cell, index);
    if (cell.state.catalog.sharesAssets()) [[unlikely]] {
        assets_.acquire(index, cell.state.catalog.assetsOf(lod, set.gridCell));
        set.hasAssets = true;
    }
    return index;
}

/// A request asks its pool first, if it has one.
void Scheduler::enqueue(const CellRef& cell, Index set) {
    if (cell.state.pool(sets_[set].lod) != nullptr) {
        askPool_.push_back(newEntry(set));
    } else {
        loads_.push(newEntry(set));
    }
}

void Scheduler::dropRequest(const CellRef& cell, Index set) {
    stopAwaitingPool(set);
    unlink(cell, set);
    sets_.discard(set);
}

void Scheduler::stopAwaitingPool(Index index) {
    if (ChunkSet& set = sets_[index]; set.awaitsPool) {
        set.awaitsPool = false;
        awaitingPool_.remove(contentKey(set), index);
    }
}

void Scheduler::onPoolReplaced(int grouping, int lod) {
    sets_.forEachIndex([&](Index index) {
        if (const ChunkSet& set = sets_[index]; set.isRequest() && set.grouping == grouping && set.lod == lod) {
            stopAwaitingPool(index);
            enqueue(cellOf(set), index);
        }
    });
}

/// For each set that was just pooled, the neediest request for that content asks the pool again.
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

void Scheduler::prefetchFromPools() const {
    constexpr std::int64_t fewSets = 4096; // a small world is in the cache already
    constexpr std::size_t mostAtOnce = 1024;
    for (int depth = 0; depth < 3 && sets_.count(SetState::pooled) > fewSets; ++depth) {
        for (const QueueEntry& entry : std::span(asking_).first(std::min(asking_.size(), mostAtOnce))) {
            const ChunkSet& waiting = sets_[entry.set];
            const Pool* pool = waiting.stamp == entry.stamp && waiting.isRequest()
                                   ? (*state_)[waiting.grouping].pool(waiting.lod)
                                   : nullptr;
            if (const SetId pooled = pool != nullptr ? pool->prefetch(waiting.gridCell, depth) : SetId{}) {
                sets_.prefetch(pooled.index);
            }
        }
    }
}

void Scheduler::serveFromPools() {
    while (!askPool_.empty() || !justPooled_.empty()) {
        wakeForPooledSets();
        // Repeats can compete for one set, which goes to the neediest.
        asking_.swap(askPool_);
        prefetchFromPools();
        sortByNeed(asking_);
        for (const QueueEntry& entry : asking_) {
            serveFromPool(entry);
        }
        asking_.clear();
    }
}

void Scheduler::serveFromPool(const QueueEntry& entry) {
    ChunkSet& waiting = sets_[entry.set];
    if (waiting.stamp != entry.stamp || !waiting.isRequest()) {
        return;
    }
    const CellRef cell = cellOf(waiting);
    const SetId pooled = cell.state.pool(waiting.lod)->take(waiting.gridCell);
    if (!pooled) {
        loads_.push(entry);
        if (cell.state.grid.repeats() && !waiting.awaitsPool) {
            waiting.awaitsPool = true;
            awaitingPool_.add(contentKey(waiting), entry.set);
        }
        return;
    }
    ChunkSet& set = sets_[pooled.index];
    sets_.reuse(pooled.index, waiting.cell);
    set.need = waiting.need;
    dropRequest(cell, entry.set);
    link(cell, pooled.index);
    ++sets_.totals.poolHits;
    sets_.addEvent(EventKind::reuse, pooled.index);
    makeReady(cell, pooled.index);
}

void Scheduler::startLoads() {
    loads_.take(
        std::max<std::int64_t>(state_->world.budget.loads - sets_.count(SetState::running) - assets_.running(), 0),
        [this](const QueueEntry& entry) { return isCurrent(entry, SetState::queued); },
        [this](const QueueEntry& entry, std::size_t left) -> std::size_t {
            if (sets_[entry.set].hasAssets) [[unlikely]] {
                return startAssets(entry.set, left);
            }
            return startLoad(entry.set) ? 1 : 0;
        });
    if (unfinished_ != none) { // with its old stamp, it stays ahead of its equals
        loads_.push({sets_[unfinished_].need, sets_[unfinished_].stamp, unfinished_});
        unfinished_ = none;
    }
}

bool Scheduler::startLoad(Index index) {
    ChunkSet& set = sets_[index];
    if (sets_.isBeingFreed(set)) {
        sets_.setState(set, SetState::blocked);
        blocked_.push_back(sets_.id(index));
        return false;
    }
    stopAwaitingPool(index);
    const SetSpec spec = (*state_)[set.grouping].catalog.spec(set.lod, set.gridCell);
    set.chunks = static_cast<std::uint16_t>(spec.chunks);
    sets_.setBytes(set, spec.bytes);
    sets_.setState(set, SetState::running);
    ++sets_.totals.loads;
    sets_.addEvent(EventKind::load, index);
    return true;
}

bool Scheduler::endLoad(SetId ticket, LoadOutcome outcome, std::optional<Bytes> bytes, std::string_view reason) {
    ChunkSet* set = sets_.find(ticket);
    if (bytes > limits::bytesPerSet) {
        return false;
    }
    if (set == nullptr || set->state != SetState::running || set->ended) {
        return AssetStore::isTicket(ticket) && endAssetLoad(ticket, outcome, bytes, reason);
    }
    if (outcome == LoadOutcome::loaded && set->hasChunks && sets_.missesChunks(ticket.index)) {
        outcome = LoadOutcome::failed;
        reason = "some of its chunks were not attached";
    }
    set->ended = true;
    EndedLoad& load = endedLoads_.emplace_back();
    load.set = ticket.index;
    load.outcome = outcome;
    load.bytes = outcome == LoadOutcome::loaded ? bytes.value_or(set->bytes) : set->bytes;
    reportedExtraBytes_ += static_cast<std::int64_t>(load.bytes - set->bytes);
    if (!reason.empty()) {
        failureReasons_.emplace(ticket.index, reason);
    }
    return true;
}

void Scheduler::handleEndedLoads(Time now) {
    // The host holds the real sizes already, also of the sets that this update frees.
    if (const std::int64_t extra = std::exchange(reportedExtraBytes_, 0); extra > 0) {
        sets_.updatePeak(sets_.bytesKnownToHost() + static_cast<Bytes>(extra));
    }
    for (const EndedLoad& load : endedLoads_) {
        if (load.outcome == LoadOutcome::loaded) {
            handleLoaded(load);
        } else {
            handleFailure(load, now);
        }
    }
    if (!endedAssets_.empty()) {
        handleEndedAssets(now);
    }
}

void Scheduler::handleLoaded(const EndedLoad& load) {
    ChunkSet& set = sets_[load.set];
    sets_.setBytes(set, load.bytes);
    set.justLoaded = true;
    if (set.tile != none) {
        const CellRef cell = cellOf(set);
        if (cell.tile.missingLod(cell.slot) == set.lod || takesStandIn(cell)) {
            makeReady(cell, load.set);
            return;
        }
        unlink(cell, load.set);
        cell.state.cells.touch(cell.tileIndex); // the tile may be empty now
    }
    release(load.set);
}

void Scheduler::handleFailure(const EndedLoad& load, Time now) {
    const ChunkSet& set = sets_[load.set];
    sets_.totals.failed += load.outcome == LoadOutcome::failed ? 1 : 0;
    sets_.free(load.set);
    if (set.tile == none) {
        return;
    }
    const CellRef cell = cellOf(set);
    unlink(cell, load.set);
    cell.state.cells.touch(cell.tileIndex);
    if (cell.tile.missingLod(cell.slot) != set.lod) {
        return;
    }
    if (load.outcome == LoadOutcome::abandoned) {
        enqueue(cell, request(cell, set.lod, set.attempt));
    } else if (set.attempt < maxAttempts) {
        const Index next = request(cell, set.lod, set.attempt + 1);
        sets_.setState(sets_[next], SetState::awaitingRetry);
        enqueue(cell, next); // its pool may serve it meanwhile
        retries_.push_back({now + firstRetryDelay * set.attempt, sets_.id(next)});
        std::push_heap(retries_.begin(), retries_.end(), std::greater<>());
    } else {
        markFailed(cell);
        const std::string& reason = failureReasons_[load.set];
        output_.warnings.push_back(
            {WarningCode::loadFailed,
             text::join("LOD ", set.lod, " of ", text::quote(cell.state.definition.name),
                        set.spanBits > 0 ? ", the block at " : ", ", text::cell(set.cell), ", failed to load ",
                        maxAttempts, " times", reason.empty() ? "" : ": ", reason),
             set.grouping, set.lod, set.cell, set.gridCell});
    }
}

void Scheduler::markFailed(const CellRef& cell) {
    cell.tile.failed |= cell.mask();
    if (cell.isGrouped()) {
        markGroup(groupOf(cell), true);
    }
}

/// Queues the retries that are due, and the loads whose content is no longer being freed.
void Scheduler::resumeWaitingLoads(Time now) {
    // A request that is no longer wanted is discarded, which makes its handle stale.
    const auto exists = [this](SetId id) { return sets_.id(id.index) == id; };
    const auto resume = [&](SetId id) {
        if (exists(id)) {
            sets_.setState(sets_[id.index], SetState::queued);
            enqueue(cellOf(sets_[id.index]), id.index);
        }
    };
    while (!retries_.empty() && retries_.front().due <= now) {
        resume(retries_.front().set);
        std::pop_heap(retries_.begin(), retries_.end(), std::greater<>());
        retries_.pop_back();
    }
    if (!assetRetries_.empty()) {
        resumeAssets(now);
    }
    if (std::exchange(freeConfirmed_, false)) {
        std::erase_if(blocked_, [&](SetId id) {
            if (exists(id) && sets_.isBeingFreed(sets_[id.index])) {
                return false;
            }
            resume(id);
            return true;
        });
    }
}

void Scheduler::retry(int grouping, Index index, Mask cells) {
    CellTable& table = (*state_)[grouping].cells;
    Tile& tile = table[index];
    forEachSlot(tile.failed & cells, [&](int slot) {
        if (const auto entry = assetOfFailedCell_.find({grouping, index, slot}); entry != assetOfFailedCell_.end()) {
            assets_.forgetFailure(entry->second);
        }
    });
    tile.changed |= tile.failed & cells;
    tile.failed &= ~cells;
    table.touch(index);
}

} // namespace farfield::detail
