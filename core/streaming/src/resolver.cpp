#include "resolver.h"

#include "fallbacks.h"

namespace farfield::detail {
namespace {

/// What a tile's claims count for, after switches and a hard budget.
[[gnu::always_inline]] inline Wanted granted(const CellTable& cells, const Tile& tile) {
    if (!cells.hasUsers()) [[unlikely]] {
        return {.held = cells.phase() == Phase::leaving ? ~Mask{0} : 0};
    }
    Wanted wanted = Demand(tile.claims).best(tile.content);
    if (cells.degraded && tile.extras != nullptr) [[unlikely]] {
        if (const std::optional<Wanted>& less = tile.extras->granted) {
            wanted.cells = less->cells;
            wanted.lodBits = less->lodBits;
        }
    }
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
        tile.asked = granted(cells, tile);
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
            wanted.urgent |= load.empty() || !kept.urgent ? 0 : maskOf(load, tile.key);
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

/// The way down the tree. What a waiting swap has fixed stays as it is.
void decide(CellTable& cells, Index index, const Fallbacks* fallbacks) {
    Tile& tile = cells[index];
    TreeNode& node = tile.node;
    const Splits above = inheritedBy(cells, node);
    const Mask fixed = std::exchange(node.fixed, above.swapping) & above.swapping;
    Resolved resolved =
        resolveBlocks(tile.asked, above.split & ~(tile.wanted.cells & fixed), node.finer | (node.splits.split & fixed),
                      above.filled & tile.content, cells.tiers()[tile.tier].lastLod);
    Wanted& wanted = resolved.wanted;
    wanted.add(fixed, tile.wanted);
    if (fallbacks != nullptr) [[unlikely]] {
        fallbacks->add(tile, resolved, above.swapping);
    }
    const Mask split = resolved.split;
    wanted.held = tile.asked.held;
    wanted.urgent = tile.asked.urgent;
    wanted.overlapped = split | above.merged;
    if (cells.hasKeptCells() && cells.hasUsers()) {
        addKeptCells(cells, tile, wanted);
    }
    tile.reorder |= tile.pending & ((wanted.cells & ~tile.wanted.cells) | (wanted.urgent ^ tile.wanted.urgent));
    setWanted(tile, wanted);

    const Splits splits{split, split & resolved.covered, split & (tile.shown | above.swapping),
                        wanted.cells | above.merged};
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

void resolveTree(CellTable& cells, const Fallbacks* fallbacks) {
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
            visit(index);
        }
    };
    for (std::size_t tier = 0; tier < cells.tiers().size(); ++tier) {
        forEachTouched(tier, [&cells](Index index) { tally(cells, index); });
    }
    for (std::size_t tier = cells.tiers().size(); tier > 0; --tier) {
        forEachTouched(tier - 1, [&](Index index) { decide(cells, index, fallbacks); });
    }
}

} // namespace

void Resolver::resolve(GroupingState& grouping) const {
    if (!grouping.cells.touched().empty()) {
        const Fallbacks fallbacks(grouping, sets_);
        resolve(grouping.cells, grouping.definition.fallback ? &fallbacks : nullptr);
    }
}

void Resolver::resolve(CellTable& cells, const Fallbacks* fallbacks) {
    if (cells.hasSpans()) {
        resolveTree(cells, fallbacks);
        return;
    }
    for (const Index index : cells.touched()) {
        Tile& tile = cells[index];
        Resolved resolved{granted(cells, tile)};
        if (fallbacks != nullptr) [[unlikely]] {
            fallbacks->add(tile, resolved, 0);
        }
        setWanted(tile, resolved.wanted);
    }
}

} // namespace farfield::detail
