// The memory in use at every position, once everything has loaded.
#include "asset_map.h"
#include "block_map.h"
#include "worst_places.h"

namespace farfield {
namespace {

constexpr double maxSamples = 100'000;
constexpr double maxSquareRangeBoxes = 2e6;

/// Maps the bytes that the player's pattern in one grouping adds to the permanent cells, without shared assets.
class GroupingMemoryMap {
public:
    GroupingMemoryMap(const AnalysisInput& input, const GroupingInput& grouping)
        : input_(input),
          grouping_(grouping),
          grid_(grouping.grid),
          domain_(input.domain),
          keys_(grouping.keysIn(domain_)),
          reach_(grouping.reach.within(grouping.reachableOffsets(keys_))) {}

    /// The result has only edges if `patternOn` leaves the bytes to the pass for shared assets.
    Result<HeatMap> draw(Work& work) const {
        if (grouping_.blocks != nullptr) {
            return divideBlocks(work);
        }
        const Result<WindowSums> sums = WindowSums::of(
            grid_, keys_, reach_, grouping_.painted,
            isWeighedWithAssets() ? 0 : static_cast<int>(grouping_.lods.size()),
            [this](int table, const EndlessCell& cell) {
                return grouping_.weights.addedBytes(grouping_.lods[table], cell, grouping_.permanentLod(cell));
            },
            work);
        if (!sums) {
            return sums.error();
        }
        HeatMap map = divide(*sums);
        if (isWeighedWithAssets()) {
            return map;
        }
        std::array<std::vector<std::size_t>, 3> keyIndices{{{0}, {0}, {0}}}; // along x, y and z
        std::array<int, 3> along{0, 0, 3 - grid_.component(0)};
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const int axis = along[dimension] = grid_.component(dimension);
            keyIndices[axis].resize(map.count(axis));
            for (std::size_t interval = 0; interval < map.count(axis); ++interval) {
                keyIndices[axis][interval] =
                    sums->indexOf(dimension, grid_.axis(dimension).indexAt(map.midpoint(axis, interval)));
            }
        }
        const std::vector<LodBlock> pattern = byTable(grouping_.pattern);
        map.values.resize(map.count(0) * map.count(1) * map.count(2));
        const bool whole = work.forEach(map.count(1) * map.count(2), [&](std::size_t line) {
            std::vector<LodBlock> sample;
            for (std::array<std::size_t, 3> at{0, line / map.count(2), line % map.count(2)}; at[0] < map.count(0);
                 ++at[0]) {
                const std::size_t index = map.index(at[0], at[1], at[2]);
                if (isSampled()) {
                    const Vec3 point = sampleIn(map.boundsOf(index));
                    sample = byTable(patternOffsets(*grouping_.blueprint, grid_, point));
                }
                const WindowSums::Key key{keyIndices[along[0]][at[along[0]]], keyIndices[along[1]][at[along[1]]],
                                          keyIndices[along[2]][at[along[2]]]};
                Bytes sum = 0;
                for (const LodBlock& block : isSampled() ? sample : pattern) {
                    sum += sums->sum(block.lod, key, block.cells);
                }
                map.values[index] = static_cast<double>(static_cast<std::int64_t>(sum));
            }
        });
        return whole ? Result(std::move(map)) : cancelled();
    }

    /// The pattern at each box of the whole map, from where `draw` tried it for this grouping's `part`.
    AssetPattern patternOn(const HeatMap& whole, const HeatMap& part) const {
        AssetPattern pattern{.grouping = &grouping_,
                             .offsets = grouping_.pattern,
                             .isExact = true,
                             .withOwnBytes = isWeighedWithAssets()};
        for (int axis = 0; axis < 3; ++axis) {
            for (std::size_t interval = 0; interval < whole.count(axis); ++interval) {
                std::array<std::size_t, 3> at{};
                at[axis] = part.intervalAt(axis, whole.edges[axis][interval]);
                pattern.coordinates[axis].push_back(
                    grouping_.blocks != nullptr ? whole.midpoint(axis, interval)
                                                : sampleIn(part.boundsOf(part.index(at[0], at[1], at[2])))[axis]);
            }
        }
        return pattern;
    }

private:
    bool isSampled() const { return !grouping_.blueprint->ranges.empty(); }

