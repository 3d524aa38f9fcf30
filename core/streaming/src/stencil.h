#pragma once

#include "farfield/world/grid.h"
#include "tile_mask.h"

namespace farfield::detail {

/// A pattern that is still to be moved by `offset` tiles.
struct OffsetPattern {
    std::span<const TileMask> masks;
    TileKey offset;
};

/// A `rings` or `cells` blueprint, which has the same shape wherever its key cell is.
class Stencil {
public:
    Stencil(const Blueprint& blueprint, const Grid& grid);

    /// The best LOD for each cell over all the key cells. It is valid until the next call.
    OffsetPattern around(std::span<const EndlessCell> keys);
    /// The longest sweep, in key cells, that adds no more cells than a pattern may have.
    std::size_t longestSweep() const { return longestSweep_; }

private:
    struct Part {
        CellBlock offsets;
        int lod = 1;
    };

    void addRing(Shape shape, std::int64_t radius, int lod);
    void addCells(Pattern& pattern, const EndlessCell& key, bool clipped) const;
    const Pattern& cached(int slot);

    const Grid& grid_;
    std::vector<Part> parts_;
    std::size_t longestSweep_ = 1;
    /// The pattern for each slot of tile 0 as the key cell, made on first use. Empty for a large stencil.
    std::vector<Pattern> bySlot_;
    Pattern scratch_;
};

} // namespace farfield::detail
