#pragma once

#include "world_state.h"

namespace farfield::detail {

/// The edges of a tile's rows, columns and layer, to measure all its cells or blocks against many points.
class TileEdges {
public:
    /// Squared, and with the layer's gap in the rows.
    struct Gaps {
        std::array<double, tileSide> rows;
        std::array<double, tileSide> columns;

        double squaredDistance(unsigned slot) const { return rows[slot / tileSide] + columns[slot % tileSide]; }
    };

    TileEdges(const GroupingState& grouping, const Tile& tile) : grid_(grouping.grid) {
        const BlockGrid blocks = grouping.cells.blocks(tile.tier);
        const EndlessCell corner = cellOf(tile.key, 0);
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const BlockAxis axis = blocks.axis(dimension);
            edges_[dimension][0] = axis.lowerEdge(axis.clamp(corner[dimension]));
            for (int step = 0; step < (dimension == 2 ? 1 : tileSide); ++step) {
                edges_[dimension][step + 1] = axis.upperEdge(axis.clamp(corner[dimension] + step));
            }
        }
    }

    Gaps gapsTo(const Vec3& point) const {
        const auto squaredGap = [&](int dimension, int step) {
            const double at = point[grid_.component(dimension)];
            const double gap = largestOf(edges_[dimension][step] - at, at - edges_[dimension][step + 1], 0);
            return gap * gap;
        };
        const double layer = grid_.dimensions() == 3 ? squaredGap(2, 0) : 0;
        Gaps gaps;
        for (int step = 0; step < tileSide; ++step) {
            gaps.rows[step] = squaredGap(0, step) + layer;
            gaps.columns[step] = squaredGap(1, step);
        }
        return gaps;
    }

private:
    const Grid& grid_;
    std::array<std::array<double, tileSide + 1>, 3> edges_{};
};

} // namespace farfield::detail
