#pragma once

#include "farfield/world/facing.h"
#include "saved_game.h"
#include "world_state.h"

namespace farfield::detail {

/// Where a player is, and where it is going.
struct Pose {
    const Vec3& position;
    const Vec3& velocity;
    double coneHeading = 0;
};

/// One player in one grouping: turns its position into claims.
class ActiveGrid {
public:
    ActiveGrid(int grouping, bool tracked) : grouping_(grouping), tracked_(tracked) {}

    int grouping() const { return grouping_; }
    /// nullopt if the player leaves the grouping in the next update.
    std::optional<int> blueprint() const { return blueprint_; }
    const EndlessCell& cell() const { return cell_; }
    /// The cell that the cushion keeps it in.
    const EndlessCell& keyCell() const { return keyCell_; }
    bool hasCushionState() const { return hasCushionState_; }
    bool placed() const { return placed_; }
    bool tracked() const { return tracked_; }
    PlayerPattern pattern(const WorldState& state) const;

    void setBlueprint(WorldState& state, std::optional<int> blueprint);
    /// Call it when the generators have been made anew.
    void rescale(WorldState& state) {
        hasCushionState_ = false;
        setBlueprint(state, blueprint_);
    }
    /// Forgets the key cell and the last LODs.
    void teleport() {
        hasCushionState_ = false;
        teleported_ = true;
    }

    /// Updates the claims for a position. Returns true if the player has entered another cell.
    bool follow(WorldState& state, const Owner& owner, const Pose& pose);
    /// True if `follow` would change which cells the player uses.
    bool wouldChange(const WorldState& state, const Pose& pose) const;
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
    /// For a grouping without spans.
    const Pattern& claimed() const { return finest_.claimed; }
    /// Null if its blueprint has no view.
    const Cone* cone() const { return view_ != nullptr && view_->cone ? &*view_->cone : nullptr; }

    /// `nullopt` if it has no cushion to remember.
    std::optional<SavedCushion> saveCushion(const WorldState& state) const;
    /// Does nothing if the grid or its spans have changed. Call it before the first `follow`.
    void restoreCushion(const WorldState& state, const SavedCushion& saved);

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

    /// With a view it follows two patterns, and claims the full one only inside the cone.
    struct View {
        struct TierPatterns {
            Pattern full;
            Pattern behind;
            std::vector<RangeCells> behindCells;
        };

        PatternGenerator* behind = nullptr;
        double angle = 0;
        double heading = 0;
        std::optional<Cone> cone;
        std::vector<TierPatterns> tiers;
        Pattern combined;
    };

    int tierCount() const { return static_cast<int>(coarser_.size()) + 1; }
    TierClaims& claimsIn(int tier) { return tier == 0 ? finest_ : coarser_[tier - 1]; }
    const TierClaims& claimsIn(int tier) const { return tier == 0 ? finest_ : coarser_[tier - 1]; }

    bool groundIsComing(const CellTable& cells) const;
    void prefetchRanges(int depth) const;
    Segment lookAheadSegment(const Grid& grid, const Vec3& position, const Vec3& velocity) const;
    /// Returns the number of tiers, from the finest, in which the player has entered another cell or block.
    int setCurrentCell(GroupingState& grouping, const Owner& owner, const std::optional<EndlessCell>& cell);
    void followStencil(GroupingState& grouping, const Owner& owner, const Segment& segment, bool entered);
    void followRanges(GroupingState& grouping, const Owner& owner, const Segment& segment, int enteredTiers);
    /// Returns true if the key cell, or those that look-ahead sweeps, have changed.
    bool followKeys(const Grid& grid, const Segment& segment);
    std::span<const EndlessCell> stencilKeys() const {
        return lookAhead_ > 0 ? std::span<const EndlessCell>(sweptKeys_) : std::span(&keyCell_, 1);
    }

    // active_grid_view.cpp
    void followView(GroupingState& grouping, const Owner& owner, const Segment& segment, double heading, bool entered);
    bool followViewRanges(int tier, const Segment& segment, bool forced);
    void claimView(GroupingState& grouping, const Owner& owner, int tier, const Cone& cone);
    bool viewWouldChange(const Grid& grid, const Segment& segment, double heading) const;

    int grouping_;
    std::optional<int> blueprint_;
    /// The same, but it stays while the player is leaving.
    int lastBlueprint_ = 0;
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

    EndlessCell keyCell_;
    std::unique_ptr<View> view_;

    // Rings and cells.
    std::vector<EndlessCell> sweptKeys_;
    std::vector<EndlessCell> nextKeys_;
};

} // namespace farfield::detail
