#include "backdrop.h"

#include "farfield/viewport/visual_language.h"

namespace farfield {
namespace {

constexpr std::int64_t reach = 36;

/// The lowest corner of a cell, in the backdrop's plane.
Vec3 cornerOf(const ShownGround& ground, const EndlessCell& cell) {
    Vec3 corner = ground.grid().bounds(cell).min;
    if (ground.grid().axes() == Axes::xz) {
        corner.y = ground.floor();
    }
    return corner;
}

} // namespace

void addGridLines(const ShownGround& ground, const EndlessCell& focus, FlatBatch& lines) {
    const Grid& grid = ground.grid();
    const EndlessCell centre{grid.rows().clamp(focus.row), grid.columns().clamp(focus.column), 1};
    const CellBlock block =
        grid.clip({{centre.row - reach, centre.column - reach, 1}, {centre.row + reach, centre.column + reach, 1}});
    for (int across = 0; across < 2; ++across) {
        const int along = 1 - across;
        const Axis& axis = grid.axis(across);
        for (EndlessCell cell = block.min; cell[across] <= block.max[across] + 1; ++cell[across]) {
            const bool boundary = axis.gridIndex(cell[across]) == 1 || !axis.includes(cell[across]);
            const QColor colour = boundary ? QColor(92, 106, 126) : QColor(44, 53, 66);
            const auto addPoint = [&](std::int64_t index) {
                cell[along] = index;
                const double away = std::hypot(cell.row - centre.row, cell.column - centre.column) / reach;
                lines.add(cornerOf(ground, cell), blend(colour, backdropColour(), std::min(away * away, 1.0)));
            };
            constexpr std::int64_t cellsPerSegment = 6; // enough points for the fade to look round
            for (std::int64_t from = block.min[along]; from <= block.max[along]; from += cellsPerSegment) {
                addPoint(from);
                addPoint(std::min(from + cellsPerSegment, block.max[along] + 1));
            }
        }
    }
}

std::array<Vec3, 4> footprint(const ShownGround& ground, const EndlessCell& cell) {
    const auto corner = [&](int rows, int columns) {
        return cornerOf(ground, {cell.row + rows, cell.column + columns, cell.layer});
    };
    return {corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)};
}

} // namespace farfield
