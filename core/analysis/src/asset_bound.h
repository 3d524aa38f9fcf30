#pragma once

#include "analysis_input.h"

namespace farfield {

/// The most that shared assets can take on any route at up to some speed.
struct AssetBound {
    double withEmptyPools = 0;
    double withFullPools = 0;
};

Result<AssetBound> boundAssets(const AnalysisInput& input, double walkingSpeed, Work& work);

} // namespace farfield
