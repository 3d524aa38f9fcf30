#pragma once

#include "analysis_input.h"

namespace farfield {

/// Fills in a place's assets, and what each cell alone adds to them. `place.cells` must have all of its patterns'
/// cells.
void describeAssets(const AnalysisInput& input, HeavyPlace& place);

} // namespace farfield
