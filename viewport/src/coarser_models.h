#pragma once

#include "farfield/preview/models.h"

namespace farfield {

/// The normal of the triangle whose indices start at `first`. Its length is twice the triangle's area.
Vec3 faceNormal(const Mesh& mesh, std::size_t first);

/// The mesh, and then ever coarser copies of it.
std::vector<AssetModel::Level> levelsOf(ColouredMesh mesh);

} // namespace farfield
