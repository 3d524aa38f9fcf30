// Inserts, removes, moves and resizes the rows, columns and layers of a grid.
#include "farfield/editing/spans.h"
#include "farfield/editing/structure.h"
#include "farfield/world/limits.h"
#include "item_lists.h"

#include <functional>

namespace farfield {
namespace {

AxisSizes& sizesOf(World& world, const GridLine& line) {
    GridDefinition& grid = world.groupings[line.grouping].grid;
    if (line.dimension == 2) {
        return grid.layers ? *grid.layers : grid.layers.emplace();
    }
    return line.dimension == 0 ? grid.rows : grid.columns;
}

bool isEndless(const World& world, const GridLine& line) {
    const EndlessAxes axes = world.groupings[line.grouping].grid.endless.value_or(world.endless);
    return std::array{axes.rows, axes.columns, axes.layers}[line.dimension];
}

/// Refuses to take an endless axis away from a count that fits its spans.
Status checkNewCount(const World& world, const GridLine& line, std::int64_t count, int growth) {
    const Grouping& grouping = world.groupings[line.grouping];
    return isEndless(world, line) && checkEndlessCount(grouping, line.dimension, count)
               ? checkEndlessCount(grouping, line.dimension, count + growth)
               : Done{};
}

/// Edits an axis as a list of sizes, and turns it back into a count if it was one and is still even.
template <class Edit>
void editSizes(AxisSizes& sizes, Edit&& edit) {
    std::vector<double> each = sizes.each.empty() ? std::vector(sizes.count, sizes.size) : sizes.each;
    edit(each);
    const bool even =
        sizes.each.empty() && std::adjacent_find(each.begin(), each.end(), std::not_equal_to()) == each.end();
    sizes = even ? AxisSizes{std::ssize(each), each.front()} : AxisSizes{.each = std::move(each)};
}

/// Maps a range of grid indices to zero or more ranges, in order.
using RangeMap = std::function<std::vector<IndexRange>(const IndexRange&)>;

class LineChange {
public:
    LineChange(World& world, const GridLine& line, std::int64_t growth, RangeMap map)
        : line_(line),
          count_(sizesOf(world, line).cellCount()),
          newCount_(count_ + growth),
          map_(std::move(map)),
          endless_(isEndless(world, line)) {}

    void applyTo(Design& design) const {
        Grouping& grouping = design.world.groupings[line_.grouping];
        const auto every = [](const CellBox&) { return true; };
        apply(grouping.grid.disabled, false, every);
        for (LodGroup& lod : grouping.lods) {
            apply(lod.overrides, false, every);
        }
        const auto inGrouping = [&grouping](const RegionCells& box) { return box.grouping == grouping.name; };
        for (Region& region : design.world.regions) {
            apply(region.cells, endless_, inGrouping);
        }
        for (ScenarioFile& file : design.scenarios) {
            std::vector<Step> result;
            for (const Step& step : file.scenario.steps) {
                std::visit(
                    [&]<class T>(const T& typed) {
                        std::vector<T> parts{typed};
                        if constexpr (std::is_base_of_v<RegionCells, T>) {
                            apply(parts, endless_, inGrouping);
                        }
                        result.insert(result.end(), parts.begin(), parts.end());
                    },
                    step);
            }
            file.scenario.steps = std::move(result);
        }
    }

private:
    /// Maps a range on an endless axis. Only its first and last repeats can be partly covered, so the rest are mapped
    /// whole.
    std::vector<IndexRange> mapEndlessRange(const IndexRange& range) const {
        const auto repeatOf = [this](std::int64_t index) {
            return (index - 1) / count_ - ((index - 1) % count_ < 0 ? 1 : 0);
        };
        const std::int64_t first = repeatOf(range.min);
        const std::int64_t last = repeatOf(range.max);
        if (std::max(-first, last) > limits::index / newCount_) {
            return {range};
        }
        std::vector<IndexRange> parts;
        const auto addRepeat = [&](std::int64_t repeat) {
            const std::int64_t start = repeat * count_;
            for (const IndexRange& part :
                 map_({std::max<std::int64_t>(range.min - start, 1), std::min(range.max - start, count_)})) {
                parts.push_back({part.min + repeat * newCount_, part.max + repeat * newCount_});
            }
        };
        addRepeat(first);
        if (last > first) {
            parts.push_back({(first + 1) * newCount_ + 1, last * newCount_});
            addRepeat(last);
        }
        // A line that is inserted at the seam lies within a range that crosses it.
        return newCount_ > count_ ? std::vector{IndexRange{parts.front().min, parts.back().max}} : parts;
    }

