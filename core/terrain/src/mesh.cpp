#include "farfield/terrain/mesh.h"

namespace farfield {

double CellHeights::heightAt(double x, double z) const {
    const double across = std::clamp(x / width, 0.0, 1.0) * quads;
    const double up = std::clamp(z / depth, 0.0, 1.0) * quads;
    const int column = std::min(static_cast<int>(across), quads - 1);
    const int row = std::min(static_cast<int>(up), quads - 1);
    const double east = across - column;
    const double north = up - row;
    // Each quad is cut from its south-west corner to its north-east one.
    const double first = at(column, row);
    const double last = at(column + 1, row + 1);
    const double corner = east > north ? at(column + 1, row) : at(column, row + 1);
    return first + (corner - first) * std::max(east, north) + (last - corner) * std::min(east, north);
}

CellHeights cellHeights(const Samples& samples) {
    const Lattice& lattice = samples.lattice;
    CellHeights heights{lattice.quads, lattice.area.size().x, lattice.area.size().z};
    heights.values.reserve(static_cast<std::size_t>(lattice.quads + 1) * (lattice.quads + 1));
    for (int row = 0; row <= lattice.quads; ++row) {
        for (int column = 0; column <= lattice.quads; ++column) {
            heights.values.push_back(samples.at(column, row));
        }
    }
    return heights;
}

Mesh buildMesh(const Samples& samples) {
    const int quads = samples.lattice.quads;
    const Lattice local{{{}, samples.lattice.area.size()}, quads};
    const auto side = static_cast<std::uint32_t>(quads + 1);
    const auto floats = [](const Vec3& v) {
        return std::array{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
    };
    Mesh mesh;
    mesh.vertices.reserve(std::size_t{side} * side);
    mesh.indices.reserve(static_cast<std::size_t>(quads) * quads * 6);
    for (int row = 0; row <= quads; ++row) {
        for (int column = 0; column <= quads; ++column) {
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back({floats({local.x(column), samples.at(column, row), local.z(row)}),
                                     floats(samples.normal(column, row))});
            if (row < quads && column < quads) {
                mesh.indices.insert(mesh.indices.end(),
                                    {here, here + side, here + side + 1, here, here + side + 1, here + 1});
            }
        }
    }
    return mesh;
}

} // namespace farfield
