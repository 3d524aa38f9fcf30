#pragma once

#include "stage.h"

namespace farfield::detail {

/// One player in one grouping: turns its position into claims.
class ActiveGrid {
public:
    ActiveGrid(int grouping, bool tracked) : grouping_(grouping), tracked_(tracked) {}

    int grouping() const { return grouping_; }
    /// None once the player is to leave the grouping.
    std::optional<int> blueprint() const { return blueprint_; }
    const EndlessCell& cell() const { return cell_; }
    bool placed() const { return placed_; }
    bool tracked() const { return tracked_; }
    PlayerPattern pattern() const;

    void setBlueprint(Stage& stage, std::optional<int> blueprint);
    /// Forgets the key cell and the last LODs.
    void forget() { remembers_ = false; }

    /// Returns whether the player is in another cell than before.
    bool follow(Stage& stage, Index player, const Vec3& position, const Vec3& velocity);
    void withdraw(Stage& stage, Index player);
    /// Narrows `quiet` to the positions for which `follow` would have nothing to do.
    void narrow(const Stage& stage, Bounds& quiet) const;

    /// Whether its cell and its key cell have the same bounds in both grids, so that what it remembers still holds.
    bool liesAlikeIn(const Grid& first, const Grid& second) const {
        return first.bounds(cell_) == second.bounds(cell_) && first.bounds(key_) == second.bounds(key_);
    }
    /// Moves to a new stage, where nothing is claimed until the next `follow`.
    void migrate(Stage& stage, int grouping, int blueprint, bool remember);

    /// Asks for the memory that `follow` will need. Each depth needs the one before it to have arrived.
    void prefetch(const Stage& stage, int depth) const;
    static constexpr int prefetchDepths = 4;

    void addGround(const Stage& stage, Ground& ground) const;
    bool ready(const Stage& stage) const;

private:
    void stand(GroupingState& state, const Owner& owner, const std::optional<EndlessCell>& cell);
    void followStencil(GroupingState& state, const Owner& owner, Stencil& stencil, const Way& way, bool entered);
    void followRanges(GroupingState& state, const Owner& owner, RangePattern& ranges, const Way& way, bool entered);

    int grouping_;
    std::optional<int> blueprint_;
    Shaper* shaper_ = nullptr;
    double cushion_ = 0;
    double lookAhead_ = 0; // seconds
    bool tracked_;
    /// On this stage.
    bool placed_ = false;
    bool announced_ = false;
    bool remembers_ = false;

    EndlessCell cell_;
    Index standingTile_ = none;
    Pattern claimed_;

    // Rings and cells.
    EndlessCell key_;
    std::vector<EndlessCell> sweptKeys_;
    std::vector<EndlessCell> nextKeys_;

    // Ranges.
    std::vector<Disc> discs_;
    /// The last LODs, carried over from an earlier stage.
    Pattern inherited_;
};

} // namespace farfield::detail
