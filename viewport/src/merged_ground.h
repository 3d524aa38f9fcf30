#pragma once

#include "blocks.h"
#include "farfield/viewport/view_style.h"
#include "shown_ground.h"

#include <span>

// Terrain of more blocks than can have a mesh each. Those that are small on the screen share one, from the heightfield.
namespace farfield {

/// What one mesh draws: one shown block, or the many within a larger block.
struct GroundPiece {
    BlockAddress block;
    /// Never empty.
    std::span<const CellView*> cells;

    bool isMerged() const { return cells.front()->span != block.span; }
};

/// Divides one grouping's shown blocks into pieces, reordering `cells`. The camera's direction does not matter, so
/// turning it needs no new mesh. A block that `canMerge` refuses is divided further.
std::vector<GroundPiece> mergeFarBlocks(std::span<const CellView*> cells, const SceneData& scene, const Camera& camera,
                                        std::function<bool(const BlockAddress&)> canMerge);

MergedCells mergedCellsOf(const GroundPiece& piece, const Grid& grid, ColourBy colourBy);

/// Reads the heights and paints the picture of any part of the grid, which may cross the seam of an endless axis.
Result<MeshStore::Shared> readMergedGround(const Heightfield& field, const Grid& grid, const BlockAddress& block);

/// The metres from a point to the nearest one of the bounds.
double metresTo(const Bounds& bounds, const Vec3& point);

} // namespace farfield
