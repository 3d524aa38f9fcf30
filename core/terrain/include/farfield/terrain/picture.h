#pragma once

#include "farfield/terrain/heightfield.h"

#include <cstdint>

namespace farfield {

/// Square, with a pixel on each lattice point and the southern row first. Four bytes a pixel: sRGB and an opaque alpha.
struct Picture {
    int side = 0;
    std::vector<std::uint8_t> pixels;
};

/// The ground coloured by height and slope, and lit by a sun in the west. `range` is the whole terrain's.
Picture paintTerrain(const Samples& samples, const HeightRange& range);

} // namespace farfield
