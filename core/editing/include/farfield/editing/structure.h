#pragma once

#include "farfield/editing/design.h"
#include "farfield/world/result.h"

// Edits to the lists of a design. Whatever refers to an item, by name or by number, follows it.
namespace farfield {

/// Returns `wanted`, or the first of `wanted-2`, `wanted-3`, ... that no item of the kind has.
std::string uniqueName(const Design& design, ItemKind kind, const std::string& wanted);

/// Inserts an item with working defaults at `where`, which may be one past the end of its list. A player, keep-alive
/// or object starts at `position`, and a trigger's box is around it. An object goes where `placeObject` puts it.
Status insertItem(Design& design, const Item& where, const Vec3& position = {});
/// Inserts a step with working defaults. `kind` is an index into the Step variant.
void insertStep(Design& design, const Item& where, std::size_t kind);
/// Inserts a copy right after the original.
Status duplicateItem(Design& design, const Item& item);
/// Copies each item, and returns the copies. A part whose owner is among the items is copied only with that.
Result<std::vector<Item>> duplicateItems(Design& design, std::vector<Item> items);
Status renameItem(Design& design, const Item& item, const std::string& name);
void moveItem(Design& design, const Item& item, int index);
/// Fails for the only grouping or LOD, and for an asset that a table names, which cannot be renamed either.
Status checkRemovable(const Design& design, const Item& item);
/// Removes an item and all references to it. References to a removed LOD move to the nearest remaining one.
Status removeItem(Design& design, const Item& item);
Status removeItems(Design& design, std::vector<Item> items);
/// The items that refer to this one, sorted and without duplicates.
std::vector<Item> usersOf(const Design& design, const Item& item);

/// A row, column or layer of a grouping's grid, by its dimension and its grid index.
struct GridLine {
    int grouping = 0;
    int dimension = 0;
    std::int64_t index = 1;
};

/// Inserts a line before the given one, with the same size. Boxes that span it grow.
Status insertLine(Design& design, const GridLine& line);
Status removeLine(Design& design, const GridLine& line);
void moveLine(Design& design, const GridLine& line, std::int64_t index);
void resizeLine(World& world, const GridLine& line, double size);

} // namespace farfield