    /// The pass for shared assets visits each cell of objects anyway, so it adds their own bytes too.
    bool isWeighedWithAssets() const { return grid_.objects() != nullptr && grouping_.sharesAssets(); }

    Result<HeatMap> divideBlocks(Work& work) const {
        HeatMap map;
        if (!addSquareRangeEdges(map)) {
            auto edges = edgesForBlocks(input_, grouping_, work);
            if (!edges) {
                return edges.error();
            }
            map.edges = std::move(*edges);
        }
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const Axis& axis = grid_.axis(dimension);
            std::vector<double>& edges = map.edges[grid_.component(dimension)];
            edges.insert(edges.end(), {axis.lowerEdge(1), axis.lowerEdge(axis.count() + 1)});
        }
        for (int axis = 0; axis < 3; ++axis) {
            normaliseEdges(map.edges[axis], domain_.min[axis], domain_.max[axis]);
        }
        return map;
    }

    /// Square ranges take in other objects only where a range ends on the side of a cell. With those as edges, the map
    /// misses no pattern. Adds them unless they are too many.
    bool addSquareRangeEdges(HeatMap& map) const {
        if (!isSampled() || grouping_.blueprint->shape != Shape::square || grid_.objects() == nullptr) {
            return false;
        }
        std::array<std::vector<double>, 3> edges;
        double boxes = 1;
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const Axis& axis = grid_.axis(dimension);
            const int along = grid_.component(dimension);
            const auto changes = changesAlong(axis, dimension, keys_.min[dimension] + reach_.min[dimension],
                                              keys_.max[dimension] + reach_.max[dimension], grouping_.painted);
            if (!changes) {
                return false;
            }
            for (const std::int64_t change : *changes) {
                for (const LodBlock& asked : grouping_.asked) {
                    const double range = grouping_.blueprint->ranges[asked.lod - 1].value_or(0);
                    if ((change - 1) % grouping_.span(asked.lod) == 0 || change == axis.count() + 1) {
                        edges[along].insert(edges[along].end(),
                                            {axis.lowerEdge(change) - range, axis.lowerEdge(change) + range});
                    }
                }
            }
            normaliseEdges(edges[along], domain_.min[along], domain_.max[along]);
            boxes *= static_cast<double>(edges[along].size());
        }
        if (boxes > maxSquareRangeBoxes) {
            return false;
        }
        map.edges = std::move(edges);
        return true;
    }

    /// Whether objects or assets differ from cell to cell. One cell can then bring in any number of bytes.
    bool hasUniqueCells() const {
        const auto listsAssets = [](const Override& box) { return box.assets.has_value(); };
        return grid_.objects() != nullptr || std::ranges::any_of(grouping_.definition.lods, [&](const LodGroup& lod) {
                   return std::ranges::any_of(lod.overrides, listsAssets);
               });
    }

    /// The point to sample in a box. If the box spans several cells it is a cell's centre, so that equal surroundings
    /// weigh the same.
    Vec3 sampleIn(const Bounds& interval) const {
        Vec3 point = interval.centre();
        const Bounds cell = grid_.bounds(grid_.cellAt(point));
        for (int axis = 0; axis < 3; ++axis) {
            point[axis] =
                cell.size()[axis] > 0 && interval.size()[axis] > cell.size()[axis] ? cell.centre()[axis] : point[axis];
        }
        return point;
    }

    /// Clips offsets to the reach, and replaces each block's LOD with the index of its table.
    std::vector<LodBlock> byTable(std::vector<LodBlock> blocks) const {
        for (LodBlock& block : blocks) {
            block = {block.cells.within(reach_),
                     static_cast<int>(std::ranges::find(grouping_.lods, block.lod) - grouping_.lods.begin())};
        }
        std::erase_if(blocks, [](const LodBlock& block) { return block.cells.empty(); });
        return blocks;
    }

    /// Chooses the map's edges. Ranges are sampled at several points in each cell of a small grid, and in only some
    /// cells of a large one, but in all that are near objects or assets of their own.
    HeatMap divide(const WindowSums& sums) const {
        HeatMap map;
        const double root = 1.0 / grid_.dimensions();
        const bool hasEveryPattern = !isSampled() || addSquareRangeEdges(map);
        const int perCell =
            hasEveryPattern ? 0 : static_cast<int>(std::min(std::pow(maxSamples / keys_.cellCount(), root), 7.0));
        double distinct = 1;
        for (int dimension = 0; dimension < 3; ++dimension) {
            distinct *= static_cast<double>(sums.distinctKeys(dimension).size());
        }
        const auto stride = static_cast<std::size_t>(
            isSampled() && !hasUniqueCells() ? std::ceil(std::pow(distinct / maxSamples, root)) : 1);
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
                static_cast<std::int64_t>(std::ceil(keys_.extent(dimension) / std::pow(maxSamples, root)));
            const bool uneven = axis.smallestCell() * static_cast<double>(axis.count()) < axis.length();
            for (std::int64_t key = keys_.min[dimension]; isSampled() && uneven && key <= keys_.max[dimension];
                 key += apart) {
                edges.push_back(axis.lowerEdge(key));
            }
            for (std::size_t index = 0; index < sums.distinctKeys(dimension).size(); index += stride) {
                edges.push_back(axis.lowerEdge(sums.distinctKeys(dimension)[index]));
            }
            edges.insert(edges.end(), {axis.lowerEdge(1), axis.lowerEdge(axis.count() + 1)});
        }
        for (int axis = 0; axis < 3; ++axis) {
            normaliseEdges(map.edges[axis], domain_.min[axis], domain_.max[axis]);
        }
        return map;
    }

    const AnalysisInput& input_;
    const GroupingInput& grouping_;
    const Grid& grid_;
    Bounds domain_;
    CellBlock keys_;
    CellBlock reach_;
};

