#pragma once

#include "farfield/world/space.h"

namespace farfield {

/// The editor's camera, acting as a player in free play.
struct CameraPlayer {
    /// The range of the worst LOD in metres. Each better LOD reaches half as far, or less if its span is smaller still.
    double viewDistance = 2000;
    Vec3 position;
};

} // namespace farfield
