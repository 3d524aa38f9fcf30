#pragma once

#include "farfield/analysis/heat_map.h"
#include "farfield/viewport/canvas.h"

namespace farfield {

/// The heat map as up to 96 by 96 rectangles. Equal neighbours are not merged, so that they share their corners on a
/// slope.
std::vector<Overlay::FillRect> heatMapFills(const HeatMap& map);

inline QColor toQt(const Colour& colour) {
    return {colour[0], colour[1], colour[2]};
}

} // namespace farfield
