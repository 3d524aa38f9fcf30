#pragma once

#include "farfield/world/pool_distance.h"
#include "tile_mask.h"

namespace farfield::detail {

/// A tile of grid cells or blocks, by its index along each dimension from 0.
using GridTile = std::array<std::int32_t, 3>;

inline GridTile gridTileOf(const GridCell& cell) {
    return {(cell.row - 1) >> 3, (cell.column - 1) >> 3, cell.layer - 1};
}
inline int slotOf(const GridCell& cell) {
    return ((cell.row - 1) & 7) * tileSide + ((cell.column - 1) & 7);
}
inline std::uint64_t keyOf(const GridTile& tile) {
    return static_cast<std::uint64_t>(tile[0] | std::int64_t{tile[1]} << 16 | std::int64_t{tile[2]} << 32);
}

/// Which grid cells or blocks a distance pool's tracked players are near. The players are kept in buckets about as wide
/// as the range, so that a query never visits distant ones.
class PoolRange {
public:
    /// A player's grid cell. On an axis that ends, its index may lie beyond the end.
    using PlayerCell = GridCell;

    PoolRange(const BlockGrid& blocks, int distance, Metric metric);

    PlayerCell playerCellOf(const EndlessCell& cell) const;
    void addPlayer(const PlayerCell& player);
    void removePlayer(const PlayerCell& player);

    /// The tile's cells that are within range of the player.
    Mask cellsNear(const PlayerCell& player, const GridTile& tile) const;
    /// Of some cells of a tile, those that no player is near.
    Mask outOfRange(const GridTile& tile, Mask cells) const;

    /// At most this many tiles are near any player.
    std::int64_t maxTilesNear() const { return maxTilesNear_; }

    /// Visits the tiles that are in range of the player, or of any cell up to `extra` cells from it.
    template <class Visit>
    void forEachTileNear(const PlayerCell& player, int extra, Visit&& visit) const {
        const auto buckets = [&](int dimension) {
            return bucketsAround(dimension, std::int64_t{player[dimension]} - extra,
                                 std::int64_t{player[dimension]} + extra, tileBits(dimension));
        };
        anyCombination(buckets(0), buckets(1), buckets(2), [&](const GridTile& tile) {
            visit(tile);
            return false;
        });
    }

private:
    /// A run of tiles or buckets along one axis, which may wrap from the last to the first.
    struct WrappedRange {
        std::int32_t first = 0;
        std::int32_t count = 0;
        std::int32_t total = 1;

        std::int32_t operator[](std::int32_t index) const {
            return first + index < total ? first + index : first + index - total;
        }
    };

    /// A tile has 2 to the power of this many cells along a dimension.
    int tileBits(int dimension) const {
        return std::countr_zero(static_cast<unsigned>(span_)) + (dimension == 2 ? 0 : 3);
    }
    /// The buckets of 2^`bits` cells that hold everything within range of the indices from `low` to `high`.
    WrappedRange bucketsAround(int dimension, std::int64_t low, std::int64_t high, int bits) const;

    /// Which of the eight blocks from `first` are at most `range` cells from the cell `index`.
    Mask lineNear(int dimension, std::int64_t index, std::int64_t first, std::int64_t range) const;
    std::uint64_t bucketKey(const PlayerCell& player) const;

    template <class Test>
    static bool anyCombination(const WrappedRange& rows, const WrappedRange& columns, const WrappedRange& layers,
                               Test&& test) {
        for (std::int32_t layer = 0; layer < layers.count; ++layer) {
            for (std::int32_t row = 0; row < rows.count; ++row) {
                for (std::int32_t column = 0; column < columns.count; ++column) {
                    if (test(GridTile{rows[row], columns[column], layers[layer]})) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    const Grid& grid_;
    int span_;
    std::int64_t distance_;
    Metric metric_;
    int bucketBits_;
    std::int64_t maxTilesNear_ = 1;
    Slab<std::vector<PlayerCell>> buckets_;
    IndexMap<std::uint64_t> index_;
};

} // namespace farfield::detail
