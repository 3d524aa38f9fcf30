// The methods that only read an engine.
#include "engine_state.h"
#include "farfield/world/pool_distance.h"

#include <cassert>

namespace farfield {

using namespace detail;

const World& Engine::world() const {
    return state_->current->world;
}

std::optional<int> Engine::findGrouping(std::string_view name) const {
    return state_->current->groupingNames.find(name);
}

KeepAliveId Engine::findKeepAlive(std::string_view name) const {
    return state_->keepAlives.findDeclared(name);
}

const Grid& Engine::grid(int grouping) const {
    assert(state_->current->hasGrouping(grouping));
    return (*state_->current)[grouping].grid;
}

SetSpec Engine::spec(int grouping, int lod, const GridCell& cell) const {
    assert(state_->current->hasLod(grouping, lod));
    return (*state_->current)[grouping].catalog.spec(lod, cell);
}

Vec3 Engine::origin() const {
    return state_->origin;
}

std::optional<ChunkHandle> Engine::chunk(SetId set, int number) const {
    return state_->sets.chunk(set, number);
}

Ground Engine::ground(PlayerId player) const {
    return state_->players.ground(*state_->current, player);
}

std::vector<std::uint8_t> Engine::save() const {
    return state_->save();
}

double Engine::rangeScale() const {
    return state_->current->rangeScale;
}

std::string_view Engine::switchValue(std::string_view name) const {
    return state_->switches.value(name);
}

bool Engine::groupingOn(int grouping) const {
    return state_->current->hasGrouping(grouping) && (*state_->current)[grouping].cells.hasUsers();
}

std::vector<int> Engine::triggersOf(PlayerId player) const {
    return state_->players.triggers(player);
}

std::vector<DegradedCell> Engine::degradedCells() const {
    // Those that show nothing for now come first, and so win over the same cell's grant.
    std::vector<DegradedCell> result;
    for (const Scheduler::Eviction& eviction : state_->scheduler.evictions()) {
        result.push_back(eviction.cell);
    }
    const SetStore& sets = state_->sets;
    if (sets.count(SetState::noRoom) > 0) {
        sets.forEachIndex([&](Index index) {
            if (const ChunkSet& set = sets[index]; set.state == SetState::noRoom && set.need != preloadNeed) {
                const Grid& cells = grid(set.grouping);
                result.push_back(
                    {set.grouping, set.cell, set.span(), cells.bounds(cells.blockAt(set.cell, set.span())), set.lod});
            }
        });
    }
    if (state_->grants != nullptr) {
        std::ranges::copy(state_->grants->degradedCells(), std::back_inserter(result));
    }
    const auto place = [](const DegradedCell& cell) { return std::tie(cell.grouping, cell.cell, cell.span); };
    std::ranges::stable_sort(result, {}, place);
    const auto samePlace = [&place](const DegradedCell& a, const DegradedCell& b) { return place(a) == place(b); };
    result.erase(std::unique(result.begin(), result.end(), samePlace), result.end()); // clang 14 has no subranges
    return result;
}

std::vector<BudgetShare> Engine::gaveWayTo(int grouping, const EndlessCell& cell) const {
    for (const auto& [evicted, cause] : state_->scheduler.evictions()) {
        if (cause && evicted.grouping == grouping && evicted.cell == lowestCell(cell, evicted.span)) {
            return {*cause};
        }
    }
    return state_->grants != nullptr ? state_->grants->gaveWayTo(grouping, cell) : std::vector<BudgetShare>();
}

std::vector<PreloadedSet> Engine::preloadedSets() const {
    std::vector<PreloadedSet> result;
    const SetStore& sets = state_->sets;
    if (sets.count(SetState::preloaded) == 0) {
        return result;
    }
    sets.forEachIndex([&](Index index) {
        if (const ChunkSet& set = sets[index]; set.state == SetState::preloaded) {
            const Grid& cells = grid(set.grouping);
            result.push_back({sets.id(index), set.grouping, set.lod, set.cell, set.gridCell,
                              cells.bounds(cells.blockAt(set.cell, set.span())), set.bytes, set.span()});
        }
    });
    std::ranges::sort(result, {}, [](const PreloadedSet& set) { return std::tie(set.grouping, set.lod, set.cell); });
    return result;
}

Statistics Engine::statistics() const {
    const SetStore& sets = state_->sets;
    Statistics result = sets.totals;
    result.queued = sets.count(SetState::queued) + sets.count(SetState::awaitingRetry) +
                    sets.count(SetState::awaitingAssets) + sets.count(SetState::blocked) +
                    state_->scheduler.deferredCount();
    result.running = sets.count(SetState::running) + sets.assets.running();
    result.ready = sets.count(SetState::ready);
    result.shown = sets.count(SetState::shown);
    result.pooled = sets.count(SetState::pooled);
    result.unconfirmedFrees = sets.count(SetState::freeing);
    result.changesPending = state_->hasPendingChanges();
    result.shuttingDown = sets.poolsClosed();
    result.preloaded = sets.count(SetState::preloaded);
    result.degraded = state_->degradedCount();
    result.switching = state_->scheduler.isSwitching();
    for (const auto& grouping : state_->current->groupings) {
        result.worldCells += grouping->cells.worldCellCount();
        result.releasing += grouping->cells.releaseCount();
    }
    return result;
}

std::optional<Time> Engine::nextDeadline() const {
    std::optional<Time> deadline = state_->scheduler.nextDeadline(state_->now);
    if (state_->regions.hasBacklog()) {
        return state_->now;
    }
    if (const std::optional<Time> due = state_->grants != nullptr ? state_->grants->due() : std::nullopt) {
        deadline = std::min(*due, deadline.value_or(*due));
    }
    state_->current->forEachPool([&deadline](const Pool& pool) {
        if (const std::optional<Time> sweep = pool.nextSweep()) {
            deadline = std::min(*sweep, deadline.value_or(*sweep));
        }
    });
    return deadline;
}

std::vector<PooledSet> Engine::pooledSets() const {
    std::vector<PooledSet> result;
    state_->current->forEachPool([&](const Pool& pool) {
        const auto first = std::ssize(result);
        pool.forEach([&](const PoolItem& item) {
            const ChunkSet& set = state_->sets[item.set.index];
            result.push_back(
                {item.set, set.grouping, set.lod, item.cell, set.cell, set.bytes, item.marked, set.span()});
        });
        std::stable_sort(result.begin() + first, result.end(),
                         [](const PooledSet& a, const PooledSet& b) { return a.gridCell < b.gridCell; });
    });
    return result;
}

std::optional<std::int64_t> Engine::poolDistance(int grouping, int lod, const GridCell& cell) const {
    const WorldState& state = *state_->current;
    if (!state.hasLod(grouping, lod)) {
        return std::nullopt;
    }
    const Metric metric = state[grouping].definition.lods[lod - 1].pool.metric;
    std::optional<std::int64_t> nearest;
    for (const EndlessCell& player : state_->players.trackedCells(grouping)) {
        const std::int64_t distance =
            farfield::poolDistance(state[grouping].grid, metric, player, cell, state[grouping].catalog.span(lod));
        nearest = std::min(distance, nearest.value_or(distance));
    }
    return nearest;
}

std::optional<Time> Engine::nextSweep(int grouping, int lod) const {
    const WorldState& state = *state_->current;
    const Pool* pool = state.hasLod(grouping, lod) ? state[grouping].pool(lod) : nullptr;
    return pool != nullptr ? pool->nextSweep() : std::nullopt;
}

MemoryUse Engine::memoryUse() const {
    MemoryUse use{.assets = state_->sets.totals.assetBytes};
    state_->sets.forEachIndex([&](Index index) {
        const ChunkSet& set = state_->sets[index];
        (set.state == SetState::shown       ? use.shown
         : set.state == SetState::preloaded ? use.preloaded
         : set.state < SetState::shown      ? use.loading
                                            : use.pooled) += set.bytes;
    });
    return use;
}

bool Engine::awaitsFreeConfirmation(SetId set) const {
    const ChunkSet* found = state_->sets.find(set);
    return found != nullptr && found->state == SetState::freeing;
}

bool Engine::hasPlayer(PlayerId player) const {
    return state_->players.has(player);
}

bool Engine::hasRegion(std::string_view name) const {
    return state_->current->regionNames.find(name).has_value();
}

RegionState Engine::regionState(std::string_view name) const {
    const std::optional<int> region = state_->current->regionNames.find(name);
    return region ? state_->regions.state(*region) : RegionState::unloaded;
}

bool Engine::regionLoaded(std::string_view name) const {
    return regionState(name) == RegionState::loaded;
}

std::vector<PlayerPattern> Engine::patterns(PlayerId player) const {
    return state_->players.patterns(*state_->current, player);
}

} // namespace farfield