    template <class Box, class Matches>
    void apply(std::vector<Box>& boxes, bool endless, const Matches& matches) const {
        std::vector<Box> result;
        for (Box& box : boxes) {
            IndexRange* range = rangeOf(box);
            if (range == nullptr || range->all || range->min > range->max || !matches(box)) {
                result.push_back(box);
                continue;
            }
            std::vector<IndexRange> joined;
            for (const IndexRange& part : endless ? mapEndlessRange(*range) : map_(*range)) {
                if (part.min <= part.max && !joined.empty() && joined.back().max + 1 == part.min) {
                    joined.back().max = part.max;
                } else if (part.min <= part.max) {
                    joined.push_back(part);
                }
            }
            for (const IndexRange& part : joined) {
                *range = part;
                result.push_back(box);
                box.lineage = {};
            }
        }
        boxes = std::move(result);
        if constexpr (std::is_same_v<Box, CellBox> ||
                      std::is_same_v<Box, RegionCells>) { // the order of overrides matters
            mergeAdjacent(boxes, matches);
        }
    }

    /// Merges boxes that the change has made neighbours along its axis.
    template <class Box, class Matches>
    void mergeAdjacent(std::vector<Box>& boxes, const Matches& matches) const {
        const auto tryMerge = [&](Box& box, Box other) {
            IndexRange* range = rangeOf(box);
            IndexRange* next = rangeOf(other);
            if (range == nullptr || next == nullptr || range->all || next->all || other.lineage.annotated ||
                range->min > range->max || next->min > next->max ||
                (range->max + 1 != next->min && next->max + 1 != range->min)) {
                return false;
            }
            const IndexRange both{std::min(range->min, next->min), std::max(range->max, next->max)};
            *next = *range;
            const bool alike = box == other;
            *range = alike ? both : *range;
            return alike;
        };
        for (std::size_t index = 0; index < boxes.size(); ++index) {
            for (std::size_t other = index + 1; other < boxes.size() && matches(boxes[index]); ++other) {
                if (!boxes[index].lineage.annotated && tryMerge(boxes[index], boxes[other])) {
                    boxes.erase(boxes.begin() + static_cast<std::ptrdiff_t>(other));
                    other = index;
                }
            }
        }
    }

    IndexRange* rangeOf(CellBox& box) const {
        return line_.dimension == 0   ? &box.rows
               : line_.dimension == 1 ? &box.columns
               : box.layers           ? &*box.layers
                                      : nullptr;
    }

    GridLine line_;
    std::int64_t count_;
    std::int64_t newCount_;
    RangeMap map_;
    bool endless_;
};

} // namespace

Status insertLine(Design& design, const GridLine& line) {
    AxisSizes& sizes = sizesOf(design.world, line);
    if (sizes.cellCount() >= limits::cellsPerAxis) {
        return Error{"an axis holds at most 65,536 cells"};
    }
    if (Status fits = checkNewCount(design.world, line, sizes.cellCount(), 1); !fits) {
        return fits;
    }
    const auto shift = [&line](std::int64_t index) { return index + (index >= line.index ? 1 : 0); };
    LineChange(design.world, line, 1, [&](const IndexRange& range) {
        return std::vector{IndexRange{shift(range.min), shift(range.max)}};
    }).applyTo(design);
    editSizes(sizes, [&line](std::vector<double>& each) {
        each.insert(each.begin() + line.index - 1, each[std::min<std::size_t>(line.index, each.size()) - 1]);
    });
    return Done{};
}

Status removeLine(Design& design, const GridLine& line) {
    AxisSizes& sizes = sizesOf(design.world, line);
    if (sizes.cellCount() == 1) {
        return Error{"an axis needs at least one cell"};
    }
    if (Status fits = checkNewCount(design.world, line, sizes.cellCount(), -1); !fits) {
        return fits;
    }
    LineChange(design.world, line, -1, [&line](const IndexRange& range) {
        return std::vector{
            IndexRange{range.min - (range.min > line.index ? 1 : 0), range.max - (range.max >= line.index ? 1 : 0)}};
    }).applyTo(design);
    editSizes(sizes, [&line](std::vector<double>& each) { each.erase(each.begin() + line.index - 1); });
    return Done{};
}

void moveLine(Design& design, const GridLine& line, std::int64_t index) {
    const std::int64_t from = line.index;
    const std::int64_t low = std::min(from, index);
    const std::int64_t high = std::max(from, index);
    LineChange(design.world, line, 0, [&](const IndexRange& range) {
        std::vector<IndexRange> parts;
        const auto add = [&](std::int64_t first, std::int64_t last, std::int64_t shift) {
            parts.push_back({std::max(range.min, first) + shift, std::min(range.max, last) + shift});
        };
        add(range.min, low - 1, 0);
        add(from + 1, index, -1);
        add(from, from, index - from);
        add(index, from - 1, 1);
        add(high + 1, range.max, 0);

        return parts;
    }).applyTo(design);
    editSizes(sizesOf(design.world, line), [&](std::vector<double>& each) { moveWithin(each, from - 1, index - 1); });
}

void resizeLine(World& world, const GridLine& line, double size) {
    editSizes(sizesOf(world, line), [&](std::vector<double>& each) { each[line.index - 1] = size; });
}

} // namespace farfield
