#include "flat_batch.h"

namespace farfield {

void FlatBatch::add(const Vec3& point, const QColor& colour) {
    const Vec3 local = point - origin_;
    const auto byte = [](int channel) { return static_cast<std::uint8_t>(channel); };
    vertices_.push_back({{static_cast<float>(local.x), static_cast<float>(local.y), static_cast<float>(local.z)},
                         {byte(colour.red()), byte(colour.green()), byte(colour.blue()), 255}});
}

void FlatBatch::addQuad(const std::array<Vec3, 4>& corners, const QColor& colour) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        add(corners[corner], colour);
    }
}

void FlatBatch::addBox(const Bounds& box, const QColor& colour) {
    constexpr std::array darkness{0.42, 0.12, 0.3};
    for (int axis = 0; axis < 3; ++axis) {
        for (const double level : {box.min[axis], box.max[axis]}) {
            std::array corners{box.min, box.min, box.max, box.max};
            std::swap(corners[1][(axis + 1) % 3], corners[3][(axis + 1) % 3]);
            for (Vec3& corner : corners) {
                corner[axis] = level;
            }
            if (axis != 1 || level == box.max.y) { // the camera never looks up
                addQuad(corners, blend(colour, Qt::black, darkness[axis]));
            }
        }
    }
}

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto channel = [share](int a, int b) { return a + static_cast<int>((b - a) * share); };
    return {channel(from.red(), to.red()), channel(from.green(), to.green()), channel(from.blue(), to.blue())};
}

} // namespace farfield
