// The settled bytes at every place.
#include "farfield/streaming/engine.h"
#include "survey.h"

#include <numeric>

namespace farfield {
namespace {

constexpr double mostPlaces = 100e6;
constexpr double mostSamples = 100'000;
constexpr std::size_t worstPlaces = 10;
constexpr std::ptrdiff_t heaviestCells = 5;

double middleOf(const std::vector<double>& edges, std::size_t division) {
    return std::midpoint(edges[division], edges[division + 1]);
}

void tidyEdges(std::vector<double>& edges, double lowest, double highest) {
    std::erase_if(edges, [=](double edge) { return edge <= lowest || edge >= highest; });
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    edges.insert(edges.begin(), lowest);
    edges.push_back(highest);
}

/// What one grouping adds to the standing cells, for each of its own divisions of the domain.
class StratumMap {
public:
    StratumMap(const Stratum& stratum, const Bounds& domain) : stratum_(stratum), grid_(stratum.grid), domain_(domain) {
        keys_ = {grid_.cellAt(domain.min), grid_.cellAt(domain.max)};
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const bool endsOnAnEdge =
                grid_.axis(dimension).lowerEdge(keys_.max[dimension]) == domain.max[grid_.component(dimension)];
            keys_.max[dimension] -= endsOnAnEdge && keys_.max[dimension] > keys_.min[dimension] ? 1 : 0;
        }
        reach_ = stratum.reach.within(stratum.usefulOffsets(keys_));
    }

    Result<HeatMap> draw(Work& work) const {
        const Result<WindowSums> sums = WindowSums::of(
            grid_, keys_, reach_, stratum_.features, static_cast<int>(stratum_.lods.size()),
            [this](int table, const EndlessCell& cell) { return added(stratum_.lods[table], cell); }, work);
        if (!sums) {
            return sums.error();
        }
        HeatMap map = divide(*sums);
        std::array<std::vector<std::size_t>, 3> keyPlaces{{{0}, {0}, {0}}}; // along x, y and z
        std::array<int, 3> along{0, 0, 3 - grid_.component(0)};
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const int axis = along[dimension] = grid_.component(dimension);
            keyPlaces[axis].resize(map.count(axis));
            for (std::size_t division = 0; division < map.count(axis); ++division) {
                keyPlaces[axis][division] =
                    sums->indexOf(dimension, grid_.axis(dimension).indexAt(middleOf(map.edges[axis], division)));
            }
        }
        const std::vector<LodBlock> stencil = byTable(stratum_.stencil, {0, 0, 0});
        map.values.resize(map.count(0) * map.count(1) * map.count(2));
        const bool whole = work.forEach(map.count(1) * map.count(2), [&](std::size_t line) {
            std::vector<LodBlock> sample;
            for (std::array<std::size_t, 3> at{0, line / map.count(2), line % map.count(2)}; at[0] < map.count(0);
                 ++at[0]) {
                const std::size_t place = map.index(at[0], at[1], at[2]);
                if (isSampled()) {
                    const Vec3 point = sampleIn(map.boundsOf(place));
                    sample = byTable(patternAt(*stratum_.blueprint, grid_, point), grid_.cellAt(point));
                }
                const WindowSums::Key key{keyPlaces[along[0]][at[along[0]]], keyPlaces[along[1]][at[along[1]]],
                                          keyPlaces[along[2]][at[along[2]]]};
                Bytes sum = 0;
                for (const LodBlock& block : isSampled() ? sample : stencil) {
                    sum += sums->sum(block.lod, key, block.cells);
                }
                map.values[place] = static_cast<double>(static_cast<std::int64_t>(sum));
            }
        });
        return whole ? Result(std::move(map)) : cancelled();
    }

private:
    bool isSampled() const { return !stratum_.blueprint->ranges.empty(); }

    /// In a division of several cells, the middle of one, so that like places weigh alike.
    Vec3 sampleIn(const Bounds& division) const {
        Vec3 point = division.centre();
        const Bounds cell = grid_.bounds(grid_.cellAt(point));
        for (int axis = 0; axis < 3; ++axis) {
            point[axis] =
                cell.size()[axis] > 0 && division.size()[axis] > cell.size()[axis] ? cell.centre()[axis] : point[axis];
        }
        return point;
    }

