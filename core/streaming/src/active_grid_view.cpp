// The part of ActiveGrid that a blueprint with a view cone needs.
#include "active_grid.h"
#include "key_cell.h"

namespace farfield::detail {
namespace {

void copyPattern(const OffsetPattern& from, Pattern& to) {
    to.clear();
    for (const TileMask& mask : from.masks) {
        to.push_back({mask.key + from.offset, mask.cells, mask.level});
    }
}

} // namespace

void ActiveGrid::followView(GroupingState& grouping, const Owner& owner, const Segment& segment, double heading,
                            bool entered) {
    View& view = *view_;
    const bool moved = followKeys(grouping.grid, segment) || entered;
    const bool turned = std::exchange(view.heading, heading) != heading;
    // From the key cell's centre, so that the cone changes no more often than the key cell does.
    const Cone& cone = moved || turned || !view.cone ? view.cone.emplace(grouping.grid.bounds(keyCell_).centre(),
                                                                         heading, view.angle, grouping.grid.axes())
                                                     : *view.cone;
    finest_.idle = everywhere;
    for (int tier = 0; tier < tierCount(); ++tier) {
        bool changed = moved;
        if (!generator_->ranges.empty()) {
            changed = followViewRanges(tier, segment, moved);
        } else if (moved) {
            copyPattern(generator_->stencils[tier].around(stencilKeys()), view.tiers[tier].full);
            copyPattern(view.behind->stencils[tier].around(stencilKeys()), view.tiers[tier].behind);
        }
        if (changed || turned) {
            claimView(grouping, owner, tier, cone);
        }
    }
}

bool ActiveGrid::followViewRanges(int tier, const Segment& segment, bool forced) {
    bool changed = false;
    const auto followOne = [&](RangePattern& ranges, std::vector<RangeCells>& measured, Pattern& pattern) {
        if (!hasCushionState_) {
            measured.clear();
            pattern.clear();
        }
        if (ranges.follow(segment, cell_, measured) || forced) {
            pattern = ranges.patternOf(measured, pattern);
            changed = true;
        }
        for (const RangeCells& cells : measured) {
            finest_.idle = intersection(finest_.idle, cells.idle);
        }
    };
    View::TierPatterns& patterns = view_->tiers[tier];
    followOne(generator_->ranges[tier], claimsIn(tier).rangeCells, patterns.full);
    followOne(view_->behind->ranges[tier], patterns.behindCells, patterns.behind);
    return changed;
}

void ActiveGrid::claimView(GroupingState& grouping, const Owner& owner, int tier, const Cone& cone) {
    const BlockGrid blocks = grouping.cells.blocks(tier);
    const EndlessCell ground = blockOf(cell_, blocks.span());
    Pattern& combined = view_->combined;
    combined = view_->tiers[tier].behind;
    for (TileMask mask : view_->tiers[tier].full) {
        forEachSlot(mask.cells, [&](int slot) {
            const EndlessCell block = cellOf(mask.key, slot);
            const CellBlock cells = blocks.cellsOf(block);
            const bool seen = !cells.empty() && (block == ground || cone.touches(grouping.grid.bounds(cells)));
            mask.cells ^= seen ? 0 : bit(slot);
        });
        combined.push_back(mask);
    }
    merge(combined);
    keepBestLod(combined);
    grouping.cells.replace(owner, tier, claimsIn(tier).claimed, combined);
    claimsIn(tier).lodsBeforeMigration.clear();
}

/// Only for what the full pattern does not tell.
bool ActiveGrid::viewWouldChange(const Grid& grid, const Segment& segment, double heading) const {
    const EndlessCell cell = grid.cellAt(segment.from);
    bool changes = heading != view_->heading || cell != cell_ ||
                   followKey(grid, keyCell_, cell, segment.from, cushion_) != keyCell_;
    for (int tier = 0; !changes && tier < std::ssize(view_->behind->ranges); ++tier) {
        changes = view_->behind->ranges[tier].wouldChange(segment, cell, view_->tiers[tier].behindCells);
    }
    return changes;
}

} // namespace farfield::detail
