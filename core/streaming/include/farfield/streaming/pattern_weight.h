#pragma once

#include "farfield/streaming/views.h"
#include "farfield/world/set_catalog.h"

#include <functional>
#include <span>

namespace farfield {

/// How many sets a pattern or region has, and the memory that they and their assets take.
struct Weight {
    /// Cells and blocks with content.
    double cells = 0;
    double bytes = 0;
    /// The shared assets that `bytes` counts, as sorted indices into the world's catalog.
    std::vector<int> assets{};

    /// Formats the weight, as in "12 cells, 48 MiB".
    std::string text() const;
    bool operator==(const Weight&) const = default;
};

/// What the cells of one grouping take in memory. Advice, the analysis and the editor all get their sizes from here.
///
/// Where a LOD has a span, a cell stands for its block. A set's bytes take in its objects and its own copies of assets.
/// Only `addTo` counts shared assets.
class CellWeights {
public:
    /// `grid` must come from `Grid(world, grouping)`.
    CellWeights(const World& world, const Grouping& grouping, const Grid& grid);

    const SetCatalog& catalog() const { return catalog_; }

    /// The sizes of the chunk set that a cell with content shows at a LOD.
    SetSpec spec(int lod, const EndlessCell& cell) const { return catalog_.spec(lod, grid_.gridCell(cell)); }
    /// The memory that a cell with content takes at a LOD.
    Bytes bytesOf(int lod, const EndlessCell& cell) const { return spec(lod, cell).bytes; }
    /// The LOD that a cell shows when it is asked for at `lod` while held at `heldLod`, which is 0 if nothing holds it.
    static int shownLod(int lod, int heldLod) { return heldLod != 0 && heldLod < lod ? heldLod : lod; }
    /// What asking for a cell at `lod` adds to holding it at `heldLod`. If the better LOD is lighter the result wraps
    /// around, so that sums are still right.
    Bytes addedBytes(int lod, const EndlessCell& cell, int heldLod) const {
        return bytesOf(shownLod(lod, heldLod), cell) - (heldLod != 0 ? bytesOf(heldLod, cell) : 0);
    }
    /// No set of the LOD takes more memory than this. In a grouping of objects it weighs every cell.
    Bytes largestSet(int lod) const;

    /// Calls `visit` with each cell of the block that has content.
    void forEachCell(const CellBlock& block, const std::function<void(const EndlessCell&)>& visit) const;
    /// Calls `visit` with the lowest cell of each of the LOD's blocks that has content and a cell in the box.
    void forEachSet(const LodBlock& box, const std::function<void(const EndlessCell&)>& visit) const;
    /// Adds the weight of boxes that do not overlap to `total`. Boxes at a LOD that the grouping lacks are skipped.
    /// With spans, they must come from `wantedBlocks`. A shared asset counts only if `total` does not have it yet, from
    /// this grouping or another.
    void addTo(Weight& total, const std::vector<LodBlock>& blocks) const;

private:
    struct Lod {
        /// Unused in a grouping of objects.
        Bytes largest = 0;
        /// Every cell has content, the same size and the same assets.
        bool uniform = false;
    };

    /// Whether it is quicker to search the cells that have objects than to try each cell of the block.
    bool isSparse(const CellBlock& block) const;

    Grid grid_;
    SetCatalog catalog_;
    std::vector<Lod> lods_;
};

/// What a blueprint claims for a player that has just been teleported to a position, as in `PlayerPattern::blocks`. The
/// blueprint must be valid for the grouping.
std::vector<LodBlock> claimsAt(const Blueprint& blueprint, const Grouping& grouping, const Grid& grid,
                               const Vec3& position);

/// What the engine shows for some claims once it has settled: boxes that never overlap, of whole blocks with content.
/// The claims may overlap. Those at a LOD that the grouping lacks are skipped, and the rest must be within the limits.
std::vector<LodBlock> wantedBlocks(const Grouping& grouping, const Grid& grid, std::span<const LodBlock> claims);

/// The cells that a blueprint asks for around a position, clipped to the grid, as offsets from the position's cell.
/// Every LOD is taken to have span 1.
std::vector<LodBlock> patternOffsets(const Blueprint& blueprint, const Grid& grid, const Vec3& position);

} // namespace farfield
