#include "streaming/model/demand_model.h"

#include "streaming/model/plain_pattern.h"

namespace farfield::model {
namespace {

template <class Visit>
void forEachTouched(const PlainGrid& grid, const Bounds& box, Visit&& visit) {
    for (int d = 0; d < grid.dimensions; ++d) {
        if (box.min[grid.components[d]] > box.max[grid.components[d]]) {
            return;
        }
    }
    forEachCell({grid.cellAt(box.min), grid.cellAt(box.max)}, visit);
}

} // namespace

void ModelPlayer::teleport(const Vec3& to) {
    position = to;
    velocity = {};
    teleportedIn.insert(left.begin(), left.end());
    for (auto& [grouping, view] : views) {
        view = {view.blueprint};
        teleportedIn.insert(grouping);
    }
}

void DemandModel::addUsers(const CellKey& block, int lod, int priority, std::int64_t count) {
    if (!off.contains(block.grouping) && content(block.grouping).hasContent(block.cell, block.span)) {
        Demand& users = demand[block];
        users.users[lod] += count;
        users.priority = std::max(users.priority, priority + world.groupings[block.grouping].priority);
    }
}

void DemandModel::addBlocksOf(const CellKey& cell, std::set<CellKey>& blocks) const {
    if (grid(cell.grouping).includes(cell.cell)) {
        for (const int span : spans(cell.grouping)) {
            blocks.insert(cell.inSpan(span));
        }
    }
}

void DemandModel::tally() {
    demand.clear();
    held.clear();
    urgent.clear();
    teleportedIn.clear();

    for (auto& [id, player] : players) {
        if (std::abs(std::remainder(player.heading - player.cone, 360)) >= 15) {
            player.cone = player.heading;
        }
        for (auto& [grouping, view] : player.views) {
            followPlayer(content(grouping), world.blueprints[view.blueprint], rangeScale, player, view);
            for (const auto& [block, lod] : view.lods) {
                addUsers({grouping, block.cell, block.span}, lod, player.priority, 1);
            }
            addBlocksOf({grouping, view.cell}, urgent);
            if (player.teleportedIn.contains(grouping)) {
                teleportedIn.insert(grouping);
            }
        }
        player.left.clear();
        player.teleportedIn.clear();
    }
    for (const auto& [id, keepAlive] : keepAlives) {
        tallyKeepAlive(keepAlive);
    }
    for (const int region : loadedRegions) {
        std::set<std::pair<CellKey, int>> distinct;
        for (const auto& [cell, lod] : cellsOfRegion(region)) {
            distinct.emplace(cell.inSpan(content(cell.grouping).span(lod)), lod);
        }
        for (const auto& [block, lod] : distinct) {
            addUsers(block, lod, world.regions[region].priority, 1);
        }
    }
    tallyScripts();
}

void DemandModel::tallyKeepAlive(const KeepAlive& keepAlive) {
    const int grouping = indexNamed(world.groupings, keepAlive.grouping);
    const PlainContent& cells = content(grouping);
    const Bounds load{keepAlive.position + keepAlive.box.min, keepAlive.position + keepAlive.box.max};
    const Vec3 margin{keepAlive.margin, keepAlive.margin, keepAlive.margin};
    std::map<CellKey, int> used;
    forEachTouched(cells.grid(), load, [&](const EndlessCell& cell) {
        offerLod(used, cells, cell, keepAlive.lod);
        if (keepAlive.priority >= 0) {
            addBlocksOf({grouping, cell}, urgent);
        }
    });
    for (const auto& [block, lod] : used) {
        addUsers({grouping, block.cell, block.span}, lod, keepAlive.priority, 1);
    }
    forEachTouched(cells.grid(), {load.min - margin, load.max + margin}, [&](const EndlessCell& cell) {
        if (cells.hasContent(cell)) {
            addBlocksOf({grouping, cell}, held);
        }
    });
}

std::set<std::pair<CellKey, int>> DemandModel::cellsOfRegion(int region) const {
    std::set<std::pair<CellKey, int>> claims;
    for (const RegionCells& box : world.regions[region].cells) {
        const int grouping = indexNamed(world.groupings, box.grouping);
        const IndexRange layers = box.layers.value_or(IndexRange{});
        forEachCell({{box.rows.min, box.columns.min, layers.min}, {box.rows.max, box.columns.max, layers.max}},
                    [&](const EndlessCell& cell) {
                        if (grid(grouping).includes(cell)) {
                            claims.emplace(CellKey{grouping, cell}, box.lod);
                        }
                    });
    }
    return claims;
}

void DemandModel::tallyScripts() {
    for (const ScriptUsers& users : std::exchange(scriptChanges, {})) {
        const PlainContent& cells = content(users.grouping);
        forEachCell(users.cells, [&](const EndlessCell& cell) {
            if (cells.grid().includes(cell)) {
                scriptUsers[{CellKey{users.grouping, cell}.inSpan(cells.span(users.lod)), users.lod}] += users.count;
            }
        });
    }
    unbalanced = false;
    for (auto& [claim, count] : scriptUsers) {
        const auto& [block, lod] = claim;
        unbalanced = unbalanced || (count < 0 && content(block.grouping).hasContent(block.cell, block.span));
        count = std::max<std::int64_t>(count, 0);
        if (count > 0) {
            addUsers(block, lod, lod - 2, count);
        }
    }
}

bool DemandModel::fits(int blueprint, int grouping) const {
    const Blueprint& definition = world.blueprints[blueprint];
    return hasLod(grouping, static_cast<int>(std::max(definition.rings.size(), definition.ranges.size()))) &&
           std::all_of(definition.cells.begin(), definition.cells.end(),
                       [&](const BlueprintCells& box) { return hasLod(grouping, box.lod); });
}

std::map<CellKey, int> DemandModel::cellsUsedBy(int player) const {
    std::map<CellKey, int> cells;
    for (const auto& [grouping, view] : players.at(player).views) {
        for (const auto& [block, lod] : view.lods) {
            if (content(grouping).hasContent(block.cell, block.span)) {
                cells[{grouping, block.cell, block.span}] = lod;
            }
        }
    }
    return cells;
}

void DemandModel::migrate(const WorldChange& change) {
    world = change.after;
    contents.clear();
    for (auto& [id, player] : players) {
        migratePlayer(change, player);
    }
    migrateScripts(change);

    for (auto& [id, keepAlive] : std::exchange(keepAlives, {})) {
        const int grouping = change.groupings[indexNamed(change.before.groupings, keepAlive.grouping)];
        if (hasLod(grouping, keepAlive.lod)) {
            keepAlive.grouping = world.groupings[grouping].name;
            keepAlives[id] = keepAlive;
        }
    }
    for (auto& [key, manager] : std::exchange(managers, {})) {
        if (hasLod(change.groupings[key.first], key.second)) {
            managers[{change.groupings[key.first], key.second}] = manager;
        }
    }

    // A region follows its `load_at_start` if it is new or that has changed.
    const std::set<int> wasLoaded = std::exchange(loadedRegions, {});
    for (int region = 0; region < std::ssize(world.regions); ++region) {
        const auto old = std::find(change.regions.begin(), change.regions.end(), region) - change.regions.begin();
        const bool atStart = world.regions[region].loadAtStart;
        const bool kept = old < std::ssize(change.regions) && change.before.regions[old].loadAtStart == atStart;
        if (kept ? wasLoaded.contains(static_cast<int>(old)) : atStart) {
            loadedRegions.insert(region);
        }
    }
}

/// The cushion still applies if the blueprint and the spans are the same, and the player's cell and key cell have not
/// moved.
void DemandModel::migratePlayer(const WorldChange& change, ModelPlayer& player) const {
    for (auto& [oldGrouping, view] : std::exchange(player.views, {})) {
        const int grouping = change.groupings[oldGrouping];
        const int blueprint = change.blueprints[view.blueprint];
        if (blueprint < 0 || !fits(blueprint, grouping)) {
            continue;
        }
        Blueprint oldBlueprint = change.before.blueprints[view.blueprint];
        oldBlueprint.name = world.blueprints[blueprint].name;
        const PlainContent old(change.before, change.before.groupings[oldGrouping]);
        const auto stays = [&](const EndlessCell& cell) {
            return old.grid().bounds(cell) == grid(grouping).bounds(cell);
        };
        if (oldBlueprint != world.blueprints[blueprint] || old.spans() != spans(grouping) || !stays(view.cell) ||
            !stays(view.key.value_or(view.cell))) {
            view = {};
        }
        const auto tooWide = [&](const auto& entry) { return content(grouping).span(entry.second) > entry.first.span; };
        for (auto* lods : {&view.lods, &view.inFront, &view.behind}) {
            std::erase_if(*lods, tooWide);
        }
        view.blueprint = blueprint;
        player.views[grouping] = view;
    }
}

void DemandModel::migrateScripts(const WorldChange& change) {
    for (const auto& [claim, count] : std::exchange(scriptUsers, {})) {
        const auto& [block, lod] = claim;
        const int grouping = change.groupings[block.grouping];
        if (count > 0 && hasLod(grouping, lod) && content(grouping).span(lod) == block.span &&
            grid(grouping).includes(block.cell)) {
            scriptUsers[{{grouping, block.cell, block.span}, lod}] = count;
        }
    }
    for (ScriptUsers users : std::exchange(scriptChanges, {})) {
        const int span = PlainContent(change.before, change.before.groupings[users.grouping]).span(users.lod);
        users.grouping = change.groupings[users.grouping];
        if (hasLod(users.grouping, users.lod) && content(users.grouping).span(users.lod) == span) {
            scriptChanges.push_back(users);
        }
    }
}

bool DemandModel::withinRange(int grouping, const PoolDefinition& pool, const GridCell& cell, int span) const {
    const PlainGrid& space = grid(grouping);
    const CellBlock cells = space.cellsOf(firstPlaceOf(cell), span);
    return std::any_of(players.begin(), players.end(), [&](const auto& entry) {
        const ModelPlayer& player = entry.second;
        const EndlessCell at = space.cellAt(player.position);
        Vec3 gaps;
        for (int d = 0; d < space.dimensions; ++d) {
            const std::int64_t a = space.endless[d] ? space.wrap(d, at[d]) : at[d];
            std::int64_t nearest = INT64_MAX;
            for (std::int64_t b = cells.min[d]; b <= cells.max[d]; ++b) {
                const std::int64_t direct = std::abs(a - b);
                nearest = std::min({nearest, direct, space.endless[d] ? space.count(d) - direct : direct});
            }
            gaps[d] = static_cast<double>(nearest);
        }
        return player.tracked && player.views.contains(grouping) &&
               combine(pool.metric == Metric::chebyshev ? Shape::square : Shape::diamond, gaps) <=
                   pool.distance.value_or(0);
    });
}

} // namespace farfield::model
