#pragma once

#include "block_walk.h"

namespace farfield {

/// A position and a velocity, with the bytes that the player asks for there.
struct Spot {
    Bytes bytes = 0;
    Vec3 position;
    Vec3 velocity;
};

/// Up to 64 points or boxes: one for each way to pick an interval along x, y and z. They count along x, then z, then y.
struct PlaceGrid {
    /// Both ends are included.
    using Interval = std::pair<double, double>;

    std::array<std::vector<Interval>, 3> along;

    std::size_t size() const { return along[0].size() * along[1].size() * along[2].size(); }
    std::array<std::size_t, 3> indicesOf(std::size_t place) const {
        return {place % along[0].size(), place / along[0].size() / along[2].size(),
                place / along[0].size() % along[2].size()};
    }
    Bounds boundsOf(std::size_t place) const;
    PlaceGrid centres() const;
    /// The most intervals along an axis, for a space that is flat or solid.
    static std::size_t mostIntervals(const Vec3& size) { return size.x > 0 && size.y > 0 && size.z > 0 ? 4 : 8; }
};

/// Weighs what a player asks for at many places at once. The input must have been made with `Sets::allAsBlocks`.
class PlaceWeigher {
public:
    explicit PlaceWeigher(const AnalysisInput& input);

    /// For a point its bytes, and for a box an upper bound on those of all its points.
    std::array<Bytes, 64> weigh(const PlaceGrid& places, const Vec3& velocity);
    Spot weigh(const Vec3& position, const Vec3& velocity);
    /// The work so far, in blocks visited. Searches go by this and not by the clock, so that they can be repeated.
    double visits() const;

    /// About the blocks that one call visits, for places that cover a space of this size. Points lie `perAxis` to a
    /// row.
    static double expectedVisits(const AnalysisInput& input, const Vec3& size, const Vec3& velocity,
                                 double perAxis = INFINITY);

private:
    const AnalysisInput& input_;
    AssetTally tally_;
    std::vector<BlockWalk> walks_;
};

/// Rest, and then the top speed in each direction that can change what the player asks for.
std::vector<Vec3> velocitiesToTry(const AnalysisInput& input, double topSpeed);

} // namespace farfield
