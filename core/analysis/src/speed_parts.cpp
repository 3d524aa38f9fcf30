#include "speed_parts.h"

#include "asset_steps.h"
#include "farfield/simulation/modelled_storage.h"

#include <numeric>

namespace farfield {
namespace {

HeatMap divideIntoParts(const AnalysisInput& input) {
    HeatMap parts{.unit = HeatMap::Unit::metresPerSecond};
    const Vec3 size = input.domain.size();
    const bool solid = size.y > 0 && size.z > 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double cells = size[axis] > 0 ? std::max(std::round(size[axis] / input.coarsestCell[axis]), 1.0) : 1;
        const double cellsEach = std::ceil(cells / (!solid ? 12 : axis == 1 ? 3 : 6));
        for (int part = 0; part * cellsEach < cells; ++part) {
            parts.edges[axis].push_back(input.domain.min[axis] + size[axis] * (part * cellsEach) / cells);
        }
        parts.edges[axis].push_back(input.domain.max[axis]);
    }
    parts.values.assign(parts.count(0) * parts.count(1) * parts.count(2), NAN);
    return parts;
}

/// Calls `visit` with each box of the map that the bounds overlap, and the centre of the overlap.
template <class Visit>
void forEachBoxIn(const HeatMap& map, const Bounds& bounds, Visit&& visit) {
    const auto first = [&](int axis) { return map.intervalAt(axis, bounds.min[axis]); };
    const auto last = [&](int axis) {
        return map.intervalAt(axis, std::nextafter(bounds.max[axis], bounds.min[axis]));
    };
    const auto middle = [&](int axis, std::size_t at) {
        return std::midpoint(std::max(map.edges[axis][at], bounds.min[axis]),
                             std::min(map.edges[axis][at + 1], bounds.max[axis]));
    };
    const std::size_t west = first(0);
    const std::size_t east = last(0);
    for (std::size_t y = first(1); y <= last(1); ++y) {
        for (std::size_t z = first(2); z <= last(2); ++z) {
            for (std::size_t x = west; x <= east; ++x) {
                visit(map.index(x, y, z), Vec3{middle(0, x), middle(1, y), middle(2, z)});
            }
        }
    }
}

/// The heaviest position in a part, with ties going to the most central. Returns nullopt outside the grids.
std::optional<Vec3> heaviestIn(const Bounds& part, const HeatMap& memory) {
    std::optional<Vec3> heaviest;
    std::pair<double, double> best{-1, 0};
    forEachBoxIn(memory, part, [&](std::size_t box, const Vec3& point) {
        if (memory.values[box] >= best.first) {
            if (const std::pair fit{memory.values[box], -length(point - part.centre())}; fit > best) {
                best = fit;
                heaviest = point;
            }
        }
    });
    return heaviest;
}

/// The seconds that it takes to load a cell at all of the blueprint's LODs, without shared assets.
double loadTimeOf(const GroupingInput& grouping, const EndlessCell& cell, const Sources& sources,
                  const StorageFigures& storage) {
    double seconds = 0;
    for (const int lod : grouping.lods) {
        const GridCell content = grouping.grid.gridCell(cell);
        const SetSpec spec = grouping.weights.spec(lod, cell);
        const Bytes stored = bytesOnDisk(spec, sources, grouping.index, lod, content);
        seconds += toSeconds(storage.seek) * spec.chunks +
                   static_cast<double>(stored) / static_cast<double>(storage.throughput.value_or(UINT64_MAX));
    }
    return grouping.grid.hasContent(cell) ? seconds : 0;
}

/// Adds to each part the cell whose objects and new assets take longest to load. The heaviest position may be in an
/// empty cell, or in a forest whose assets were loaded long before.
void addSlowestSteps(SpeedParts& parts, const AnalysisInput& input, const Sources& sources,
                     const StorageFigures& storage) {
    AssetSteps steps(input, storage);
    std::vector<std::pair<double, Vec3>> slowest(parts.targets.size(), {-1, {}});
    for (const GroupingInput* grouping : input.streamed) {
        const Grid& grid = grouping->grid;
        const CellBlock inDomain = grid.touchedBy(input.domain);
        const auto consider = [&](const EndlessCell& cell) {
            Vec3 point = input.domain.centre();
            for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
                const int axis = grid.component(dimension);
                point[axis] = grid.bounds(cell).centre()[axis];
                if (point[axis] < input.domain.min[axis] || point[axis] > input.domain.max[axis]) {
                    return;
                }
            }
            auto& [most, where] = slowest[parts.map.boxAt(point)];
            if (const double own = loadTimeOf(*grouping, cell, sources, storage);
                grid.hasContent(cell) && own + steps.secondsForAll(*grouping, cell) > most) {
                if (const double seconds = own + steps.secondsToEnter(*grouping, cell); seconds > most) {
                    most = seconds;
                    where = point;
                }
            }
        };
        const std::vector<EndlessCell> cells = AssetSteps::candidates(*grouping);
        const auto considerAll = [&](const EndlessCell& offset) {
            for (const EndlessCell& cell : cells) {
                consider(CellBlock{cell, cell}.movedBy(offset).min);
            }
        };
        considerAll({0, 0, 0});
        grid.forEachRepeat(inDomain, [&](const EndlessCell& offset) {
            if (offset != EndlessCell{0, 0, 0}) {
                considerAll(offset);
            }
        });
    }
    for (std::size_t part = 0; part < slowest.size(); ++part) {
        std::vector<Vec3>& targets = parts.targets[part];
        if (const auto& [seconds, where] = slowest[part];
            seconds >= 0 && !targets.empty() && std::ranges::count(targets, where) == 0) {
            targets.push_back(where);
        }
    }
}

