#include "cell_table.h"

#include <cassert>

namespace farfield::detail {

CellTable::CellTable(const Grid& grid)
    : grid_(grid), extent_(grid.clip({{INT64_MIN, INT64_MIN, INT64_MIN}, {INT64_MAX, INT64_MAX, INT64_MAX}})) {}

bool CellTable::shows(const Pattern& claimed) const {
    return std::all_of(claimed.begin(), claimed.end(), [this](const TileMask& mask) {
        const Tile& tile = tiles_[mask.tile];
        bool shown = true;
        // Any other cell shows its wanted LOD already, or has failed.
        forEachSlot(mask.cells & tile.wanted.cells & (tile.pending | tile.changed) & ~(tile.failed | tile.stalled),
                    [&](int slot) { shown = shown && tile.shownLod[slot] != 0 && tile.shownLod[slot] <= mask.level; });
        return shown;
    });
}

const Tile* CellTable::find(const TileKey& key) const {
    const Index tile = index_.find(key);
    return tile == none ? nullptr : &tiles_[tile];
}

Index CellTable::acquire(const TileKey& key) {
    Index index = index_.find(key);
    if (index != none) {
        return index;
    }
    Mask content = maskOf(extent_, key);
    if (content == 0) {
        return none;
    }
    if (grid_.hasDisabledCells()) {
        forEachSlot(content, [&](int slot) { content ^= grid_.hasContent(cellOf(key, slot)) ? 0 : bit(slot); });
    }
    index = tiles_.acquire();
    index_.exchange(key, index);
    // A tile is removed only when it is empty, so its other members need no reset.
    tiles_[index].key = key;
    tiles_[index].content = content;
    for (const Side side : allSides) {
        const EndlessCell step = beside({0, 0, 0}, side);
        const bool exists = step.layer == 0 || grid_.dimensions() == 3;
        tiles_[index].adjacent[static_cast<std::size_t>(side)] =
            exists ? index_.find(key + TileKey{step.layer, step.row, step.column}) : none;
    }
    linkNeighbors(tiles_[index], index);
    touch(index);
    return index;
}

void CellTable::linkNeighbors(const Tile& tile, Index index) {
    for (std::size_t side = 0; side < allSides.size(); ++side) {
        if (tile.adjacent[side] != none) {
            tiles_[tile.adjacent[side]].adjacent[side ^ 1] = index; // opposite sides come in pairs
        }
    }
}

void CellTable::setClaim(Index index, const Owner& owner, Level level, Mask before, Mask after) {
    Tile& tile = tiles_[index];
    tile.reorder |= tile.pending & (before | after);
    if (before == after) {
        if (tile.reorder != 0) {
            touch(index);
        }
        return;
    }
    touch(index);
    const Claim wanted(owner, level);
    if (before == 0) {
        tile.claims.push_back(wanted);
        tile.claims.back().cells = after;
        return;
    }
    auto claim = tile.claims.begin();
    while (!claim->sameOwnerAndLevel(wanted)) {
        ++claim;
        assert(claim != tile.claims.end());
    }
    claim->cells = after;
    if (after == 0) {
        *claim = tile.claims.back();
        tile.claims.pop_back();
    }
}

void CellTable::replace(const Owner& owner, Pattern& claimed, std::span<const TileMask> next, const TileKey& offset) {
    scratch_.clear();
    auto old = claimed.begin();
    for (TileMask mask : next) {
        mask.key = mask.key + offset;
        for (; old != claimed.end() && (old->key == mask.key ? old->level < mask.level : old->key < mask.key); ++old) {
            setClaim(old->tile, owner, old->level, old->cells, 0);
        }
        Mask before = 0;
        if (old != claimed.end() && old->key == mask.key) {
            mask.tile = old->tile;
            if (old->level == mask.level) {
                before = old->cells;
                ++old;
            }
        } else {
            mask.tile = acquire(mask.key);
        }
        if (mask.tile != none) {
            setClaim(mask.tile, owner, mask.level, before, mask.cells);
            scratch_.push_back(mask);
        }
    }
    for (; old != claimed.end(); ++old) {
        setClaim(old->tile, owner, old->level, old->cells, 0);
    }
    claimed.assign(scratch_.begin(), scratch_.end());
}

bool CellTable::hasChangedCells() const {
    return std::any_of(touched_.begin(), touched_.end(), [this](Index tile) { return tiles_[tile].changed != 0; });
}

bool CellTable::hasWantedCells() const {
    Mask wanted = 0;
    tiles_.forEachIndex([&](Index tile) { wanted |= tiles_[tile].wanted.cells; });
    return wanted != 0;
}

void CellTable::finishUpdate() {
    for (const Index index : touched_) {
        Tile& tile = tiles_[index];
        tile.touched = false;
        const int count = std::popcount(tile.worldCells());
        worldCellCount_ += count - tile.worldCellCount;
        tile.worldCellCount = count;
        if (tile.claims.empty() && (tile.shown | tile.pending | tile.grouped) == 0) {
            linkNeighbors(tile, none);
            index_.erase(tile.key);
            tiles_.release(index);
        }
    }
    touched_.clear();
}

Neighbors CellTable::neighbors(const EndlessCell& cell) const {
    Neighbors result;
    const Index own = index_.find(tileOf(cell));
    if (own == none) {
        for (const Side side : allSides) {
            const Tile* tile = find(tileOf(beside(cell, side)));
            result.lods[static_cast<std::size_t>(side)] =
                tile != nullptr ? tile->shownLod[slotOf(beside(cell, side))] : 0;
        }
        return result;
    }
    const Tile& tile = tiles_[own];
    const int row = slotOf(cell) / tileSide;
    const int column = slotOf(cell) % tileSide;
    const auto lookAt = [&](Side side, bool sameTile, int otherRow, int otherColumn) {
        const Index other = sameTile ? own : tile.adjacent[static_cast<std::size_t>(side)];
        if (other != none) {
            result.lods[static_cast<std::size_t>(side)] =
                tiles_[other].shownLod[(otherRow & 7) * tileSide + (otherColumn & 7)];
        }
    };
    lookAt(Side::west, column > 0, row, column - 1);
    lookAt(Side::east, column < tileSide - 1, row, column + 1);
    lookAt(Side::south, row > 0, row - 1, column);
    lookAt(Side::north, row < tileSide - 1, row + 1, column);
    lookAt(Side::bottom, false, row, column);
    lookAt(Side::top, false, row, column);
    return result;
}

} // namespace farfield::detail
