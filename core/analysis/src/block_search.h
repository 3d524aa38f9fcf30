#pragma once

#include "analysis_input.h"

namespace farfield {

/// Climbs from a position to one that needs more, by the ways in which the player's reach can lie across the blocks of
/// groupings that the map samples. Returns the position itself if it finds none.
Vec3 climbAcrossBlocks(const AnalysisInput& input, const std::vector<const GroupingInput*>& groupings, Vec3 position,
                       const std::function<Bytes(const Vec3&)>& bytesAt, Work& work);

} // namespace farfield
