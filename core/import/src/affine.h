#pragma once

#include "farfield/world/placed_object.h"

#include <array>

namespace farfield {

/// A transform: where a model's three axes point, and where its origin is.
struct Affine {
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vec3 origin{};

    struct Parts {
        Rotation rotation;
        /// A mirrored transform has a negative x.
        Vec3 scale;
        /// The axes are not at right angles, so the parts only come close.
        bool sheared = false;
    };

    /// The rotation need not be of unit length.
    static Affine of(const Vec3& translation, Rotation rotation, const Vec3& scale);

    Vec3 direction(const Vec3& v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
    Affine operator*(const Affine& inner) const {
        return {{direction(inner.axes[0]), direction(inner.axes[1]), direction(inner.axes[2])},
                origin + direction(inner.origin)};
    }
    /// The bounds of a transformed box.
    Bounds around(const Bounds& box) const;
    Parts parts() const;
};

} // namespace farfield