/// Along a dimension: the middle of the cell in a part that lies at the side of the largest block around a position.
/// The position itself if the part has no such side that a player can cross.
double besideLargestEdge(const GroupingInput& grouping, int dimension, const Bounds& part, double position) {
    const Axis& axis = grouping.grid.axis(dimension);
    const int along = grouping.grid.component(dimension);
    double nearest = INFINITY;
    for (int span = grouping.blocks->largestSpan(); span > 1 && std::isinf(nearest); span /= 2) {
        const BlockAxis blocks(axis, span);
        const std::int64_t block = blocks.clamp(blocks.indexAt(position));
        for (const auto& [cell, outwards] : {std::pair{blocks.firstCell(block), -1}, {blocks.lastCell(block), 1}}) {
            const double middle = std::midpoint(axis.lowerEdge(cell), axis.lowerEdge(cell + 1));
            if (axis.includes(cell + outwards) && middle > part.min[along] && middle < part.max[along] &&
                std::abs(middle - position) < std::abs(nearest - position)) {
                nearest = middle;
            }
        }
    }
    return std::isinf(nearest) ? position : nearest;
}

/// A player that enters a coarse block waits for all the sets which replace it, so each target gets a second one at a
/// corner of the blocks around it.
void addBlockCorners(SpeedParts& parts, const GroupingInput& grouping) {
    for (std::size_t part = 0; part < parts.targets.size(); ++part) {
        std::vector<Vec3>& targets = parts.targets[part];
        for (Vec3 corner : std::vector(targets)) {
            for (int dimension = 0; dimension < grouping.grid.dimensions(); ++dimension) {
                double& position = corner[grouping.grid.component(dimension)];
                position = besideLargestEdge(grouping, dimension, parts.map.boundsOf(part), position);
            }
            if (std::ranges::count(targets, corner) == 0) {
                targets.push_back(corner);
            }
        }
    }
}

