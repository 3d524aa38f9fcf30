#pragma once

#include "farfield/terrain/heightfield.h"

#include <memory>

namespace farfield {

/// Makes a field repeat along x (`component` 0) or z (2) without a cliff. The difference between its edges is spread
/// over a sixteenth of the period on each side of the seam, so a field whose edges match stays as it is.
std::shared_ptr<const Heightfield> blendSeam(std::shared_ptr<const Heightfield> field, int component, double period);

} // namespace farfield
