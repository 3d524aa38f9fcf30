#include "flat_batch.h"

#include "farfield/viewport/view_style.h"

#include <Qt3DCore/QEntity>

namespace farfield {

gpu::Geometry flatGeometry(Qt3DCore::QEntity* parent, Qt3DRender::QEffect* effect, gpu::Geometry::Primitive primitive) {
    auto* entity = new Qt3DCore::QEntity(parent);
    gpu::addMaterial(entity, effect);
    return {entity,
            primitive,
            sizeof(FlatVertex),
            {{"position", Qt3DCore::QAttribute::Float, 3, offsetof(FlatVertex, position)},
             {"colour", Qt3DCore::QAttribute::UnsignedByte, 4, offsetof(FlatVertex, colour)}}};
}

void FlatBatch::add(const Vec3& point, QRgb rgb) {
    const Vec3 local = point - origin_;
    const auto byte = [](int channel) { return static_cast<std::uint8_t>(channel); };
    vertices_.push_back({{static_cast<float>(local.x), static_cast<float>(local.y), static_cast<float>(local.z)},
                         {byte(qRed(rgb)), byte(qGreen(rgb)), byte(qBlue(rgb)), 255}});
}

void FlatBatch::addQuad(const std::array<Vec3, 4>& corners, const QColor& colour) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        add(corners[corner], colour);
    }
}

void FlatBatch::addBox(const Bounds& box, const QColor& colour, int litAxis) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const double level : {box.min[axis], box.max[axis]}) {
            std::array corners{box.min, box.min, box.max, box.max};
            std::swap(corners[1][(axis + 1) % 3], corners[3][(axis + 1) % 3]);
            for (Vec3& corner : corners) {
                corner[axis] = level;
            }
            if (axis != 1 || level == box.max.y) { // the camera is hardly ever below a box
                addQuad(corners, blend(colour, Qt::black, axis == litAxis ? 0 : axis == 0 ? 0.42 : 0.25));
            }
        }
    }
}

} // namespace farfield
