#pragma once

#include "farfield/viewport/visual_language.h"
#include "mesh_entity.h"
#include "shown_ground.h"

#include <QElapsedTimer>
#include <QThreadPool>

namespace farfield {

/// The meshes for a moment's cells and pooled sets of terrain or models. A cell keeps its old mesh until the new one is
/// there.
class MeshLayer {
public:
    /// `onArrival` is called when a chunk that it had to read has come.
    MeshLayer(const gpu::Stage& stage, Qt3DCore::QEntity* parent, std::function<void()> onArrival);
    MeshLayer(const MeshLayer&) = delete;
    MeshLayer& operator=(const MeshLayer&) = delete;
    ~MeshLayer();

    /// Makes a few meshes at a time, the nearest to the camera first. Returns whether any cell's mesh changed.
    bool follow(const Moment& moment, const ViewOptions& options, const Camera& camera);
    /// Sets positions, colours and fades for a frame.
    void dress(const Vec3& origin, const ViewOptions& options);
    void clear();

    /// One for each grouping.
    const std::vector<ShownGround>& grounds() const { return grounds_; }
    /// A cell has a mesh, or is about to.
    bool covers(const Place& place) const { return covered_.contains(place); }
    /// `follow` has more to do.
    bool isBehind() const { return behind_; }
    bool isReading() const { return !reading_.empty(); }
    bool isFading() const { return fading_; }
    /// There are more cells than meshes, so the camera decides which have them.
    bool isRationed() const { return rationed_; }

private:
    using Content = std::tuple<std::shared_ptr<MeshStore>, int, GridCell>;
    using Key = std::tuple<const MeshStore*, int, EndlessCell>;
    struct Wish {
        Place place;
        int lod = 0;
        /// Null for a ghost.
        const CellView* cell = nullptr;
        bool marked = false;
        double distance = 0;
    };
    struct Mesh {
        Mesh(std::shared_ptr<MeshStore> from, MeshStore::Shared content, const gpu::Stage& stage,
             Qt3DCore::QEntity* parent)
            : store(std::move(from)), chunk(std::move(content)), entity(*chunk, stage, parent) {}

        std::shared_ptr<MeshStore> store;
        MeshStore::Shared chunk;
        MeshEntity entity;
        enum class Role : std::uint8_t { unused, hidden, ghost, markedGhost, shown } role = Role::unused;
        Bounds bounds;
        QColor tint;
        bool isRepeat = false;
        /// Since when it is shown, in milliseconds.
        std::optional<qint64> shownSince;
    };

    std::vector<Wish> wishesOf(const Moment& moment, const ViewOptions& options, const Camera& camera);
    /// Null if it cannot be had yet.
    Mesh* meshFor(const Setting& setting, const Wish& wish, int& allowance);
    void startReading(const Content& content);

    gpu::Stage stage_;
    Qt3DCore::QEntity* parent_;
    std::function<void()> onArrival_;
    std::map<Key, Mesh> meshes_;
    std::vector<ShownGround> grounds_;
    std::map<Place, Mesh*> shown_;
    std::set<Place> covered_;
    bool behind_ = false;
    bool fading_ = false;
    bool rationed_ = false;
    QElapsedTimer clock_;

    std::set<Content> reading_;
    /// Null where the read failed.
    std::map<Content, MeshStore::Shared> read_;
    QObject receiver_;
    QThreadPool readers_;
};

} // namespace farfield
