#pragma once

#include "farfield/terrain/picture.h"

namespace farfield {

/// The fine noise that grainy.frag lays over the ground. It repeats without a seam.
Picture grainPicture();

} // namespace farfield
