#pragma once

#include "farfield/viewport/camera.h"
#include "farfield/viewport/view_host.h"

namespace farfield {

/// Turns the camera around its target, or while `aroundEye` is set or at eye level, around itself.
std::unique_ptr<Gesture> startOrbit(Camera& camera, QPointF pixel, const bool& aroundEye);
/// Keeps the point `grabbed` under the mouse, sliding the camera in the plane at right angles to `component`.
std::unique_ptr<Gesture> startPan(Camera& camera, const Vec3& grabbed, int component);

/// Picking ignores points of a plane that are farther than this many camera distances, since near the horizon one pixel
/// covers any distance.
inline constexpr double farthestPick = 12;

} // namespace farfield
