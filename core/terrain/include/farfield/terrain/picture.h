#pragma once

#include "farfield/terrain/geometry.h"
#include "farfield/terrain/heightfield.h"

namespace farfield {

/// The ground coloured by height and slope, and lit by a sun in the west. `range` is the whole terrain's.
Picture paintTerrain(const Samples& samples, const HeightRange& range);

} // namespace farfield
