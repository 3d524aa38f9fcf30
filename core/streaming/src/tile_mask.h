#pragma once

#include "farfield/streaming/views.h"
#include "farfield/world/block_grid.h"
#include "farfield/world/limits.h"
#include "index_map.h"

#include <bit>
#include <span>
#include <utility>

// Cells are handled in tiles of 8 rows by 8 columns, so that any set of a tile's cells is one 64-bit mask.
namespace farfield::detail {

using Mask = std::uint64_t;
inline constexpr int tileSide = 8;
inline constexpr int tileCells = tileSide * tileSide;

struct TileKey {
    std::int64_t layer = 0;
    std::int64_t row = 0;
    std::int64_t column = 0;

    auto operator<=>(const TileKey&) const = default;
    TileKey operator+(const TileKey& other) const {
        return {layer + other.layer, row + other.row, column + other.column};
    }
};

inline std::uint64_t hashOf(const TileKey& key) {
    const auto bits = [](std::int64_t index) { return static_cast<std::uint64_t>(index); };
    return hashOf(bits(key.column) + bits(key.row) * 0xC2B2AE3D27D4EB4F + bits(key.layer) * 0x165667B19E3779F9);
}

inline TileKey tileOf(const EndlessCell& cell) {
    return {cell.layer - 1, (cell.row - 1) >> 3, (cell.column - 1) >> 3};
}
inline int slotOf(const EndlessCell& cell) {
    return static_cast<int>(((cell.row - 1) & 7) * tileSide + ((cell.column - 1) & 7));
}
inline EndlessCell cellOf(const TileKey& key, int slot) {
    return {key.row * tileSide + (slot >> 3) + 1, key.column * tileSide + (slot & 7) + 1, key.layer + 1};
}
inline Mask bit(int slot) {
    return Mask{1} << slot;
}

/// The part of a block that lies in a tile.
Mask maskOf(const CellBlock& block, const TileKey& key);

template <class Visit>
void forEachSlot(Mask mask, Visit&& visit) {
    for (; mask != 0; mask &= mask - 1) {
        visit(std::countr_zero(mask));
    }
}

template <class Visit>
void forEachTile(const CellBlock& block, Visit&& visit) {
    if (block.empty()) {
        return;
    }
    const TileKey first = tileOf(block.min);
    const TileKey last = tileOf(block.max);
    for (TileKey key = first; key.layer <= last.layer; ++key.layer) {
        for (key.row = first.row; key.row <= last.row; ++key.row) {
            for (key.column = first.column; key.column <= last.column; ++key.column) {
                visit(key, maskOf(block, key));
            }
        }
    }
}

/// What is claimed of a cell: a LOD from 1 to 16, or one of these two.
using Level = std::uint8_t;
inline constexpr Level heldLevel = limits::lods + 1;
/// A player stands in the cell, or a load box touches it.
inline constexpr Level urgentLevel = limits::lods + 2;

/// The cells of one tile that are claimed at one level.
struct TileMask {
    TileKey key;
    Mask cells = 0;
    Level level = 0;
    /// Once it is claimed, the tile's index in the CellTable, and the claim's position in the tile.
    Index tile = none;
    Index claim = none;
};

/// What one owner asks for. After `merge`, it is sorted by key and then by level, with no duplicates.
using Pattern = std::vector<TileMask>;

void addBlock(Pattern& pattern, const CellBlock& block, int level);
void merge(Pattern& pattern);
/// Removes each cell of a merged pattern from all LODs but its best.
void keepBestLod(Pattern& pattern);
/// Appends the same cells as boxes, moved by `offset` tiles. With a span, the masks count blocks and the boxes cells.
void appendBoxes(std::vector<LodBlock>& boxes, const BlockGrid& blocks, std::span<const TileMask> masks,
                 const TileKey& offset = {});

} // namespace farfield::detail
