#pragma once

#include "farfield/world/grid.h"
#include "patch.h"

namespace farfield::detail {

/// A pattern that is still to be moved by `offset` tiles.
struct PlacedPattern {
    std::span<const Patch> patches;
    TileKey offset;
};

/// A `rings` or `cells` blueprint, which has the same shape wherever its key cell is.
class Stencil {
public:
    Stencil(const Blueprint& blueprint, const Grid& grid);

    /// The best LOD for each cell over all the key cells. It is valid until the next call.
    PlacedPattern around(std::span<const EndlessCell> keys);
    /// The longest sweep, in key cells, that adds no more cells than a pattern may have.
    std::size_t longestSweep() const { return longestSweep_; }

private:
    struct Part {
        CellBlock offsets;
        int lod = 1;
    };

    void addRing(Shape shape, std::int64_t radius, int lod);
    void draw(Pattern& pattern, const EndlessCell& key, bool clipped) const;
    const Pattern& cached(int slot);

    const Grid& grid_;
    std::vector<Part> parts_;
    std::size_t longestSweep_ = 1;
    /// For each place of the key cell within tile 0, made on first use. Large stencils go without.
    std::vector<Pattern> bySlot_;
    Pattern scratch_;
};

} // namespace farfield::detail
