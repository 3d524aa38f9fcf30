#pragma once

#include "world_state.h"

namespace farfield::detail {

/// One player in one grouping: turns its position into claims.
class ActiveGrid {
public:
    ActiveGrid(int grouping, bool tracked) : grouping_(grouping), tracked_(tracked) {}

    int grouping() const { return grouping_; }
    /// nullopt if the player leaves the grouping in the next update.
    std::optional<int> blueprint() const { return blueprint_; }
    const EndlessCell& cell() const { return cell_; }
    bool placed() const { return placed_; }
    bool tracked() const { return tracked_; }
    PlayerPattern pattern() const;

    void setBlueprint(WorldState& state, std::optional<int> blueprint);
    /// Forgets the key cell and the last LODs.
    void resetCushion() { hasCushionState_ = false; }

    /// Updates the claims for a position. Returns true if the player has entered another cell.
    bool follow(WorldState& state, Index player, const Vec3& position, const Vec3& velocity);
    /// True if `follow` would change which cells the player uses.
    bool wouldChange(const WorldState& state, const Vec3& position, const Vec3& velocity) const;
    void removeClaims(WorldState& state, Index player);
    /// Shrinks `idleBounds` to the positions for which `follow` would have nothing to do.
    void limitIdleBounds(const WorldState& state, Bounds& idleBounds) const;

    /// Whether its cell and its key cell have the same bounds in both grids, so that the cushion still applies.
    bool sameBoundsIn(const Grid& first, const Grid& second) const {
        return first.bounds(cell_) == second.bounds(cell_) && first.bounds(keyCell_) == second.bounds(keyCell_);
    }
    /// Moves to a new WorldState, where nothing is claimed until the next `follow`.
    void migrate(WorldState& state, int grouping, int blueprint, bool keepCushionState);

    /// Prefetches what `follow` will read. Each depth follows pointers that the one before has fetched.
    void prefetch(const WorldState& state, int depth) const;
    static constexpr int prefetchDepths = 4;

    void addGround(const WorldState& state, Ground& ground) const;
    bool ready(const WorldState& state) const;

private:
    Segment lookAheadSegment(const Grid& grid, const Vec3& position, const Vec3& velocity) const;
    void setCurrentCell(GroupingState& grouping, const Owner& owner, const std::optional<EndlessCell>& cell);
    void followStencil(GroupingState& grouping, const Owner& owner, Stencil& stencil, const Segment& segment,
                       bool entered);
    void followRanges(GroupingState& grouping, const Owner& owner, RangePattern& ranges, const Segment& segment,
                      bool entered);

    int grouping_;
    std::optional<int> blueprint_;
    PatternGenerator* generator_ = nullptr;
    double cushion_ = 0;
    double lookAhead_ = 0; // seconds
    bool tracked_;
    /// True once it has claims in the current WorldState.
    bool placed_ = false;
    bool reportedCell_ = false;
    bool hasCushionState_ = false;

    EndlessCell cell_;
    Index currentTile_ = none;
    Pattern claimed_;

    // Rings and cells.
    EndlessCell keyCell_;
    std::vector<EndlessCell> sweptKeys_;
    std::vector<EndlessCell> nextKeys_;

    // Ranges.
    std::vector<RangeCells> rangeCells_;
    /// The LODs that the cushion remembers from an earlier WorldState.
    Pattern lodsBeforeMigration_;
};

} // namespace farfield::detail
