// The part of the resolver that gives the load order.
#include "resolver.h"

namespace farfield::detail {
namespace {

constexpr double nowhere = std::numeric_limits<double>::infinity();

/// A cell's or a block's edges along each dimension, to measure many players against.
class Edges {
public:
    Edges(const Grid& grid, const EndlessCell& lowest, int span) : grid_(grid) {
        for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
            const Axis& axis = grid.axis(dimension);
            lower_[dimension] = axis.lowerEdge(lowest[dimension]);
            upper_[dimension] = axis.lowerEdge(axis.clamp(lowest[dimension] + span - 1) + 1);
        }
    }

    double squaredDistance(const Vec3& position) const {
        double squared = 0;
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const double at = position[grid_.component(dimension)];
            const double gap = largestOf(lower_[dimension] - at, at - upper_[dimension], 0);
            squared += gap * gap;
        }
        return squared;
    }

private:
    const Grid& grid_;
    std::array<double, 3> lower_{};
    std::array<double, 3> upper_{};
};

/// Calls `visit` with each claim that uses any of a tile's blocks. Returns false if there is none.
template <class Visit>
[[gnu::always_inline]] inline bool forEachUser(const Tile& tile, Mask blocks, Visit&& visit) {
    bool found = false;
    for (const Claim& claim : tile.claims) {
        if ((claim.cells & blocks) != 0 && claim.isUser()) {
            visit(claim);
            found = true;
        }
    }
    return found;
}

/// A block without users stands for those of the nearest block above it that has some. If there is none, it is a
/// fallback or a degraded LOD, and stands for those inside it.
template <class Visit>
void forEachUser(const CellRef& cell, Visit&& visit) {
    const CellTable& cells = cell.state.cells;
    const Tile* tile = &cell.tile;
    int slot = cell.slot;
    while (cells.hasSpans() && (tile->asked.cells & bit(slot)) == 0 && tile->node.parent != none) {
        slot = tile->node.part.up(slot);
        tile = &cells[tile->node.parent];
    }
    if (!forEachUser(*tile, bit(slot), visit) && cells.hasSpans() &&
        (cells.degraded || cell.state.definition.fallback)) {
        cells.forEachBelow(cells.indexOf(tile->tier, tile->key), bit(slot),
                           [&](Index below, Mask inside) { forEachUser(cells[below], inside, visit); });
    }
}

} // namespace

Need Resolver::needOf(const WorldState& state, const CellRef& cell, const EndlessCell& index) const {
    std::int32_t priority = -limits::priority;
    double nearest = nowhere;
    const Edges edges(cell.state.grid, index, cell.tile.span);
    forEachUser(cell, [&](const Claim& claim) {
        priority = std::max(priority, claim.priority());
        if (claim.kind() == OwnerKind::player) {
            nearest = std::min(nearest, edges.squaredDistance(players_.position(claim.owner())));
        }
    });
    return detail::needOf((cell.tile.wanted.urgent & cell.mask()) != 0,
                          sumOfPriorities(priority, cell.state.definition.priority),
                          state.hasFallbacksOrViews ? nearnessInView(cell, nearest) : nearnessOf(nearest));
}

/// Goes by the nearest player that sees the cell, if there is one.
[[gnu::noinline]] Nearness Resolver::nearnessInView(const CellRef& cell, double nearest) const {
    const Grid& grid = cell.state.grid;
    const Edges edges(grid, cell.index(), cell.tile.span);
    double nearestInView = nowhere;
    forEachUser(cell, [&](const Claim& claim) {
        if (claim.kind() != OwnerKind::player) {
            return;
        }
        const Cone* cone = players_.cone(claim.owner(), cell.grouping);
        if (cone == nullptr || cone->touches(grid.bounds(cell.state.cells.cellsOf(cell.tile, cell.slot)))) {
            nearestInView = std::min(nearestInView, edges.squaredDistance(players_.position(claim.owner())));
        }
    });
    const bool seen = nearestInView < nowhere;
    return nearnessOf(seen ? nearestInView : nearest, (cell.tile.fallback & cell.mask()) != 0, seen);
}

std::optional<Need> Resolver::sharedNeed(const WorldState& state, const GroupingState& grouping, const Tile& tile) {
    std::int32_t priority = -limits::priority;
    bool hasPlayer = false;
    forEachUser(tile, ~Mask{0}, [&](const Claim& claim) {
        priority = std::max(priority, claim.priority());
        hasPlayer = hasPlayer || claim.kind() == OwnerKind::player;
    });
    if (hasPlayer || tile.wanted.urgent != 0) {
        return std::nullopt;
    }
    return detail::needOf(false, sumOfPriorities(priority, grouping.definition.priority),
                          state.hasFallbacksOrViews ? nearnessOf(nowhere, tile.fallback != 0, false)
                                                    : nearnessOf(nowhere));
}

} // namespace farfield::detail
