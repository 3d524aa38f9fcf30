#pragma once

#include "farfield/loading/built_in_sources.h"
#include "gpu.h"

#include <QColor>

namespace farfield {

/// A terrain chunk or a set of models in the scene. It is made hidden.
class MeshEntity {
public:
    /// The strengths run from 0 to 1.
    struct Look {
        QColor tint;
        float strength = 0;
        float outline = 0;
        float fade = 0;
        float stripes = 0;
    };

    MeshEntity(const PaintedChunk& chunk, const gpu::Stage& stage, Qt3DCore::QEntity* parent);
    MeshEntity(const MeshEntity&) = delete;
    MeshEntity& operator=(const MeshEntity&) = delete;
    ~MeshEntity();

    /// `corner` is from the scene's origin.
    void show(const Vec3& corner, const Look& look);
    void hide();

private:
    Qt3DCore::QEntity* entity_;
    Qt3DRender::QParameter* corner_ = nullptr;
    Qt3DRender::QParameter* tint_ = nullptr;
    Qt3DRender::QParameter* strength_ = nullptr;
};

} // namespace farfield
