#pragma once

#include "farfield/editing/design.h"
#include "farfield/world/result.h"

// Edits to a world's inline objects and listed assets.
namespace farfield {

/// An inline object's longest side in metres, which decides its grouping and its LODs.
double sizeOf(const World& world, const InlineObject& object);
/// Why a grouping leaves an object out, or nullopt if it takes it.
std::optional<std::string> whyLeftOut(const World& world, int grouping, const InlineObject& object);
/// The nearest position that lies in a grouping's grid. An endless axis wraps into its first repeat.
Vec3 withinGrid(const World& world, int grouping, Vec3 position);

/// Adds an object to the `preferred` grouping if that takes it, or else to the first that does, or else to a new one
/// that every player streams. If the world has no asset of its name, one is added too. Returns the object's item.
Result<Item> placeObject(Design& design, InlineObject object, int preferred);

/// An asset with working defaults, whose name is `wanted` or a free one like it.
Asset newAsset(const Design& design, const std::string& wanted);
/// Where a table names an asset, as in "objects.csv, line 12", or nullopt if none does.
std::optional<std::string> tableUseOf(const World& world, const std::string& asset);

} // namespace farfield
