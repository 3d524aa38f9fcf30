#include "terrain_entity.h"

#include "farfield/viewport/visual_language.h"

#include <QVector2D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>

namespace farfield {

TerrainEntity::TerrainEntity(const TerrainChunk& chunk, int lod, Qt3DRender::QEffect* effect, Qt3DCore::QEntity* parent)
    : entity_(new Qt3DCore::QEntity) {
    entity_->setEnabled(false);
    gpu::Geometry geometry(entity_, gpu::Geometry::Primitive::triangles, sizeof(Vertex),
                           {{"position", Qt3DCore::QAttribute::Float, 3, offsetof(Vertex, position)}});
    geometry.setVertices(chunk.mesh.vertices);
    geometry.setIndices(chunk.mesh.indices);

    const Picture grey{1, {128, 128, 128, 255}};
    const Picture& picture = chunk.picture.pixels.empty() ? grey : chunk.picture;
    const QColor colour = lodColour(lod);
    Qt3DRender::QMaterial* material = gpu::addMaterial(entity_, effect);
    gpu::addParameter(
        material, "picture",
        QVariant::fromValue(gpu::makeTexture(picture.side, gpu::Geometry::bytesOf(picture.pixels), material)));
    gpu::addParameter(material, "extent",
                      gpu::toFloats({chunk.heights.width, chunk.heights.depth, static_cast<double>(picture.side)}));
    gpu::addParameter(material, "lodColour", QVector3D(colour.redF(), colour.greenF(), colour.blueF()));
    corner_ = gpu::addParameter(material, "corner", QVector3D());
    strength_ = gpu::addParameter(material, "strength", QVector2D());
    // Parented last, the whole entity reaches Qt 3D's back end at once.
    entity_->setParent(parent);
}

TerrainEntity::~TerrainEntity() {
    delete entity_;
}

void TerrainEntity::showAt(const Vec3& corner) {
    corner_->setValue(gpu::toFloats(corner));
    entity_->setEnabled(true);
}

void TerrainEntity::hide() {
    entity_->setEnabled(false);
}

void TerrainEntity::setStrengths(float tint, float outline) {
    strength_->setValue(QVector2D(tint, outline));
}

} // namespace farfield
