#pragma once

#include "place_weigher.h"

namespace farfield {

struct AreaSearch {
    const AnalysisInput& input;
    Bounds space;
    std::vector<Vec3> velocities;
    /// An upper bound that is quick for an area of any size. It may be infinite.
    std::function<double(const Bounds&)> quickBound;
    /// An area is dropped unless it may need more than this.
    std::function<double(const Bounds&)> threshold;
    /// Gets each point inside the grids that was weighed.
    std::function<void(const Spot&)> found;
    /// The most work for the areas of each size, as in `PlaceWeigher::visits`.
    double effort = 0;
};

/// Bounds each area from above, and divides those whose bound is over the threshold, down to a 400th of a cell. Where
/// the effort runs out, the areas with the lowest bounds are the ones that are left.
void searchAreas(const AreaSearch& search, Work& work);

/// Whether an area is small enough for `searchAreas` to bound it set by set, without the quick bound.
bool isSmallArea(const AnalysisInput& input, const Bounds& area);

} // namespace farfield
