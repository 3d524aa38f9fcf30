#include "cell_table.h"

#include <cassert>

namespace farfield::detail {

CellTable::CellTable(const Grid& grid)
    : grid_(grid), extent_(grid.clip({{INT64_MIN, INT64_MIN, INT64_MIN}, {INT64_MAX, INT64_MAX, INT64_MAX}})) {}

bool CellTable::shows(const Pattern& claimed) const {
    return std::all_of(claimed.begin(), claimed.end(), [this](const Patch& patch) {
        const Tile& tile = tiles_[patch.tile];
        bool shown = true;
        // A cell with nothing on its way shows its wanted LOD or has failed.
        forEachSlot(patch.cells & tile.pending & ~tile.failed,
                    [&](int slot) { shown = shown && tile.shownLod[slot] != 0 && tile.shownLod[slot] <= patch.level; });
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
    // A tile is dropped only when it is empty, so the rest needs no reset.
    tiles_[index].key = key;
    tiles_[index].content = content;
    for (const Side side : allSides) {
        const EndlessCell step = beside({0, 0, 0}, side);
        const bool exists = step.layer == 0 || grid_.dimensions() == 3;
        tiles_[index].adjacent[static_cast<std::size_t>(side)] =
            exists ? index_.find(key + TileKey{step.layer, step.row, step.column}) : none;
    }
    introduce(tiles_[index], index);
    touch(index);
    return index;
}

void CellTable::introduce(const Tile& tile, Index index) {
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
    while (!claim->sameAs(wanted)) {
        ++claim;
        assert(claim != tile.claims.end());
    }
    claim->cells = after;
    if (after == 0) {
        *claim = tile.claims.back();
        tile.claims.pop_back();
    }
}

void CellTable::replace(const Owner& owner, Pattern& claimed, std::span<const Patch> next, const TileKey& offset) {
    scratch_.clear();
    auto old = claimed.begin();
    for (Patch patch : next) {
        patch.key = patch.key + offset;
        for (; old != claimed.end() && (old->key == patch.key ? old->level < patch.level : old->key < patch.key);
             ++old) {
            setClaim(old->tile, owner, old->level, old->cells, 0);
        }
        Mask before = 0;
        if (old != claimed.end() && old->key == patch.key) {
            patch.tile = old->tile;
            if (old->level == patch.level) {
                before = old->cells;
                ++old;
            }
        } else {
            patch.tile = acquire(patch.key);
        }
        if (patch.tile != none) {
            setClaim(patch.tile, owner, patch.level, before, patch.cells);
            scratch_.push_back(patch);
        }
    }
    for (; old != claimed.end(); ++old) {
        setClaim(old->tile, owner, old->level, old->cells, 0);
    }
    claimed.assign(scratch_.begin(), scratch_.end());
}

void CellTable::tally() {
    for (const Index tile : touched_) {
        tally(tiles_[tile]);
    }
}

void CellTable::tally(Tile& tile) const {
    // Clearing every level would take longer than the rest of this, so a level is cleared when it is first met.
    std::array<Mask, urgentLevel + 1> claimed;
    claimed[heldLevel] = claimed[urgentLevel] = 0;
    Mask levels = bit(heldLevel) | bit(urgentLevel);
    for (const Claim& claim : tile.claims) {
        claimed[claim.level()] =
            (levels & bit(claim.level())) != 0 ? claimed[claim.level()] | claim.cells : claim.cells;
        levels |= bit(claim.level());
    }

    Mask used = 0;
    std::array<Mask, 4> wantedBits{};
    forEachSlot(levels & (bit(heldLevel) - 1), [&](int lod) {
        const Mask best = claimed[lod] & tile.content & ~used;
        used |= best;
        for (std::size_t place = 0; place < wantedBits.size(); ++place) {
            wantedBits[place] |= ((lod - 1) >> place & 1) != 0 ? best : 0;
        }
    });

    Mask changed = used ^ tile.used;
    for (std::size_t place = 0; place < wantedBits.size(); ++place) {
        changed |= wantedBits[place] ^ tile.wantedBits[place];
    }
    tile.failed &= ~changed;
    tile.changed |= changed | (tile.held & ~claimed[heldLevel] & tile.shown);
    tile.used = used;
    tile.wantedBits = wantedBits;
    tile.held = claimed[heldLevel];
    tile.urgent = claimed[urgentLevel];
    if (tile.changed != 0) {
        const int first = std::countr_zero(tile.changed);
        prefetchBytes(&tile.sets[first], (std::bit_width(tile.changed) - first) * sizeof(Tile::Sets));
    }
}

void CellTable::tidy() {
    for (const Index index : touched_) {
        Tile& tile = tiles_[index];
        tile.touched = false;
        const int count = std::popcount(tile.worldCells());
        worldCellCount_ += count - tile.worldCellCount;
        tile.worldCellCount = count;
        if (tile.claims.empty() && (tile.shown | tile.pending) == 0) {
            introduce(tile, none);
            index_.erase(tile.key);
            tiles_.release(index);
        }
    }
    touched_.clear();
}

Neighbors CellTable::neighbors(const EndlessCell& cell) const {
    Neighbors result;
    const Index home = index_.find(tileOf(cell));
    if (home == none) {
        for (const Side side : allSides) {
            const Tile* tile = find(tileOf(beside(cell, side)));
            result.lods[static_cast<std::size_t>(side)] =
                tile != nullptr ? tile->shownLod[slotOf(beside(cell, side))] : 0;
        }
        return result;
    }
    const Tile& tile = tiles_[home];
    const int row = slotOf(cell) / tileSide;
    const int column = slotOf(cell) % tileSide;
    const auto look = [&](Side side, bool sameTile, int otherRow, int otherColumn) {
        const Index holder = sameTile ? home : tile.adjacent[static_cast<std::size_t>(side)];
        if (holder != none) {
            result.lods[static_cast<std::size_t>(side)] =
                tiles_[holder].shownLod[(otherRow & 7) * tileSide + (otherColumn & 7)];
        }
    };
    look(Side::west, column > 0, row, column - 1);
    look(Side::east, column < tileSide - 1, row, column + 1);
    look(Side::south, row > 0, row - 1, column);
    look(Side::north, row < tileSide - 1, row + 1, column);
    look(Side::bottom, false, row, column);
    look(Side::top, false, row, column);
    return result;
}

} // namespace farfield::detail
