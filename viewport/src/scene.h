#pragma once

#include "farfield/loading/streamer.h"
#include "flat_batch.h"
#include "shown_ground.h"
#include "sprites.h"
#include "terrain_entity.h"

#include <QElapsedTimer>

namespace farfield {

/// The scene objects for one streamer, kept in step with its events.
class Scene final : public Listener {
public:
    Scene(Streamer& streamer, const Sources& sources, const gpu::Stage& stage);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene() override;

    void prepare(SetId set, int lod, std::span<const std::unique_ptr<Chunk>> chunks) override;
    void onEvent(const Event& event) override;

    void setOptions(const ViewOptions& options);
    /// The streamer has updated, so its cells and pools may differ.
    void markStale() { stateStale_ = true; }
    /// Brings everything up to date for a frame, and returns the point that its positions are given from.
    Vec3 compose(const Camera& camera, std::span<const Actor> actors, std::optional<int> highlighted, qreal pixelRatio);
    bool isFading() const { return !fades_.empty(); }

    /// The grouping that the backdrop and the pointer go by: the first with terrain, or else the first.
    const ShownGround& mainGround() const { return grounds_[main_]; }
    /// The point, on the terrain if some is shown there.
    Vec3 onSurface(Vec3 point) const;
    /// Where the ray meets terrain, or else the plane through `fallback` that the main grid lies in.
    std::optional<Vec3> pick(const Ray& ray, const Vec3& fallback) const;
    /// The point, brought to within a cell of the main grid where that ends.
    Vec3 nearTheGrid(Vec3 point) const;
    /// Points that take in every world cell.
    std::vector<Vec3> extent() const;

private:
    struct PlacedMark {
        Vec3 point;
        Mark mark = Mark::queued;
        int lod = 0;
        double column = 0;
    };

    void attach(const Event& event);
    void placeAll();
    void advanceFades();
    void setStrengths(TerrainEntity& entity, double flash) const;
    void buildSolids();
    Bounds placeholderBox(int grouping, const ShownCell& cell) const;
    void readState();
    void buildLines();
    Vec3 markPoint(int grouping, const EndlessCell& cell) const;

    Streamer& streamer_;
    std::vector<ShownGround> grounds_;
    std::size_t main_ = 0;
    bool hasTerrain_ = false;
    ViewOptions options_;

    std::unique_ptr<Qt3DCore::QEntity> solidRoot_;
    std::unique_ptr<Qt3DCore::QEntity> overlayRoot_;
    Qt3DRender::QEffect* terrainEffect_;
    gpu::Geometry triangles_;
    gpu::Geometry lines_;
    Sprites sprites_;
    std::map<SetId, TerrainEntity> terrain_;

    QElapsedTimer clock_;
    /// When each was attached, in milliseconds.
    std::map<SetId, qint64> fades_;
    std::vector<PlacedMark> marks_;
    /// World cells that show nothing yet.
    std::vector<WorldCell> blanks_;
    Vec3 origin_;
    EndlessCell focus_;
    bool solidsStale_ = true;
    bool stateStale_ = true;
};

} // namespace farfield
