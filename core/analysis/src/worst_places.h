#pragma once

#include "analysis_input.h"

namespace farfield {

/// Repeatedly picks the worst place whose patterns share no cell with those already picked. `permanent` is the memory
/// that the permanent cells take, without shared assets.
std::vector<HeavyPlace> worstSeparatePlaces(const AnalysisInput& input, const HeatMap& map, Bytes permanent,
                                            Work& work);

} // namespace farfield
