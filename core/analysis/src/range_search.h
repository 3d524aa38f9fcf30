#pragma once

#include "analysis_input.h"

namespace farfield {

/// Looks between the samples of a map for a position that needs more than `worst`, if the player has `ranges` in a
/// grouping with assets, or a grouping with spans is sampled. `permanent` is the memory of the permanent cells, without
/// shared assets.
std::optional<Vec3> findWorseThan(const HeavyPlace& worst, const AnalysisInput& input, const HeatMap& map,
                                  Bytes permanent, const std::function<Bytes(const Vec3&)>& bytesAt, Work& work);

} // namespace farfield
