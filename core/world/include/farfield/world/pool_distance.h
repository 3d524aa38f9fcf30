#pragma once

#include "farfield/world/block_grid.h"

// How a distance pool measures, in cells. The engine, the advice and the editor's guides all use these.
namespace farfield {

/// Combines the gaps along the rows, columns and layers into one distance.
constexpr std::int64_t poolDistance(Metric metric, const EndlessCell& gaps) {
    return metric == Metric::manhattan ? gaps.row + gaps.column + gaps.layer
                                       : (std::max)({gaps.row, gaps.column, gaps.layer});
}

/// How far a pool still reaches along the other axes after `gap` cells along one. Negative if that is out of range.
constexpr std::int64_t remainingRange(Metric metric, std::int64_t range, std::int64_t gap) {
    return metric == Metric::manhattan || gap > range ? range - gap : range;
}

/// From the cell that a player is in to the nearest cell of a pooled set's block, across the seam of an endless axis
/// if that is shorter.
inline std::int64_t poolDistance(const Grid& grid, Metric metric, const EndlessCell& player, const GridCell& cell,
                                 int span) {
    EndlessCell gaps;
    for (int dimension = 0; dimension < 3; ++dimension) {
        const Axis& axis = grid.axis(dimension);
        gaps[dimension] = BlockAxis(axis, span)
                              .gap(axis.endless() ? axis.gridIndex(player[dimension]) : player[dimension],
                                   blockNumber(cell[dimension], span));
    }
    return poolDistance(metric, gaps);
}

} // namespace farfield
