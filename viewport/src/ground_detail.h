#pragma once

#include "mesh_entity.h"

namespace farfield {

/// A terrain mesh, with the level that it is drawn at.
class GroundDetail {
public:
    /// The chunk must outlive this.
    GroundDetail(const Bounds& bounds, const PaintedChunk& chunk);
    GroundDetail(const GroundDetail&) = delete;
    GroundDetail& operator=(const GroundDetail&) = delete;

    const ShownBlock& block() const { return block_; }
    const std::vector<Rim>& rims() const { return rims_; }
    bool isInView() const { return inView_; }
    /// Returns whether that is a change.
    bool setMerged(MergedCells merged);

    /// Notes where the camera is, for the calls below. Returns whether the mesh came into view or left it.
    bool lookFrom(const Frustum& frustum, double pixelSize);
    /// What it costs if its surface may be off by this many pixels.
    std::int64_t trianglesAt(double tolerance) const;
    /// Gives the entity the level for a tolerance. Returns whether that is a change.
    bool draw(double tolerance, MeshEntity& entity);

private:
    int levelAt(double tolerance) const;

    ShownBlock block_;
    MergedCells merged_;
    /// Of a merged mesh: the share that is shown, and whether all of it has one tint.
    double shownShare_ = 1;
    bool isPlain_ = true;
    Bounds box_;
    std::vector<float> errors_;

    bool inView_ = false;
    double metresPerPixel_ = 0;
    std::optional<int> level_;
    std::vector<Rim> rims_;
};

/// The pixels that the meshes may be off by, for them to fit a budget of triangles: 0 if they fit as they are. It keeps
/// the last answer while that is near enough, since a change gives many meshes new triangles.
double toleranceWithin(std::int64_t budget, const std::vector<GroundDetail*>& meshes, double last);

} // namespace farfield
