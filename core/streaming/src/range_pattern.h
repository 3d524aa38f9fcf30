#pragma once

#include "farfield/world/grid.h"
#include "patch.h"

namespace farfield::detail {

/// The straight way from a player to where it will be after its look-ahead. Without one, the two ends are equal.
struct Way {
    Vec3 from;
    Vec3 to;
};

/// A `ranges` blueprint, whose shape follows the player's exact position.
class RangePattern {
public:
    RangePattern(const Blueprint& blueprint, const Grid& grid);

    /// `last` is the pattern that the cushion remembers. The result is valid until the next call.
    const Pattern& along(const Way& way, std::span<const Patch> last);
    /// How far the ends of that way can move, summed over the axes, before any cell's LOD could change.
    double slack() const { return slack_; }
    /// The longest way, in metres, that keeps the pattern within the limit on its size.
    double longestSweep() const { return longestSweep_; }

private:
    void draw(Pattern& pattern, const Way& way, double extra);
    CellBlock reached(const CellBlock& strip, const Way& way, double range);
    void applyCushion(std::span<const Patch> last);
    bool within(double distance, double range);

    const Blueprint& blueprint_;
    const Grid& grid_;
    double longestSweep_ = 0;
    double slack_ = 0;
    Pattern result_;
    Pattern cushioned_;
};

} // namespace farfield::detail
