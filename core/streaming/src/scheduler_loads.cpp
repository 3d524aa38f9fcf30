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
    set.requestedAt = tick_;
    set.need = state_->hasPreloads && lod != cell.tile.missingLod(cell.slot) ? preloadNeed
               : cell.isGrouped()                                            ? groups_[groupOf(cell)].need
                                  : resolver_.needOf(*state_, cell, set.cell);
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
    if (sets_[set].state == SetState::noRoom && sets_[set].lod == cell.tile.missingLod(cell.slot)) [[unlikely]] {
        cell.tile.noRoom &= ~cell.mask();
    }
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
    set.tile = cell.tileIndex;
    set.slot = static_cast<std::uint8_t>(cell.slot);
    ++sets_.totals.poolHits;
    sets_.addEvent(EventKind::reuse, pooled.index);
    if (set.need != preloadNeed || !keepPreloaded(pooled.index)) {
        link(cell, pooled.index);
        makeReady(cell, pooled.index);
    }
}

std::size_t Scheduler::freeSlots() const {
    return std::max<std::int64_t>(state_->world.budget.loads - sets_.count(SetState::running) - assets_.running(), 0);
}

std::optional<QueueEntry> Scheduler::nextLoad() {
    return loads_.peek([this](const QueueEntry& entry) { return isCurrent(entry, SetState::queued); });
}

void Scheduler::startLoads() {
    if (std::exchange(roomChanged_, false) && !refused_.empty()) [[unlikely]] {
        retryRefused();
    }
    if (sizes_ != nullptr) [[unlikely]] {
        startLoadsWithinBudget();
    } else if (deferred_.cells > 0) [[unlikely]] {
        startLoadsAndDeferred();
    } else {
        loads_.take(
            freeSlots(), [this](const QueueEntry& entry) { return isCurrent(entry, SetState::queued); },
            [this](const QueueEntry& entry, std::size_t left) { return start(entry.set, left); });
    }
    queueUnfinished();
}

std::size_t Scheduler::start(Index index, std::size_t slots) {
    if (sets_[index].hasAssets) [[unlikely]] {
        return startAssets(index, slots);
    }
    return startLoad(index) ? 1 : 0;
}

/// With its old stamp, it stays ahead of its equals.
void Scheduler::queueUnfinished() {
    if (unfinished_ != none) {
        loads_.push({sets_[unfinished_].need, sets_[unfinished_].stamp, unfinished_});
        unfinished_ = none;
    }
}

void Scheduler::warnOfStarving(Time now) {
    constexpr Time patience = std::chrono::seconds(10);
    constexpr std::size_t mostWarnings = 100;
    std::vector<QueueEntry> starved;
    Time next = now + patience;
    loads_.forEach([&](const QueueEntry& entry) {
        ChunkSet& set = sets_[entry.set];
        if (!isCurrent(entry, SetState::queued) || set.reportedStarved || set.need == preloadNeed) {
            return;
        }
        if (const Time due = set.requestedAt * schedulerTick + patience;
            due > now || latestStarted_ <= set.requestedAt) {
            next = std::min(next, due);
            return;
        }
        set.reportedStarved = true;
        starved.push_back(entry);
    });
    // A long queue is looked through less often.
    nextStarvingCheck_ = std::max<Time>(next, now + std::chrono::microseconds(100) * std::ssize(loads_));
    std::sort(starved.begin(), starved.end());
    for (const QueueEntry& entry : std::span(starved).first(std::min(starved.size(), mostWarnings))) {
        const ChunkSet& set = sets_[entry.set];
        output_.warnings.push_back({WarningCode::starved, nameOf(set) + ", has waited 10 s while later sets loaded",
                                    set.grouping, set.lod, set.cell, set.gridCell});
    }
    if (starved.size() > mostWarnings) {
        output_.warnings.back().message += text::join(", and so have ", starved.size() - mostWarnings, " more");
    }
}

std::string Scheduler::nameOf(const ChunkSet& set) const {
    return text::join("LOD ", set.lod, " of ", text::quote((*state_)[set.grouping].definition.name),
                      set.spanBits > 0 ? ", the block at " : ", ", text::cell(set.cell));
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
    describeLoad(output_.events.back(), spec.bytes, set.need);
    latestStarted_ = std::max(latestStarted_, set.requestedAt);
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
        if (cell.tile.missingLod(cell.slot) == set.lod ||
            (takesStandIn(cell) && !cell.tile.isPreloaded(cell.slot, set.lod))) {
            set.need = set.need != preloadNeed ? set.need : needOf(cell);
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
    if (cell.tile.missingLod(cell.slot) != set.lod && !cell.tile.isPreloaded(cell.slot, set.lod)) {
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
        markFailed(cell, set.lod);
        const std::string& reason = failureReasons_[load.set];
        output_.warnings.push_back(
            {WarningCode::loadFailed,
             text::join(nameOf(set), ", failed to load ", maxAttempts, " times", reason.empty() ? "" : ": ", reason),
             set.grouping, set.lod, set.cell, set.gridCell});
    }
}

bool Scheduler::markFailed(const CellRef& cell, int lod) {
    Tile& tile = cell.tile;
    if (tile.isPreloaded(cell.slot, lod)) {
        tile.extras->failedPreloads[lod] |= cell.mask();
    }
    if (tile.missingLod(cell.slot) != lod) {
        return false;
    }
    if ((tile.fallback & cell.mask()) != 0) {
        tile.makeExtras().failedFallbacks[lod] |= cell.mask();
        mustResolve_ = true;
        revisitLater(cell);
        return false;
    }
    tile.failed |= cell.mask();
    lookAgain_ = lookAgain_ || switching_ || !waiting_.empty(); // they may wait for it
    if (cell.isGrouped()) {
        markGroup(groupOf(cell), true);
    }
    return true;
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
    if (tile.extras != nullptr) {
        tile.extras->failedPreloads.keepOnly(~cells);
        tile.changed |= tile.preloaded & cells;
    }
    tile.changed |= tile.failed & cells;
    tile.failed &= ~cells;
    table.touch(index);
}

} // namespace farfield::detail
