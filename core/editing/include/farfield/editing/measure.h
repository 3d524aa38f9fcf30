#pragma once

#include "farfield/editing/design.h"
#include "farfield/streaming/pattern_weight.h"

namespace farfield {

/// The weight of a region, with each cell counted once at its best LOD, and each shared asset once. Groupings whose
/// grid has errors are skipped.
Weight weigh(const World& world, const Region& region);

/// A blueprint's pattern on an endless grid with no disabled cells or overrides.
struct PatternShape {
    /// The pattern's cells, as offsets from the key cell.
    std::vector<LodBlock> blocks;
    Weight weight;
    /// Cells of objects all differ, so there the weight is that of the real grid, around the cell that has the most.
    std::optional<EndlessCell> weighedAround{};
};
/// Returns nullopt if the blueprint has errors, or does not fit the grouping.
std::optional<PatternShape> shapeOf(const World& world, const Blueprint& blueprint, const Grouping& grouping);
/// The first grouping that a player uses the blueprint on, or else the first that has LODs enough for it.
int groupingFor(const World& world, const Blueprint& blueprint);

/// The boxes of a region that asks for each of these cells at its shown LOD.
std::vector<RegionCells> regionBoxesFor(const World& world, const std::vector<WorldCell>& cells);

} // namespace farfield
