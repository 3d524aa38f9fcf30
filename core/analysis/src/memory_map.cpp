// The exact memory at every position, for a player whose pattern depends only on its key cells.
#include "asset_map.h"
#include "block_map.h"
#include "sampled_map.h"
#include "worst_places.h"

namespace farfield {
namespace {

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
            return divideBlocks();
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
            for (std::array<std::size_t, 3> at{0, line / map.count(2), line % map.count(2)}; at[0] < map.count(0);
                 ++at[0]) {
                const std::size_t index = map.index(at[0], at[1], at[2]);
                const WindowSums::Key key{keyIndices[along[0]][at[along[0]]], keyIndices[along[1]][at[along[1]]],
                                          keyIndices[along[2]][at[along[2]]]};
                Bytes sum = 0;
                for (const LodBlock& block : pattern) {
                    sum += sums->sum(block.lod, key, block.cells);
                }
                map.values[index] = static_cast<double>(static_cast<std::int64_t>(sum));
            }
        });
        return whole ? Result(std::move(map)) : cancelled();
    }

    /// The pattern at each box of the whole map.
    AssetPattern patternOn(const HeatMap& whole) const {
        AssetPattern pattern{.grouping = &grouping_,
                             .offsets = grouping_.pattern,
                             .isExact = true,
                             .withOwnBytes = isWeighedWithAssets()};
        for (int axis = 0; axis < 3; ++axis) {
            for (std::size_t interval = 0; interval < whole.count(axis); ++interval) {
                pattern.coordinates[axis].push_back(whole.midpoint(axis, interval));
            }
        }
        return pattern;
    }

private:
    /// The pass for shared assets visits each cell of objects anyway, so it adds their own bytes too.
    bool isWeighedWithAssets() const { return grid_.objects() != nullptr && grouping_.sharesAssets(); }

    Result<HeatMap> divideBlocks() const {
        auto edges = edgesForBlocks(input_, grouping_);
        if (!edges) {
            return tooDetailedToAnalyse();
        }
        HeatMap map{std::move(*edges)};
        for (int axis = 0; axis < 3; ++axis) {
            normaliseEdges(map.edges[axis], domain_.min[axis], domain_.max[axis]);
        }
        return map;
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

    HeatMap divide(const WindowSums& sums) const {
        HeatMap map;
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const Axis& axis = grid_.axis(dimension);
            std::vector<double>& edges = map.edges[grid_.component(dimension)];
            for (const std::int64_t key : sums.distinctKeys(dimension)) {
                edges.push_back(axis.lowerEdge(key));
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

Result<HeatMap> mapExactly(const AnalysisInput& input, Work& work) {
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

    map.values.assign(map.count(0) * map.count(1) * map.count(2), static_cast<double>(input.permanentBytes));
    std::vector<bool> inside(map.values.size());
    std::vector<AssetPattern> patterns;
    for (std::size_t part = 0; part < parts.size() && work.keepGoing(); ++part) {
        const GroupingInput& grouping = *input.streamed[part];
        addTo(map, inside, parts[part], grouping.grid);
        if (grouping.sharesAssets() || grouping.blocks != nullptr) {
            patterns.push_back(GroupingMemoryMap(input, grouping).patternOn(map));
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

bool dependsOnKeysAlone(const AnalysisInput& input) {
    const auto isFixed = [](const GroupingInput* grouping) {
        return grouping->blueprint->ranges.empty() && grouping->blueprint->lookAhead == Time{0};
    };
    const auto acts = [&input](const Trigger& trigger) { return actsOn(trigger, input.player); };
    return std::ranges::all_of(input.streamed, isFixed) && std::ranges::none_of(input.world.triggers, acts);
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

Result<MemoryAnalysis> analyseMemory(const AnalysisInput& input, const MapRequest& request, Work& work) {
    Result<HeatMap> exact = dependsOnKeysAlone(input) ? mapExactly(input, work) : tooDetailedToAnalyse();
    Result<MemoryAnalysis> result = cancelled();
    if (exact) {
        const auto describe = [&](std::size_t box) { return describePlace(input, exact->boundsOf(box).centre()); };
        std::vector<HeavyPlace> worst =
            request.listsPlaces ? worstSeparatePlaces(input, *exact, describe, work) : std::vector<HeavyPlace>();
        const double share = request.listsPlaces ? shareOverLimit(*exact) : 0;
        result = MemoryAnalysis{std::move(*exact), input.noCommonPeriod, std::move(worst), share};
    } else if (work.keepGoing()) {
        result = sampleMemory(input.world, input.player, request, work);
    }
    if (result && result->worst.empty() && request.listsPlaces) {
        result = Error{"the grids lie beyond the limit of 10^12 m"};
    }
    return work.keepGoing() ? std::move(result) : cancelled();
}

} // namespace farfield
