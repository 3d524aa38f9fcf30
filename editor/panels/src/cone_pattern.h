#pragma once

#include "farfield/editing/measure.h"

// What a blueprint with a view cone gives a player that faces north. The blueprint must be valid for the grouping.
namespace farfield {

/// Offsets from the key cell, as in `PatternShape`. They overlap, and the later one counts.
std::vector<LodBlock> shapeFacingNorth(const World& world, Blueprint blueprint, const Grouping& grouping);
/// Replaces the boxes of what `blockPatternOf` returned.
void faceNorth(BlockPattern& pattern, const World& world, Blueprint blueprint, const Grouping& grouping);

} // namespace farfield