    Bytes added(int lod, const EndlessCell& cell) const {
        const int standing = stratum_.standingLod(cell);
        return standing == 0    ? stratum_.bytesOf(lod, cell)
               : standing > lod ? stratum_.bytesOf(lod, cell) - stratum_.bytesOf(standing, cell)
                                : 0;
    }

    /// As offsets from the key, with the number of each LOD's table in place of the LOD.
    std::vector<LodBlock> byTable(std::vector<LodBlock> blocks, const EndlessCell& key) const {
        for (LodBlock& block : blocks) {
            block = {block.cells.movedBy({-key.row, -key.column, -key.layer}).within(reach_),
                     static_cast<int>(std::ranges::find(stratum_.lods, block.lod) - stratum_.lods.begin())};
        }
        std::erase_if(blocks, [](const LodBlock& block) { return block.cells.empty(); });
        return blocks;
    }

    /// Ranges are tried at several points of each cell where there is time for that, and else at fewer than all.
    HeatMap divide(const WindowSums& sums) const {
        HeatMap map;
        const double root = 1.0 / grid_.dimensions();
        const int perCell =
            isSampled() ? static_cast<int>(std::min(std::pow(mostSamples / keys_.cellCount(), root), 7.0)) : 0;
        double distinct = 1;
        for (int dimension = 0; dimension < 3; ++dimension) {
            distinct *= static_cast<double>(sums.distinctKeys(dimension).size());
        }
        const auto stride =
            static_cast<std::size_t>(isSampled() ? std::ceil(std::pow(distinct / mostSamples, root)) : 1);
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const Axis& axis = grid_.axis(dimension);
            std::vector<double>& edges = map.edges[grid_.component(dimension)];
            for (std::int64_t key = keys_.min[dimension]; perCell > 0 && key <= keys_.max[dimension]; ++key) {
                for (int part = 0; part < perCell; ++part) {
                    edges.push_back(std::lerp(axis.lowerEdge(key), axis.lowerEdge(key + 1), 1.0 * part / perCell));
                }
            }
            // Cells of uneven sizes differ where nothing is painted.
            const auto apart =
                static_cast<std::int64_t>(std::ceil(keys_.extent(dimension) / std::pow(mostSamples, root)));
            const bool uneven = axis.smallestCell() * static_cast<double>(axis.count()) < axis.length();
            for (std::int64_t key = keys_.min[dimension]; isSampled() && uneven && key <= keys_.max[dimension];
                 key += apart) {
                edges.push_back(axis.lowerEdge(key));
            }
            for (std::size_t place = 0; place < sums.distinctKeys(dimension).size(); place += stride) {
                edges.push_back(axis.lowerEdge(sums.distinctKeys(dimension)[place]));
            }
            edges.insert(edges.end(), {axis.lowerEdge(1), axis.lowerEdge(axis.count() + 1)});
        }
        for (int axis = 0; axis < 3; ++axis) {
            tidyEdges(map.edges[axis], domain_.min[axis], domain_.max[axis]);
        }
        return map;
    }

    const Stratum& stratum_;
    const Grid& grid_;
    Bounds domain_;
    CellBlock keys_;
    CellBlock reach_;
};

