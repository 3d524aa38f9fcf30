#pragma once

#include "farfield/world/space.h"

#include <QPointF>
#include <QSizeF>

#include <array>
#include <optional>
#include <span>

class QMatrix4x4;

namespace farfield {

struct Ray {
    Vec3 start;
    /// A unit vector.
    Vec3 direction;

    Vec3 at(double distance) const { return start + direction * distance; }
    /// The point where the ray crosses the plane `point[component] == value`, if it does.
    std::optional<Vec3> meet(int component, double value) const;
};

/// Looks at a target from a distance. It works in the world's own left-handed space and in doubles, so nothing is
/// mirrored and nothing jitters far from the origin.
struct Camera {
    Vec3 target;
    double distance = 1000;
    /// Radians clockwise from north, and below the horizon.
    double yaw = 0;
    double pitch = 0.78;
    /// The size of the view in logical pixels.
    QSizeF size{1, 1};
    /// It stands on the ground, turns around its eye, and can look up.
    bool atEyeLevel = false;

    Vec3 forward() const;
    Vec3 right() const;
    Vec3 up() const;
    Vec3 eye() const { return target - forward() * distance; }

    Ray rayThrough(QPointF pixel) const;
    /// The point's pixel, or nullopt if it is behind the camera.
    std::optional<QPointF> project(const Vec3& point) const;
    double metresPerPixel(const Vec3& point) const;
    /// The metres that a pixel covers, one metre from the eye.
    double pixelSize() const;
    /// The matrix for positions that are relative to `origin`.
    QMatrix4x4 viewProjection(const Vec3& origin) const;

    void orbit(double yawChange, double pitchChange);
    /// Multiplies the distance by `factor`, keeping `anchor` at the same pixel.
    void zoom(double factor, const Vec3& anchor);
    /// Keeps its direction, and moves so that the points fill the view.
    void frame(std::span<const Vec3> points);

    bool operator==(const Camera&) const = default;
};

/// What a camera can see.
class Frustum {
public:
    explicit Frustum(const Camera& camera);

    const Vec3& eye() const { return eye_; }
    /// False only if the sphere is wholly out of view.
    bool touches(const Vec3& centre, double radius) const {
        const Vec3 away = centre - eye_;
        return dot(away, inward_[0]) >= -radius && dot(away, inward_[1]) >= -radius &&
               dot(away, inward_[2]) >= -radius && dot(away, inward_[3]) >= -radius;
    }
    /// The same for a box.
    bool touches(const Bounds& box) const;

private:
    Vec3 eye_;
    /// The normals of its four sides.
    std::array<Vec3, 4> inward_;
};

} // namespace farfield
