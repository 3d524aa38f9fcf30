#include "streaming/model/demand_model.h"

namespace farfield::model {
namespace {

/// The generated positions, sizes and velocities put every crossing of a boundary on an even one of these steps.
constexpr int sweepSteps = 144;

double combine(Shape shape, const Vec3& gaps) {
    return shape == Shape::square    ? std::max({gaps.x, gaps.y, gaps.z})
           : shape == Shape::diamond ? gaps.x + gaps.y + gaps.z
                                     : length(gaps);
}

EndlessCell nextKey(const PlainGrid& grid, EndlessCell key, const Vec3& position, double cushion) {
    for (int d = 0; d < grid.dimensions; ++d) {
        const double at = position[grid.components[d]];
        if (at < grid.lower(d, key[d]) - cushion || at >= grid.lower(d, key[d] + 1) + cushion) {
            key[d] = grid.cellAt(position)[d];
        }
    }
    return key;
}

/// Every LOD whose test a cell at this offset from the key cell passes.
std::vector<int> lodsAtOffset(const Blueprint& blueprint, const EndlessCell& offset) {
    std::vector<int> lods;
    const auto gap = [&](int d) { return static_cast<double>(std::abs(offset[d])); };
    for (int lod = 1; lod <= std::ssize(blueprint.rings); ++lod) {
        if (combine(blueprint.shape, {gap(0), gap(1), gap(2)}) <= blueprint.rings[lod - 1].value_or(-1)) {
            lods.push_back(lod);
        }
    }
    for (const BlueprintCells& box : blueprint.cells) {
        if (box.offsets().contains(offset)) {
            lods.push_back(box.lod);
        }
    }
    return lods;
}

/// Gives a cell's block a LOD, unless it has a better one of the same span.
void offerLod(std::map<CellKey, int>& lods, const PlainContent& content, const EndlessCell& cell, int lod) {
    if (content.grid().includes(cell)) {
        int& best = lods.try_emplace(CellKey{0, cell}.inSpan(content.span(lod)), lod).first->second;
        best = std::min(best, lod);
    }
}

std::map<CellKey, int> byKeyCells(const PlainContent& content, const Blueprint& blueprint, const Vec3& from,
                                  const Vec3& ahead, Viewpoint& view) {
    const PlainGrid& grid = content.grid();
    EndlessCell key = nextKey(grid, view.key.value_or(grid.cellAt(from)), from, blueprint.cushion);
    view.key = key;
    std::set keys{key};
    for (int step = 1; step <= sweepSteps && ahead != Vec3{}; ++step) {
        const Vec3 far = ahead * step;
        key = nextKey(grid, key, from + Vec3{far.x / sweepSteps, far.y / sweepSteps, far.z / sweepSteps},
                      blueprint.cushion);
        keys.insert(key);
    }
    std::map<CellKey, int> lods;
    constexpr std::int64_t reach = 5;
    const std::int64_t depth = grid.dimensions == 3 ? reach : 0;
    forEachCell({{-reach, -reach, -depth}, {reach, reach, depth}}, [&](const EndlessCell& offset) {
        for (const int lod : lodsAtOffset(blueprint, offset)) {
            for (const EndlessCell& centre : keys) {
                offerLod(lods, content,
                         {centre.row + offset.row, centre.column + offset.column, centre.layer + offset.layer}, lod);
            }
        }
    });
    return lods;
}

double distanceToCell(const PlainGrid& grid, Shape shape, const Vec3& from, const Vec3& ahead,
                      const EndlessCell& cell) {
    Vec3 lower;
    Vec3 upper;
    for (int d = 0; d < grid.dimensions; ++d) {
        lower[d] = grid.lower(d, cell[d]);
        upper[d] = lower[d] + grid.size(d, cell[d]);
    }
    const auto at = [&](double share) {
        Vec3 gaps;
        for (int d = 0; d < grid.dimensions; ++d) {
            const double position = from[grid.components[d]] + ahead[grid.components[d]] * share;
            gaps[d] = std::max({lower[d] - position, position - upper[d], 0.0});
        }
        return combine(shape, gaps);
    };
    double first = 0;
    double last = 1;
    while (ahead != Vec3{} && last - first > 1e-7) {
        const double third = (last - first) / 3;
        if (at(first + third) < at(last - third)) {
            last -= third;
        } else {
            first += third;
        }
    }
    return at(first);
}

std::map<CellKey, int> byRanges(const PlainContent& content, const Blueprint& blueprint, const Vec3& from,
                                const Vec3& ahead, const Viewpoint& view) {
    const PlainGrid& grid = content.grid();
    const double reach =
        std::max_element(blueprint.ranges.begin(), blueprint.ranges.end())->value_or(0) + blueprint.cushion + 1;
    Bounds window;
    for (int axis = 0; axis < 3; ++axis) {
        window.min[axis] = from[axis] + std::min(ahead[axis], 0.0) - reach;
        window.max[axis] = from[axis] + std::max(ahead[axis], 0.0) + reach;
    }
    std::map<CellKey, int> lods;
    std::map<CellKey, int> withCushion;
    forEachCell({grid.cellAt(window.min), grid.cellAt(window.max)}, [&](const EndlessCell& cell) {
        if (!grid.includes(cell)) {
            return;
        }
        const double distance = distanceToCell(grid, blueprint.shape, from, ahead, cell);
        for (int lod = 1; lod <= std::ssize(blueprint.ranges); ++lod) {
            const std::optional<double>& range = blueprint.ranges[lod - 1];
            if (range && distance < *range) {
                offerLod(lods, content, cell, lod);
            }
            if (range && distance < *range + blueprint.cushion) {
                offerLod(withCushion, content, cell, lod);
            }
        }
    });
    for (const auto& [block, lod] : withCushion) {
        if (const auto last = view.lods.find(block); last != view.lods.end()) {
            offerLod(lods, content, block.cell, std::max(last->second, lod));
        }
    }
    return lods;
}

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
    if (content(block.grouping).hasContent(block.cell, block.span)) {
        Demand& users = demand[block];
        users.users[lod] += count;
        users.priority = std::max(users.priority, priority);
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
        for (auto& [grouping, view] : player.views) {
            const Blueprint& blueprint = world.blueprints[view.blueprint];
            const PlainContent& cells = content(grouping);
            const Vec3 ahead = player.velocity * toSeconds(blueprint.lookAhead);
            view.lods = blueprint.ranges.empty() ? byKeyCells(cells, blueprint, player.position, ahead, view)
                                                 : byRanges(cells, blueprint, player.position, ahead, view);
            for (const auto& [block, lod] : view.lods) {
                addUsers({grouping, block.cell, block.span}, lod, 0, 1);
            }
            view.cell = cells.grid().cellAt(player.position);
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
        addBlocksOf({grouping, cell}, urgent);
    });
    for (const auto& [block, lod] : used) {
        addUsers({grouping, block.cell, block.span}, lod, 0, 1);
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
        std::erase_if(view.lods,
                      [&](const auto& entry) { return content(grouping).span(entry.second) > entry.first.span; });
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
        users.grouping = change.groupings[users.grouping];
        if (hasLod(users.grouping, users.lod)) {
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
