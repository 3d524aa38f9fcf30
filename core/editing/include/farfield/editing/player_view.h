#pragma once

#include "farfield/streaming/pattern_weight.h"

namespace farfield {

/// The sets that a player alone holds at a position once all has loaded, as boxes for `CellWeights::addTo`. The
/// blueprint must be valid for the grouping.
std::vector<LodBlock> setsHeldAt(const Blueprint& blueprint, const Grouping& grouping, const Grid& grid,
                                 const Vec3& position);

/// A line on the LODs of each grouping that the first player streams, and one on what it holds where it starts. The
/// world must have no errors.
std::vector<std::string> describeView(const World& world);

} // namespace farfield
