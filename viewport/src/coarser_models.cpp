#include "coarser_models.h"

#include <meshoptimizer.h>

namespace farfield {
namespace {

/// Joins the vertices that differ only in their normals. Otherwise no edge of a flat-shaded model could collapse.
ColouredMesh welded(const ColouredMesh& mesh) {
    const std::array<meshopt_Stream, 2> streams{{{mesh.vertices.data(), sizeof(Vertex::position), sizeof(Vertex)},
                                                 {mesh.colours.data(), sizeof(VertexColour), sizeof(VertexColour)}}};
    std::vector<unsigned> remap(mesh.vertices.size());
    const std::size_t count = meshopt_generateVertexRemapMulti(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                                               mesh.vertices.size(), streams.data(), streams.size());
    ColouredMesh result;
    result.vertices.resize(count);
    result.colours.resize(count);
    for (const std::uint32_t index : mesh.indices) {
        result.indices.push_back(remap[index]);
        result.vertices[remap[index]] = mesh.vertices[index];
        result.colours[remap[index]] = mesh.colours[index];
    }
    return result;
}

/// Gives each triangle vertices of its own, with its own normal.
ColouredMesh flatShaded(const ColouredMesh& mesh) {
    ColouredMesh result;
    for (std::size_t index = 0; index < mesh.indices.size(); ++index) {
        const Vec3 normal = faceNormal(mesh, index / 3 * 3);
        const Vec3 unit = length(normal) > 0 ? normal * (1 / length(normal)) : Vec3{0, 1, 0};
        result.vertices.push_back(
            {mesh.vertices[mesh.indices[index]].position,
             {static_cast<float>(unit.x), static_cast<float>(unit.y), static_cast<float>(unit.z)}});
        result.colours.push_back(mesh.colours[mesh.indices[index]]);
        result.indices.push_back(static_cast<std::uint32_t>(index));
    }
    return result;
}

} // namespace

Vec3 faceNormal(const Mesh& mesh, std::size_t first) {
    const auto corner = [&](std::size_t index) {
        const std::array<float, 3>& position = mesh.vertices[mesh.indices[first + index]].position;
        return Vec3{position[0], position[1], position[2]};
    };
    const Vec3 a = corner(1) - corner(0);
    const Vec3 b = corner(2) - corner(0);
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

std::vector<AssetModel::Level> levelsOf(ColouredMesh mesh) {
    ColouredMesh joined = welded(mesh);
    const std::vector<std::uint32_t> all = joined.indices;
    const float* positions = joined.vertices.front().position.data();
    std::vector<AssetModel::Level> levels;
    levels.push_back({std::move(mesh), 0});
    for (const float error : {0.004F, 0.012F, 0.03F, 0.06F, 0.12F}) {
        std::vector<std::uint32_t>& indices = joined.indices;
        indices.resize(all.size());
        std::size_t count = meshopt_simplify(indices.data(), all.data(), all.size(), positions, joined.vertices.size(),
                                             sizeof(Vertex), 0, error, 0, nullptr);
        // Loose parts and many colours stop edges from collapsing. Merging close vertices always works, but is uglier.
        if (static_cast<float>(count) * error * error > 6) {
            count = meshopt_simplifySloppy(indices.data(), all.data(), all.size(), positions, joined.vertices.size(),
                                           sizeof(Vertex), 0, error, nullptr);
        }
        indices.resize(count);
        constexpr std::size_t fewestIndices = 18;
        if (count >= fewestIndices && count * 4 <= levels.back().mesh.indices.size() * 3) {
            levels.push_back({flatShaded(joined), error});
        }
    }
    return levels;
}

} // namespace farfield
