#pragma once

#include "farfield/streaming/views.h"
#include "farfield/world/set_catalog.h"

#include <functional>

namespace farfield {

/// How many cells with content a pattern or region covers, and the memory that their chunk sets take.
struct Weight {
    double cells = 0;
    double bytes = 0;

    /// Formats the weight, as in "12 cells, 48 MiB".
    std::string text() const;
    bool operator==(const Weight&) const = default;
};

/// What the cells of one grouping take in memory. Advice, the analysis and the editor all get their sizes from here.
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
    /// The memory that the heaviest cell of a LOD takes.
    Bytes largestSet(int lod) const { return lods_[lod - 1].largest; }

    /// Calls `visit` with each cell of the block that has content.
    void forEachCell(const CellBlock& block, const std::function<void(const EndlessCell&)>& visit) const;
    /// Adds the weight of blocks that do not overlap to `total`. Blocks at a LOD that the grouping lacks are skipped.
    void addTo(Weight& total, const std::vector<LodBlock>& blocks) const;

private:
    struct Lod {
        Bytes largest = 0;
        /// Every cell has content and the same size.
        bool uniform = false;
    };

    Grid grid_;
    SetCatalog catalog_;
    std::vector<Lod> lods_;
};

/// The cells that a blueprint asks for around a position, clipped to the grid, as offsets from the position's cell.
std::vector<LodBlock> patternOffsets(const Blueprint& blueprint, const Grid& grid, const Vec3& position);

} // namespace farfield
