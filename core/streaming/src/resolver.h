#pragma once

#include "need_queue.h"
#include "players.h"

namespace farfield::detail {

/// Turns what users ask for (claims) into what the scheduler acts on: each cell's wanted LOD, and the load order.
/// Every rule that decides what gets loaded belongs here. The scheduler never reads a claim.
class Resolver {
public:
    explicit Resolver(const Players& players) : players_(players) {}

    /// Updates `Tile::wanted` in every tile whose claims changed. With spans it also depends on what is shown.
    static void resolve(CellTable& cells);

    /// The cell's position in the load order. Lower goes first.
    Need needOf(const CellRef& cell, const EndlessCell& index) const;

private:
    const Players& players_;
};

} // namespace farfield::detail
