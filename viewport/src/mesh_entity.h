#pragma once

#include "farfield/loading/built_in_sources.h"
#include "gpu.h"

#include <QColor>

namespace farfield {

/// A terrain chunk or a set of models in the scene. It is made hidden.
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

    /// Shows the mesh at `corner`, which is relative to the scene's origin.
    void show(const Vec3& corner, const Appearance& appearance);
    void hide();

private:
    Qt3DCore::QEntity* entity_;
    Qt3DRender::QParameter* corner_ = nullptr;
    Qt3DRender::QParameter* tint_ = nullptr;
    Qt3DRender::QParameter* strength_ = nullptr;
};

} // namespace farfield
