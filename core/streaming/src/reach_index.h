#pragma once

#include "farfield/world/grid.h"
#include "index_map.h"

namespace farfield::detail {

/// Where a distance pool's sets and tracked players are, in buckets about as wide as the pool's reach. It answers
/// "who is near?" without looking at those who are far.
class ReachIndex {
public:
    /// A grid cell, or on an axis that ends, an index beyond it.
    using Spot = GridCell;

    ReachIndex(const Grid& grid, int distance, Metric metric);

    Spot spotOf(const EndlessCell& cell) const;

    bool within(const Spot& a, const Spot& b) const {
        std::int64_t largest = 0;
        std::int64_t sum = 0;
        for (int dimension = 0; dimension < 3; ++dimension) {
            const std::int64_t direct = std::abs(std::int64_t{a[dimension]} - b[dimension]);
            const std::int64_t gap = std::min(direct, period_[dimension] - direct);
            largest = std::max(largest, gap);
            sum += gap;
        }
        return (metric_ == Metric::chebyshev ? largest : sum) <= distance_;
    }

    void addPlayer(const Spot& spot);
    void removePlayer(const Spot& spot);
    bool anyPlayerNear(const Spot& spot);

    void addSet(const Spot& spot, Index set);
    void removeSet(Index set);

    /// Calls `visit(set, spot)` for each set that is within reach of one of the two spots and not of the other.
    template <class Visit>
    void forEachSetNearOnly(const Spot& near, const std::optional<Spot>& other, Visit&& visit) const {
        anyBucketAround(near, [&](const Bucket& bucket) {
            for (const Member& member : bucket.sets) {
                if (within(member.spot, near) && !(other && within(member.spot, *other))) {
                    visit(member.set, member.spot);
                }
            }
            return false;
        });
    }

private:
    struct Member {
        Spot spot;
        Index set = none;
    };
    struct Bucket {
        std::uint64_t key = 0;
        std::vector<Spot> players;
        std::vector<Member> sets;
    };
    struct Place {
        Index bucket = none;
        Index member = 0;
    };
    /// Bucket numbers along one axis. A reach that wraps has two ends, and each can span two buckets.
    struct Lanes {
        std::array<std::uint64_t, 4> numbers{};
        int count = 0;
    };

    static std::uint64_t keyOf(std::uint64_t row, std::uint64_t column, std::uint64_t layer) {
        return row | column << 16 | layer << 32;
    }
    std::uint64_t keyOf(const Spot& spot) const;
    Lanes lanesAround(int dimension, std::int64_t index) const;
    Index bucketAt(const Spot& spot);
    void dropIfEmpty(Index bucket);

    template <class Test>
    bool anyBucketAround(const Spot& spot, Test&& test) const {
        const Lanes rows = lanesAround(0, spot.row);
        const Lanes columns = lanesAround(1, spot.column);
        const Lanes layers = lanesAround(2, spot.layer);
        for (int layer = 0; layer < layers.count; ++layer) {
            for (int row = 0; row < rows.count; ++row) {
                for (int column = 0; column < columns.count; ++column) {
                    const Index bucket =
                        index_.find(keyOf(rows.numbers[row], columns.numbers[column], layers.numbers[layer]));
                    if (bucket != none && test(buckets_[bucket])) {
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
    /// An endless axis's count; otherwise so large that wrapping is never nearer.
    std::array<std::int64_t, 3> period_{};
    Slab<Bucket> buckets_;
    IndexMap<std::uint64_t> index_;
    std::vector<Place> places_; // by set
    /// Sets are released in strips, so whoever was near the last one is usually near the next.
    std::optional<Spot> lastFound_;
};

} // namespace farfield::detail
