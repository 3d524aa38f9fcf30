#include "cell_table.h"

#include <cassert>

namespace farfield::detail {

CellTable::CellTable(const Grid& grid)
    : grid_(grid), extent_(grid.clip({{INT64_MIN, INT64_MIN, INT64_MIN}, {INT64_MAX, INT64_MAX, INT64_MAX}})) {}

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
    touch(index);
    return index;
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
            index_.erase(tile.key);
            tiles_.release(index);
        }
    }
    touched_.clear();
}

Neighbors CellTable::neighbors(const EndlessCell& cell) const {
    const Tile* home = find(tileOf(cell));
    const int slot = slotOf(cell);
    const auto abroad = [&](Side side) -> std::uint8_t {
        const EndlessCell other = beside(cell, side);
        const Tile* tile = find(tileOf(other));
        return tile != nullptr ? tile->shownLod[slotOf(other)] : 0;
    };
    const auto near = [&](int offset) -> std::uint8_t { return home != nullptr ? home->shownLod[slot + offset] : 0; };
    const int row = slot / tileSide;
    const int column = slot % tileSide;
    Neighbors result{{column > 0 ? near(-1) : abroad(Side::west), column < tileSide - 1 ? near(1) : abroad(Side::east),
                      row > 0 ? near(-tileSide) : abroad(Side::south),
                      row < tileSide - 1 ? near(tileSide) : abroad(Side::north)}};
    if (grid_.dimensions() == 3) {
        result.lods[static_cast<std::size_t>(Side::bottom)] = abroad(Side::bottom);
        result.lods[static_cast<std::size_t>(Side::top)] = abroad(Side::top);
    }
    return result;
}

} // namespace farfield::detail
