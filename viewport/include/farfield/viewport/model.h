#pragma once

#include "farfield/loading/file_source.h"
#include "farfield/terrain/mesh.h"

namespace farfield {

/// Whether the name ends in .glb or .obj, in any letter case.
bool isModel(const std::filesystem::path& name);
/// Adds the file's triangles to the mesh, with its coordinates as they are. It reads no other file.
Status addModel(const FileChunk& file, Mesh& mesh);
/// The mesh must have vertices.
Bounds boundsOf(const Mesh& mesh);

} // namespace farfield
