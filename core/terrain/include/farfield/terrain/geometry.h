#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace farfield {

/// A terrain cell's heights: `quads` + 1 along each side, the southern row first.
struct CellHeights {
    int quads = 0;
    double width = 0;
    double depth = 0;
    std::vector<float> values;

    float at(int column, int row) const { return values[static_cast<std::size_t>(row) * (quads + 1) + column]; }
    /// On the mesh's own triangles, at metres from the cell's lowest corner.
    double heightAt(double x, double z) const;
};

struct Vertex {
    std::array<float, 3> position;
    std::array<float, 3> normal;
};

/// In metres from the cell's lowest corner. Seen from above with north at the top, triangles run clockwise.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

} // namespace farfield
