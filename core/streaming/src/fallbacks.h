#pragma once

#include "demand.h"
#include "set_store.h"

namespace farfield::detail {

/// The rule of `fallback`: where nothing is shown, a cell or block wants the worst LOD of its span until that is shown.
class Fallbacks {
public:
    Fallbacks(const GroupingState& grouping, const SetStore& sets) : grouping_(grouping), sets_(sets) {}

    /// Changes what the resolver has found for a tile, and sets `Tile::fallback`.
    void add(Tile& tile, Resolved& resolved, Mask shownAbove) const;

private:
    bool isAtHand(const Tile& tile, int slot, int lod) const;

    const GroupingState& grouping_;
    const SetStore& sets_;
};

} // namespace farfield::detail
