#pragma once

#include "farfield/preview/models.h"

namespace farfield {

/// The viewport's ModelReader: adds a file's triangles to the mesh, with their coordinates unchanged. It reads no other
/// file.
Status addModel(const FileChunk& file, ColouredMesh& mesh);

} // namespace farfield
