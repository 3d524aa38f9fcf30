#pragma once

#include "farfield/editing/design.h"

namespace farfield {

/// Makes all that refers to a grouping's LODs follow a change to their list. `origins` has, for each LOD as it is now,
/// the number that it had, or 0 for a new one.
void renumberLods(Design& design, int grouping, const std::vector<int>& origins);

} // namespace farfield
