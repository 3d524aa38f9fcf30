#pragma once

#include "farfield/terrain/geometry.h"
#include "farfield/terrain/heightfield.h"

namespace farfield {

CellHeights cellHeights(const Samples& samples);
Mesh buildMesh(const Samples& samples);

} // namespace farfield
