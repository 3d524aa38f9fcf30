#include "streaming/model/set_checker.h"

namespace farfield::model {
namespace {

std::uintptr_t chunkValue(SetId set, int number) {
    return std::uintptr_t{set.index} << 32 | set.generation << 9 | number;
}

} // namespace

const PoolDefinition& SetChecker::poolOf(const Set& set) const {
    const auto managed = model_.managers.find({set.cell.grouping, set.load.lod});
    return managed != model_.managers.end() ? managed->second->asPool
                                            : model_.world.groupings[set.cell.grouping].lods[set.load.lod - 1].pool;
}

bool SetChecker::marked(const Set& set) const {
    return poolOf(set).kind == PoolKind::distance &&
           !model_.withinRange(set.cell.grouping, poolOf(set), set.load.gridCell, set.cell.span);
}

bool SetChecker::poolWouldKeep(const Set& set) const {
    return !poolsClosed_ && !set.barred && !set.stale && poolOf(set).kind != PoolKind::none && !marked(set) &&
           (!model_.managers.contains({set.cell.grouping, set.load.lod}) || TestManager::accepts(set.load.gridCell));
}

bool SetChecker::sweepDue(const PoolDefinition& pool) const {
    return now_ / pool.interval > before_ / pool.interval;
}

bool SetChecker::anyIn(State state, int grouping, int lod, const GridCell& cell) const {
    return std::any_of(sets_.begin(), sets_.end(), [&](const auto& entry) {
        const Set& set = entry.second;
        return set.state == state && set.cell.grouping == grouping && set.load.lod == lod && set.load.gridCell == cell;
    });
}

std::int64_t SetChecker::count(State state) const {
    return std::count_if(sets_.begin(), sets_.end(),
                         [state](const auto& entry) { return entry.second.state == state; });
}

Bytes SetChecker::bytes() const {
    Bytes sum = assets_.bytes();
    for (const auto& [id, set] : sets_) {
        sum += set.bytes;
    }
    return sum;
}

std::vector<SetId> SetChecker::runningLoads() const {
    std::vector<SetId> loads = assets_.runningLoads();
    for (const auto& [id, set] : sets_) {
        if (set.state == State::running) {
            loads.push_back(id);
        }
    }
    return loads;
}

std::vector<SetId> SetChecker::shownSets() const {
    std::vector<SetId> shown;
    shown.reserve(swaps_.blocks().size());
    for (const auto& [block, each] : swaps_.blocks()) {
        shown.push_back(each.set);
    }
    return shown;
}

void SetChecker::end(SetId ticket, Ending ending, std::optional<Bytes> bytes) {
    if (assets_.has(ticket)) {
        assets_.end(ticket, ending, bytes);
        return;
    }
    Set& set = sets_.at(ticket);
    const bool succeeds = ending == Ending::succeeds;
    for (int number = 1; number <= set.load.chunks - (succeeds ? 0 : 1); ++number) {
        require(engine_.attachChunk(ticket, number, {chunkValue(ticket, number)}), "a running load takes its chunks");
    }
    endLoad(engine_, ticket, ending, bytes);
    set.state = succeeds ? State::loaded : State::failed;
    set.bytes = succeeds ? bytes.value_or(set.bytes) : set.bytes;
}

void SetChecker::bar(SetId set) {
    sets_.at(set).barred = engine_.barFromPooling(set) || sets_.at(set).barred;
}

void SetChecker::requireConfirmation(SetId set) {
    sets_.at(set).needsConfirmation = engine_.requireFreeConfirmation(set) || sets_.at(set).needsConfirmation;
}

void SetChecker::confirmFrees() {
    std::erase_if(sets_, [this](const auto& entry) {
        const bool freeing = entry.second.state == State::freeing;
        require(!freeing || (engine_.confirmFree(entry.first) && !engine_.confirmFree(entry.first)),
                "a free is confirmed once");
        if (freeing) {
            assets_.release(entry.first);
        }
        return freeing;
    });
}

void SetChecker::migrate(const WorldChange& change) {
    redefined_ = true;
    assets_.migrate(change);
    std::map<int, PlainContent> before;
    SwapChecker::ShownBlocks staying;
    misplacedShown_ = 0;
    for (auto& [id, set] : sets_) {
        if (const int old = set.cell.grouping; old >= 0) {
            migrate(change, before.try_emplace(old, change.before, change.before.groupings[old]).first->second, set);
            set.cell.grouping = change.groupings[old] >= 0 ? change.groupings[old] : lastRemovedGrouping_ - 1 - old;
        }
        if (set.state == State::shown && set.misplaced) {
            ++misplacedShown_;
        } else if (set.state == State::shown) {
            staying[set.cell] = {id, set.load.lod, set.stale};
        }
        if (set.state == State::pooled) {
            set.evicted = set.evicted || set.stale || poolOf(set).kind == PoolKind::none;
        }
    }
    swaps_.migrate(staying);
    lastRemovedGrouping_ -= static_cast<int>(change.groupings.size());
}

void SetChecker::migrate(const WorldChange& change, const PlainContent& before, Set& set) const {
    const int old = set.cell.grouping;
    const int grouping = change.groupings[old];
    if (grouping < 0) {
        set.stale = set.misplaced = true;
        return;
    }
    const PlainContent& sets = model_.content(grouping);
    const PlainGrid& grid = sets.grid();
    const GridCell& content = set.load.gridCell;
    const EndlessCell& cell = set.cell.cell;
    const int lod = set.load.lod;
    const int span = set.cell.span;
    const bool sameContent = !set.stale && old != change.reloaded &&
                             change.before.groupings[old].grid.axes == change.after.groupings[grouping].grid.axes &&
                             model_.hasLod(grouping, lod) && grid.gridCell(firstPlaceOf(content)) == content &&
                             sets.hasContent(firstPlaceOf(content), span) &&
                             grid.contentBounds(content, span) == before.grid().contentBounds(content, span) &&
                             sets.sameSet(before, lod, content);
    // A pooled set belongs to no cell of the world.
    const bool inCell = set.state != State::pooled;
    const bool fits = sets.spans().contains(span) && sets.hasContent(cell, span) &&
                      grid.bounds(cell, span) == before.grid().bounds(cell, span);
    set.misplaced = set.misplaced || (inCell && !fits);
    set.stale = !sameContent || set.misplaced || (inCell && grid.gridCell(cell) != content);
}

void SetChecker::poolReplaced(int grouping, int lod) {
    for (auto& [id, set] : sets_) {
        set.evicted =
            set.evicted || (set.state == State::pooled && set.cell.grouping == grouping && set.load.lod == lod);
    }
}

void SetChecker::shutDown() {
    poolsClosed_ = true;
    for (auto& [id, set] : sets_) {
        set.evicted = set.state == State::pooled;
    }
}

void SetChecker::applyEvents(const Update& update) {
    for (const Event& event : update.events) {
        if (event.kind == EventKind::load) {
            upcomingBytes_ += model_.content(event.grouping).spec(event.lod, event.gridCell).bytes;
        } else if (event.kind == EventKind::loadAsset) {
            upcomingBytes_ += model_.world.assets.at(event.asset).bytes;
        }
    }
    peakBytes_ = std::max(peakBytes_, bytes());
    bool loading = false;
    for (const Event& event : update.events) {
        const bool isLoad = event.kind == EventKind::load || event.kind == EventKind::loadAsset;
        require(!loading || isLoad, "loads are the last events of an update");
        loading = isLoad;
        if (event.kind != EventKind::attach && event.kind != EventKind::detach) {
            swaps_.endSwap();
        }
        if (isAssetEvent(event.kind)) {
            assets_.apply(event);
        } else if (event.set) {
            apply(event);
        }
    }
    upcomingBytes_ = 0;
    peakBytes_ = std::max(peakBytes_, bytes());
}

QueryChecker SetChecker::check(const Update& update, Time now) {
    before_ = std::exchange(now_, now);
    poolsClosed_ = poolsClosed_ && model_.demand.empty();
    poolCountBefore_ = poolCount_;
    reusedLate_ = false;
    standInMayWait_ = swaps_.mayHavePostponed();
    swaps_.beginUpdate();
    applyEvents(update);
    swaps_.endUpdate();
    require(misplacedShown_ == 0, "a set whose block has changed is detached at once");
    const auto unbalanced = std::count_if(update.warnings.begin(), update.warnings.end(), [](const Warning& warning) {
        return warning.code == WarningCode::unbalancedUsers;
    });
    require(unbalanced == (model_.unbalanced ? 1 : 0), "an update warns once if scripts removed too many users");
    QueryChecker queries(engine_, model_, swaps_);
    queries.checkCells(++updates_);
    checkPendingSets(queries);
    checkOrder(update, queries);
    assets_.check(update, waitingCells(queries));
    checkPools();
    checkManagers();
    checkTotals();
    redefined_ = false;
    return queries;
}

void SetChecker::checkSettled() const {
    require(wanted().blocks() == wanted().ordinaryBlocks(), "no split outlasts its loads");
    for (const auto& [block, lod] : wanted().blocks()) {
        require(swaps_.blocks().contains(block) && swaps_.blocks().at(block).lod == lod, "what is wanted is shown",
                block);
    }
    for (const auto& [block, shown] : swaps_.blocks()) {
        require(!shown.stale, "what is shown is current", block);
    }
}

void SetChecker::apply(const Event& event) {
    if (event.kind == EventKind::load) {
        startLoad(event);
        return;
    }
    require(sets_.contains(event.set), "events name only sets that are loaded and not yet freed");
    Set& set = sets_.at(event.set);
    const CellKey cell{set.cell.grouping, event.cell, event.span};
    require(event.grouping == std::max(cell.grouping, removedGrouping), "events name a grouping by its new index",
            cell);
    require(event.gridCell == set.load.gridCell && event.lod == set.load.lod && event.span == set.cell.span,
            "a set keeps its content", cell);
    if (event.kind == EventKind::reuse) {
        set.bounds = model_.grid(cell.grouping).bounds(cell.cell, cell.span);
    }
    // A pooled set is in no place.
    require(event.bounds == set.bounds || (event.kind == EventKind::free && set.state == State::pooled),
            "an event carries its block's bounds", cell);
    switch (event.kind) {
    case EventKind::cancel:
    case EventKind::adopt:
        require((set.state == State::running || redefined_) && set.cancelled == (event.kind == EventKind::adopt),
                "cancel and adopt alternate", cell);
        set.cancelled = !set.cancelled;
        break;
    case EventKind::attach:
        require(set.state == State::loaded && set.cell == cell, "only a loaded set is attached, at its own cell", cell);
        require(!set.stale, "a set that is out of date is never attached", cell);
        require(misplacedShown_ == 0, "the sets of changed blocks are detached before any attach", cell);
        swaps_.attach(cell, {event.set, event.lod});
        set.state = State::shown;
        break;
    case EventKind::detach:
        require(set.state == State::shown && set.cell == cell, "only the shown set is detached", cell);
        if (set.misplaced) {
            --misplacedShown_;
        } else {
            swaps_.detach(cell);
        }
        set.state = State::loaded;
        break;
    case EventKind::pool:
        require(set.state == State::loaded && poolWouldKeep(set), "a pool keeps only what its rule allows", cell);
        set.state = State::pooled;
        set.pooledAt = ++poolCount_;
        break;
    case EventKind::reuse:
        require(set.state == State::pooled && !set.evicted && wanted().lodOf(cell) == event.lod,
                "a pooled set is reused where it is wanted", cell);
        require(model_.grid(cell.grouping).gridCell(cell.cell) == event.gridCell, "pools are keyed by grid cell", cell);
        reusedLate_ = reusedLate_ || (set.pooledAt > poolCountBefore_ && (swaps_.hasAttached() || standInMayWait_));
        set.state = State::loaded;
        set.cell = cell;
        break;
    default:
        free(event);
    }
}

void SetChecker::startLoad(const Event& event) {
    const CellKey cell{event.grouping, event.cell, event.span};
    require(tickets_.insert(event.set).second, "no ticket is given twice", cell);
    require(wanted().lodOf(cell) == event.lod, "only the wanted LOD is loaded", cell);
    require(model_.grid(cell.grouping).gridCell(cell.cell) == event.gridCell, "an event names both indices", cell);
    require(!anyIn(State::pooled, event.grouping, event.lod, event.gridCell), "the pool is asked before any load",
            cell);
    require(!anyIn(State::freeing, event.grouping, event.lod, event.gridCell),
            "a load waits for a needsConfirmation free", cell);
    for (const auto& [id, other] : sets_) {
        const bool duplicate = other.cell == cell && other.load.lod == event.lod && other.state < State::pooled;
        require(!duplicate || other.stale, "nothing is loaded twice", cell);
    }

    const PlainContent& content = model_.content(event.grouping);
    require(event.bounds == content.grid().bounds(cell.cell, cell.span), "a load carries its block's bounds", cell);
    const SetSpec spec = content.spec(event.lod, event.gridCell);
    assets_.acquire(event.set, content.sharedAssetsOf(event.lod, event.gridCell));
    require(event.chunks == spec.chunks && event.attempt >= 1 && event.attempt <= 3,
            "the last override wins, key by key", cell);
    sets_[event.set] = {event, cell, event.bounds, State::running, spec.bytes};
}

void SetChecker::free(const Event& event) {
    Set& set = sets_.at(event.set);
    require(set.state == State::loaded || set.state == State::failed || set.state == State::pooled,
            "a set is freed once, and never while it is loading or shown", set.cell);
    require(set.state != State::loaded || !poolWouldKeep(set), "a released set goes to its pool", set.cell);
    if (set.state == State::pooled && !set.evicted) {
        checkPoolFree(set);
    }
    for (int number = 1; number <= set.load.chunks; ++number) {
        const bool arrived = set.state != State::failed || number < set.load.chunks;
        require(engine_.detachChunk(event.set, number) ==
                        (arrived ? std::optional(ChunkHandle{chunkValue(event.set, number)}) : std::nullopt) &&
                    !engine_.chunk(event.set, number),
                "each chunk that arrived is handed back once", set.cell);
    }
    require(event.needsConfirmation == set.needsConfirmation, "a needsConfirmation free asks for confirmation",
            set.cell);
    set.state = State::freeing;
    if (!set.needsConfirmation) {
        assets_.release(event.set);
        sets_.erase(event.set);
    }
}

void SetChecker::checkPoolFree(const Set& set) const {
    const std::pair turn(!marked(set), set.pooledAt);
    std::int64_t poolSize = 0;
    bool firstInPool = true;
    bool firstOfAll = true;
    for (const auto& [id, other] : sets_) {
        if (other.state == State::pooled) {
            const bool samePool = &poolOf(other) == &poolOf(set);
            const bool goesSooner = std::pair(!marked(other), other.pooledAt) < turn;
            poolSize += samePool ? 1 : 0;
            firstInPool = firstInPool && !(samePool && goesSooner);
            firstOfAll = firstOfAll && !goesSooner;
        }
    }
    require((marked(set) && sweepDue(poolOf(set))) ||
                (firstInPool && poolSize > poolOf(set).capacity.value_or(INT64_MAX)) ||
                (firstOfAll && bytes() + upcomingBytes_ > model_.world.budget.memory.value_or(UINT64_MAX)),
            "a pooled set goes only by a sweep, or in its turn for capacity or memory", set.cell);
}

void SetChecker::checkPendingSets(const QueryChecker& queries) const {
    std::set<CellKey> loaded;
    for (const auto& [id, set] : sets_) {
        const bool isWanted = wanted().lodOf(set.cell) == set.load.lod && !set.stale;
        require(set.state != State::running || set.cancelled != isWanted,
                "a load is cancelled just while it is unwanted", set.cell);
        if (set.state != State::loaded) {
            continue;
        }
        if (isWanted) {
            loaded.insert(set.cell);
            require(queries.cells().at(set.cell).progress == Progress::ready, "a set that has loaded is ready",
                    set.cell);
        } else {
            require(swaps_.mayHavePostponed() && !set.stale && !wanted().overlapping(set.cell).empty(),
                    "a loaded set that is not wanted stands in or is released", set.cell);
        }
    }
    std::int64_t mayWait = 0;
    std::int64_t stalled = 0;
    for (const CellKey& block : loaded) {
        const WantedModel::Lods* split = wanted().splitWith(block);
        const bool waits = split != nullptr && std::ranges::any_of(*split, [&](const auto& other) {
                               return !loaded.contains(other.first);
                           });
        require(waits || reusedLate_ || swaps_.mayHavePostponed(),
                "a set is attached as soon as it and its split are ready", block);
        mayWait += split != nullptr ? 1 : 0;
        stalled += queries.isStalled(block) ? 1 : 0;
    }
    const std::int64_t ready = engine_.statistics().ready;
    require(ready >= count(State::loaded) - mayWait && ready <= count(State::loaded) - stalled,
            "loaded sets count as ready, unless they wait in a split");
}

/// Distances may be stale, so this holds the engine to urgency and priority alone.
void SetChecker::checkOrder(const Update& update, const QueryChecker& queries) const {
    WantedModel::Need last{true, INT32_MAX};
    for (const Event& event : update.events) {
        if (event.kind == EventKind::load) {
            const CellKey block{event.grouping, event.cell, event.span};
            const WantedModel::Need need = wanted().needOf(block);
            require(need <= std::exchange(last, need), "loads go in order of need", block);
        }
    }
    const bool slotIsFree = running() < model_.world.budget.loads;
    for (const auto& [block, cell] : queries.cells()) {
        if (cell.progress == Progress::queued || cell.progress == Progress::awaitingRetry) {
            require(!anyIn(State::pooled, cell.grouping, cell.wantedLod, cell.gridCell),
                    "a queued load takes a pooled set", block);
        }
        if (cell.progress == Progress::queued && !anyIn(State::freeing, cell.grouping, cell.wantedLod, cell.gridCell)) {
            require(!slotIsFree, "no load waits while a slot is free", block);
            require(wanted().needOf(block) <= last, "no load overtakes a needier one", block);
        }
    }
}

std::vector<AssetChecker::Waiting> SetChecker::waitingCells(const QueryChecker& queries) const {
    std::set<CellKey> loading;
    for (const auto& [id, set] : sets_) {
        if (set.state == State::running && !set.cancelled) {
            loading.insert(set.cell);
        }
    }
    std::vector<AssetChecker::Waiting> waiting;
    for (const auto& [block, cell] : queries.cells()) {
        if (cell.progress == Progress::queued || cell.progress == Progress::awaitingRetry ||
            (cell.progress == Progress::loading && !loading.contains(block))) {
            waiting.push_back(
                {block, cell.progress, model_.content(cell.grouping).sharedAssetsOf(cell.wantedLod, cell.gridCell),
                 anyIn(State::freeing, cell.grouping, cell.wantedLod, cell.gridCell), wanted().needOf(block)});
        }
    }
    return waiting;
}

void SetChecker::checkPools() const {
    const std::vector<PooledSet> pooled = engine_.pooledSets();
    require(std::ssize(pooled) == count(State::pooled), "the pools hold what was pooled");
    std::map<const PoolDefinition*, std::int64_t> sizes;
    for (const PooledSet& entry : pooled) {
        const Set& set = sets_.at(entry.set);
        require(set.state == State::pooled && !set.evicted && entry.marked == marked(set),
                "a set is marked just while it is out of range", set.cell);
        require(entry.span == set.cell.span && entry.gridCell == set.load.gridCell, "pools keep blocks", set.cell);
        require(!entry.marked || !sweepDue(poolOf(set)), "a sweep takes every marked set", set.cell);
        require(++sizes[&poolOf(set)] <= poolOf(set).capacity.value_or(INT64_MAX), "a pool keeps to its capacity",
                set.cell);
    }
    require(pooled.empty() || bytes() <= model_.world.budget.memory.value_or(UINT64_MAX),
            "pools give way to the memory budget");
}

void SetChecker::checkManagers() const {
    for (const auto& [key, manager] : model_.managers) {
        std::set<SetId> pooled;
        for (const auto& [id, set] : sets_) {
            if (set.state == State::pooled && std::pair<int, int>(set.cell.grouping, set.load.lod) == key) {
                pooled.insert(id);
            }
        }
        require(pooled.size() == manager->kept.size() &&
                    std::all_of(manager->kept.begin(), manager->kept.end(),
                                [&pooled](const auto& item) { return pooled.contains(item.first); }),
                "a manager and the engine agree on what it holds", {key.first, {}});
    }
}

void SetChecker::checkTotals() const {
    const Statistics totals = engine_.statistics();
    require(totals.bytes == bytes(), "bytes add up");
    require(totals.peakBytes == peakBytes_, "the peak is what a host holds that follows the events");
    require(count(State::failed) == 0, "a failed load is freed by the next update");
    require(totals.running == running() && totals.shown == count(State::shown) &&
                totals.unconfirmedFrees == count(State::freeing) && totals.loads == std::ssize(tickets_),
            "sets add up");
    require(totals.running <= model_.world.budget.loads, "loads keep to their budget");
}

} // namespace farfield::model