/// Adds a grouping's map to the total, which is divided at least as finely, and marks the boxes inside its grid.
void addTo(HeatMap& whole, std::vector<bool>& inside, const HeatMap& part, const Grid& grid) {
    std::array<std::vector<std::size_t>, 3> intervals;
    std::array<std::vector<bool>, 3> within;
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t interval = 0; interval < whole.count(axis); ++interval) {
            intervals[axis].push_back(part.intervalAt(axis, whole.edges[axis][interval]));
        }
        within[axis].assign(whole.count(axis), true);
    }
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const int axis = grid.component(dimension);
        for (std::size_t interval = 0; interval < whole.count(axis); ++interval) {
            const Axis& along = grid.axis(dimension);
            // Rounding leaves slivers where the edges of two grids should coincide.
            const bool isSliver =
                whole.edges[axis][interval + 1] - whole.edges[axis][interval] < along.smallestCell() * 1e-9;
            within[axis][interval] = !isSliver && along.includes(along.indexAt(whole.edges[axis][interval]));
        }
    }
    for (std::size_t y = 0, index = 0; y < whole.count(1); ++y) {
        for (std::size_t z = 0; z < whole.count(2); ++z) {
            for (std::size_t x = 0; x < whole.count(0); ++x, ++index) {
                if (!part.values.empty()) {
                    whole.values[index] += part.values[part.index(intervals[0][x], intervals[1][y], intervals[2][z])];
                }
                inside[index] = inside[index] || (within[0][x] && within[1][y] && within[2][z]);
            }
        }
    }
}

/// Without shared assets.
double permanentBytes(const AnalysisInput& input) {
    double bytes = 0;
    for (const GroupingInput& grouping : input.groupings) {
        for (const auto& [cell, lod] : grouping.permanent) {
            bytes += static_cast<double>(grouping.weights.bytesOf(lod, cell));
        }
    }
    return bytes;
}

double shareOverLimit(const HeatMap& map) {
    const auto width = [&map](int axis, std::size_t interval) {
        return map.edges[axis].front() < map.edges[axis].back()
                   ? map.edges[axis][interval + 1] - map.edges[axis][interval]
                   : 1;
    };
    double all = 0;
    double over = 0;
    for (std::size_t line = 0, index = 0; map.limit && line < map.count(1) * map.count(2); ++line) {
        const double across = width(1, line / map.count(2)) * width(2, line % map.count(2));
        for (std::size_t x = 0; x < map.count(0); ++x, ++index) {
            all += std::isnan(map.values[index]) ? 0 : across * width(0, x);
            over += map.values[index] > *map.limit ? across * width(0, x) : 0;
        }
    }
    return over > 0 ? over / all : 0;
}

} // namespace

