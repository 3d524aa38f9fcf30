#include "streaming/model/demand_model.h"

namespace farfield::model {
namespace {

constexpr int noLod = 99;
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

int lodAtOffset(const Blueprint& blueprint, const EndlessCell& offset) {
    int best = noLod;
    const auto gap = [&](int d) { return static_cast<double>(std::abs(offset[d])); };
    for (int lod = 1; lod <= std::ssize(blueprint.rings); ++lod) {
        if (combine(blueprint.shape, {gap(0), gap(1), gap(2)}) <= blueprint.rings[lod - 1].value_or(-1)) {
            best = std::min(best, lod);
        }
    }
    for (const BlueprintCells& box : blueprint.cells) {
        best = box.offsets().contains(offset) ? std::min(best, box.lod) : best;
    }
    return best;
}

std::map<EndlessCell, int> byKeyCells(const PlainGrid& grid, const Blueprint& blueprint, const Vec3& from,
                                      const Vec3& ahead, Viewpoint& view) {
    EndlessCell key = nextKey(grid, view.key.value_or(grid.cellAt(from)), from, blueprint.cushion);
    view.key = key;
    std::set keys{key};
    for (int step = 1; step <= sweepSteps && ahead != Vec3{}; ++step) {
        const Vec3 far = ahead * step;
        key = nextKey(grid, key, from + Vec3{far.x / sweepSteps, far.y / sweepSteps, far.z / sweepSteps},
                      blueprint.cushion);
        keys.insert(key);
    }
    std::map<EndlessCell, int> lods;
    constexpr std::int64_t reach = 5;
    const std::int64_t depth = grid.dimensions == 3 ? reach : 0;
    forEachCell({{-reach, -reach, -depth}, {reach, reach, depth}}, [&](const EndlessCell& offset) {
        if (const int lod = lodAtOffset(blueprint, offset); lod != noLod) {
            for (const EndlessCell& centre : keys) {
                int& best =
                    lods.try_emplace(
                            {centre.row + offset.row, centre.column + offset.column, centre.layer + offset.layer}, lod)
                        .first->second;
                best = std::min(best, lod);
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

std::map<EndlessCell, int> byRanges(const PlainGrid& grid, const Blueprint& blueprint, const Vec3& from,
                                    const Vec3& ahead, const Viewpoint& view) {
    const double reach =
        std::max_element(blueprint.ranges.begin(), blueprint.ranges.end())->value_or(0) + blueprint.cushion + 1;
    Bounds window;
    for (int axis = 0; axis < 3; ++axis) {
        window.min[axis] = from[axis] + std::min(ahead[axis], 0.0) - reach;
        window.max[axis] = from[axis] + std::max(ahead[axis], 0.0) + reach;
    }
    std::map<EndlessCell, int> lods;
    forEachCell({grid.cellAt(window.min), grid.cellAt(window.max)}, [&](const EndlessCell& cell) {
        const double distance = distanceToCell(grid, blueprint.shape, from, ahead, cell);
        const auto lodWith = [&](double extra) {
            for (int lod = 1; lod <= std::ssize(blueprint.ranges); ++lod) {
                if (const std::optional<double>& range = blueprint.ranges[lod - 1];
                    range && distance < *range + extra) {
                    return lod;
                }
            }
            return noLod;
        };
        const int last = view.lods.contains(cell) ? view.lods.at(cell) : noLod;
        if (const int lod = std::min(lodWith(0), std::max(last, lodWith(blueprint.cushion)));
            lod != noLod && grid.includes(cell)) {
            lods[cell] = lod;
        }
    });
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

void DemandModel::tally() {
    demand.clear();
    const auto addUsers = [this](const CellKey& cell, int lod, int priority, std::int64_t count) {
        demand[cell].users[lod] += count;
        demand[cell].priority = std::max(demand[cell].priority, priority);
    };

    for (auto& [id, player] : players) {
        for (auto& [grouping, view] : player.views) {
            const Blueprint& blueprint = world.blueprints[view.blueprint];
            const PlainGrid space = grid(grouping);
            const Vec3 ahead = player.velocity * toSeconds(blueprint.lookAhead);
            view.lods = blueprint.ranges.empty() ? byKeyCells(space, blueprint, player.position, ahead, view)
                                                 : byRanges(space, blueprint, player.position, ahead, view);
            for (const auto& [cell, lod] : view.lods) {
                addUsers({grouping, cell}, lod, 0, 1);
            }
            view.cell = space.cellAt(player.position);
            demand[{grouping, view.cell}].urgent = true;
        }
    }

    for (const auto& entry : keepAlives) {
        const KeepAlive& keepAlive = entry.second;
        const int grouping = indexNamed(world.groupings, keepAlive.grouping);
        const Bounds load{keepAlive.position + keepAlive.box.min, keepAlive.position + keepAlive.box.max};
        const Vec3 margin{keepAlive.margin, keepAlive.margin, keepAlive.margin};
        forEachTouched(grid(grouping), load, [&](const EndlessCell& cell) {
            addUsers({grouping, cell}, keepAlive.lod, 0, 1);
            demand[{grouping, cell}].urgent = true;
        });
        forEachTouched(grid(grouping), {load.min - margin, load.max + margin},
                       [&](const EndlessCell& cell) { demand[{grouping, cell}].held = true; });
    }

    for (const int region : loadedRegions) {
        std::set<std::pair<CellKey, int>> distinct;
        for (const RegionCells& box : world.regions[region].cells) {
            const IndexRange layers = box.layers.value_or(IndexRange{});
            forEachCell({{box.rows.min, box.columns.min, layers.min}, {box.rows.max, box.columns.max, layers.max}},
                        [&](const EndlessCell& cell) {
                            distinct.insert({{indexNamed(world.groupings, box.grouping), cell}, box.lod});
                        });
        }
        for (const auto& [cell, lod] : distinct) {
            addUsers(cell, lod, world.regions[region].priority, 1);
        }
    }

    std::vector<PlainContent> grids;
    grids.reserve(world.groupings.size());
    for (int grouping = 0; grouping < std::ssize(world.groupings); ++grouping) {
        grids.push_back(content(grouping));
    }
    tallyScriptChanges();
    unbalanced = false;
    for (auto& [claim, count] : scriptUsers) {
        unbalanced = unbalanced || (count < 0 && grids[claim.first.first].hasContent(claim.first.second));
        count = std::max<std::int64_t>(count, 0);
        if (count > 0) {
            addUsers(claim.first, claim.second, claim.second - 2, count);
        }
    }
    std::erase_if(demand, [&](const auto& entry) { return !grids[entry.first.first].hasContent(entry.first.second); });
}

void DemandModel::tallyScriptChanges() {
    for (const ScriptUsers& users : std::exchange(scriptChanges, {})) {
        const PlainGrid space = grid(users.grouping);
        forEachCell(users.cells, [&](const EndlessCell& cell) {
            scriptUsers[{{users.grouping, cell}, users.lod}] += space.includes(cell) ? users.count : 0;
        });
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
        const PlainContent space = content(grouping);
        for (const auto& [cell, lod] : view.lods) {
            if (space.hasContent(cell)) {
                cells[{grouping, cell}] = lod;
            }
        }
    }
    return cells;
}

void DemandModel::migrate(const WorldChange& change) {
    world = change.after;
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

/// The cushion still applies if the blueprint is the same, and the player's cell and key cell have not moved.
void DemandModel::migratePlayer(const WorldChange& change, ModelPlayer& player) const {
    for (auto& [oldGrouping, view] : std::exchange(player.views, {})) {
        const int grouping = change.groupings[oldGrouping];
        const int blueprint = change.blueprints[view.blueprint];
        if (blueprint < 0 || !fits(blueprint, grouping)) {
            continue;
        }
        Blueprint oldBlueprint = change.before.blueprints[view.blueprint];
        oldBlueprint.name = world.blueprints[blueprint].name;
        const PlainGrid oldGrid(change.before, change.before.groupings[oldGrouping].grid);
        const auto stays = [&](const EndlessCell& cell) { return oldGrid.bounds(cell) == grid(grouping).bounds(cell); };
        if (oldBlueprint != world.blueprints[blueprint] || !stays(view.cell) || !stays(view.key.value_or(view.cell))) {
            view = {};
        }
        view.blueprint = blueprint;
        player.views[grouping] = view;
    }
}

void DemandModel::migrateScripts(const WorldChange& change) {
    for (const auto& [claim, count] : std::exchange(scriptUsers, {})) {
        const int grouping = change.groupings[claim.first.first];
        if (count > 0 && hasLod(grouping, claim.second) && grid(grouping).includes(claim.first.second)) {
            scriptUsers[{{grouping, claim.first.second}, claim.second}] = count;
        }
    }
    for (ScriptUsers users : std::exchange(scriptChanges, {})) {
        users.grouping = change.groupings[users.grouping];
        if (hasLod(users.grouping, users.lod)) {
            scriptChanges.push_back(users);
        }
    }
}

bool DemandModel::withinRange(int grouping, const PoolDefinition& pool, const GridCell& cell) const {
    const PlainGrid space = grid(grouping);
    return std::any_of(players.begin(), players.end(), [&](const auto& entry) {
        const ModelPlayer& player = entry.second;
        const EndlessCell at = space.cellAt(player.position);
        Vec3 gaps;
        for (int d = 0; d < space.dimensions; ++d) {
            const std::int64_t a = space.endless[d] ? space.wrap(d, at[d]) : at[d];
            const std::int64_t b = cell[d];
            const std::int64_t around = space.endless[d] ? space.count(d) - std::max(a, b) + std::min(a, b) : INT64_MAX;
            gaps[d] = static_cast<double>(std::min(std::abs(a - b), around));
        }
        return player.tracked && player.views.contains(grouping) &&
               combine(pool.metric == Metric::chebyshev ? Shape::square : Shape::diamond, gaps) <=
                   pool.distance.value_or(0);
    });
}

} // namespace farfield::model
