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
    PlayerPattern pattern(const WorldState& state) const;

    void setBlueprint(WorldState& state, std::optional<int> blueprint);
    /// Forgets the key cell and the last LODs.
    void teleport() {
        hasCushionState_ = false;
        teleported_ = true;
    }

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
    /// What it has in one tier of its grouping.
    struct TierClaims {
        /// The tile of the cell or block that the player is in.
        Index currentTile = none;
        Index urgentClaim = none;
        /// With `ranges`: a move within these bounds changes nothing in this tier or a coarser one.
        Bounds idle;
        Pattern claimed;
        std::vector<RangeCells> rangeCells;
        /// The LODs that the cushion of `ranges` remembers from an earlier WorldState.
        Pattern lodsBeforeMigration;
    };

    int tierCount() const { return static_cast<int>(coarser_.size()) + 1; }
    TierClaims& claimsIn(int tier) { return tier == 0 ? finest_ : coarser_[tier - 1]; }
    const TierClaims& claimsIn(int tier) const { return tier == 0 ? finest_ : coarser_[tier - 1]; }

    void prefetchRanges(int depth) const;
    Segment lookAheadSegment(const Grid& grid, const Vec3& position, const Vec3& velocity) const;
    /// Returns the number of tiers, from the finest, in which the player has entered another cell or block.
    int setCurrentCell(GroupingState& grouping, const Owner& owner, const std::optional<EndlessCell>& cell);
    void followStencil(GroupingState& grouping, const Owner& owner, const Segment& segment, bool entered);
    void followRanges(GroupingState& grouping, const Owner& owner, const Segment& segment, int enteredTiers);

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
    bool teleported_ = false;

    EndlessCell cell_;
    /// Apart from the others, so that a grouping without spans follows one pointer less.
    TierClaims finest_;
    std::vector<TierClaims> coarser_;

    // Rings and cells.
    EndlessCell keyCell_;
    std::vector<EndlessCell> sweptKeys_;
    std::vector<EndlessCell> nextKeys_;
};

} // namespace farfield::detail
