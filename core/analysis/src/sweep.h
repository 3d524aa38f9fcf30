#pragma once

#include "farfield/world/definition.h"

namespace farfield {

/// Whether the straight way from the origin to `end` comes nearer to a box than `radius`. The box may be inverted, and
/// a point must then be that near to both of its sides.
bool sweepPassesNear(const Vec3& end, const Bounds& box, Shape shape, double radius);

/// The length of a vector as a shape measures it.
double lengthIn(Shape shape, const Vec3& way);

} // namespace farfield
