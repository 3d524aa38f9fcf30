#pragma once

#include "farfield/editing/design.h"
#include "farfield/streaming/views.h"

namespace farfield {

/// The cells that have content, each counted once at its best LOD.
struct Weight {
    double cells = 0;
    double bytes = 0;

    /// "12 cells, 48 MiB".
    std::string text() const;
    bool operator==(const Weight&) const = default;
};

Weight weigh(const World& world, const Region& region);
/// Of blocks that do not overlap. The grouping's grid must be sound.
Weight weigh(const Grouping& grouping, const Grid& grid, const std::vector<LodBlock>& blocks);

/// A blueprint's pattern where nothing cuts it short, with the grouping's usual sizes.
struct PatternShape {
    /// As offsets from the key cell.
    std::vector<LodBlock> blocks;
    Weight weight;
};
/// None if the blueprint has errors, or does not fit the grouping.
std::optional<PatternShape> shapeOf(const World& world, const Blueprint& blueprint, const Grouping& grouping);
/// The first grouping that a player uses the blueprint on, or else the first that has LODs enough for it.
int groupingFor(const World& world, const Blueprint& blueprint);

/// A region that asks for each cell at the LOD that it shows.
std::vector<RegionCells> boxesShowing(const World& world, const std::vector<WorldCell>& cells);

} // namespace farfield
