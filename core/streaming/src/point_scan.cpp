#include "point_scan.h"

#include "farfield/world/squared_range.h"

#include <utility>

namespace farfield::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

} // namespace

PointScan::PointScan(const BlockGrid& grid, Shape shape, double range)
    : grid_(grid), shape_(shape), range_(range), limit_(shape == Shape::circle ? squaredRange(range) : range) {
    const int dimensions = grid.grid().dimensions();
    slackPerMetre_ = shape == Shape::square ? 1 : 1 / (shape == Shape::circle ? std::sqrt(dimensions) : dimensions);
    for (int dimension = 0; dimension < 3; ++dimension) {
        Line& line = lines_[dimension];
        line.centre = static_cast<std::int64_t>(grid.axis(dimension).mostBlocksIn(range)) + 3;
        line.costs.resize(2 * line.centre + 1);
    }
}

/// Also keeps the box within the point's own block, so that no block changes sides.
void PointScan::measure(int dimension, const Vec3& position, std::int64_t cell, Bounds& box) {
    const Axis& cells = grid_.grid().axis(dimension);
    const BlockAxis axis(cells, grid_.span());
    const int component = grid_.grid().component(dimension);
    const double at = position[component];
    Line& line = lines_[dimension];
    line.block = blockNumber(cells.clamp(cell), grid_.span());
    line.sides = {};

    const auto store = [&, costs = &line.costs[line.centre], squared = shape_ == Shape::circle](std::int64_t step,
                                                                                                double gap) {
        return (costs[step] = squared ? gap * gap : gap) < limit_;
    };
    const double lower = axis.lowerEdge(line.block);
    const double upper = axis.upperEdge(line.block);
    line.centreSide = 1 + static_cast<int>(at < lower) - static_cast<int>(at >= upper);
    box.min[component] = std::array{upper, lower, -limits::position}[line.centreSide];
    box.max[component] = std::array{limits::position, upper, lower}[line.centreSide];
    const bool inRange = store(0, std::max({lower - at, at - upper, 0.0}));

    const std::int64_t mostBelow = std::min(line.centre - 1, cells.endless() ? INT64_MAX : line.block - 1);
    const std::int64_t mostAbove = std::min(line.centre - 1, cells.endless() ? INT64_MAX : axis.count() - line.block);
    std::int64_t step = 0;
    for (bool goesOn = inRange; goesOn && step < mostBelow; ++step) {
        goesOn = store(-step - 1, at - axis.lowerEdge(line.block - step));
    }
    line.below = std::exchange(step, 0);
    for (bool goesOn = inRange; goesOn && step < mostAbove; ++step) {
        goesOn = store(step + 1, axis.lowerEdge(line.block + step + 1) - at);
    }
    line.above = step;
    store(-line.below - 1, infinity);
    store(line.above + 1, infinity);
}

// Each row's blocks in range are one run, whose ends are near those of the row before. It lists them as RangeScan does.
template <bool isSquare>
void PointScan::scanLayer(std::int64_t layer, std::vector<CellBlock>& blocks) {
    auto& [rows, columns, layers] = lines_;
    const double* const columnCosts = &columns.costs[columns.centre];
    const double layerCost = layers.cost(layer);
    const double limit = limit_;
    Extremes ofWest;
    Extremes ofEast;
    Extremes ofEmptyRows;
    std::int64_t west = 0;
    std::int64_t east = 0;
    CellBlock* last = nullptr;
    for (std::int64_t row = -rows.below; row <= rows.above; ++row) {
        const auto costOf = [&, rowCost = rows.cost(row)](std::int64_t column) {
            return isSquare ? std::max({rowCost, columnCosts[column], layerCost})
                            : rowCost + columnCosts[column] + layerCost;
        };
        if (const Extremes empty{.outside = costOf(0)}; empty.outside >= limit) {
            rows.at(row).add(empty);
            ofEmptyRows.add(empty);
            continue;
        }
        const auto moveToEnd = [&](std::int64_t& end, int outwards) {
            while (costOf(end) >= limit) {
                end -= outwards;
            }
            while (costOf(end + outwards) < limit) {
                end += outwards;
            }
            return Extremes{costOf(end), costOf(end + outwards)};
        };
        Extremes ofRow = moveToEnd(west, -1);
        const Extremes eastEnd = moveToEnd(east, 1);
        ofWest.add(ofRow);
        ofEast.add(eastEnd);
        ofRow.add(eastEnd);
        rows.at(row).add(ofRow);

        if (last == nullptr || last->min.column != columns.block + west || last->max.column != columns.block + east) {
            last = &blocks.emplace_back();
            last->min = {rows.block + row, columns.block + west, layers.block + layer};
            last->max.column = columns.block + east;
            last->max.layer = layers.block + layer;
        }
        last->max.row = rows.block + row;
    }
    // An end may be the centre itself. If that is level with the point, this only makes the box smaller.
    columns.at(-1).add(ofWest);
    columns.at(1).add(ofEast);
    for (const Extremes& extremes : {ofWest, ofEast, ofEmptyRows}) {
        columns.at(0).add(extremes);
        layers.at(layer).add(extremes);
    }
}

/// A move takes the point towards the blocks on one side, and away from those on the other.
void PointScan::shrink(int dimension, double at, Bounds& box) const {
    const Line& line = lines_[dimension];
    const auto slack = [&](int ahead) {
        const auto metres = [this](double cost) { return shape_ == Shape::circle ? std::sqrt(cost) : cost; };
        const double behind = line.sides[2 - ahead].inside;
        const double margin =
            std::min(metres(line.sides[ahead].outside) - range_, behind < 0 ? infinity : range_ - metres(behind));
        return margin * slackPerMetre_ - 1e-14 * (std::abs(at) + range_) - 1e-9; // less the rounding errors
    };
    const int component = grid_.grid().component(dimension);
    const double upper = at + slack(2);
    box.min[component] = std::max(box.min[component], std::min(at - slack(0), at));
    box.max[component] = std::min(box.max[component], upper > at ? upper : std::nextafter(at, infinity));
}

Bounds PointScan::run(const Vec3& position, const EndlessCell& cell, std::vector<CellBlock>& blocks) {
    const Grid& grid = grid_.grid();
    Bounds box = everywhere;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        measure(dimension, position, cell[dimension], box);
    }
    blocks.clear();
    for (std::int64_t layer = -lines_[2].below; layer <= lines_[2].above; ++layer) {
        shape_ == Shape::square ? scanLayer<true>(layer, blocks) : scanLayer<false>(layer, blocks);
    }
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        shrink(dimension, position[grid.component(dimension)], box);
    }
    return box;
}

} // namespace farfield::detail
