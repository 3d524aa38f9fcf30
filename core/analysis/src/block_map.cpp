#include "block_map.h"

namespace farfield {
namespace {

/// Sorted runs of key cells that do not touch.
using KeyRuns = std::vector<IndexRange>;

void extend(KeyRuns& runs, std::int64_t first, std::int64_t last) {
    if (!runs.empty() && first <= runs.back().max + 1) {
        runs.back().max = std::max(runs.back().max, last);
    } else if (first <= last) {
        runs.push_back({first, last});
    }
}

double countOf(const KeyRuns& runs) {
    double count = 0;
    for (const IndexRange& run : runs) {
        count += static_cast<double>(run.max - run.min + 1);
    }
    return count;
}

KeyRuns joined(KeyRuns runs) {
    std::ranges::sort(runs, {}, &IndexRange::min);
    KeyRuns result;
    for (const IndexRange& run : runs) {
        extend(result, run.min, run.max);
    }
    return result;
}

/// Along one dimension of a grouping of objects: the key cells that may have another pattern than the one before. Only
/// a block with objects matters, and only while the distance to it changes within the reach of a LOD.
struct ObjectKeys {
    KeyRuns all;
    /// Those for the LODs without a span.
    KeyRuns ofCells;

    /// Nullopt if there are too many.
    static std::optional<ObjectKeys> along(const GroupingInput& grouping, int dimension, const CellBlock& keys) {
        ObjectKeys result;
        for (const BlockSets::Level& level : grouping.blocks->levels()) {
            result.addLevel(grouping, dimension, level);
        }
        for (KeyRuns* runs : {&result.all, &result.ofCells}) {
            if (!repeatOver(*runs, grouping.grid.axis(dimension), keys.min[dimension], keys.max[dimension])) {
                return std::nullopt;
            }
        }
        return result;
    }

private:
    void addLevel(const GroupingInput& grouping, int dimension, const BlockSets::Level& level) {
        const BlockAxis axis(grouping.grid.axis(dimension), level.span);
        std::vector<bool> hasObjects(axis.count() + 1);
        for (const GridCell& cell : level.withObjects) {
            hasObjects[blockNumber(cell[dimension], level.span)] = true;
        }
        std::vector<std::pair<std::int64_t, std::int64_t>> offsets;
        for (const LodBlock& asked : grouping.asked) {
            if (grouping.span(asked.lod) == level.span) {
                offsets.emplace_back(asked.cells.min[dimension], asked.cells.max[dimension]);
            }
        }
        sortDistinct(offsets);
        // A box takes in a block or does not, whatever the distance along the other dimensions.
        const Blueprint& blueprint = *grouping.blueprint;
        const bool isBox = !blueprint.cells.empty() || blueprint.shape == Shape::square;
        for (const auto& [back, ahead] : offsets) {
            for (std::int64_t block = 1; block <= axis.count(); ++block) {
                if (hasObjects[block]) {
                    const std::int64_t enters = axis.firstCell(block) - ahead;
                    const std::int64_t leaves = axis.lastCell(block) + 1 - back;
                    all.push_back({enters, isBox ? enters : axis.firstCell(block)});
                    all.push_back({isBox ? leaves : axis.lastCell(block) + 1, leaves});
                }
            }
            all = joined(std::move(all));
        }
        if (level.span == 1) {
            ofCells = all;
        }
    }

    /// Repeats the runs along an endless axis, and keeps what lies from `first` to `last`.
    static bool repeatOver(KeyRuns& runs, const Axis& axis, std::int64_t first, std::int64_t last) {
        constexpr std::size_t maxRuns = 4'000'000;
        KeyRuns result;
        for (const IndexRange& run : runs) {
            // The earliest copy that ends at `first` or later.
            std::int64_t shift = axis.endless() ? first + axis.gridIndex(run.max - first + 1) - 1 - run.max : 0;
            do {
                result.push_back({std::max(run.min + shift, first), std::min(run.max + shift, last)});
                shift += axis.count();
            } while (axis.endless() && run.min + shift <= last && result.size() <= maxRuns);
        }
        std::erase_if(result, [](const IndexRange& run) { return run.min > run.max; });
        const bool fits = result.size() <= maxRuns;
        runs = joined(std::move(result));
        return fits;
    }
};

/// The keys near the grid, and after them one whole period of an even stretch.
KeyRuns keysNear(const GroupingInput& grouping, int dimension, const CellBlock& keys) {
    const Axis& axis = grouping.grid.axis(dimension);
    const CellBlock reach = grouping.reach.within(grouping.reachableOffsets(keys));
    const std::int64_t span = grouping.blocks->largestSpan();
    KeyRuns runs;
    extend(runs, std::max(axis.endless() ? INT64_MIN : 1 - reach.max[dimension] - span, keys.min[dimension]),
           std::min(axis.endless() ? INT64_MAX : axis.count() + 2 * span - reach.min[dimension], keys.max[dimension]));
    return runs;
}

} // namespace

std::optional<std::array<std::vector<double>, 3>> edgesForBlocks(const AnalysisInput& input,
                                                                 const GroupingInput& grouping) {
    const Grid& grid = grouping.grid;
    const bool hasObjects = grid.objects() != nullptr;
    const CellBlock keys = grouping.keysIn(input.domain);
    std::array<KeyRuns, 3> runs;
    double count = 1;
    double countWithoutSpans = 1;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        std::optional<ObjectKeys> found =
            hasObjects ? ObjectKeys::along(grouping, dimension, keys) : ObjectKeys{keysNear(grouping, dimension, keys)};
        if (!found) {
            return std::nullopt;
        }
        count *= std::max(countOf(found->all), 1.0);
        countWithoutSpans *= std::max(countOf(found->ofCells), 1.0);
        runs[dimension] = std::move(found->all);
    }
    // The walk's time follows the blocks that it visits. Among objects most are empty, so more keys are affordable.
    if (count > (hasObjects ? std::clamp(4 * countWithoutSpans, 16e6, 100e6)
                            : std::min(1.1e6, 1e9 / (grouping.setsInReach() + 100)))) {
        return std::nullopt;
    }
    std::array<std::vector<double>, 3> edges;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const Axis& axis = grid.axis(dimension);
        std::vector<double>& own = edges[grid.component(dimension)];
        own = {axis.lowerEdge(1), axis.lowerEdge(axis.count() + 1)};
        for (const IndexRange& run : runs[dimension]) {
            // The runs of objects end with the first key of an even stretch.
            for (std::int64_t key = run.min; key <= run.max + (hasObjects ? 0 : 1); ++key) {
                own.push_back(axis.lowerEdge(key));
            }
        }
    }
    return edges;
}

} // namespace farfield