/// Adds a grouping's map to the whole, whose divisions are at least as fine, and notes the places inside its grid.
void addTo(HeatMap& whole, std::vector<bool>& inside, const HeatMap& part, const Grid& grid) {
    std::array<std::vector<std::size_t>, 3> divisions;
    std::array<std::vector<bool>, 3> within;
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t division = 0; division < whole.count(axis); ++division) {
            divisions[axis].push_back(part.divisionAt(axis, whole.edges[axis][division]));
        }
        within[axis].assign(whole.count(axis), true);
    }
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const int axis = grid.component(dimension);
        for (std::size_t division = 0; division < whole.count(axis); ++division) {
            const Axis& along = grid.axis(dimension);
            // Rounding leaves slivers between edges of two grids that are meant to be one.
            const bool isSliver =
                whole.edges[axis][division + 1] - whole.edges[axis][division] < along.smallestCell() * 1e-9;
            within[axis][division] = !isSliver && along.includes(along.indexAt(whole.edges[axis][division]));
        }
    }
    for (std::size_t y = 0, place = 0; y < whole.count(1); ++y) {
        for (std::size_t z = 0; z < whole.count(2); ++z) {
            for (std::size_t x = 0; x < whole.count(0); ++x, ++place) {
                whole.values[place] += part.values[part.index(divisions[0][x], divisions[1][y], divisions[2][z])];
                inside[place] = inside[place] || (within[0][x] && within[1][y] && within[2][z]);
            }
        }
    }
}

double standingBytes(const Survey& survey) {
    double bytes = 0;
    for (const Stratum& stratum : survey.strata) {
        for (const auto& [cell, lod] : stratum.standing) {
            bytes += static_cast<double>(stratum.bytesOf(lod, cell));
        }
    }
    return bytes;
}

/// Cell by cell, which also says which of the player's weigh most.
HeavyPlace weighAt(const Survey& survey, const Vec3& position, Bytes standing) {
    HeavyPlace place{position, standing};
    for (const Stratum* stratum : survey.streamed) {
        for (const LodBlock& block : patternAt(*stratum->blueprint, stratum->grid, position)) {
            block.cells.forEachCell([&](const EndlessCell& cell) {
                if (stratum->grid.hasContent(cell)) {
                    const int anyway = stratum->standingLod(cell);
                    const int lod = anyway != 0 ? std::min(anyway, block.lod) : block.lod;
                    place.bytes +=
                        place.cells.emplace_back(stratum->place, cell, lod, stratum->bytesOf(lod, cell)).bytes -
                        (anyway != 0 ? stratum->bytesOf(anyway, cell) : 0);
                }
            });
        }
    }
    const auto last = place.cells.begin() + std::min(std::ssize(place.cells), heaviestCells);
    std::ranges::partial_sort(place.cells, last, {}, [](const HeavyCell& heavy) {
        return std::tuple(~heavy.bytes, heavy.grouping, heavy.cell);
    });
    place.cells = {place.cells.begin(), last};
    return place;
}

/// With ranges, the weight also depends on where in its cell the player stands.
HeavyPlace weighAround(const Survey& survey, const Vec3& position, Bytes standing) {
    HeavyPlace worst = weighAt(survey, position, standing);
    for (const Stratum* stratum : survey.streamed) {
        const Grid& grid = stratum->grid;
        const Bounds cell = grid.bounds(grid.cellAt(position));
        const int steps = stratum->blueprint->ranges.empty() ? 0 : stratum->reach.cellCount() > 5000 ? 1 : 7;
        CellBlock{{0, 0, 0}, {steps - 1, steps - 1, grid.dimensions() == 3 ? steps - 1 : 0}}.forEachCell(
            [&](const EndlessCell& step) {
                Vec3 point = position;
                for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
                    const int axis = grid.component(dimension);
                    point[axis] =
                        std::lerp(cell.min[axis], cell.max[axis], (static_cast<double>(step[dimension]) + 0.5) / steps);
                }
                worst = std::ranges::max(worst, weighAt(survey, point, standing), {}, &HeavyPlace::bytes);
            });
    }
    return worst;
}

