#pragma once

#include "gpu.h"
#include "ground_mesh.h"

#include <QColor>

namespace farfield {

/// A block of terrain or a set of models in the scene. It is made hidden, and terrain has no triangles yet.
class MeshEntity {
public:
    /// The strengths run from 0 to 1.
    struct Appearance {
        QColor tint;
        float strength = 0;
        float outline = 0;
        float fade = 0;
        float stripes = 0;
    };

    MeshEntity(const PaintedChunk& chunk, const gpu::RenderRoots& roots, Qt3DCore::QEntity* parent);
    MeshEntity(const MeshEntity&) = delete;
    MeshEntity& operator=(const MeshEntity&) = delete;
    ~MeshEntity();

    /// Only for terrain.
    void setTriangles(const GroundMesh& mesh);
    /// Puts the mesh at `corner`, which is relative to the scene's origin.
    void setAppearance(const Vec3& corner, const Appearance& appearance);
    /// Lays fine noise over terrain whose corner is at a point of the world. It repeats after `metres`; 0 is none.
    void setGrain(const Vec3& corner, double metres, const gpu::RenderRoots& roots);
    void setVisible(bool visible);

private:
    Qt3DCore::QEntity* entity_;
    gpu::Geometry geometry_;
    Qt3DRender::QMaterial* material_ = nullptr;
    Qt3DRender::QParameter* grain_ = nullptr;
    Qt3DRender::QParameter* corner_ = nullptr;
    Qt3DRender::QParameter* tint_ = nullptr;
    Qt3DRender::QParameter* strength_ = nullptr;
};

} // namespace farfield
