#pragma once

#include "farfield/editing/cell_set.h"
#include "farfield/editing/design.h"

#include <map>

namespace farfield {

/// What a brush changes: a region's cells at one LOD, a grouping's disabled cells, a LOD group's overrides, or a
/// blueprint's own pattern, whose cells are offsets.
struct PaintTarget {
    Item item;
    /// For a region and a blueprint. For the others the item says them.
    int grouping = 0;
    int lod = 1;
    /// What a painted override says. Its box is ignored.
    Override figures;
};

/// Empty where the grid has errors.
CellSet paintedCells(const World& world, const PaintTarget& target);
/// A region's or blueprint's cell has one LOD, so it loses any other. Cells of a repeat count as their grid cells where
/// the target holds those. Boxes that do not change keep their lineage.
void paint(World& world, const PaintTarget& target, const CellSet& cells);
/// At whichever LOD the cells are.
void erase(World& world, const PaintTarget& target, const CellSet& cells);
/// The cells that are joined to one and painted like it, within its layer and its repeat of the grid.
CellSet floodArea(const World& world, const PaintTarget& target, const EndlessCell& start);

/// A region's cells in one grouping by LOD, or those of a blueprint. Other targets have theirs under the target's LOD.
using Clipping = std::map<int, CellSet>;
Clipping copyCells(const World& world, const PaintTarget& target, const CellSet& area);
void pasteCells(World& world, PaintTarget target, const Clipping& clipping, const EndlessCell& offset);

/// The grid cells that endless cells stand for.
CellSet gridCellsOf(const Grid& grid, const CellSet& cells);
CellSet disabledCells(const Grid& grid, const GridDefinition& definition);

} // namespace farfield
