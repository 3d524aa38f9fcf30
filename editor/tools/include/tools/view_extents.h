#pragma once

#include "farfield/viewport/camera.h"

namespace farfield {

/// What the viewport and the map show of the world.
struct ViewExtents {
    Camera camera{};
    /// The map's area. Only x and the component `mapUpward` count.
    Bounds map{};
    int mapUpward = 2;
    double mapMetresPerPixel = 1;

    bool operator==(const ViewExtents&) const = default;
};

} // namespace farfield
