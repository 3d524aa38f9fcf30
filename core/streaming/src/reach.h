#pragma once

#include "farfield/world/grid.h"
#include "patch.h"

namespace farfield::detail {

/// A tile of grid cells, by its place along each dimension from 0.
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

/// Which grid cells a distance pool's tracked players are near. The players are kept in buckets about as wide as the
/// reach, so that no question looks at those who are far.
class Reach {
public:
    /// A grid cell, or on an axis that ends, an index beyond it.
    using Spot = GridCell;

    Reach(const Grid& grid, int distance, Metric metric);

    Spot spotOf(const EndlessCell& cell) const;
    void addPlayer(const Spot& spot);
    void removePlayer(const Spot& spot);

    /// The tile's cells that are within reach of the spot.
    Mask cellsNear(const Spot& spot, const GridTile& tile) const;
    /// Of some cells of a tile, those that no player is near.
    Mask unreached(const GridTile& tile, Mask cells) const;

    /// At most this many tiles are near any spot.
    std::int64_t mostTilesNear() const { return mostTilesNear_; }

    /// Takes in the tiles that are near a spot up to `extra` cells away, too.
    template <class Visit>
    void forEachTileNear(const Spot& spot, int extra, Visit&& visit) const {
        const auto lanes = [&](int dimension) {
            return lanesAround(dimension, std::int64_t{spot[dimension]} - extra, std::int64_t{spot[dimension]} + extra,
                               dimension == 2 ? 0 : 3);
        };
        anyCrossing(lanes(0), lanes(1), lanes(2), [&](const GridTile& tile) {
            visit(tile);
            return false;
        });
    }

private:
    /// A run of tiles or buckets along one axis, which may wrap from the last to the first.
    struct Lanes {
        std::int32_t first = 0;
        std::int32_t count = 0;
        std::int32_t total = 1;

        std::int32_t operator[](std::int32_t place) const {
            return first + place < total ? first + place : first + place - total;
        }
    };

    /// The lanes of 2^`bits` cells that hold whatever is within reach of the indices from `low` to `high`.
    Lanes lanesAround(int dimension, std::int64_t low, std::int64_t high, int bits) const;

    /// Which of the eight indices from `first` are at most `reach` from `index`.
    Mask lineNear(int dimension, std::int64_t index, std::int64_t first, std::int64_t reach) const;
    std::uint64_t bucketKey(const Spot& spot) const;

    template <class Test>
    static bool anyCrossing(const Lanes& rows, const Lanes& columns, const Lanes& layers, Test&& test) {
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
    std::int64_t distance_;
    Metric metric_;
    int bucketBits_;
    std::int64_t mostTilesNear_ = 1;
    Slab<std::vector<Spot>> buckets_;
    IndexMap<std::uint64_t> index_;
};

} // namespace farfield::detail
