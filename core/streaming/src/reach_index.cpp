#include "reach_index.h"

#include <bit>

namespace farfield::detail {

ReachIndex::ReachIndex(const Grid& grid, int distance, Metric metric)
    : grid_(grid),
      distance_(distance),
      metric_(metric),
      bucketBits_(static_cast<int>(std::bit_width(2 * static_cast<std::uint64_t>(distance) | 7))) {
    for (int dimension = 0; dimension < 3; ++dimension) {
        period_[dimension] = grid.axis(dimension).endless() ? grid.axis(dimension).count() : INT64_MAX;
    }
}

ReachIndex::Spot ReachIndex::spotOf(const EndlessCell& cell) const {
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

std::uint64_t ReachIndex::keyOf(const Spot& spot) const {
    const auto lane = [&](int dimension) {
        return static_cast<std::uint64_t>(grid_.axis(dimension).clamp(spot[dimension]) - 1) >> bucketBits_;
    };
    return keyOf(lane(0), lane(1), lane(2));
}

ReachIndex::Lanes ReachIndex::lanesAround(int dimension, std::int64_t index) const {
    const Axis& axis = grid_.axis(dimension);
    Lanes lanes;
    const auto add = [&](std::int64_t first, std::int64_t last) {
        first = std::max<std::int64_t>(first, 1);
        last = std::min(last, axis.count());
        for (std::int64_t lane = (first - 1) >> bucketBits_; first <= last && lane <= (last - 1) >> bucketBits_;
             ++lane) {
            const auto end = lanes.numbers.begin() + lanes.count;
            if (std::find(lanes.numbers.begin(), end, lane) == end) {
                lanes.numbers[lanes.count++] = static_cast<std::uint64_t>(lane);
            }
        }
    };
    add(index - distance_, index + distance_);
    if (axis.endless()) {
        add(index - distance_ + axis.count(), axis.count());
        add(1, index + distance_ - axis.count());
    }
    return lanes;
}

Index ReachIndex::bucketAt(const Spot& spot) {
    const std::uint64_t key = keyOf(spot);
    Index bucket = index_.find(key);
    if (bucket == none) {
        bucket = buckets_.acquire();
        buckets_[bucket].key = key;
        index_.exchange(key, bucket);
    }
    return bucket;
}

void ReachIndex::dropIfEmpty(Index bucket) {
    if (buckets_[bucket].sets.empty() && buckets_[bucket].players.empty()) {
        index_.erase(buckets_[bucket].key);
        buckets_.release(bucket);
    }
}

void ReachIndex::addPlayer(const Spot& spot) {
    buckets_[bucketAt(spot)].players.push_back(spot);
}

void ReachIndex::removePlayer(const Spot& spot) {
    const Index bucket = bucketAt(spot);
    std::vector<Spot>& players = buckets_[bucket].players;
    *std::find(players.begin(), players.end(), spot) = players.back();
    players.pop_back();
    dropIfEmpty(bucket);
    lastFound_.reset();
}

bool ReachIndex::anyPlayerNear(const Spot& spot) {
    if (lastFound_ && within(spot, *lastFound_)) {
        return true;
    }
    return anyBucketAround(spot, [&](const Bucket& bucket) {
        for (const Spot& player : bucket.players) {
            if (within(spot, player)) {
                lastFound_ = player;
                return true;
            }
        }
        return false;
    });
}

void ReachIndex::addSet(const Spot& spot, Index set) {
    if (set >= places_.size()) {
        places_.resize(set + 1);
    }
    const Index bucket = bucketAt(spot);
    places_[set] = {bucket, static_cast<Index>(buckets_[bucket].sets.size())};
    buckets_[bucket].sets.push_back({spot, set});
}

void ReachIndex::removeSet(Index set) {
    const Place place = places_[set];
    std::vector<Member>& sets = buckets_[place.bucket].sets;
    sets[place.member] = sets.back();
    places_[sets.back().set].member = place.member;
    sets.pop_back();
    dropIfEmpty(place.bucket);
}

} // namespace farfield::detail
