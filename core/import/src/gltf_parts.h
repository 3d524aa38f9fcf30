#pragma once

#include "gltf_file.h"
#include "level_parts.h"

#include <set>

namespace farfield {

/// Without control characters, and without spaces around it.
std::string onOneLine(std::string name);
/// Gives each item a name of its own: its name if no other has it, then `name#index`, or `index` if it has none.
std::vector<std::string> distinctNames(std::vector<std::string> names);

/// The bounds of a mesh in its own space, if its accessors tell.
std::optional<Bounds> boundsOf(const GltfFile& file, const tinygltf::Mesh& mesh);

/// Adds the meshes, in the file's order, and then the materials and the images.
void addGltfAssets(const GltfFile& file, Level& level);
/// Adds the objects of the default scene, in glTF's axes. The assets must have been added.
Status addGltfObjects(const GltfFile& file, Level& level);
/// Gives a model to each mesh that an object uses and whose buffers can be read.
Status addGltfModels(const GltfFile& file, const ProgressSink& progress, Level& level);

} // namespace farfield
