#pragma once

#include "farfield/world/space.h"

#include <optional>
#include <string>
#include <vector>

namespace farfield {

/// A unit quaternion in Farfield's axes: x east, y up, z north.
struct Rotation {
    double x = 0;
    double y = 0;
    double z = 0;
    double w = 1;

    /// A turn about the vertical axis, in degrees clockwise from north.
    static Rotation fromYaw(double degrees);
    /// Rotates a direction.
    Vec3 apply(const Vec3& direction) const;
    bool operator==(const Rotation&) const = default;
};

/// One object of a level. Its model is scaled, then rotated, then moved to `position`.
struct PlacedObject {
    /// An index for `Engine::asset`. In a chunk set, the LOD's `simplify` has been applied.
    int asset = 0;
    /// In the world, within the first repeat of an endless axis.
    Vec3 position{};
    Rotation rotation{};
    Vec3 scale{1, 1, 1};
    /// True if the level gives it no height: `position.y` is then 0, and the game puts it on the ground.
    bool onGround = false;
    /// Its longest side in metres, which decides its grouping and its LODs.
    double size = 1;
    /// Its bounds in the world, if the level gives them.
    std::optional<Bounds> bounds{};
    std::string id{};
    std::string tag{};
    /// The values of the table's other columns, in the table's order.
    std::vector<std::string> columns{};

    /// The point that decides its cell.
    Vec3 anchor() const { return bounds ? bounds->centre() : position; }
    bool operator==(const PlacedObject&) const = default;
};

} // namespace farfield
