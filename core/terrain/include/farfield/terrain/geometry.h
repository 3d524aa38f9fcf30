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
    std::vector<float> values{};

    float at(int column, int row) const { return values[static_cast<std::size_t>(row) * (quads + 1) + column]; }
    /// The height of the mesh's surface at (x, z), in metres from the cell's lowest corner.
    double heightAt(double x, double z) const;
};

struct Vertex {
    std::array<float, 3> position{};
    std::array<float, 3> normal{};
};

/// A terrain cell's mesh, in metres from the cell's lowest corner. Seen from above with north at the top, triangles are
/// clockwise.
struct Mesh {
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};
};

} // namespace farfield
