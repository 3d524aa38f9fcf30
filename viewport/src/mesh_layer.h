#pragma once

#include "farfield/viewport/view_style.h"
#include "mesh_entity.h"
#include "shown_ground.h"

#include <QElapsedTimer>
#include <QThreadPool>

namespace farfield {

/// The meshes for a snapshot's cells and pooled sets of terrain or models. A cell keeps its old mesh until the new one
/// is there.
class MeshLayer {
public:
    /// `onArrival` is called when a chunk that the layer read itself is ready.
    MeshLayer(gpu::RenderRoots roots, Qt3DCore::QEntity* parent, std::function<void()> onArrival);
    MeshLayer(const MeshLayer&) = delete;
    MeshLayer& operator=(const MeshLayer&) = delete;
    ~MeshLayer();

    /// Makes a few meshes at a time, the nearest to the camera first. Returns whether any cell's mesh changed.
    bool sync(const PreviewSnapshot& snapshot, const ViewOptions& options, const Camera& camera);
    /// Sets positions, colours and fades for a frame.
    void applyMaterials(const Vec3& origin, const ViewOptions& options);
    void clear();

    /// The shown terrain of each grouping.
    const std::vector<ShownGround>& grounds() const { return grounds_; }
    /// Whether the cell has a mesh, or is waiting for one.
    bool covers(const CellAddress& address) const { return covered_.contains(address); }
    /// Whether `sync` must be called again to create the remaining meshes.
    bool hasPending() const { return pending_; }
    bool isReading() const { return !reading_.empty(); }
    bool isFading() const { return fading_; }
    /// Whether there are more cells than the mesh limit, so that the camera decides which have them.
    bool isOverLimit() const { return overLimit_; }

private:
    using Content = std::tuple<std::shared_ptr<MeshStore>, int, GridCell>;
    using Key = std::tuple<const MeshStore*, int, EndlessCell>;
    struct MeshRequest {
        CellAddress address;
        int lod = 0;
        /// The shown cell, or null for a pooled set's ghost.
        const CellView* cell = nullptr;
        bool marked = false;
        double distance = 0;
    };
    struct Mesh {
        Mesh(std::shared_ptr<MeshStore> from, MeshStore::Shared content, const gpu::RenderRoots& roots,
             Qt3DCore::QEntity* parent)
            : store(std::move(from)), chunk(std::move(content)), entity(*chunk, roots, parent) {}

        std::shared_ptr<MeshStore> store;
        MeshStore::Shared chunk;
        MeshEntity entity;
        enum class Role : std::uint8_t { unused, hidden, ghost, markedGhost, shown } role = Role::unused;
        Bounds bounds;
        QColor tint;
        bool isRepeat = false;
        /// When it was first shown, in milliseconds on `clock_`.
        std::optional<qint64> shownSince;
    };

    std::vector<MeshRequest> requestsFor(const PreviewSnapshot& snapshot, const ViewOptions& options,
                                         const Camera& camera);
    /// Finds or creates the mesh. Returns null if it is not ready, or the frame's budget is spent.
    Mesh* meshFor(const SceneData& scene, const MeshRequest& request, int& budget);
    void startReading(const Content& content);

    gpu::RenderRoots roots_;
    Qt3DCore::QEntity* parent_;
    std::function<void()> onArrival_;
    std::map<Key, Mesh> meshes_;
    std::vector<ShownGround> grounds_;
    std::map<CellAddress, Mesh*> shown_;
    std::set<CellAddress> covered_;
    bool pending_ = false;
    bool fading_ = false;
    bool overLimit_ = false;
    bool underObjects_ = false;
    QElapsedTimer clock_;

    std::set<Content> reading_;
    /// The chunks that the layer has read itself; null where a read failed.
    std::map<Content, MeshStore::Shared> read_;
    QObject receiver_;
    QThreadPool readers_;
};

} // namespace farfield