/// Each is the worst of the places whose patterns share no cell with those before it.
std::vector<HeavyPlace> worstSeparatePlaces(const Survey& survey, const HeatMap& map, Bytes standing, Work& work) {
    std::vector<HeavyPlace> worst;
    // Bit n: too near to the nth, along this axis.
    std::array<std::vector<unsigned>, 3> near{std::vector<unsigned>(map.count(0)), std::vector<unsigned>(map.count(1)),
                                              std::vector<unsigned>(map.count(2))};
    while (worst.size() < worstPlaces && work.goesOn()) {
        double most = -1;
        std::size_t chosen = 0;
        for (std::size_t line = 0, place = 0; line < map.count(1) * map.count(2); ++line) {
            const unsigned nearLine = near[1][line / map.count(2)] & near[2][line % map.count(2)];
            for (std::size_t x = 0; x < map.count(0); ++x, ++place) {
                if (map.values[place] > most && (nearLine & near[0][x]) == 0) {
                    most = map.values[chosen = place];
                }
            }
        }
        if (most < 0) {
            break;
        }
        const Vec3 position = map.boundsOf(chosen).centre();
        for (int axis = 0; axis < 3; ++axis) {
            for (std::size_t division = 0; division < map.count(axis); ++division) {
                const double direct = std::abs(middleOf(map.edges[axis], division) - position[axis]);
                const double gap =
                    survey.repeatsAlong(axis) ? std::min(direct, survey.domain.size()[axis] - direct) : direct;
                near[axis][division] |=
                    gap <= 2 * survey.reach[axis] + survey.finestCell[axis] / 2 ? 1U << worst.size() : 0;
            }
        }
        worst.push_back(weighAround(survey, position, standing));
    }
    std::ranges::stable_sort(worst, std::greater(), &HeavyPlace::bytes);
    return worst;
}

double shareOverLimit(const HeatMap& map) {
    const auto width = [&map](int axis, std::size_t division) {
        return map.edges[axis].front() < map.edges[axis].back()
                   ? map.edges[axis][division + 1] - map.edges[axis][division]
                   : 1;
    };
    double all = 0;
    double over = 0;
    for (std::size_t line = 0, place = 0; map.limit && line < map.count(1) * map.count(2); ++line) {
        const double across = width(1, line / map.count(2)) * width(2, line % map.count(2));
        for (std::size_t x = 0; x < map.count(0); ++x, ++place) {
            all += std::isnan(map.values[place]) ? 0 : across * width(0, x);
            over += map.values[place] > *map.limit ? across * width(0, x) : 0;
        }
    }
    return over > 0 ? over / all : 0;
}

} // namespace

Result<MemoryAnalysis> mapMemory(const Survey& survey, Work& work) {
    MemoryAnalysis result;
    HeatMap& map = result.map;
    std::vector<HeatMap> parts;
    for (const Stratum* stratum : survey.streamed) {
        Result<HeatMap> part = StratumMap(*stratum, survey.domain).draw(work);
        if (!part) {
            return part.error();
        }
        for (int axis = 0; axis < 3; ++axis) {
            map.edges[axis].insert(map.edges[axis].end(), part->edges[axis].begin(), part->edges[axis].end());
            tidyEdges(map.edges[axis], survey.domain.min[axis], survey.domain.max[axis]);
        }
        parts.push_back(std::move(*part));
        result.sampled = result.sampled || survey.drifts || !stratum->blueprint->ranges.empty();
    }
    if (static_cast<double>(map.count(0)) * static_cast<double>(map.count(1)) * static_cast<double>(map.count(2)) >
        mostPlaces) {
        return tooDetailedToAnalyse();
    }

    const double standing = standingBytes(survey);
    map.values.assign(map.count(0) * map.count(1) * map.count(2), standing);
    std::vector<bool> inside(map.values.size());
    for (std::size_t part = 0; part < parts.size() && work.goesOn(); ++part) {
        addTo(map, inside, parts[part], survey.streamed[part]->grid);
    }
    for (std::size_t place = 0; place < inside.size(); ++place) {
        map.values[place] = inside[place] ? map.values[place] : NAN;
    }
    if (const std::optional<Bytes>& budget = survey.world.budget.memory) {
        map.limit = static_cast<double>(*budget);
    }
    result.shareOverBudget = shareOverLimit(map);
    result.worst = worstSeparatePlaces(survey, map, static_cast<Bytes>(std::min(standing, 9e18)), work);
    return !work.goesOn()         ? cancelled()
           : result.worst.empty() ? Error{"the grids lie beyond the limit of 10^12 m"}
                                  : Result(std::move(result));
}

} // namespace farfield
