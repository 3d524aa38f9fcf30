#include "fallbacks.h"

namespace farfield::detail {
namespace {

/// The blocks inside which a finer one is shown, or is asked for and on its way.
Mask occupiedBelow(const CellTable& cells, const Tile& tile, Mask blocks) {
    Mask occupied = 0;
    for (const TreeNode::Child& child : tile.node.children) {
        if (const Tile& below = cells[child.tile]; (child.blocks & blocks) != 0) {
            const Mask inside = below.node.part.down(blocks);
            occupied |= below.node.part.up(below.shown | (below.pending & below.asked.cells) |
                                           occupiedBelow(cells, below, inside));
        }
    }
    return occupied & blocks;
}

} // namespace

/// Only a cell or block that is newly asked for begins with a fallback. Any other has a better set on its way, or has
/// lost its set to a hard budget.
void Fallbacks::add(Tile& tile, Resolved& resolved, Mask shownAbove) const {
    const CellTable& cells = grouping_.cells;
    Wanted& wanted = resolved.wanted;
    const Mask asked = wanted.cells | resolved.split;
    const Mask askedBefore = tile.wanted.cells | (cells.hasSpans() ? tile.node.splits.split : 0);
    Mask open = asked & tile.content & (~askedBefore | tile.fallback) & ~tile.shown & ~shownAbove;
    open &= cells.phase() == Phase::on ? ~Mask{0} : 0;
    if (cells.hasSpans() && open != 0) {
        open &= ~occupiedBelow(cells, tile, open);
    }
    forEachSlot(open & wanted.cells, [&](int slot) { open ^= isAtHand(tile, slot, wanted.lod(slot)) ? bit(slot) : 0; });
    if (tile.extras != nullptr) {
        tile.extras->failedFallbacks.keepOnly(asked);
    }

    const Mask before = std::exchange(tile.fallback, 0);
    const Tier& tier = cells.tiers()[tile.tier];
    for (int lod = tier.lastLod; lod >= tier.firstLod && open != 0; --lod) {
        open &= ~wanted.cellsAt(lod);
        const Mask chosen = open & ~(tile.extras != nullptr ? tile.extras->failedFallbacks[lod] : 0);
        wanted.set(chosen, lod);
        tile.fallback |= chosen;
        open &= ~chosen;
    }
    resolved.split &= ~tile.fallback;
    tile.reorder |= tile.pending & (before ^ tile.fallback);
}

/// True if the set is pooled, loading or loaded already.
bool Fallbacks::isAtHand(const Tile& tile, int slot, int lod) const {
    for (Index set = tile.sets[slot].firstPending; set != none; set = sets_[set].nextPending) {
        if (sets_[set].lod == lod && !sets_[set].isRequest()) {
            return true;
        }
    }
    const Pool* pool = grouping_.pool(lod);
    return pool != nullptr && pool->holds(grouping_.grid.gridCell(tile.lowestCell(slot)));
}

} // namespace farfield::detail
