#pragma once

#include "farfield/preview/mesh_store.h"

namespace farfield {

/// The part of a snapshot that only an edit changes: the world, its grids, and the stores of its meshes.
struct SceneData {
    /// The world must have no errors. `stores` has an entry for each grouping, as `meshes` does.
    SceneData(std::shared_ptr<const World> definition, std::vector<std::shared_ptr<MeshStore>> stores);

    /// The height at which an xz grid is drawn where it shows no terrain.
    double floor(int grouping) const;

    std::shared_ptr<const World> world;
    /// Each grouping's mesh store, or null if it has neither terrain nor models.
    std::vector<std::shared_ptr<MeshStore>> meshes;
    /// Each grouping's mesh store, or null if it has no terrain.
    std::vector<std::shared_ptr<MeshStore>> terrain;
    std::vector<Grid> grids;
    /// Each grouping's overrides as the user wrote them, without those that hold the sizes of chunk files.
    std::vector<std::vector<CellBox>> overrideBoxes;
    /// The grouping that things stand on: the first with terrain, or else the first without objects, or else the first.
    int mainGrouping = 0;
    /// Whether any grouping's source is `objects`.
    bool hasObjects = false;
    /// The height of the lower objects in the world's tables, or nullopt if they have no heights.
    std::optional<double> objectFloor;
    /// The assets' models. Edits keep it, so that none is read twice. May be null.
    std::shared_ptr<AssetModels> models;
};

} // namespace farfield
