#pragma once

#include "farfield/preview/snapshot.h"
#include "farfield/world/placed_object.h"

namespace farfield {

struct ObjectTable;

/// Names one object. It stays right when the grouping's cell size changes.
struct ObjectAddress {
    int grouping = 0;
    /// Whether `row` is an index into the source's inline objects, and not a row of its table.
    bool isInline = false;
    std::uint32_t row = 0;
    /// From the first repeat of the endless axes to the one that is meant.
    Vec3 offset;

    bool operator==(const ObjectAddress&) const = default;
};

/// What a scene knows of one object.
struct FoundObject {
    /// With its own asset, before any `simplify`.
    PlacedObject object;
    CellAddress cell;
    /// The table that has its row. It lives as long as the scene.
    const ObjectTable* table = nullptr;
};

/// Nullopt if the scene has no such object.
std::optional<FoundObject> findObject(const SceneData& scene, const ObjectAddress& address);

} // namespace farfield
