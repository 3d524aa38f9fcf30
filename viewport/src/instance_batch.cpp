#include "instance_batch.h"

#include <Qt3DCore/QEntity>

namespace farfield {

InstanceBatch::InstanceBatch(const ColouredMesh& mesh, Qt3DRender::QEffect* effect, Qt3DCore::QEntity* parent)
    : entity_(new Qt3DCore::QEntity), geometry_(gpu::meshGeometry(entity_, mesh, mesh.colours)) {
    using Qt3DCore::QAttribute;
    constexpr uint row = sizeof(Instance::rows) / 3;
    geometry_.makeInstanced(sizeof(Instance), {{"row0", QAttribute::Float, 4, 0},
                                               {"row1", QAttribute::Float, 4, row},
                                               {"row2", QAttribute::Float, 4, 2 * row},
                                               {"tint", QAttribute::UnsignedByte, 4, offsetof(Instance, tint)}});
    gpu::addMaterial(entity_, effect);
    entity_->setEnabled(false);
    entity_->setParent(parent); // last, so that the whole entity reaches Qt 3D's back end at once
}

InstanceBatch::~InstanceBatch() {
    delete entity_;
}

void InstanceBatch::upload() {
    if (added_ != drawn_) {
        drawn_.swap(added_);
        entity_->setEnabled(!drawn_.empty());
        if (!drawn_.empty()) {
            geometry_.setInstances(drawn_);
        }
    }
    added_.clear();
}

} // namespace farfield
