#include "mesh_entity.h"

#include <QVector4D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>

namespace farfield {
namespace {

gpu::Geometry groundGeometry(Qt3DCore::QEntity* entity) {
    gpu::Geometry geometry(entity, gpu::Geometry::Primitive::triangles, sizeof(GroundVertex),
                           {{"position", Qt3DCore::QAttribute::Float, 3, offsetof(GroundVertex, position)},
                            {"cells", Qt3DCore::QAttribute::Float, 2, offsetof(GroundVertex, cells)},
                            {"colour", Qt3DCore::QAttribute::UnsignedByte, 4, offsetof(GroundVertex, tint)}});
    geometry.setIndices({}); // its nodes are made now, with the others
    return geometry;
}

} // namespace

MeshEntity::MeshEntity(const PaintedChunk& chunk, const gpu::RenderRoots& roots, Qt3DCore::QEntity* parent)
    : entity_(new Qt3DCore::QEntity),
      geometry_(chunk.colours.empty() ? groundGeometry(entity_)
                                      : gpu::meshGeometry(entity_, chunk.mesh, chunk.colours)) {
    entity_->setEnabled(false);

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
    grain_ = gpu::addParameter(material, "grain", QVector3D());
    strength_ = gpu::addParameter(material, "strength", QVector4D());
    material_ = material;
    // Parented last, the whole entity reaches Qt 3D's back end at once.
    entity_->setParent(parent);
}

MeshEntity::~MeshEntity() {
    delete entity_;
}

void MeshEntity::setTriangles(const GroundMesh& mesh) {
    geometry_.setVertices(mesh.vertices);
    geometry_.setIndices(mesh.indices);
}

void MeshEntity::setAppearance(const Vec3& corner, const Appearance& appearance) {
    corner_->setValue(gpu::toFloats(corner));
    tint_->setValue(QVector3D(appearance.tint.redF(), appearance.tint.greenF(), appearance.tint.blueF()));
    strength_->setValue(QVector4D(appearance.strength, appearance.outline, appearance.fade, appearance.stripes));
}

void MeshEntity::setGrain(const Vec3& corner, double metres, const gpu::RenderRoots& roots) {
    material_->setEffect(metres > 0 ? roots.grainy : roots.terrain);
    if (metres > 0) {
        grain_->setValue(gpu::toFloats({std::fmod(corner.x / metres, 1), std::fmod(corner.z / metres, 1), 1 / metres}));
    }
}

void MeshEntity::setVisible(bool visible) {
    entity_->setEnabled(visible);
}

} // namespace farfield
