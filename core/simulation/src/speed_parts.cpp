#include "speed_parts.h"

#include <numeric>

namespace farfield {
namespace {

HeatMap divisionOf(const Survey& survey) {
    HeatMap parts{.unit = HeatMap::Unit::metresPerSecond};
    const Vec3 size = survey.domain.size();
    const bool solid = size.y > 0 && size.z > 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double cells = size[axis] > 0 ? std::max(std::round(size[axis] / survey.coarsestCell[axis]), 1.0) : 1;
        const double cellsEach = std::ceil(cells / (!solid ? 12 : axis == 1 ? 3 : 6));
        for (int part = 0; part * cellsEach < cells; ++part) {
            parts.edges[axis].push_back(survey.domain.min[axis] + size[axis] * (part * cellsEach) / cells);
        }
        parts.edges[axis].push_back(survey.domain.max[axis]);
    }
    parts.values.assign(parts.count(0) * parts.count(1) * parts.count(2), NAN);
    return parts;
}

/// Calls `visit` with each place of the map that the bounds reach into, and the middle of what they share.
template <class Visit>
void forEachPlaceIn(const HeatMap& map, const Bounds& bounds, Visit&& visit) {
    const auto first = [&](int axis) { return map.divisionAt(axis, bounds.min[axis]); };
    const auto last = [&](int axis) {
        return map.divisionAt(axis, std::nextafter(bounds.max[axis], bounds.min[axis]));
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

/// Of equals, the one nearest to the middle. None outside the grids.
std::optional<Vec3> heaviestIn(const Bounds& part, const HeatMap& memory) {
    std::optional<Vec3> heaviest;
    std::pair<double, double> best{-1, 0};
    forEachPlaceIn(memory, part, [&](std::size_t place, const Vec3& point) {
        if (memory.values[place] >= best.first) {
            if (const std::pair fit{memory.values[place], -length(point - part.centre())}; fit > best) {
                best = fit;
                heaviest = point;
            }
        }
    });
    return heaviest;
}

/// Of the LODs that the player asks for, in seconds.
double loadTimeOf(const Stratum& stratum, const EndlessCell& cell, const Sources& sources,
                  const StorageFigures& storage) {
    double seconds = 0;
    for (const int lod : stratum.lods) {
        const GridCell content = stratum.grid.gridCell(cell);
        const SetSpec spec = stratum.catalog.spec(lod, content);
        const std::optional<Bytes> stored = spec.diskBytes || sources.empty()
                                                ? spec.diskBytes
                                                : sources[stratum.place]->storedSize(lod, content, spec.chunks);
        seconds +=
            toSeconds(storage.seek) * spec.chunks + static_cast<double>(stored.value_or(spec.bytes)) /
                                                        static_cast<double>(storage.throughput.value_or(UINT64_MAX));
    }
    return stratum.grid.hasContent(cell) ? seconds : 0;
}

} // namespace

SpeedParts partsOf(const Survey& survey, const HeatMap& memory, const Sources& sources, const Storage& storage) {
    SpeedParts parts{divisionOf(survey)};
    parts.aims.resize(parts.map.values.size());
    for (std::size_t part = 0; part < parts.aims.size(); ++part) {
        if (const std::optional<Vec3> heaviest = heaviestIn(parts.map.boundsOf(part), memory)) {
            parts.map.values[part] = 0;
            parts.aims[part] = {*heaviest};
        }
    }
    // Only an override makes a cell much slower than those around it.
    std::vector<double> slowest(parts.aims.size());
    for (const Stratum* stratum : survey.streamed) {
        const Grid& grid = stratum->grid;
        const auto timeAt = [&](const Vec3& point) {
            return loadTimeOf(*stratum, grid.cellAt(point), sources, storage.figures());
        };
        for (const CellBlock& box : stratum->features.inEveryRepeat) {
            const CellBlock cells = box.within(grid.all());
            Bounds bounds = survey.domain;
            for (int dimension = 0; dimension < grid.dimensions() && !cells.empty(); ++dimension) {
                bounds.min[grid.component(dimension)] = grid.axis(dimension).lowerEdge(cells.min[dimension]);
                bounds.max[grid.component(dimension)] = grid.axis(dimension).lowerEdge(cells.max[dimension] + 1);
            }
            forEachPlaceIn(parts.map, bounds, [&](std::size_t part, const Vec3& point) {
                if (std::vector<Vec3>& aims = parts.aims[part];
                    !aims.empty() && timeAt(point) > std::max(slowest[part], timeAt(aims.front()))) {
                    slowest[part] = timeAt(point);
                    aims = {aims.front(), point};
                }
            });
        }
    }
    return parts;
}

} // namespace farfield
