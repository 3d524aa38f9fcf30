#pragma once

#include "farfield/world/grid.h"

// A heading is in degrees, clockwise from north. North is +z, or +y on an `xy` grid.
namespace farfield {

/// A view cone turns only when its player's heading is at least this many degrees from where it points.
inline constexpr double coneTurnAngle = 15;

/// A unit vector.
Vec3 directionOf(double heading, Axes axes);
/// From 0 up to 360. `nullopt` if the direction goes neither east, west, north nor south.
std::optional<double> headingOf(const Vec3& direction, Axes axes);
/// From 0 to 180.
double angleBetween(double firstHeading, double secondHeading);

/// A wedge on the map, of any height.
class Cone {
public:
    Cone(const Vec3& apex, double heading, double angle, Axes axes);

    /// True if any part of the box is inside it.
    bool touches(const Bounds& box) const;

private:
    struct Point {
        double east = 0;
        double north = 0;
    };

    int north_;
    Point apex_;
    Point ahead_;
    Point left_;
    Point right_;
    double cosine_;
};

} // namespace farfield
