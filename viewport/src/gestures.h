#pragma once

#include "farfield/viewport/viewport.h"

#include <functional>

namespace farfield {

/// What a held mouse button does, from its press until its release or Escape.
class Gesture {
public:
    virtual ~Gesture() = default;
    virtual void move(QPointF pixel) = 0;
    /// Puts back what it changed.
    virtual void cancel() = 0;
};

/// Turns the camera around its target.
std::unique_ptr<Gesture> startOrbit(Camera& camera, QPointF pixel);
/// Keeps the point `grabbed` under the mouse, sliding the camera in the plane at right angles to `component`.
std::unique_ptr<Gesture> startPan(Camera& camera, const Vec3& grabbed, int component);

struct ActorDrag {
    Vec3 start;
    /// From the mouse to the foot of the pin, so that the pin does not jump when it is picked up.
    QPointF grip;
    /// The point under a pixel, given where the actor is now.
    std::function<std::optional<Vec3>(QPointF, const Vec3&)> pick;
    std::function<void(const Vec3&)> place;
};
std::unique_ptr<Gesture> startDrag(ActorDrag drag);

/// Towards the horizon a pixel is worth any distance, so points farther than this many camera distances are ignored.
inline constexpr double farthestPick = 12;

} // namespace farfield
