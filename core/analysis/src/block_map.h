#pragma once

#include "analysis_input.h"

// Where the exact map tries a grouping with spans. Its pattern depends on where the key cell lies in its blocks, so no
// two key cells are alike unless the same blocks with content are in their reach.
namespace farfield {

/// The edges along x, y and z, in any order, of boxes that each have one pattern. Nullopt if they are too many.
std::optional<std::array<std::vector<double>, 3>> edgesForBlocks(const AnalysisInput& input,
                                                                 const GroupingInput& grouping);

} // namespace farfield
