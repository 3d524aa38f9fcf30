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

bool Engine::surroundingsReady(PlayerId player) const {
    return state_->players.surroundingsReady(*state_->current, player);
}

Neighbors Engine::neighbors(int grouping, const EndlessCell& cell) const {
    return state_->current->hasGrouping(grouping) ? (*state_->current)[grouping].cells.neighbors(cell) : Neighbors{};
}

Statistics Engine::statistics() const {
    const SetStore& sets = state_->sets;
    Statistics result = sets.totals;
    result.queued = sets.count(SetState::queued) + sets.count(SetState::awaitingRetry) +
                    sets.count(SetState::awaitingAssets) + sets.count(SetState::blocked);
    result.running = sets.count(SetState::running) + sets.assets.running();
    result.ready = sets.count(SetState::ready);
    result.shown = sets.count(SetState::shown);
    result.pooled = sets.count(SetState::pooled);
    result.unconfirmedFrees = sets.count(SetState::freeing);
    result.changesPending = state_->hasPendingChanges();
    result.shuttingDown = sets.poolsClosed();
    for (const auto& grouping : state_->current->groupings) {
        result.worldCells += grouping->cells.worldCellCount();
    }
    return result;
}

std::optional<Time> Engine::nextDeadline() const {
    std::optional<Time> deadline = state_->scheduler.nextDeadline(state_->now);
    state_->current->forEachPool([&deadline](const Pool& pool) {
        if (const std::optional<Time> sweep = pool.nextSweep()) {
            deadline = std::min(*sweep, deadline.value_or(*sweep));
        }
    });
    return deadline;
}

std::optional<WorldCell> Engine::cell(int grouping, const EndlessCell& cell) const {
    if (!state_->current->hasGrouping(grouping)) {
        return std::nullopt;
    }
    const GroupingState& state = (*state_->current)[grouping];
    const Tile* tile = state.cells.find(tileOf(cell));
    const int slot = slotOf(cell);
    if (tile == nullptr || (tile->worldCells() & bit(slot)) == 0) {
        return std::nullopt;
    }
    WorldCell result{grouping,
                     cell,
                     state.grid.gridCell(cell),
                     state.grid.bounds(cell),
                     tile->shownLod[slot],
                     tile->wanted.lod(slot),
                     state_->scheduler.progress(*tile, slot),
                     (tile->wanted.held & bit(slot)) != 0};
    if (const Index shown = tile->sets[slot].shown; shown != none) {
        result.set = state_->sets.id(shown);
        result.chunks = state_->sets[shown].chunks;
        result.neighbors = state.cells.neighbors(cell);
        result.bytes = state_->sets[shown].bytes;
    }
    result.users.resize(state.definition.lods.size());
    for (const Claim& claim : tile->claims) {
        if (claim.isUser() && (claim.cells & bit(slot)) != 0) {
            result.users[claim.level() - 1] +=
                claim.kind() == OwnerKind::script
                    ? state_->scripts.count(grouping, claim.level(), claim.priority(), cell)
                    : 1;
        }
    }
    return result;
}

std::vector<WorldCell> Engine::cells() const {
    std::vector<WorldCell> result;
    std::vector<EndlessCell> indices;
    for (int grouping = 0; state_->current->hasGrouping(grouping); ++grouping) {
        const CellTable& table = (*state_->current)[grouping].cells;
        indices.clear();
        table.forEachIndex([&](Index tile) {
            forEachSlot(table[tile].worldCells(), [&](int slot) { indices.push_back(cellOf(table[tile].key, slot)); });
        });
        std::sort(indices.begin(), indices.end());
        for (const EndlessCell& index : indices) {
            if (std::optional<WorldCell> found = cell(grouping, index)) {
                result.push_back(std::move(*found));
            }
        }
    }
    return result;
}

std::vector<User> Engine::users(int grouping, const EndlessCell& cell) const {
    std::vector<User> result;
    const WorldState& state = *state_->current;
    const Tile* tile = state.hasGrouping(grouping) ? state[grouping].cells.find(tileOf(cell)) : nullptr;
    if (tile == nullptr) {
        return result;
    }
    for (const Claim& claim : tile->claims) {
        if (!claim.isUser() || (claim.cells & tile->content & bit(slotOf(cell))) == 0) {
            continue;
        }
        User& user = result.emplace_back(User{UserKind::script, {}, claim.level(), claim.priority()});
        switch (claim.kind()) {
        case OwnerKind::player:
            user.kind = UserKind::player;
            user.name = state_->players.name(claim.owner());
            break;
        case OwnerKind::keepAlive:
            user.kind = UserKind::keepAlive;
            user.name = state_->keepAlives.name(claim.owner());
            break;
        case OwnerKind::region:
            user.kind = UserKind::region;
            user.name = state.world.regions[claim.owner()].name;
            break;
        case OwnerKind::script:
            user.count = state_->scripts.count(grouping, user.lod, user.priority, cell);
            break;
        }
    }
    std::sort(result.begin(), result.end(), [](const User& a, const User& b) {
        return std::tie(a.lod, a.kind, a.name, a.priority) < std::tie(b.lod, b.kind, b.name, b.priority);
    });
    return result;
}

std::vector<PooledSet> Engine::pooledSets() const {
    std::vector<PooledSet> result;
    state_->current->forEachPool([&](const Pool& pool) {
        const auto first = std::ssize(result);
        pool.forEach([&](const PoolItem& item) {
            const ChunkSet& set = state_->sets[item.set.index];
            result.push_back({item.set, set.grouping, set.lod, item.cell, set.cell, set.bytes, item.marked});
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
        (set.state == SetState::shown  ? use.shown
         : set.state < SetState::shown ? use.loading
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

bool Engine::regionReady(std::string_view name) const {
    const std::optional<int> region = state_->current->regionNames.find(name);
    return region && state_->regions.ready(*state_->current, *region);
}

bool Engine::regionLoaded(std::string_view name) const {
    const std::optional<int> region = state_->current->regionNames.find(name);
    return region && state_->regions.loaded(*region);
}

std::vector<PlayerPattern> Engine::patterns(PlayerId player) const {
    return state_->players.patterns(player);
}

std::vector<LodBlock> patternAt(const Blueprint& blueprint, const Grid& grid, const Vec3& position) {
    if (blueprint.ranges.empty()) {
        Stencil stencil(blueprint, grid);
        const std::array key{grid.cellAt(position)};
        const OffsetPattern pattern = stencil.around(key);
        return blocksOf(pattern.masks, pattern.offset);
    }
    RangePattern ranges(blueprint, grid);
    std::vector<RangeCells> cached;
    ranges.follow({position, position}, cached);
    return blocksOf(ranges.patternOf(cached, {}));
}

} // namespace farfield