bool isPlain(const AnalysisInput& input, const GroupingInput& grouping, const Bounds& part, const Sources& sources) {
    const Grid& grid = grouping.grid;
    // A heavy set slows a player most where it is needed soon, so the farthest LODs are left out.
    const Vec3 margin =
        Vec3{std::min(input.reach.x, 4 * input.coarsestCell.x), std::min(input.reach.y, 4 * input.coarsestCell.y),
             std::min(input.reach.z, 4 * input.coarsestCell.z)} +
        input.coarsestCell;
    const CellBlock near = grid.touchedBy({part.min - margin, part.max + margin});
    if (grid.objects() != nullptr) {
        return near.empty() || !grid.hasContentIn(near);
    }
    bool plain = !grid.touchedBy(part).empty();
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const Axis& axis = grid.axis(dimension);
        plain = plain && axis.smallestCell() * static_cast<double>(axis.count()) >= axis.length();
    }
    for (const int lod : grouping.lods) {
        const LodGroup& definition = grouping.definition.lods[lod - 1];
        plain = plain && (definition.diskBytes || sources.empty() || !sources[grouping.index]->storedSize(lod, {}, 1));
        for (const Override& box : definition.overrides) {
            const CellBlock cells = wholeBlocks(grid, grid.resolve(box), grouping.span(lod));
            plain = plain && !grid.repeats() && (cells.empty() || near.empty() || !cells.overlaps(near));
        }
    }
    return plain && grouping.definition.grid.disabled.empty();
}

} // namespace

SpeedParts partsOf(const AnalysisInput& input, const HeatMap& memory, const Sources& sources, const Storage& storage) {
    SpeedParts parts{divideIntoParts(input)};
    parts.targets.resize(parts.map.values.size());
    for (std::size_t part = 0; part < parts.targets.size(); ++part) {
        if (const std::optional<Vec3> heaviest = heaviestIn(parts.map.boundsOf(part), memory)) {
            parts.map.values[part] = 0;
            parts.targets[part] = {*heaviest};
        }
    }
    // Apart from objects and assets, only an override makes a cell much slower than those around it.
    std::vector<double> slowest(parts.targets.size());
    for (const GroupingInput* grouping : input.streamed) {
        const Grid& grid = grouping->grid;
        if (grid.objects() != nullptr) {
            continue;
        }
        const auto timeAt = [&](const Vec3& point) {
            return loadTimeOf(*grouping, grid.cellAt(point), sources, storage.figures());
        };
        for (const CellBlock& box : grouping->painted.inEveryRepeat) {
            const CellBlock cells = box.within(grid.all());
            Bounds bounds = input.domain;
            for (int dimension = 0; dimension < grid.dimensions() && !cells.empty(); ++dimension) {
                bounds.min[grid.component(dimension)] = grid.axis(dimension).lowerEdge(cells.min[dimension]);
                bounds.max[grid.component(dimension)] = grid.axis(dimension).lowerEdge(cells.max[dimension] + 1);
            }
            forEachBoxIn(parts.map, bounds, [&](std::size_t part, const Vec3& point) {
                if (std::vector<Vec3>& targets = parts.targets[part];
                    !targets.empty() && timeAt(point) > std::max(slowest[part], timeAt(targets.front()))) {
                    slowest[part] = timeAt(point);
                    targets = {targets.front(), point};
                }
            });
        }
    }
    addSlowestSteps(parts, input, sources, storage.figures());
    const bool hasTriggers =
        std::ranges::any_of(input.world.triggers, [&input](const Trigger& each) { return actsOn(each, input.player); });
    for (std::size_t part = 0; part < parts.targets.size(); ++part) {
        parts.isPlain.push_back(!hasTriggers && std::ranges::all_of(input.streamed, [&](const GroupingInput* grouping) {
            return isPlain(input, *grouping, parts.map.boundsOf(part), sources);
        }));
    }
    for (const GroupingInput* grouping : input.streamed) {
        if (grouping->blocks != nullptr) {
            addBlockCorners(parts, *grouping);
        }
    }
    return parts;
}

} // namespace farfield
