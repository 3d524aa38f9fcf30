#pragma once

#include "farfield/simulation/heat_map.h"
#include "farfield/viewport/canvas.h"

namespace farfield {

/// The map at up to 96 by 96 pixels, of which a row of one colour is one wash.
std::vector<Overlay::Wash> washesOf(const HeatMap& map);

inline QColor toQt(const Colour& colour) {
    return {colour[0], colour[1], colour[2]};
}

} // namespace farfield
