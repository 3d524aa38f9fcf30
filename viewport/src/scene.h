#pragma once

#include "flat_batch.h"
#include "mesh_layer.h"
#include "relief.h"
#include "screen_canvas.h"

namespace farfield {

/// The scene objects that show a moment.
class Scene {
public:
    Scene(const gpu::Stage& stage, std::function<void()> onTerrainArrived);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

    /// It may be null.
    void show(std::shared_ptr<const Moment> moment, const ViewOptions& options);
    /// Brings everything up to date for a frame, and returns the point that its positions are given from.
    Vec3 compose(const Camera& camera);
    ScreenCanvas& canvas() { return canvas_; }

    bool hasWorld() const { return moment_ != nullptr; }
    /// Another frame would look different.
    bool isChanging() const { return meshes_.isFading() || meshes_.isBehind(); }
    bool awaitsTerrain() const { return meshes_.isReading(); }
    bool hasRelief() const { return relief_ != nullptr || (ground() != nullptr && !ground()->cells().empty()); }
    /// Needs a world.
    const Grid& activeGrid() const { return moment_->setting->grids[active_]; }

    /// The point, on the terrain if some is shown there and it is not below ground in a world with layers.
    Vec3 onSurface(Vec3 point) const;
    /// The point, on the terrain or else on the floor.
    Vec3 onGround(Vec3 point) const;
    /// Where the ray meets terrain, or else the active grid's plane: the one through `plane` if that is given.
    std::optional<Vec3> pick(const Ray& ray, const std::optional<Vec3>& plane) const;
    /// Points that take in every world cell, or without any the start of the grid.
    std::vector<Vec3> extent() const;

private:
    const ShownGround* ground() const;
    void keepRelief();
    std::optional<double> terrainHeight(const Vec3& point) const;
    std::optional<double> hitTerrain(const Ray& ray) const;
    /// Where a grid's lines are drawn: its floor, or its active layer's.
    Bounds footprint(const Place& place) const;
    void buildSolids();
    void addPlaceholder(FlatBatch& batch, const Place& place, const QColor& colour, bool plain) const;
    void buildLines();

    std::shared_ptr<const Moment> moment_;
    ViewOptions options_;
    int active_ = 0;
    std::vector<double> floors_;
    bool hasLayers_ = false;

    std::unique_ptr<Qt3DCore::QEntity> solidRoot_;
    std::unique_ptr<Qt3DCore::QEntity> overlayRoot_;
    gpu::Geometry triangles_;
    gpu::Geometry lines_;
    ScreenCanvas canvas_;
    MeshLayer meshes_;
    std::unique_ptr<Relief> relief_;

    Vec3 origin_;
    EndlessCell focus_;
    /// The camera's distance when the meshes were last chosen.
    double rationDistance_ = 0;
    bool stale_ = true;
    /// The seams between meshes and the relief around them, which change less often than the other solids.
    std::optional<FlatBatch> seams_;
};

} // namespace farfield