void normaliseEdges(std::vector<double>& edges, double lowest, double highest) {
    std::erase_if(edges, [=](double edge) { return edge <= lowest || edge >= highest; });
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    edges.insert(edges.begin(), lowest);
    edges.push_back(highest);
}

bool hasTooManyBoxes(const HeatMap& map) {
    constexpr double maxBoxes = 100e6;
    return static_cast<double>(map.count(0)) * static_cast<double>(map.count(1)) * static_cast<double>(map.count(2)) >
           maxBoxes;
}

Result<HeatMap> mapMemory(const AnalysisInput& input, Work& work) {
    HeatMap map;
    std::vector<HeatMap> parts;
    for (const GroupingInput* grouping : input.streamed) {
        Result<HeatMap> part = GroupingMemoryMap(input, *grouping).draw(work);
        if (!part) {
            return part.error();
        }
        for (int axis = 0; axis < 3; ++axis) {
            map.edges[axis].insert(map.edges[axis].end(), part->edges[axis].begin(), part->edges[axis].end());
            normaliseEdges(map.edges[axis], input.domain.min[axis], input.domain.max[axis]);
        }
        parts.push_back(std::move(*part));
    }
    if (hasTooManyBoxes(map)) {
        return tooDetailedToAnalyse();
    }

    map.values.assign(map.count(0) * map.count(1) * map.count(2), permanentBytes(input));
    std::vector<bool> inside(map.values.size());
    std::vector<AssetPattern> patterns;
    for (std::size_t part = 0; part < parts.size() && work.keepGoing(); ++part) {
        const GroupingInput& grouping = *input.streamed[part];
        addTo(map, inside, parts[part], grouping.grid);
        if (grouping.sharesAssets() || grouping.blocks != nullptr) {
            patterns.push_back(GroupingMemoryMap(input, grouping).patternOn(map, parts[part]));
        }
    }
    if (!input.assets.empty() || !patterns.empty()) {
        if (const Status added = addAssetBytes(map, patterns, input.assets, input.assets.permanent(), work); !added) {
            return added.error();
        }
    }
    for (std::size_t index = 0; index < inside.size(); ++index) {
        map.values[index] = inside[index] ? map.values[index] : NAN;
    }
    if (const std::optional<Bytes>& budget = input.world.budget.memory) {
        map.limit = static_cast<double>(*budget);
    }
    return work.keepGoing() ? Result(std::move(map)) : cancelled();
}

Result<MemoryAnalysis> analyseMemory(const AnalysisInput& input, Work& work) {
    Result<HeatMap> map = mapMemory(input, work);
    if (!map) {
        return map.error();
    }
    MemoryAnalysis result{std::move(*map), input.noCommonPeriod};
    for (const GroupingInput* grouping : input.streamed) {
        result.sampled = result.sampled || !grouping->blueprint->ranges.empty() || samplesBlocks(input, *grouping);
    }
    result.shareOverBudget = shareOverLimit(result.map);
    result.worst =
        worstSeparatePlaces(input, result.map, static_cast<Bytes>(std::min(permanentBytes(input), 9e18)), work);
    // The worst place may lie between the samples, and then counts as a hundredth of a cell along each axis.
    if (result.shareOverBudget == 0 && !result.worst.empty() &&
        result.worst.front().bytes > input.world.budget.memory.value_or(UINT64_MAX)) {
        result.shareOverBudget = 1;
        for (int axis = 0; axis < 3; ++axis) {
            const double size = input.domain.size()[axis];
            result.shareOverBudget *= size > 0 ? input.finestCell[axis] / 100 / size : 1;
        }
    }
    return !work.keepGoing()      ? cancelled()
           : result.worst.empty() ? Error{"the grids lie beyond the limit of 10^12 m"}
                                  : Result(std::move(result));
}

} // namespace farfield
