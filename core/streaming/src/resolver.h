#pragma once

#include "players.h"
#include "set_store.h"

namespace farfield::detail {

class Fallbacks;

/// Turns what users ask for (claims) into what the scheduler acts on: each cell's wanted LOD, and the load order.
/// Every rule that decides what gets loaded belongs here, or for a hard budget in Grants. The scheduler never reads a
/// claim.
class Resolver {
public:
    Resolver(const Players& players, const SetStore& sets) : players_(players), sets_(sets) {}

    /// Updates `Tile::wanted` in every touched tile. With spans or a fallback it also depends on what is shown.
    void resolve(GroupingState& grouping) const;
    static void resolve(CellTable& cells, const Fallbacks* fallbacks = nullptr);

    // resolver_order.cpp
    /// The cell's position in the load order. Lower goes first.
    Need needOf(const WorldState& state, const CellRef& cell, const EndlessCell& index) const;
    /// The need of a tile's neediest cell, if no player or load box makes it depend on where that is.
    static std::optional<Need> sharedNeed(const WorldState& state, const GroupingState& grouping, const Tile& tile);

private:
    Nearness nearnessInView(const CellRef& cell, double nearest) const;

    const Players& players_;
    const SetStore& sets_;
};

} // namespace farfield::detail
