// Converts a level's objects from another engine's axes.
#include "level_parts.h"

namespace farfield {
namespace {

struct AxisMap {
    /// The source's component for each of x, y and z.
    std::array<int, 3> from;
    Vec3 signs;
    /// The source is right-handed, so its turns go the other way.
    bool mirrors = false;

    Vec3 reorder(const Vec3& v) const { return {v[from[0]], v[from[1]], v[from[2]]}; }
    Vec3 apply(const Vec3& v) const {
        return {v[from[0]] * signs.x + 0.0, v[from[1]] * signs.y + 0.0, v[from[2]] * signs.z + 0.0};
    }
};

AxisMap axisMapOf(LevelAxes axes) {
    return axes == LevelAxes::rightHandedYUp   ? AxisMap{{0, 1, 2}, {1, 1, -1}, true}
           : axes == LevelAxes::rightHandedZUp ? AxisMap{{0, 2, 1}, {1, 1, 1}, true}
                                               : AxisMap{{1, 2, 0}, {1, 1, 1}, false};
}

} // namespace

void convertAxes(ObjectTable& table, LevelAxes axes) {
    if (axes == LevelAxes::farfield) {
        return;
    }
    const AxisMap map = axisMapOf(axes);
    for (Vec3& position : table.positions) {
        position = map.apply(position);
    }
    for (Bounds& bounds : table.bounds) {
        if (std::isnan(bounds.min.x)) {
            continue;
        }
        bounds = {map.apply(bounds.min), map.apply(bounds.max)};
        if (map.signs.z < 0) {
            std::swap(bounds.min.z, bounds.max.z);
        }
    }
    for (Vec3& scale : table.scales) {
        scale = map.reorder(scale);
    }
    for (double& yaw : table.yaws) {
        yaw = map.mirrors ? 0 - yaw : yaw;
    }
    for (Rotation& rotation : table.rotations) {
        const Vec3 axis = map.apply(Vec3{rotation.x, rotation.y, rotation.z} * (map.mirrors ? -1 : 1));
        rotation = {axis.x, axis.y, axis.z, rotation.w};
    }
    const std::array<int, 3> without = table.firstLineWithout;
    table.firstLineWithout = {without[map.from[0]], without[map.from[1]], without[map.from[2]]};
}

} // namespace farfield
