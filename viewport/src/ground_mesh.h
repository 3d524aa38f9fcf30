#pragma once

#include "farfield/streaming/views.h"
#include "shown_ground.h"

namespace farfield {

struct GroundVertex {
    /// From the block's lowest corner.
    std::array<float, 3> position;
    /// Outlines are drawn where one of these is a whole number, times the span that `tint` gives.
    std::array<float, 2> cells;
    /// As in MergedCells, for the quad to the south-west. 0 in a mesh that is not merged.
    std::array<std::uint8_t, 4> tint;
};

/// A straight stretch of a mesh's edge.
struct Rim {
    struct Point {
        /// Its x or z in the world, whichever changes.
        double along = 0;
        double height = 0;
        QRgb colour = 0;
    };

    /// The side of the mesh that it is on.
    Side side = Side::west;
    /// The x or z that does not change.
    double line = 0;
    /// From west to east, or south to north.
    std::vector<Point> points;
};

/// The triangles that are drawn for a block. Each level has half as many quads along a side as the one before, and
/// level 0 is the chunk's own mesh.
struct GroundMesh {
    GroundMesh(const ShownBlock& block, int level);

    std::vector<GroundVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Rim> rims;
};

/// For each level that the heights have, about how many metres it is off at most.
std::vector<float> levelErrors(const CellHeights& heights);

} // namespace farfield
