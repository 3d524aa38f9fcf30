#pragma once

#include "memory_bound.h"

namespace farfield {

/// The most that shared assets can take on any route at up to some speed.
struct AssetBound {
    double withEmptyPools = 0;
    double withFullPools = 0;
};

Result<AssetBound> boundAssets(const AnalysisInput& input, const BoundRequest& request, Work& work);

} // namespace farfield
