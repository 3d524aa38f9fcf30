#include "affine.h"

namespace farfield {
namespace {

Vec3 crossProduct(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The axes must be of unit length, at right angles and not mirrored.
Rotation rotationOf(const std::array<Vec3, 3>& axes) {
    const auto& [x, y, z] = axes;
    // Each row is the quaternion times four times one of its own parts. The one with the largest part is the most
    // exact.
    const std::array<std::array<double, 4>, 4> rows{{{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                                     {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                                     {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                                     {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    std::size_t best = 0;
    for (std::size_t part = 1; part < rows.size(); ++part) {
        best = rows[part][part] > rows[best][best] ? part : best;
    }
    const std::array<double, 4>& row = rows[best];
    const double factor = (row[3] < 0 ? -0.5 : 0.5) / std::sqrt(row[best]);
    return {row[0] * factor, row[1] * factor, row[2] * factor, row[3] * factor};
}

} // namespace

Affine Affine::of(const Vec3& translation, Rotation rotation, const Vec3& scale) {
    const double norm = std::hypot(std::hypot(rotation.x, rotation.y), std::hypot(rotation.z, rotation.w));
    rotation =
        norm > 0 ? Rotation{rotation.x / norm, rotation.y / norm, rotation.z / norm, rotation.w / norm} : Rotation{};
    return {{rotation.apply({scale.x, 0, 0}), rotation.apply({0, scale.y, 0}), rotation.apply({0, 0, scale.z})},
            translation};
}

Bounds Affine::around(const Bounds& box) const {
    Bounds result{origin, origin};
    for (int from = 0; from < 3; ++from) {
        for (int to = 0; to < 3; ++to) {
            const double low = axes[from][to] * box.min[from];
            const double high = axes[from][to] * box.max[from];
            result.min[to] += std::min(low, high);
            result.max[to] += std::max(low, high);
        }
    }
    return result;
}

Affine::Parts Affine::parts() const {
    Parts result{.scale = {length(axes[0]), length(axes[1]), length(axes[2])}};
    if (dot(crossProduct(axes[0], axes[1]), axes[2]) < 0) {
        result.scale.x = -result.scale.x;
    }
    // Any two axes give the rotation, so a model that is flattened along the third keeps it.
    for (int first = 0; first < 3; ++first) {
        const int second = (first + 1) % 3;
        const int third = (first + 2) % 3;
        std::array<Vec3, 3> unit;
        unit[first] = axes[first] * (1 / result.scale[first]);
        const Vec3 normal = crossProduct(unit[first], axes[second] * (1 / result.scale[second]));
        if (length(normal) > 1e-6 && length(normal) < 2) {
            unit[third] = normal * (1 / length(normal));
            unit[second] = crossProduct(unit[third], unit[first]);
            result.rotation = rotationOf(unit);
            for (int axis = 0; axis < 3; ++axis) {
                result.sheared = result.sheared || length(unit[axis] * result.scale[axis] - axes[axis]) >
                                                       std::abs(result.scale[axis]) / 100;
            }
            break;
        }
    }
    return result;
}

} // namespace farfield
