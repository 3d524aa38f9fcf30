#include "farfield/world/facing.h"

#include <numbers>

namespace farfield {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

int northComponent(Axes axes) {
    return axes == Axes::xy ? 1 : 2;
}

} // namespace

Vec3 directionOf(double heading, Axes axes) {
    const double radians = std::remainder(heading, 360) * radiansPerDegree;
    Vec3 direction{std::sin(radians)};
    direction[northComponent(axes)] = std::cos(radians);
    return direction;
}

std::optional<double> headingOf(const Vec3& direction, Axes axes) {
    const double north = direction[northComponent(axes)];
    if (direction.x == 0 && north == 0) {
        return std::nullopt;
    }
    return std::fmod(std::atan2(direction.x, north) / radiansPerDegree + 360, 360);
}

double angleBetween(double firstHeading, double secondHeading) {
    return std::abs(std::remainder(firstHeading - secondHeading, 360));
}

Cone::Cone(const Vec3& apex, double heading, double angle, Axes axes)
    : north_(northComponent(axes)), apex_{apex.x, apex[north_]} {
    // A box that an edge only grazes must be outside on every platform, however its sines are rounded.
    const double half = angle / 2 - 1e-7;
    const auto towards = [](double degrees) {
        const Vec3 direction = directionOf(degrees, Axes::xz);
        return Point{direction.x, direction.z};
    };
    ahead_ = towards(heading);
    left_ = towards(heading - half);
    right_ = towards(heading + half);
    cosine_ = towards(half).north;
}

bool Cone::touches(const Bounds& box) const {
    const Point low{box.min.x - apex_.east, box.min[north_] - apex_.north};
    const Point high{box.max.x - apex_.east, box.max[north_] - apex_.north};
    const auto crosses = [&](const Point& ray) {
        // Its line has corners on both sides, and the box reaches past the apex along both axes.
        const auto [west, east] = std::minmax({low.east * ray.north, high.east * ray.north});
        const auto [south, north] = std::minmax({low.north * ray.east, high.north * ray.east});
        return west <= north && east >= south && (ray.east >= 0 ? high.east >= 0 : low.east <= 0) &&
               (ray.north >= 0 ? high.north >= 0 : low.north <= 0);
    };
    // A box that neither edge crosses is wholly inside or wholly outside.
    return low.east * ahead_.east + low.north * ahead_.north >
               cosine_ * std::sqrt(low.east * low.east + low.north * low.north) ||
           crosses(left_) || crosses(right_);
}

} // namespace farfield
