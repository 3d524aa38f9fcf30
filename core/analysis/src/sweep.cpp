#include "sweep.h"

namespace farfield {

double lengthIn(Shape shape, const Vec3& way) {
    const Vec3 sides{std::abs(way.x), std::abs(way.y), std::abs(way.z)};
    return shape == Shape::circle    ? length(sides)
           : shape == Shape::diamond ? sides.x + sides.y + sides.z
                                     : std::max({sides.x, sides.y, sides.z});
}

bool sweepPassesNear(const Vec3& end, const Bounds& box, Shape shape, double radius) {
    // The part of the way that is near enough along each axis.
    double first = 0;
    double last = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - radius;
        const double high = box.max[axis] + radius;
        if (low >= high || (end[axis] == 0 && (low >= 0 || high <= 0))) {
            return false;
        }
        if (end[axis] != 0) {
            first = std::max(first, (end[axis] > 0 ? low : high) / end[axis]);
            last = std::min(last, (end[axis] > 0 ? high : low) / end[axis]);
        }
    }
    if (first >= last || shape == Shape::square) {
        return first < last;
    }
    // The distance falls and then rises, so go by its slope.
    for (int step = 0; step < 12; ++step) {
        const double along = (first + last) / 2;
        Vec3 gaps;
        double slope = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const double before = box.min[axis] - end[axis] * along;
            const double beyond = end[axis] * along - box.max[axis];
            gaps[axis] = std::max({before, beyond, 0.0});
            const double weight = shape == Shape::circle || gaps[axis] == 0 ? gaps[axis] : 1;
            slope += weight * (beyond > before ? end[axis] : -end[axis]);
        }
        if (lengthIn(shape, gaps) < radius) {
            return true;
        }
        (slope > 0 ? last : first) = along;
    }
    return false;
}

} // namespace farfield
