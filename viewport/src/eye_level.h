#pragma once

#include "farfield/viewport/canvas.h"

// What a camera near the ground needs.
namespace farfield {

/// Gives the point on the terrain above or below a point.
using GroundFinder = std::function<Vec3(const Vec3&)>;

/// Moves the camera's eye to `height` metres above the ground at a position, and keeps its direction.
void standOnGround(Camera& camera, const Vec3& position, double height, const GroundFinder& onGround);
/// Turns the camera around its eye to where the skyline is lowest, so that it does not start by facing a slope.
void faceOpenLand(Camera& camera, const GroundFinder& onGround);

/// Lines on the ground are drawn over all else, and would show through every mountain. So they fade as the camera sees
/// them more from the side, and at eye level only pins and labels are left. Nullopt if nothing changes.
std::optional<Overlay> seenFromTheSide(const Overlay& overlay, const Camera& camera, const GroundFinder& onGround);

} // namespace farfield
