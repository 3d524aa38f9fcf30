#pragma once

#include "farfield/editing/design.h"

namespace farfield {

/// Updates all references to a grouping's LODs after their list has changed. `origins` holds each LOD's previous
/// number, or 0 for a new one.
void renumberLods(Design& design, int grouping, const std::vector<int>& origins);

} // namespace farfield
