#pragma once

#include "analysis_input.h"

namespace farfield {

/// The world divided into parts, with the positions in each where streaming should be slowest.
struct SpeedParts {
    /// 0 for each part, or NaN outside the grids.
    HeatMap map;
    /// For each part: the position with the heaviest pattern, the cell that is slowest to load if one stands out, and
    /// the cell whose objects and new assets are. With spans, also a corner of the blocks around each.
    std::vector<std::vector<Vec3>> targets;
    /// For each part: nothing that is painted, placed or triggered is in reach of it, and its sets' sizes on disk are
    /// the declared ones. All such parts are alike.
    std::vector<bool> isPlain;
};

SpeedParts partsOf(const AnalysisInput& input, const HeatMap& memory, const Sources& sources, const Storage& storage);

} // namespace farfield
