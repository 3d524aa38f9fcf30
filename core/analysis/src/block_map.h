#pragma once

#include "analysis_input.h"

// Where the map tries a grouping with spans. Its pattern depends on where the key cell lies in its blocks, so no two
// key cells are alike unless the same blocks with content are in their reach.
namespace farfield {

/// The edges of the map along x, y and z, in any order. Each box is to be weighed at its centre.
Result<std::array<std::vector<double>, 3>> edgesForBlocks(const AnalysisInput& input, const GroupingInput& grouping,
                                                          Work& work);

/// Whether those boxes leave out some of the grouping's patterns.
bool samplesBlocks(const AnalysisInput& input, const GroupingInput& grouping);

} // namespace farfield
