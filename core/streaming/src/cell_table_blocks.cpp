// The part of CellTable that only a grouping with spans needs: the tree of its tiles, and walks through it.
#include "cell_table.h"

namespace farfield::detail {

int CellTable::tierOfLod(int lod) const {
    return static_cast<int>(std::ranges::lower_bound(tiers_, lod, {}, &Tier::lastLod) - tiers_.begin());
}

std::optional<int> CellTable::tierOfSpan(int span) const {
    const auto found = std::ranges::find(tiers_, span, &Tier::span);
    return found != tiers_.end() ? std::optional(static_cast<int>(found - tiers_.begin())) : std::nullopt;
}

void CellTable::addToTree(Index index) {
    Tile& tile = tiles_[index];
    TreeNode& node = tile.node;
    tile.wanted = tile.asked = {};
    node.splits = {};
    node.fixed = node.finer = 0;
    node.parent = none;
    if (tile.tier + 1 < std::ssize(tiers_)) {
        const int steps = std::countr_zero(static_cast<unsigned>(tiers_[tile.tier + 1].span / tile.span));
        node.part = ParentPart(tile.key, steps);
        node.parent = acquire(tile.tier + 1, ParentPart::parentKey(tile.key, steps));
        tiles_[node.parent].node.children.push_back({index, node.part.up(~Mask{0})});
    }
}

void CellTable::removeFromTree(Index index) {
    const Index parent = tiles_[index].node.parent;
    if (parent == none) {
        return;
    }
    std::vector<TreeNode::Child>& siblings = tiles_[parent].node.children;
    *std::ranges::find(siblings, index, &TreeNode::Child::tile) = siblings.back();
    siblings.pop_back();
    if (!tiles_[parent].touched) { // or else its turn is still to come
        removeIfUnused(parent);
    }
}

void CellTable::acquireChildren(Index index, Mask parts) {
    const Tile& tile = tiles_[index];
    const int tier = tile.tier - 1;
    if (grid_.dimensions() == 2 && tile.span <= tileSide * tiers_[tier].span) {
        return; // each block lies in one child, which the users that split it have created
    }
    forEachSlot(parts, [&](int slot) {
        forEachTile(blocks(tier).blocksOf(cellsOf(tile, slot)), [&](const TileKey& key, Mask) { acquire(tier, key); });
    });
}

void CellTable::reorderFilled(const Tile& tile, Mask parts) {
    for (const TreeNode::Child& child : tile.node.children) {
        if ((child.blocks & parts) == 0) {
            continue;
        }
        Tile& below = tiles_[child.tile];
        const Mask unused = below.node.part.down(parts) & ~below.asked.cells;
        if ((unused & below.pending) != 0) {
            below.reorder |= unused & below.pending;
            touch(child.tile);
        }
        if ((unused & below.node.splits.split) != 0) {
            reorderFilled(below, unused & below.node.splits.split);
        }
    }
}

Mask CellTable::heldBy(const CellBlock& keep, int tier, const TileKey& key) const {
    const BlockGrid tierBlocks = blocks(tier);
    const CellBlock touched = tierBlocks.blocksOf(keep);
    Mask held = touched.empty() ? 0 : maskOf(touched, key);
    if (tier > 0 && grid_.hasDisabledCells()) {
        forEachSlot(held, [&](int slot) {
            held ^= grid_.hasContentIn(tierBlocks.cellsOf(cellOf(key, slot)).within(keep)) ? 0 : bit(slot);
        });
    }
    return held;
}

void CellTable::setKeptCells(Index owner, int tier, const std::optional<KeptCells>& before,
                             const std::optional<KeptCells>& after) {
    // The keep box contains the load box.
    const auto forEachList = [&](const KeptCells& cells, auto&& change) {
        forEachTile(blocks(tier).blocksOf(cells.keep), [&](const TileKey& key, Mask parts) {
            const Index index = acquire(tier, key);
            change(tiles_[index].node.keepAlives);
            touch(index);
            forEachBelow(index, parts, [this](Index below, Mask) { touch(below); });
        });
    };
    if (before) {
        --keptCellsCount_;
        forEachList(*before, [owner](auto& list) {
            std::erase_if(list, [owner](const auto& entry) { return entry.first == owner; });
        });
    }
    if (after) {
        ++keptCellsCount_;
        forEachList(*after, [owner, &cells = *after](auto& list) { list.emplace_back(owner, cells); });
    }
}

TileSlot CellTable::shownAbove(TileSlot block) const {
    do {
        const TreeNode& node = tiles_[block.tile].node;
        block = {node.parent, node.part.up(block.slot)};
    } while (block.tile != none && (tiles_[block.tile].shown & bit(block.slot)) == 0);
    return block;
}

void CellTable::forEachShown(const CellBlock& cells, const std::function<void(TileSlot)>& visit) const {
    const auto top = static_cast<int>(tiers_.size()) - 1;
    forEachTile(blocks(top).blocksOf(cells), [&](const TileKey& key, Mask) {
        if (const Index index = indexOf(top, key); index != none) {
            forEachShownFrom(index, cells, visit);
        }
    });
}

void CellTable::forEachShownFrom(Index index, const CellBlock& cells,
                                 const std::function<void(TileSlot)>& visit) const {
    const Tile& tile = tiles_[index];
    const Mask inside = maskOf(blocks(tile.tier).blocksOf(cells), tile.key);
    forEachSlot(inside & tile.shown, [&](int slot) { visit({index, slot}); });
    for (const TreeNode::Child& child : tile.node.children) {
        if ((child.blocks & inside & ~tile.shown) != 0) {
            forEachShownFrom(child.tile, cells, visit);
        }
    }
}

bool CellTable::shows(const CellBlock& cells, int lod, std::ptrdiff_t tier) const {
    const BlockGrid tierBlocks = blocks(static_cast<int>(tier));
    bool ready = true;
    forEachTile(tierBlocks.blocksOf(cells), [&](const TileKey& key, Mask inside) {
        const Index index = ready ? indexes_[tier].find(key) : none;
        if (index == none) {
            ready =
                ready && !grid_.hasContentIn(
                             tierBlocks.cellsOf(CellBlock{cellOf(key, 0), cellOf(key, tileCells - 1)}).within(cells));
            return;
        }
        const Tile& tile = tiles_[index];
        forEachSlot(inside & tile.content & ~tile.givenUp(), [&](int slot) {
            if (!ready || (tile.shownLod[slot] != 0 && tile.shownLod[slot] <= lod)) {
                return;
            }
            const CellBlock part = cellsOf(tile, slot).within(cells);
            ready = tile.shownLod[slot] == 0 && tier > 0 ? shows(part, lod, tier - 1) : !grid_.hasContentIn(part);
        });
    });
    return ready;
}

} // namespace farfield::detail
