#pragma once

#include "farfield/world/space.h"

#include <array>
#include <cstdint>
#include <vector>

namespace farfield {

/// The heights of a terrain cell or block: `quads` + 1 along each side, the southern row first.
struct CellHeights {
    int quads = 0;
    double width = 0;
    double depth = 0;
    std::vector<float> values{};

    float at(int column, int row) const { return values[static_cast<std::size_t>(row) * (quads + 1) + column]; }
    /// The height of the mesh's surface at (x, z), in metres from the lowest corner.
    double heightAt(double x, double z) const;
};

struct Vertex {
    std::array<float, 3> position{};
    std::array<float, 3> normal{};
};

/// The mesh of a terrain cell or block, in metres from its lowest corner. Seen from above with north at the top,
/// triangles are clockwise.
struct Mesh {
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};
};

/// The upright strip that closes the gap between two terrain sets of a grouping, whatever their spans and resolutions.
/// Pass each set's bounds where it is shown. The strip is in metres from the lowest corner of the first. Its triangles
/// face the lower ground, and its normals point up. It is empty if the edges match, or the sets share no side.
Mesh seamBetween(const CellHeights& first, const Bounds& firstBounds, const CellHeights& second,
                 const Bounds& secondBounds);

} // namespace farfield
