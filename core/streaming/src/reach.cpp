#include "reach.h"

namespace farfield::detail {
namespace {

/// The bits from `first` to `last` of a byte, either of which may lie outside it.
Mask bitsBetween(std::int64_t first, std::int64_t last) {
    const auto below = [](std::int64_t place) {
        return (Mask{1} << std::min<std::int64_t>(std::max<std::int64_t>(place, 0), tileSide)) - 1;
    };
    return below(last + 1) & ~below(first);
}

/// Each bit of a byte becomes the first bit of a row.
Mask spreadOverRows(Mask rows) {
    return ((((rows * 0x0101010101010101) & 0x8040201008040201) + 0x7F7F7F7F7F7F7F7F) >> 7) & 0x0101010101010101;
}

} // namespace

Reach::Reach(const Grid& grid, int distance, Metric metric)
    : grid_(grid),
      distance_(distance),
      metric_(metric),
      bucketBits_(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(distance) | 15))) {
    for (int dimension = 0; dimension < 3; ++dimension) {
        const std::int64_t across = std::min(2 * distance_ + 1, grid.axis(dimension).count());
        mostTilesNear_ *= dimension == 2 ? across : across / tileSide + 2;
    }
}

Reach::Spot Reach::spotOf(const EndlessCell& cell) const {
    Spot spot;
    for (int dimension = 0; dimension < 3; ++dimension) {
        const Axis& axis = grid_.axis(dimension);
        // Everywhere out of reach is alike, and the clamp makes it fit in 32 bits.
        spot[dimension] =
            axis.endless()
                ? axis.gridIndex(cell[dimension])
                : static_cast<std::int32_t>(std::clamp(cell[dimension], -distance_, axis.count() + distance_ + 1));
    }
    return spot;
}

std::uint64_t Reach::bucketKey(const Spot& spot) const {
    const auto lane = [&](int dimension) {
        return static_cast<std::int32_t>(grid_.axis(dimension).clamp(spot[dimension]) - 1) >> bucketBits_;
    };
    return keyOf({lane(0), lane(1), lane(2)});
}

void Reach::addPlayer(const Spot& spot) {
    const std::uint64_t key = bucketKey(spot);
    Index bucket = index_.find(key);
    if (bucket == none) {
        bucket = buckets_.acquire();
        index_.exchange(key, bucket);
    }
    buckets_[bucket].push_back(spot);
}

void Reach::removePlayer(const Spot& spot) {
    const std::uint64_t key = bucketKey(spot);
    const Index bucket = index_.find(key);
    std::vector<Spot>& players = buckets_[bucket];
    *std::find(players.begin(), players.end(), spot) = players.back();
    players.pop_back();
    if (players.empty()) {
        index_.erase(key);
        buckets_.release(bucket);
    }
}

Reach::Lanes Reach::lanesAround(int dimension, std::int64_t low, std::int64_t high, int bits) const {
    const Axis& axis = grid_.axis(dimension);
    const auto laneOf = [&](std::int64_t index) { return (axis.gridIndex(index) - 1) >> bits; };
    low -= distance_;
    high += distance_;
    const std::int32_t total = laneOf(axis.count()) + 1;
    if (axis.endless() && high - low + 1 >= axis.count()) {
        return {0, total, total};
    }
    const std::int32_t count = laneOf(high) - laneOf(low) + 1;
    return {laneOf(low), axis.gridIndex(high) >= axis.gridIndex(low) ? count : std::min(count + total, total), total};
}

inline Mask Reach::lineNear(int dimension, std::int64_t index, std::int64_t first, std::int64_t reach) const {
    const Axis& axis = grid_.axis(dimension);
    const auto around = [&](std::int64_t centre) {
        return bitsBetween(centre - reach - first, centre + reach - first);
    };
    return axis.endless() ? around(index - axis.count()) | around(index) | around(index + axis.count()) : around(index);
}

// Cells of the tile that lie beyond the grid may come out either way.
Mask Reach::cellsNear(const Spot& spot, const GridTile& tile) const {
    const std::int64_t firstRow = std::int64_t{tile[0]} * tileSide + 1;
    const std::int64_t firstColumn = std::int64_t{tile[1]} * tileSide + 1;
    const std::int64_t left = distance_ - grid_.layers().gap(spot.layer, tile[2] + 1);
    if (metric_ == Metric::chebyshev) {
        return left < 0 ? 0
                        : spreadOverRows(lineNear(0, spot.row, firstRow, distance_)) *
                              lineNear(1, spot.column, firstColumn, distance_);
    }
    Mask cells = 0;
    for (int row = 0; row < tileSide; ++row) {
        cells |= lineNear(1, spot.column, firstColumn, left - grid_.rows().gap(spot.row, firstRow + row))
                 << (row * tileSide);
    }
    return cells;
}

Mask Reach::unreached(const GridTile& tile, Mask cells) const {
    const auto lanes = [&](int dimension) {
        const std::int64_t side = dimension == 2 ? 1 : tileSide;
        return lanesAround(dimension, tile[dimension] * side + 1, (tile[dimension] + 1) * side, bucketBits_);
    };
    anyCrossing(lanes(0), lanes(1), lanes(2), [&](const GridTile& place) {
        if (const Index bucket = index_.find(keyOf(place)); bucket != none) {
            for (auto player = buckets_[bucket].begin(); cells != 0 && player != buckets_[bucket].end(); ++player) {
                cells &= ~cellsNear(*player, tile);
            }
        }
        return cells == 0;
    });
    return cells;
}

} // namespace farfield::detail
