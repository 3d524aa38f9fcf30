#pragma once

#include "farfield/analysis/heat_map.h"
#include "farfield/viewport/canvas.h"

namespace farfield {

/// The map at up to 96 by 96 pixels. Each is a wash of its own, so that neighbours share their corners on a slope.
std::vector<Overlay::Wash> washesOf(const HeatMap& map);

inline QColor toQt(const Colour& colour) {
    return {colour[0], colour[1], colour[2]};
}

} // namespace farfield
