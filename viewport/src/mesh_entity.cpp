#include "mesh_entity.h"

#include <QVector4D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>

namespace farfield {

MeshEntity::MeshEntity(const PaintedChunk& chunk, const gpu::RenderRoots& roots, Qt3DCore::QEntity* parent)
    : entity_(new Qt3DCore::QEntity) {
    entity_->setEnabled(false);
    if (chunk.colours.empty()) {
        gpu::Geometry geometry(entity_, gpu::Geometry::Primitive::triangles, sizeof(Vertex),
                               {{"position", Qt3DCore::QAttribute::Float, 3, offsetof(Vertex, position)}});
        geometry.setVertices(chunk.mesh.vertices);
        geometry.setIndices(chunk.mesh.indices);
    } else {
        gpu::meshGeometry(entity_, chunk.mesh, chunk.colours);
    }

    const Picture grey{1, {128, 128, 128, 255}};
    const Picture& picture = chunk.picture.pixels.empty() ? grey : chunk.picture;

    Qt3DRender::QMaterial* material =
        gpu::addMaterial(entity_, chunk.heights.values.empty() ? roots.model : roots.terrain);
    gpu::addParameter(
        material, "picture",
        QVariant::fromValue(gpu::makeTexture(picture.side, gpu::Geometry::bytesOf(picture.pixels), material)));
    gpu::addParameter(material, "extent",
                      gpu::toFloats({chunk.heights.width, chunk.heights.depth, static_cast<double>(picture.side)}));
    tint_ = gpu::addParameter(material, "tint", QVector3D());
    corner_ = gpu::addParameter(material, "corner", QVector3D());
    strength_ = gpu::addParameter(material, "strength", QVector4D());
    // Parented last, the whole entity reaches Qt 3D's back end at once.
    entity_->setParent(parent);
}

MeshEntity::~MeshEntity() {
    delete entity_;
}

void MeshEntity::show(const Vec3& corner, const Appearance& appearance) {
    corner_->setValue(gpu::toFloats(corner));
    tint_->setValue(QVector3D(appearance.tint.redF(), appearance.tint.greenF(), appearance.tint.blueF()));
    strength_->setValue(QVector4D(appearance.strength, appearance.outline, appearance.fade, appearance.stripes));
    entity_->setEnabled(true);
}

void MeshEntity::hide() {
    entity_->setEnabled(false);
}

} // namespace farfield
