// Grows a grid around objects that a new import has put outside it.
#include "farfield/editing/structure.h"
#include "farfield/world/limits.h"
#include "level_parts.h"

namespace farfield {
namespace {

/// One stray object, far from the rest, is more likely a slip than a reason for so many cells.
constexpr double mostAddedCells = 1024;

AxisSizes& axisSizes(GridDefinition& grid, int dimension) {
    return dimension == 0 ? grid.rows : dimension == 1 || !grid.layers ? grid.columns : *grid.layers;
}

} // namespace

bool growGrid(Design& design, int grouping, const ObjectIndex& index) {
    const Grid grid(design.world, design.world.groupings[grouping].grid);
    bool grew = false;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const Axis& axis = grid.axis(dimension);
        GridDefinition& definition = design.world.groupings[grouping].grid;
        AxisSizes& sizes = axisSizes(definition, dimension);
        const double first = sizes.each.empty() ? sizes.size : sizes.each.front();
        const double last = sizes.each.empty() ? sizes.size : sizes.each.back();
        double before = 0;
        double after = 0;
        for (const std::uint32_t row : index.rowsOutside) {
            const double at = index.table->anchor(row)[grid.component(dimension)];
            const double below = std::ceil((axis.lowerEdge(1) - at) / first);
            const double above = std::floor((at - axis.lowerEdge(1) - axis.length()) / last) + 1;
            before = below <= mostAddedCells ? std::max(before, below) : before;
            after = above <= mostAddedCells ? std::max(after, above) : after;
        }
        // The length of an endless axis is part of the design.
        if (axis.endless() || before + after == 0 ||
            static_cast<double>(axis.count()) + before + after > limits::cellsPerAxis) {
            continue;
        }
        sizes.count += static_cast<std::int64_t>(after);
        sizes.each.resize(sizes.each.empty() ? 0 : sizes.each.size() + static_cast<std::size_t>(after), last);
        if (before > 0) {
            Vec3 origin = definition.origin.value_or(design.world.origin);
            origin[grid.component(dimension)] -= before * first;
            definition.origin = origin;
        }
        // This renumbers what is painted, so that it stays where it is in metres.
        for (int added = 0; added < static_cast<int>(before); ++added) {
            std::ignore = insertLine(design, {grouping, dimension, 1});
        }
        grew = true;
    }
    return grew;
}

} // namespace farfield
