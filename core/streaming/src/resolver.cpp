#include "resolver.h"

namespace farfield::detail {
namespace {

/// The cells of one tile that anyone claims, for each level.
class Demand {
public:
    explicit Demand(const std::vector<Claim>& claims) {
        // Clearing every level would take longer than the tally, so a level is set when it is first seen.
        cells_[heldLevel] = cells_[urgentLevel] = 0;
        for (const Claim& claim : claims) {
            const Level level = claim.level();
            cells_[level] = (levels_ & bit(level)) != 0 ? cells_[level] | claim.cells : claim.cells;
            levels_ |= bit(level);
        }
    }

    Mask held() const { return cells_[heldLevel]; }
    Mask urgent() const { return cells_[urgentLevel]; }

    /// Calls `visit(lod, cells)` for each LOD that has users, the best first.
    template <class Visit>
    void forEachLod(Visit&& visit) const {
        forEachSlot(levels_ & (bit(heldLevel) - 1), [&](int lod) { visit(lod, cells_[lod]); });
    }

private:
    std::array<Mask, urgentLevel + 1> cells_;
    Mask levels_ = bit(heldLevel) | bit(urgentLevel);
};

/// Each cell that has content gets the best LOD that anyone asks for.
Wanted grant(const Demand& demand, Mask content) {
    Wanted wanted{.held = demand.held(), .urgent = demand.urgent()};
    demand.forEachLod([&](int lod, Mask cells) { wanted.add(cells & content & ~wanted.cells, lod); });
    return wanted;
}

/// Marks the cells that the scheduler must visit. Changes that cancel out within an update mark none.
void setWanted(Tile& tile, const Wanted& wanted) {
    const Mask changed = wanted.cellsWithAnotherLod(tile.wanted);
    tile.failed &= ~changed;
    tile.changed |= changed | (tile.wanted.held & ~wanted.held & tile.shown);
    tile.wanted = wanted;
    if (tile.changed != 0) {
        const int first = std::countr_zero(tile.changed);
        prefetchBytes(&tile.sets[first], (std::bit_width(tile.changed) - first) * sizeof(Tile::Sets));
    }
}

double squaredDistance(const Grid& grid, const EndlessCell& cell, const Vec3& position) {
    double squared = 0;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const Axis& axis = grid.axis(dimension);
        const double at = position[grid.component(dimension)];
        const double gap = largestOf(axis.lowerEdge(cell[dimension]) - at, at - axis.lowerEdge(cell[dimension] + 1), 0);
        squared += gap * gap;
    }
    return squared;
}

} // namespace

void Resolver::resolve(WorldState& state) {
    for (const auto& grouping : state.groupings) {
        for (const Index index : grouping->cells.touched()) {
            Tile& tile = grouping->cells[index];
            setWanted(tile, grant(Demand(tile.claims), tile.content));
        }
    }
}

// From the top bit down: not urgent, 31 bits of falling priority, and the squared distance as a float.
Need Resolver::needOf(const CellRef& cell, const EndlessCell& index) const {
    std::int32_t priority = -limits::priority;
    double nearest = std::numeric_limits<double>::infinity();
    for (const Claim& claim : cell.tile.claims) {
        if ((claim.cells & cell.mask()) == 0 || !claim.isUser()) {
            continue;
        }
        priority = std::max(priority, claim.priority());
        if (claim.kind() == OwnerKind::player) {
            nearest = std::min(nearest, squaredDistance(cell.state.grid, index, players_.position(claim.owner())));
        }
    }
    const Need notUrgent = ~cell.tile.wanted.urgent >> cell.slot & 1;
    return notUrgent << 63 | static_cast<Need>(limits::priority - priority) << 32 |
           std::bit_cast<std::uint32_t>(static_cast<float>(nearest));
}

} // namespace farfield::detail
