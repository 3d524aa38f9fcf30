#include "resolver.h"

namespace farfield::detail {
namespace {

/// The cells of one tile that anyone claims, for each level.
class Demand {
public:
    explicit Demand(const ClaimList& claims) {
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
    tile.changed |= changed | (tile.wanted.held & ~wanted.held & tile.shown) |
                    (tile.wanted.overlapped & ~wanted.overlapped & (tile.shown | tile.pending));
    tile.wanted = wanted;
    if (tile.changed != 0) {
        const int first = std::countr_zero(tile.changed);
        prefetchBytes(&tile.sets[first], (std::bit_width(tile.changed) - first) * sizeof(Tile::Sets));
    }
}

/// The way up the tree: tells the tile's parent which of its blocks have finer users.
void tally(CellTable& cells, Index index) {
    Tile& tile = cells[index];
    TreeNode& node = tile.node;
    if (std::exchange(tile.claimsChanged, false)) {
        tile.asked = grant(Demand(tile.claims), tile.content);
    }
    node.finer = 0;
    for (const TreeNode::Child& child : node.children) {
        node.finer |= child.used;
    }
    if (node.parent != none) {
        const Mask used = node.part.up(tile.asked.cells | node.finer);
        const auto entry = std::ranges::find(cells[node.parent].node.children, index, &TreeNode::Child::tile);
        if (std::exchange(entry->used, used) != used) {
            cells.touch(node.parent);
        }
    }
}

/// Keep-alives at coarser LODs hold a tile's blocks, and make them urgent, without a claim on it.
void addKeptCells(const CellTable& cells, const Tile& tile, Wanted& wanted) {
    for (Index above = tile.node.parent; above != none; above = cells[above].node.parent) {
        for (const auto& [owner, kept] : cells[above].node.keepAlives) {
            const CellBlock load = cells.blocks(tile.tier).blocksOf(kept.load);
            wanted.held |= cells.heldBy(kept.keep, tile.tier, tile.key);
            wanted.urgent |= load.empty() ? 0 : maskOf(load, tile.key);
        }
    }
}

/// What the blocks above a tile mean for its own.
Splits inheritedBy(const CellTable& cells, const TreeNode& node) {
    if (node.parent == none) {
        return {.split = ~Mask{0}};
    }
    const Splits& above = cells[node.parent].node.splits;
    return {node.part.down(above.split), node.part.down(above.filled), node.part.down(above.swapping),
            node.part.down(above.merged)};
}

/// The way down the tree. Within a split block, a block with finer users is split in turn. Any other is wanted if it is
/// covered: at its users' best LOD, or else at the worst of its span.
void decide(CellTable& cells, Index index) {
    Tile& tile = cells[index];
    TreeNode& node = tile.node;
    const Splits above = inheritedBy(cells, node);
    const Mask fixed = std::exchange(node.fixed, above.swapping) & above.swapping;
    const Mask open = above.split & ~(tile.wanted.cells & fixed);
    const Mask split = (node.finer | (node.splits.split & fixed)) & open;
    const Mask covered = (tile.asked.cells | above.filled) & tile.content;

    Wanted wanted{.held = tile.asked.held, .urgent = tile.asked.urgent, .overlapped = split | above.merged};
    wanted.add(fixed, tile.wanted);
    wanted.add(open & ~split, tile.asked);
    wanted.add(open & ~split & covered & ~wanted.cells, cells.tiers()[tile.tier].lastLod);
    if (cells.hasKeptCells()) {
        addKeptCells(cells, tile, wanted);
    }
    tile.reorder |= tile.pending & ((wanted.cells & ~tile.wanted.cells) | (wanted.urgent ^ tile.wanted.urgent));
    setWanted(tile, wanted);

    const Splits splits{split, split & covered, split & (tile.shown | above.swapping), wanted.cells | above.merged};
    const Splits before = std::exchange(node.splits, splits);
    if (const Mask filled = splits.filled & ~before.filled; filled != 0) {
        cells.acquireChildren(index, filled);
    }
    const Mask changed = splits.differences(before);
    for (const TreeNode::Child& child : node.children) {
        if ((child.blocks & changed) != 0) {
            cells.touch(child.tile);
        }
    }
}

void resolveBlocks(CellTable& cells) {
    // The touched tiles of each tier, as lists through `nextToResolve`. Both ways touch more tiles of the next tier.
    std::array<Index, limits::lods> first;
    first.fill(none);
    std::size_t listed = 0;
    const auto forEachTouched = [&](std::size_t tier, auto&& visit) {
        for (; listed < cells.touched().size(); ++listed) {
            Tile& tile = cells[cells.touched()[listed]];
            tile.node.nextToResolve = std::exchange(first[tile.tier], cells.touched()[listed]);
        }
        for (Index index = first[tier]; index != none; index = cells[index].node.nextToResolve) {
            visit(cells, index);
        }
    };
    for (std::size_t tier = 0; tier < cells.tiers().size(); ++tier) {
        forEachTouched(tier, tally);
    }
    for (std::size_t tier = cells.tiers().size(); tier > 0; --tier) {
        forEachTouched(tier - 1, decide);
    }
}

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

} // namespace

void Resolver::resolve(CellTable& cells) {
    if (cells.hasSpans() && !cells.touched().empty()) {
        resolveBlocks(cells);
        return;
    }
    for (const Index index : cells.touched()) {
        Tile& tile = cells[index];
        setWanted(tile, grant(Demand(tile.claims), tile.content));
    }
}

// From the top bit down: not urgent, 31 bits of falling priority, and the squared distance as a float.
Need Resolver::needOf(const CellRef& cell, const EndlessCell& index) const {
    std::int32_t priority = -limits::priority;
    double nearest = std::numeric_limits<double>::infinity();
    // A block without users stands for those of the nearest block above it that has some.
    const Tile* tile = &cell.tile;
    int slot = cell.slot;
    while (cell.state.cells.hasSpans() && (tile->asked.cells & bit(slot)) == 0 && tile->node.parent != none) {
        slot = tile->node.part.up(slot);
        tile = &cell.state.cells[tile->node.parent];
    }
    const Edges edges(cell.state.grid, index, cell.tile.span);
    for (const Claim& claim : tile->claims) {
        if ((claim.cells & bit(slot)) == 0 || !claim.isUser()) {
            continue;
        }
        priority = std::max(priority, claim.priority());
        if (claim.kind() == OwnerKind::player) {
            nearest = std::min(nearest, edges.squaredDistance(players_.position(claim.owner())));
        }
    }
    const Need notUrgent = ~cell.tile.wanted.urgent >> cell.slot & 1;
    return notUrgent << 63 | static_cast<Need>(limits::priority - priority) << 32 |
           std::bit_cast<std::uint32_t>(static_cast<float>(nearest));
}

} // namespace farfield::detail
