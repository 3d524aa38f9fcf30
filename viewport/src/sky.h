#pragma once

#include "farfield/preview/snapshot.h"
#include "farfield/viewport/camera.h"
#include "flat_batch.h"

namespace farfield {

/// The sky and the haze of a world with terrain. Looking down, both give way to the plain backdrop.
class Sky {
public:
    Sky(const gpu::RenderRoots& roots, Qt3DCore::QEntity* parent);

    /// Fits the haze to how far the snapshot's terrain reaches. Null, or a world without terrain, has no sky.
    void fitTo(const PreviewSnapshot* snapshot);
    /// Positions are given from `origin`.
    void draw(const Camera& camera, const Vec3& origin);

private:
    gpu::RenderRoots roots_;
    gpu::Geometry geometry_;
    bool isDrawn_ = false;
    /// In metres. It is 0 without a sky.
    double viewDistance_ = 0;
    HeightRange heights_;
};

} // namespace farfield
