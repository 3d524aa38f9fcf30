#pragma once

#include "tiers.h"
#include "tile_mask.h"

namespace farfield::detail {

/// A pattern that is still to be moved by `offset` tiles.
struct OffsetPattern {
    std::span<const TileMask> masks;
    TileKey offset;
};

/// One tier's part of a `rings` or `cells` blueprint. In cells, it has the same shape wherever its key cell is.
class Stencil {
public:
    Stencil(const Blueprint& blueprint, const Grid& grid, const Tier& tier);

    /// The best LOD for each cell over all the key cells. It is valid until the next call.
    OffsetPattern around(std::span<const EndlessCell> keys);
    /// The longest sweep, in key cells, that adds no more cells than a pattern may have.
    std::size_t longestSweep() const { return longestSweep_; }

private:
    struct Part {
        CellBlock offsets;
        int lod = 1;
    };

    struct Ring {
        std::int64_t radius = 0;
        int lod = 1;
    };

    void addRing(const Ring& ring);
    void addRoundBlocks(Pattern& pattern, const EndlessCell& key, const Ring& ring) const;
    void addCells(Pattern& pattern, const EndlessCell& key, bool clipped) const;
    const Pattern& cached(int slot);

    BlockGrid blocks_;
    Shape shape_;
    std::vector<Part> parts_;
    /// With a span, round rings are no parts, since each row of their cells would be one.
    std::vector<Ring> roundRings_;
    std::size_t longestSweep_ = 1;
    /// The pattern for each slot of tile 0 as the key cell, made on first use. Empty for a large stencil, and with a
    /// span.
    std::vector<Pattern> bySlot_;
    Pattern scratch_;
};

} // namespace farfield::detail
