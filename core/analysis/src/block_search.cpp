// On even ground, memory follows the number of blocks that each ring touches, and that it splits. Along one axis those
// numbers combine in few ways, though the heaviest may hold for a single cell in thousands. This tries each way.
#include "block_search.h"

#include <map>

namespace farfield {
namespace {

/// A stretch around the player along one axis, and the span of the blocks to count in it.
struct Ruler {
    const Axis* axis = nullptr;
    int span = 1;
    /// A range in metres, and then offsets in cells.
    double range = 0;
    std::int64_t back = 0;
    std::int64_t ahead = 0;

    std::int64_t blocksAt(double position) const {
        return blockNumber(axis->clamp(axis->indexAt(position + range) + ahead), span) -
               blockNumber(axis->clamp(axis->indexAt(position - range) + back), span) + 1;
    }

    /// The blocks from the player's own to the first one. Boxes off the centre overlap or not by that.
    std::int64_t shiftAt(double position) const {
        const std::int64_t key = axis->indexAt(position);
        return back == -ahead ? 0 : blockNumber(key + back, span) - blockNumber(key, span);
    }

    /// Adds the positions from `low` to `high` at which either end passes into another block.
    void addSteps(std::vector<double>& steps, double low, double high) const {
        for (const auto& [metres, cells] : {std::pair{range, ahead}, {-range, back}}) {
            const std::int64_t first = blockNumber(axis->clamp(axis->indexAt(low + metres) + cells), span) + 1;
            const std::int64_t last = blockNumber(axis->clamp(axis->indexAt(high + metres) + cells), span);
            for (std::int64_t block = first; block <= std::min(last, first + maxSteps); ++block) {
                steps.push_back(axis->lowerEdge(firstCellOf(block, span) - cells) - metres);
            }
        }
    }

    bool covers(const Ruler& other) const { return range >= other.range && back <= other.back && ahead >= other.ahead; }

    static constexpr std::int64_t maxSteps = 20'000;
};

/// For each span: what its own LODs ask for, and the widest that finer ones do, which split its blocks.
void addRulers(std::vector<Ruler>& rulers, const GroupingInput& grouping, int dimension) {
    const std::vector<std::optional<double>>& ranges = grouping.blueprint->ranges;
    std::vector<Ruler> widest;
    for (const BlockSets::Level& level : grouping.blocks->levels()) {
        for (Ruler finer : widest) {
            finer.span = level.span;
            rulers.push_back(finer);
        }
        for (const LodBlock& asked : grouping.asked) {
            if (grouping.span(asked.lod) != level.span) {
                continue;
            }
            const Axis* axis = &grouping.grid.axis(dimension);
            const Ruler own = ranges.empty()
                                  ? Ruler{axis, level.span, 0, asked.cells.min[dimension], asked.cells.max[dimension]}
                                  : Ruler{axis, level.span, ranges[asked.lod - 1].value_or(0)};
            if (level.span > 1 || !ranges.empty()) {
                rulers.push_back(own);
            }
            if (std::ranges::none_of(widest, [&own](const Ruler& other) { return other.covers(own); })) {
                std::erase_if(widest, [&own](const Ruler& other) { return own.covers(other); });
                widest.push_back(own);
            }
        }
    }
}

/// Along x, y or z: the nearest coordinate on each side for each way to lie across the blocks, the most blocks first.
std::vector<double> waysAlong(const AnalysisInput& input, const std::vector<const GroupingInput*>& groupings, int axis,
                              double from) {
    constexpr std::size_t maxRulers = 64;
    std::vector<Ruler> rulers;
    double period = 0;
    for (const GroupingInput* grouping : groupings) {
        for (int dimension = 0; dimension < grouping->grid.dimensions(); ++dimension) {
            if (const Axis& along = grouping->grid.axis(dimension); grouping->grid.component(dimension) == axis) {
                addRulers(rulers, *grouping, dimension);
                period = std::max(period, grouping->blocks->largestSpan() * along.length() /
                                              static_cast<double>(along.count()));
            }
        }
    }
    rulers.resize(std::min(rulers.size(), maxRulers));
    const double low = std::max(from - 2 * period, input.domain.min[axis]);
    const double high = std::min(from + 2 * period, input.domain.max[axis]);
    std::vector<double> steps;
    for (const Ruler& ruler : rulers) {
        ruler.addSteps(steps, low, high);
    }
    normaliseEdges(steps, low, high);

    // By the sum of the counts, the side, and then each count and shift.
    std::map<std::vector<std::int64_t>, double, std::greater<>> ways;
    for (std::size_t step = 1; step < steps.size() && low < high; ++step) {
        const double at = std::midpoint(steps[step - 1], steps[step]);
        std::vector<std::int64_t> way{0, at < from ? 0 : 1};
        for (const Ruler& ruler : rulers) {
            way.push_back(ruler.blocksAt(at));
            way.front() += way.back();
            way.push_back(ruler.shiftAt(at));
        }
        double& nearest = ways.try_emplace(std::move(way), at).first->second;
        nearest = std::abs(at - from) < std::abs(nearest - from) ? at : nearest;
    }
    std::vector<double> coordinates;
    coordinates.reserve(ways.size());
    for (const auto& [way, at] : ways) {
        coordinates.push_back(at);
    }
    return coordinates;
}

} // namespace

Vec3 climbAcrossBlocks(const AnalysisInput& input, const std::vector<const GroupingInput*>& groupings, Vec3 position,
                       const std::function<Bytes(const Vec3&)>& bytesAt, Work& work) {
    double sets = 0;
    for (const GroupingInput* grouping : input.streamed) {
        sets += grouping->setsInReach();
    }
    const auto maxWays = static_cast<std::size_t>(std::clamp(400'000 / sets, 4.0, 512.0));
    Bytes most = bytesAt(position);
    // It ends once no axis has anything better.
    for (int turn = 0, lastGain = 0; turn < std::min(lastGain + 3, 12) && work.keepGoing(); ++turn) {
        const int axis = turn % 3;
        std::vector<double> ways = waysAlong(input, groupings, axis, position[axis]);
        ways.resize(std::min(ways.size(), maxWays));
        Vec3 other = position;
        for (const double at : ways) {
            other[axis] = at;
            if (const Bytes bytes = work.keepGoing() ? bytesAt(other) : 0; bytes > most) {
                most = bytes;
                position = other;
                lastGain = turn;
            }
        }
    }
    return position;
}

} // namespace farfield
