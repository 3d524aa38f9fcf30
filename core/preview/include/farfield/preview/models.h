#pragma once

#include "farfield/loading/file_source.h"
#include "farfield/terrain/mesh.h"

namespace farfield {

/// Adds a model file's triangles to a mesh. The viewport supplies it, so that the core needs no model library.
using ModelReader = Status (*)(const FileChunk& file, Mesh& mesh);

/// Whether the name ends in .glb or .obj, in any letter case.
bool isModel(const std::filesystem::path& name);

/// The bounds of a mesh, which must have vertices.
Bounds boundsOf(const Mesh& mesh);

} // namespace farfield
