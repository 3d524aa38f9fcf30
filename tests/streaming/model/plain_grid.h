#pragma once

#include "farfield/world/definition.h"

#include <array>

namespace farfield::model {

/// The cell that names the block of a span which contains a cell. Blocks start at cell 1.
inline EndlessCell nameOfBlock(EndlessCell cell, int span) {
    for (int d = 0; d < 3 && span > 1; ++d) {
        cell[d] -= ((cell[d] - 1) % span + span) % span;
    }
    return cell;
}

/// The rules of space, by counting cell by cell. It shares no code with Grid or BlockGrid.
class PlainGrid {
public:
    PlainGrid(const World& world, const GridDefinition& grid)
        : dimensions(grid.axes == Axes::xyz ? 3 : 2),
          components{grid.axes == Axes::xy ? 1 : 2, 0, 1},
          origin_(grid.origin.value_or(world.origin)),
          disabled_(grid.disabled) {
        const EndlessAxes flags = grid.endless.value_or(world.endless);
        endless = {flags.rows, flags.columns, flags.layers && dimensions == 3};
        const std::array given{grid.rows, grid.columns,
                               dimensions == 3 ? grid.layers.value_or(AxisSizes{}) : AxisSizes{}};
        for (int d = 0; d < 3; ++d) {
            sizes_[d] = given[d].each.empty() ? std::vector<double>(given[d].count, given[d].size) : given[d].each;
        }
    }

    std::int64_t count(int d) const { return std::ssize(sizes_[d]); }
    std::int64_t wrap(int d, std::int64_t index) const { return ((index - 1) % count(d) + count(d)) % count(d) + 1; }

    double size(int d, std::int64_t index) const {
        return sizes_[d][(endless[d] ? wrap(d, index) : std::clamp<std::int64_t>(index, 1, count(d))) - 1];
    }

    double lower(int d, std::int64_t index) const {
        double edge = origin_[components[d]];
        for (std::int64_t at = 1; at < index; ++at) {
            edge += size(d, at);
        }
        for (std::int64_t at = 0; at >= index; --at) {
            edge -= size(d, at);
        }
        return edge;
    }

    EndlessCell cellAt(const Vec3& position) const {
        EndlessCell cell;
        for (int d = 0; d < dimensions; ++d) {
            double edge = origin_[components[d]];
            while (position[components[d]] < edge) {
                edge -= size(d, --cell[d]);
            }
            while (position[components[d]] >= edge + size(d, cell[d])) {
                edge += size(d, cell[d]++);
            }
        }
        return cell;
    }

    GridCell gridCell(const EndlessCell& cell) const {
        const auto index = [&](int d) { return static_cast<std::int32_t>(wrap(d, cell[d])); };
        return {index(0), index(1), index(2)};
    }

    static bool inBox(const CellBox& box, const GridCell& cell) {
        const auto in = [](const IndexRange& range, std::int64_t index) {
            return range.all || (index >= range.min && index <= range.max);
        };
        return in(box.rows, cell.row) && in(box.columns, cell.column) &&
               in(box.layers.value_or(IndexRange{}), cell.layer);
    }

    /// The cells of the block of a span that contains a cell. On an axis that ends, the last block is cut short.
    CellBlock cellsOf(const EndlessCell& cell, int span) const {
        CellBlock cells{nameOfBlock(cell, span), nameOfBlock(cell, span)};
        for (int d = 0; d < 3; ++d) {
            for (int more = span - 1; more > 0 && (endless[d] || cells.max[d] < count(d)); --more) {
                ++cells.max[d];
            }
        }
        return cells;
    }

    Bounds bounds(const EndlessCell& cell, int span = 1) const {
        const CellBlock cells = cellsOf(cell, span);
        Bounds box{origin_, origin_};
        for (int d = 0; d < dimensions; ++d) {
            box.min[components[d]] = lower(d, cells.min[d]);
            box.max[components[d]] = lower(d, cells.max[d] + 1);
        }
        return box;
    }

    /// Relative to the origin.
    Bounds contentBounds(const GridCell& cell, int span) const {
        const Bounds box = bounds(firstPlaceOf(cell), span);
        return {box.min - origin_, box.max - origin_};
    }

    bool includes(const EndlessCell& cell) const {
        const auto within = [&](int d) { return endless[d] || (cell[d] >= 1 && cell[d] <= count(d)); };
        return within(0) && within(1) && within(2);
    }

    bool hasContent(const EndlessCell& cell) const {
        return includes(cell) && std::none_of(disabled_.begin(), disabled_.end(),
                                              [&](const CellBox& box) { return inBox(box, gridCell(cell)); });
    }

    int dimensions;
    std::array<int, 3> components;
    std::array<bool, 3> endless{};

private:
    Vec3 origin_;
    std::vector<CellBox> disabled_;
    std::array<std::vector<double>, 3> sizes_;
};

template <class Visit>
void forEachCell(const CellBlock& block, Visit&& visit) {
    for (std::int64_t row = block.min.row; row <= block.max.row; ++row) {
        for (std::int64_t column = block.min.column; column <= block.max.column; ++column) {
            for (std::int64_t layer = block.min.layer; layer <= block.max.layer; ++layer) {
                visit(EndlessCell{row, column, layer});
            }
        }
    }
}

} // namespace farfield::model
