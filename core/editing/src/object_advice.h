#pragma once

#include "farfield/editing/findings.h"

namespace farfield {

/// Counts the objects that are left out and the assets without `bytes`, and warns of objects that are too large for
/// their cells. `grids` has `Grid(world, grouping)` for each grouping.
std::vector<Finding> adviseOnObjects(const World& world, const std::vector<Grid>& grids);

} // namespace farfield
