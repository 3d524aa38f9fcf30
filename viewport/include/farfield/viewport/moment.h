#pragma once

#include "farfield/streaming/views.h"
#include "farfield/viewport/mesh_store.h"

// What the engine said at one time, as plain values. The views draw only these, so they show the past as they do the
// present.
namespace farfield {

/// What changes only by an edit.
struct Setting {
    /// It must have no errors. `stores` has one for each grouping, which is null unless it has terrain or models.
    Setting(std::shared_ptr<const World> definition, std::vector<std::shared_ptr<MeshStore>> stores);

    /// The height at which an xz grid is drawn where it shows no terrain.
    double floor(int grouping) const;

    std::shared_ptr<const World> world;
    std::vector<std::shared_ptr<MeshStore>> meshes;
    /// The same, but null for models too.
    std::vector<std::shared_ptr<MeshStore>> terrain;
    std::vector<Grid> grids;
    /// For each grouping, the boxes of the overrides that the user has written.
    std::vector<std::vector<CellBox>> heavy;
    /// The grouping that things stand on: the first with terrain, or else the first.
    int main = 0;
};

/// A cell of one grouping.
struct Place {
    int grouping = 0;
    EndlessCell cell;

    auto operator<=>(const Place&) const = default;
};

struct CellView {
    Place place;
    Bytes bytes = 0;
    std::int32_t users = 0;
    std::uint8_t shownLod = 0;
    std::uint8_t wantedLod = 0;
    Progress progress = Progress::none;
    bool held = false;
};

/// A set that is in memory or on its way, though no cell wants it.
struct SpareSet {
    enum class Kind : std::uint8_t { pooled, marked, cancelled };

    Place place;
    std::uint8_t lod = 0;
    Kind kind = Kind::pooled;
};

struct CellStates {
    /// Both in the order of their places.
    std::vector<CellView> cells;
    std::vector<SpareSet> spares;

    const CellView* find(const Place& place) const;
};

struct Actor {
    std::string name;
    Vec3 position;
    /// At that position. None for a player.
    std::optional<KeepAlive> keepAlive;
    std::vector<PlayerPattern> patterns;
    /// It is the camera, which cannot be dragged.
    bool isCamera = false;
};

struct Moment {
    Time time{0};
    std::shared_ptr<const Setting> setting;
    /// Shared with the moment before, if no cell has changed.
    std::shared_ptr<const CellStates> states;
    std::vector<Actor> actors;
    /// Places in the world's regions.
    std::vector<int> loadedRegions;
    Statistics statistics;

    const Actor* findActor(std::string_view name) const;
};

} // namespace farfield
