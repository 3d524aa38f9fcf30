#include "streaming/model/set_checker.h"

namespace farfield::model {
namespace {

std::uintptr_t chunkValue(SetId set, int number) {
    return std::uintptr_t{set.index} << 32 | set.generation << 9 | number;
}

} // namespace

const Demand& SetChecker::demandAt(const CellKey& cell) const {
    static const Demand nothing;
    const auto found = model_.demand.find(cell);
    return found == model_.demand.end() ? nothing : found->second;
}

const PoolDefinition& SetChecker::poolOf(const Set& set) const {
    const auto managed = model_.managers.find({set.cell.first, set.load.lod});
    return managed != model_.managers.end() ? managed->second->asPool
                                            : model_.world.groupings[set.cell.first].lods[set.load.lod - 1].pool;
}

bool SetChecker::marked(const Set& set) const {
    return poolOf(set).kind == PoolKind::distance &&
           !model_.withinRange(set.cell.first, poolOf(set), set.load.gridCell);
}

bool SetChecker::poolWouldKeep(const Set& set) const {
    return !poolsClosed_ && !set.barred && !set.stale && poolOf(set).kind != PoolKind::none && !marked(set) &&
           (!model_.managers.contains({set.cell.first, set.load.lod}) || TestManager::accepts(set.load.gridCell));
}

bool SetChecker::sweepDue(const PoolDefinition& pool) const {
    return now_ / pool.interval > before_ / pool.interval;
}

bool SetChecker::anyIn(State state, int grouping, int lod, const GridCell& cell) const {
    return std::any_of(sets_.begin(), sets_.end(), [&](const auto& entry) {
        const Set& set = entry.second;
        return set.state == state && set.cell.first == grouping && set.load.lod == lod && set.load.gridCell == cell;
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
    shown.reserve(shown_.size());
    for (const auto& [cell, set] : shown_) {
        shown.push_back(set);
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
    for (auto& [id, set] : sets_) {
        migrate(change, set);
    }
    shown_.clear();
    for (auto& [id, set] : sets_) {
        if (const int old = set.cell.first; old >= 0) {
            set.cell.first = change.groupings[old] >= 0 ? change.groupings[old] : lastRemovedGrouping_ - 1 - old;
        }
        if (set.state == State::shown) {
            shown_[set.cell] = id;
        }
        if (set.state == State::pooled) {
            set.evicted = set.evicted || set.stale || poolOf(set).kind == PoolKind::none;
        }
    }
    lastRemovedGrouping_ -= static_cast<int>(change.groupings.size());
}

void SetChecker::migrate(const WorldChange& change, Set& set) const {
    const int old = set.cell.first;
    const int grouping = old < 0 ? -1 : change.groupings[old];
    if (grouping < 0) {
        set.stale = set.misplaced = true;
        return;
    }
    const Grouping& before = change.before.groupings[old];
    const Grouping& after = change.after.groupings[grouping];
    const PlainContent sets = model_.content(grouping);
    const PlainGrid oldGrid(change.before, before.grid);
    const PlainGrid grid = model_.grid(grouping);
    const GridCell& content = set.load.gridCell;
    const EndlessCell& cell = set.cell.second;
    const int lod = set.load.lod;
    const bool sameContent = !set.stale && old != change.reloaded && before.grid.axes == after.grid.axes &&
                             model_.hasLod(grouping, lod) && grid.gridCell(firstPlaceOf(content)) == content &&
                             sets.hasContent(firstPlaceOf(content)) &&
                             grid.contentBounds(content) == oldGrid.contentBounds(content) &&
                             sets.sameSet({change.before, before}, lod, content);
    // A pooled set belongs to no cell of the world.
    const bool inCell = set.state != State::pooled;
    set.misplaced = set.misplaced || (inCell && (!sets.hasContent(cell) || grid.bounds(cell) != oldGrid.bounds(cell)));
    set.stale = !sameContent || set.misplaced || (inCell && grid.gridCell(cell) != content);
}

void SetChecker::poolReplaced(int grouping, int lod) {
    for (auto& [id, set] : sets_) {
        set.evicted = set.evicted || (set.state == State::pooled && set.cell.first == grouping && set.load.lod == lod);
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
        if (isAssetEvent(event.kind)) {
            assets_.apply(event);
        } else if (event.set) {
            apply(event);
        }
    }
    upcomingBytes_ = 0;
    peakBytes_ = std::max(peakBytes_, bytes());
}

void SetChecker::check(const Update& update, Time now) {
    before_ = std::exchange(now_, now);
    poolsClosed_ = poolsClosed_ && std::none_of(model_.demand.begin(), model_.demand.end(),
                                                [](const auto& entry) { return entry.second.wantedLod() != 0; });
    std::map<CellKey, SetId> shownBefore = shown_;
    std::erase_if(shownBefore, [this](const auto& entry) { return sets_.at(entry.second).misplaced; });
    std::set<CellKey> staleBefore;
    for (const auto& [cell, set] : shownBefore) {
        if (sets_.at(set).stale) {
            staleBefore.insert(cell);
        }
    }
    applyEvents(update);
    const auto unbalanced = std::count_if(update.warnings.begin(), update.warnings.end(), [](const Warning& warning) {
        return warning.code == WarningCode::unbalancedUsers;
    });
    require(unbalanced == (model_.unbalanced ? 1 : 0), "an update warns once if scripts removed too many users");
    checkCells(shownBefore, staleBefore);
    checkOrder(update);
    assets_.check(update, waitingCells());
    checkPools();
    checkManagers();
    checkTotals();
    redefined_ = false;
}

void SetChecker::apply(const Event& event) {
    if (event.kind == EventKind::load) {
        startLoad(event);
        return;
    }
    require(sets_.contains(event.set), "events name only sets that are loaded and not yet freed");
    Set& set = sets_.at(event.set);
    const CellKey cell{set.cell.first, event.cell};
    require(event.grouping == std::max(cell.first, removedGrouping), "events name a grouping by its new index", cell);
    require(event.gridCell == set.load.gridCell && event.lod == set.load.lod, "a set keeps its content", cell);
    const int wanted = demandAt(cell).wantedLod();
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
        require(wanted != 0, "a cell without users gets no set", cell);
        require(shown_.emplace(cell, event.set).second, "attach and detach alternate", cell);
        set.state = State::shown;
        break;
    case EventKind::detach:
        require(set.state == State::shown && shown_.at(cell) == event.set, "only the shown set is detached", cell);
        shown_.erase(cell);
        set.state = State::loaded;
        break;
    case EventKind::pool:
        require(set.state == State::loaded && poolWouldKeep(set), "a pool keeps only what its rule allows", cell);
        set.state = State::pooled;
        set.pooledAt = ++poolCount_;
        break;
    case EventKind::reuse:
        require(set.state == State::pooled && !set.evicted && wanted == event.lod,
                "a pooled set is reused where it is wanted", cell);
        require(model_.grid(cell.first).gridCell(cell.second) == event.gridCell, "pools are keyed by grid cell", cell);
        set.state = State::loaded;
        set.cell = cell;
        break;
    default:
        free(event);
    }
}

void SetChecker::startLoad(const Event& event) {
    const CellKey cell{event.grouping, event.cell};
    require(tickets_.insert(event.set).second, "no ticket is given twice", cell);
    require(demandAt(cell).wantedLod() == event.lod, "only the wanted LOD is loaded", cell);
    require(model_.grid(cell.first).gridCell(cell.second) == event.gridCell, "an event names both indices", cell);
    require(!anyIn(State::pooled, event.grouping, event.lod, event.gridCell), "the pool is asked before any load",
            cell);
    require(!anyIn(State::freeing, event.grouping, event.lod, event.gridCell),
            "a load waits for a needsConfirmation free", cell);
    for (const auto& [id, other] : sets_) {
        const bool duplicate = other.cell == cell && other.load.lod == event.lod && other.state < State::pooled;
        require(!duplicate || other.stale, "nothing is loaded twice", cell);
    }

    const PlainContent content = model_.content(event.grouping);
    const SetSpec spec = content.spec(event.lod, event.gridCell);
    assets_.acquire(event.set, content.sharedAssetsOf(event.lod, event.gridCell));
    require(event.chunks == spec.chunks && event.attempt >= 1 && event.attempt <= 3,
            "the last override wins, key by key", cell);
    sets_[event.set] = {event, cell, State::running, spec.bytes};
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
    std::int64_t poolSize = 0;
    bool firstInPool = true;
    bool firstOfAll = true;
    for (const auto& [id, other] : sets_) {
        if (other.state == State::pooled) {
            const bool samePool = &poolOf(other) == &poolOf(set);
            const bool goesSooner = std::pair(!marked(other), other.pooledAt) < std::pair(!marked(set), set.pooledAt);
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

void SetChecker::checkCells(const std::map<CellKey, SetId>& shownBefore, const std::set<CellKey>& staleBefore) const {
    std::set<CellKey> expected;
    for (const auto& [cell, demand] : model_.demand) {
        if (demand.wantedLod() != 0 || (demand.held && shown_.contains(cell))) {
            expected.insert(cell);
        }
    }
    for (const auto& [cell, set] : shownBefore) {
        const Demand& demand = demandAt(cell);
        const auto now = shown_.find(cell);
        const bool current = !staleBefore.contains(cell);
        require(demand.wantedLod() == 0 || now != shown_.end(), "a shown cell with users never goes empty", cell);
        require(!current || demand.wantedLod() != 0 || !demand.held || (now != shown_.end() && now->second == set),
                "a held cell stays as it is", cell);
        require(now == shown_.end() || now->second == set || sets_.at(now->second).load.lod == demand.wantedLod(),
                "only a blank cell takes a stand-in", cell);
    }
    std::set<CellKey> found;
    for (const WorldCell& cell : engine_.cells()) {
        found.insert({cell.grouping, cell.cell});
        checkCell(cell);
    }
    for (const CellKey& cell : expected) {
        require(found.contains(cell), "a cell with users is a world cell", cell);
    }
    for (const auto& [cell, set] : shown_) {
        require(expected.contains(cell), "a cell that is neither used nor held is unloaded", cell);
    }
    require(found == expected && engine_.statistics().worldCells == std::ssize(found),
            "there are no other world cells");
    for (const auto& [id, set] : sets_) {
        const bool wanted = demandAt(set.cell).wantedLod() == set.load.lod;
        require(set.state != State::running || set.cancelled != (wanted && !set.stale),
                "a load is cancelled just while it is unwanted", set.cell);
    }
}

void SetChecker::checkCell(const WorldCell& cell) const {
    const CellKey key{cell.grouping, cell.cell};
    const auto lodAt = [&](const EndlessCell& index) {
        const auto found = shown_.find({cell.grouping, index});
        return found == shown_.end() ? 0 : sets_.at(found->second).load.lod;
    };
    const Demand& demand = demandAt(key);
    for (int lod = 1; lod <= std::ssize(cell.users); ++lod) {
        require(cell.users[lod - 1] == (demand.users.contains(lod) ? demand.users.at(lod) : 0),
                "users are counted for each LOD", key);
    }
    require(cell.wantedLod == demand.wantedLod() && cell.held == demand.held, "the best LOD with a user is wanted",
            key);
    require(cell.shownLod == lodAt(cell.cell), "a cell shows what was attached", key);
    require(cell.wantedLod == 0 || cell.shownLod == cell.wantedLod || cell.progress != Progress::none,
            "a cell that lacks its LOD is served", key);
    for (const Side side : allSides) {
        require(cell.neighbors[side] == (cell.shownLod == 0 ? 0 : lodAt(beside(cell.cell, side))),
                "neighbours are mutual", key);
    }
    if (cell.progress == Progress::queued || cell.progress == Progress::awaitingRetry) {
        require(!anyIn(State::pooled, cell.grouping, cell.wantedLod, cell.gridCell), "a queued load takes a pooled set",
                key);
    }
}

/// Distances may be stale, so this holds the engine to urgency and priority alone.
void SetChecker::checkOrder(const Update& update) const {
    const auto rank = [this](const CellKey& cell) { return std::pair(demandAt(cell).urgent, demandAt(cell).priority); };
    std::map<EventKind, std::pair<bool, int>> last{{EventKind::load, {true, INT32_MAX}},
                                                   {EventKind::attach, {true, INT32_MAX}}};
    std::int64_t attaches = 0;
    for (const Event& event : update.events) {
        if (const auto previous = last.find(event.kind); previous != last.end()) {
            const CellKey cell{event.grouping, event.cell};
            require(rank(cell) <= std::exchange(previous->second, rank(cell)), "loads and attaches go in order of need",
                    cell);
            attaches += event.kind == EventKind::attach ? 1 : 0;
        }
    }
    require(attaches <= model_.world.budget.attaches.value_or(INT32_MAX), "attaches keep to their budget");
    for (const WorldCell& cell : engine_.cells()) {
        const CellKey key{cell.grouping, cell.cell};
        if (cell.progress == Progress::queued && !anyIn(State::freeing, cell.grouping, cell.wantedLod, cell.gridCell)) {
            require(running() >= model_.world.budget.loads, "no load waits while a slot is free", key);
            require(rank(key) <= last.at(EventKind::load), "no load overtakes a needier one", key);
        }
    }
}

std::vector<AssetChecker::Waiting> SetChecker::waitingCells() const {
    std::set<CellKey> loading;
    for (const auto& [id, set] : sets_) {
        if (set.state == State::running && !set.cancelled) {
            loading.insert(set.cell);
        }
    }
    std::vector<AssetChecker::Waiting> waiting;
    for (const WorldCell& cell : engine_.cells()) {
        if (const CellKey key{cell.grouping, cell.cell};
            cell.progress == Progress::queued || cell.progress == Progress::awaitingRetry ||
            (cell.progress == Progress::loading && !loading.contains(key))) {
            waiting.push_back({key, cell.progress,
                               model_.content(cell.grouping).sharedAssetsOf(cell.wantedLod, cell.gridCell),
                               anyIn(State::freeing, cell.grouping, cell.wantedLod, cell.gridCell)});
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
            if (set.state == State::pooled && std::pair<int, int>(set.cell.first, set.load.lod) == key) {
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
    require(totals.running == running() && totals.ready == count(State::loaded) &&
                totals.shown == count(State::shown) && totals.unconfirmedFrees == count(State::freeing) &&
                totals.loads == std::ssize(tickets_),
            "sets add up");
    require(totals.running <= model_.world.budget.loads, "loads keep to their budget");
}

} // namespace farfield::model
