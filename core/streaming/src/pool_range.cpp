#include "pool_range.h"

namespace farfield::detail {
namespace {

/// The bits from `first` to `last` of a byte, either of which may lie outside it.
Mask bitsBetween(std::int64_t first, std::int64_t last) {
    const auto below = [](std::int64_t index) {
        return (Mask{1} << std::min<std::int64_t>(std::max<std::int64_t>(index, 0), tileSide)) - 1;
    };
    return below(last + 1) & ~below(first);
}

/// Each bit of a byte becomes the first bit of a row.
Mask spreadOverRows(Mask rows) {
    return ((((rows * 0x0101010101010101) & 0x8040201008040201) + 0x7F7F7F7F7F7F7F7F) >> 7) & 0x0101010101010101;
}

} // namespace

PoolRange::PoolRange(const BlockGrid& blocks, int distance, Metric metric)
    : grid_(blocks.grid()),
      span_(blocks.span()),
      distance_(distance),
      metric_(metric),
      bucketBits_(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(distance | (16 * span_ - 1))))) {
    for (int dimension = 0; dimension < 3; ++dimension) {
        const std::int64_t across = std::min(2 * distance_ / span_ + 1, blocks.axis(dimension).count());
        maxTilesNear_ *= dimension == 2 ? across : across / tileSide + 2;
    }
}

PoolRange::PlayerCell PoolRange::playerCellOf(const EndlessCell& cell) const {
    PlayerCell player;
    for (int dimension = 0; dimension < 3; ++dimension) {
        const Axis& axis = grid_.axis(dimension);
        // All indices out of range behave the same, so clamping them to fit 32 bits is safe.
        player[dimension] =
            axis.endless()
                ? axis.gridIndex(cell[dimension])
                : static_cast<std::int32_t>(std::clamp(cell[dimension], -distance_, axis.count() + distance_ + 1));
    }
    return player;
}

std::uint64_t PoolRange::bucketKey(const PlayerCell& player) const {
    const auto bucket = [&](int dimension) {
        return static_cast<std::int32_t>(grid_.axis(dimension).clamp(player[dimension]) - 1) >> bucketBits_;
    };
    return keyOf({bucket(0), bucket(1), bucket(2)});
}

void PoolRange::addPlayer(const PlayerCell& player) {
    const std::uint64_t key = bucketKey(player);
    Index bucket = index_.find(key);
    if (bucket == none) {
        bucket = buckets_.acquire();
        index_.exchange(key, bucket);
    }
    buckets_[bucket].push_back(player);
}

void PoolRange::removePlayer(const PlayerCell& player) {
    const std::uint64_t key = bucketKey(player);
    const Index bucket = index_.find(key);
    std::vector<PlayerCell>& players = buckets_[bucket];
    *std::find(players.begin(), players.end(), player) = players.back();
    players.pop_back();
    if (players.empty()) {
        index_.erase(key);
        buckets_.release(bucket);
    }
}

PoolRange::WrappedRange PoolRange::bucketsAround(int dimension, std::int64_t low, std::int64_t high, int bits) const {
    const Axis& axis = grid_.axis(dimension);
    const auto bucketOf = [&](std::int64_t index) { return (axis.gridIndex(index) - 1) >> bits; };
    low -= distance_;
    high += distance_;
    const std::int32_t total = bucketOf(axis.count()) + 1;
    if (axis.endless() && high - low + 1 >= axis.count()) {
        return {0, total, total};
    }
    const std::int32_t count = bucketOf(high) - bucketOf(low) + 1;
    return {bucketOf(low), axis.gridIndex(high) >= axis.gridIndex(low) ? count : std::min(count + total, total), total};
}

inline Mask PoolRange::lineNear(int dimension, std::int64_t index, std::int64_t first, std::int64_t range) const {
    const Axis& axis = grid_.axis(dimension);
    const auto around = [&](std::int64_t centre) {
        return bitsBetween(blockNumber(centre - range, span_) - first, blockNumber(centre + range, span_) - first);
    };
    if (range < 0 || index - range > axis.count()) { // the last block may be cut short
        return 0;
    }
    return axis.endless() ? around(index - axis.count()) | around(index) | around(index + axis.count()) : around(index);
}

// Cells of the tile that lie beyond the grid may come out either way.
Mask PoolRange::cellsNear(const PlayerCell& player, const GridTile& tile) const {
    const std::int64_t firstRow = std::int64_t{tile[0]} * tileSide + 1;
    const std::int64_t firstColumn = std::int64_t{tile[1]} * tileSide + 1;
    const std::int64_t remaining =
        remainingRange(metric_, distance_, BlockAxis(grid_.layers(), span_).gap(player.layer, tile[2] + 1));
    if (metric_ == Metric::chebyshev) { // every row in range has the same columns
        return remaining < 0 ? 0
                             : spreadOverRows(lineNear(0, player.row, firstRow, distance_)) *
                                   lineNear(1, player.column, firstColumn, distance_);
    }
    Mask cells = 0;
    for (int row = 0; row < tileSide; ++row) {
        const std::int64_t range =
            remainingRange(metric_, remaining, BlockAxis(grid_.rows(), span_).gap(player.row, firstRow + row));
        cells |= lineNear(1, player.column, firstColumn, range) << (row * tileSide);
    }
    return cells;
}

Mask PoolRange::outOfRange(const GridTile& tile, Mask cells) const {
    const auto buckets = [&](int dimension) {
        const std::int64_t side = std::int64_t{1} << tileBits(dimension);
        return bucketsAround(dimension, tile[dimension] * side + 1, (tile[dimension] + 1) * side, bucketBits_);
    };
    anyCombination(buckets(0), buckets(1), buckets(2), [&](const GridTile& index) {
        if (const Index bucket = index_.find(keyOf(index)); bucket != none) {
            for (auto player = buckets_[bucket].begin(); cells != 0 && player != buckets_[bucket].end(); ++player) {
                cells &= ~cellsNear(*player, tile);
            }
        }
        return cells == 0;
    });
    return cells;
}

} // namespace farfield::detail
