#pragma once

#include "farfield/terrain/heightfield.h"
#include <span>

namespace farfield {

/// A whole heightmap in metres, the southern row first. A void is NaN.
struct Raster {
    int width = 0;
    int height = 0;
    double spacingX = 1;
    double spacingZ = 1;
    std::vector<float> heights;

    float& at(int column, int row) { return heights[static_cast<std::size_t>(row) * width + column]; }
    float at(int column, int row) const { return heights[static_cast<std::size_t>(row) * width + column]; }
};

struct RasterStats {
    /// The lowest and highest height, ignoring voids.
    HeightRange range{HUGE_VAL, -HUGE_VAL};
    std::int64_t voids = 0;
    bool wholeNumbers = true;

    void add(std::span<const float> heights);
};

RasterStats statsOf(const Raster& raster);

/// Fills each void smoothly from what lies around it, never beyond the valid range. Some sample must be valid.
void fillVoids(Raster& raster);

} // namespace farfield
