#pragma once

#include "analysis_input.h"

namespace farfield {

/// Weighs a place set by set, with its heaviest cells and assets. A velocity needs `Sets::allAsBlocks`.
HeavyPlace describePlace(const AnalysisInput& input, const Vec3& position, const Vec3& velocity = {});

/// Repeatedly picks the worst box of the map whose patterns share no cell with those already picked.
std::vector<HeavyPlace> worstSeparatePlaces(const AnalysisInput& input, const HeatMap& map,
                                            const std::function<HeavyPlace(std::size_t box)>& describe, Work& work);

} // namespace farfield
