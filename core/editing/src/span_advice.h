#pragma once

#include "farfield/editing/findings.h"

namespace farfield {

/// Finds groupings of which a player holds thousands of sets, where spans would make them far fewer. `grids` has each
/// grouping's, with its objects.
std::vector<Finding> adviseOnSpans(const World& world, const std::vector<Grid>& grids);

} // namespace farfield
