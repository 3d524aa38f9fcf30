#pragma once

#include "farfield/editing/design.h"
#include "farfield/world/result.h"

// Edits to the lists of a design. Whatever refers to an item, by name or by number, follows it.
namespace farfield {

/// `wish`, or the first of `wish-2`, `wish-3`, ... that no item of the kind has.
std::string freeName(const Design& design, ItemKind kind, const std::string& wish);

/// Inserts an item with working defaults at `where`, which may be one past the end of its list. A player or keep-alive
/// starts at `position`.
Status insertItem(Design& design, const Item& where, const Vec3& position = {});
/// A step of the given alternative, which names things that the world has.
void insertStep(Design& design, const Item& where, std::size_t kind);
/// The copy follows the original in its list.
Status duplicateItem(Design& design, const Item& item);
Status renameItem(Design& design, const Item& item, const std::string& name);
void moveItem(Design& design, const Item& item, int place);
/// What used it lets go of it. What used a LOD gets the nearest one that is left.
Status removeItem(Design& design, const Item& item);
/// In order, and each once.
std::vector<Item> usersOf(const Design& design, const Item& item);

/// A row, column or layer of a grouping's grid, by its dimension and its grid index.
struct GridLine {
    int grouping = 0;
    int dimension = 0;
    std::int64_t index = 1;
};

/// The new one gets the line's index, and the size of the one that had it. A box that spans it grows.
Status insertLine(Design& design, const GridLine& line);
Status removeLine(Design& design, const GridLine& line);
void moveLine(Design& design, const GridLine& line, std::int64_t index);
void resizeLine(World& world, const GridLine& line, double size);

} // namespace farfield
