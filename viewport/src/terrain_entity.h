#pragma once

#include "farfield/loading/built_in_sources.h"
#include "gpu.h"

namespace farfield {

/// A terrain chunk in the scene. It is made hidden, and stays while its set is pooled.
class TerrainEntity {
public:
    TerrainEntity(const TerrainChunk& chunk, int lod, Qt3DRender::QEffect* effect, Qt3DCore::QEntity* parent);
    TerrainEntity(const TerrainEntity&) = delete;
    TerrainEntity& operator=(const TerrainEntity&) = delete;
    ~TerrainEntity();

    /// `corner` is from the scene's origin.
    void showAt(const Vec3& corner);
    void hide();
    /// How strongly the LOD's colour shows, from 0 to 1.
    void setStrengths(float tint, float outline);

private:
    Qt3DCore::QEntity* entity_;
    Qt3DRender::QParameter* corner_ = nullptr;
    Qt3DRender::QParameter* strength_ = nullptr;
};

} // namespace farfield
