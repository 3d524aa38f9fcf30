#include "key_cell.h"

namespace farfield::detail {

EndlessCell followKey(const Grid& grid, EndlessCell key, const EndlessCell& cell, const Vec3& position,
                      double cushion) {
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const Axis& axis = grid.axis(dimension);
        const double at = position[grid.component(dimension)];
        if (at < axis.lowerEdge(key[dimension]) - cushion || at >= axis.lowerEdge(key[dimension] + 1) + cushion) {
            key[dimension] = cell[dimension];
        }
    }
    return key;
}

namespace {

/// The next change of the key cell along one axis.
struct Crossing {
    double along = 2; // from 0 to 1 along the segment; above 1 if there is none
    bool downwards = false;
    std::int64_t index = 0;

    /// A cell holds its lower edge, so of two crossings at the same point the upward one comes first.
    bool before(const Crossing& other) const {
        return along < other.along || (along == other.along && !downwards && other.downwards);
    }
};

Crossing nextCrossing(const Axis& axis, std::int64_t key, double from, double to, double cushion) {
    if (const double upper = axis.lowerEdge(key + 1) + cushion; to >= upper) {
        return {(upper - from) / (to - from), false, std::max(key + 1, axis.indexAt(upper))};
    }
    if (const double lower = axis.lowerEdge(key) - cushion; to < lower) {
        const std::int64_t index = axis.indexAt(lower);
        return {(lower - from) / (to - from), true, axis.lowerEdge(index) == lower ? index - 1 : index};
    }
    return {};
}

} // namespace

void traceKeys(const Grid& grid, EndlessCell key, const Vec3& from, const Vec3& to, double cushion, std::size_t maxKeys,
               std::vector<EndlessCell>& keys) {
    const auto crossing = [&](int dimension) {
        const int component = grid.component(dimension);
        return nextCrossing(grid.axis(dimension), key[dimension], from[component], to[component], cushion);
    };
    std::array<Crossing, 3> next;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        next[dimension] = crossing(dimension);
    }
    keys.assign(1, key);
    while (keys.size() < maxKeys) {
        const Crossing first = *std::min_element(next.begin(), next.end(),
                                                 [](const Crossing& a, const Crossing& b) { return a.before(b); });
        if (first.along > 1) {
            return;
        }
        for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
            if (!first.before(next[dimension])) {
                key[dimension] = next[dimension].index;
                next[dimension] = crossing(dimension);
            }
        }
        keys.push_back(key);
    }
}

} // namespace farfield::detail
