#pragma once

#include "point_scan.h"
#include "segment_box_distance.h"
#include "tiers.h"
#include "tile_mask.h"

namespace farfield::detail {

/// The cells or blocks within one range of a player, as they were last measured.
struct RangeCells {
    std::vector<CellBlock> blocks;
    Segment segment;
    /// How far the segment's ends can move before any cell could enter or leave. Negative until it is measured.
    double slack = -1;
    /// In place of the slack, if it was measured from a point: where that point can move. Otherwise it is empty.
    Bounds idle;

    void forget() {
        slack = -1;
        idle = {};
    }
};

/// One tier's part of a `ranges` blueprint, whose shape follows the player's exact position.
class RangePattern {
public:
    RangePattern(const Blueprint& blueprint, const Grid& grid, const Tier& tier);

    /// Measures a player's ranges again where their slack is used up. Returns true if any cell entered or left.
    /// `cell` is the cell that the segment starts in.
    bool follow(const Segment& wholeSegment, const EndlessCell& cell, std::vector<RangeCells>& cached);
    /// What `follow` would return, for ranges that have been measured before.
    bool wouldChange(const Segment& wholeSegment, const EndlessCell& cell, const std::vector<RangeCells>& cached);
    /// `last` is the pattern that the cushion remembers. The result is valid until the next call.
    const Pattern& patternOf(const std::vector<RangeCells>& cached, std::span<const TileMask> last);

private:
    struct Radius {
        double metres = 0;
        Level lod = 1;
        bool cushioned = false;
        PointScan fromPoint;
    };

    /// Shortens the segment so that sweeping it adds no more cells than a pattern may have.
    Segment limitLength(const Segment& segment) const;
    bool isStale(const RangeCells& cells, const Segment& segment) const;
    /// Fills in all of `cells` but its blocks, which it leaves in `blocks_`.
    void measure(Radius& radius, const Segment& segment, const EndlessCell& cell, RangeCells& cells);
    void applyCushion(std::span<const TileMask> last);

    BlockGrid grid_;
    Shape shape_;
    /// One for each of a player's RangeCells.
    std::vector<Radius> radii_;
    /// What a sweep adds to the pattern along each world axis.
    Vec3 cellsPerMetre_;
    std::vector<CellBlock> blocks_;
    Pattern result_;
    Pattern cushioned_;
};

} // namespace farfield::detail
