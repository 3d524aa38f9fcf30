#pragma once

#include "farfield/loading/built_in_sources.h"
#include "gpu.h"

#include <QColor>

namespace farfield {

/// A terrain chunk in the scene. It is made hidden.
class TerrainEntity {
public:
    /// The strengths run from 0 to 1.
    struct Look {
        QColor tint;
        float strength = 0;
        float outline = 0;
        float fade = 0;
        float stripes = 0;
    };

    TerrainEntity(const TerrainChunk& chunk, Qt3DRender::QEffect* effect, Qt3DCore::QEntity* parent);
    TerrainEntity(const TerrainEntity&) = delete;
    TerrainEntity& operator=(const TerrainEntity&) = delete;
    ~TerrainEntity();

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
