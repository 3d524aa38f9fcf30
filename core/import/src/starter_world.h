#pragma once

#include "farfield/terrain/raster.h"

namespace farfield {

/// The text of a world file that streams the raster from `pack`, with comments that say what to change.
std::string starterWorld(const Raster& raster, const std::string& name, const std::string& pack);

} // namespace farfield
