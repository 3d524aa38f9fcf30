#pragma once

#include "survey.h"

namespace farfield {

/// The world in parts, and in each the places where streaming should be slowest.
struct SpeedParts {
    /// 0 for each part, or NaN outside the grids.
    HeatMap map;
    /// The place with the heaviest pattern, and the cell that is slowest to load if one stands out.
    std::vector<std::vector<Vec3>> aims;
};

SpeedParts partsOf(const Survey& survey, const HeatMap& memory, const Sources& sources, const Storage& storage);

} // namespace farfield
