#pragma once

#include "patch.h"
#include "ruler.h"

namespace farfield::detail {

/// The cells within one range of a player, as they were last measured.
struct Disc {
    std::vector<CellBlock> blocks;
    Way way;
    /// How far the way's ends can move before any cell could come or go. Negative until it is measured.
    double slack = -1;
};

/// A `ranges` blueprint, whose shape follows the player's exact position.
class RangePattern {
public:
    RangePattern(const Blueprint& blueprint, const Grid& grid);

    /// Measures again those of a player's discs whose slack is used up. Returns whether any has changed.
    bool follow(const Way& wholeWay, std::vector<Disc>& discs);
    /// `last` is the pattern that the cushion remembers. The result is valid until the next call.
    const Pattern& patternOf(const std::vector<Disc>& discs, std::span<const Patch> last);

private:
    struct Radius {
        double metres = 0;
        Level lod = 1;
        bool cushioned = false;
    };

    /// So that the sweep adds no more cells than a pattern may have.
    Way cutShort(const Way& way) const;
    void applyCushion(std::span<const Patch> last);

    const Grid& grid_;
    Shape shape_;
    /// One for each disc.
    std::vector<Radius> radii_;
    /// What a sweep adds to the pattern along each world axis.
    Vec3 cellsPerMetre_;
    std::vector<CellBlock> blocks_;
    Pattern result_;
    Pattern cushioned_;
};

} // namespace farfield::detail
