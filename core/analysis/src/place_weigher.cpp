#include "place_weigher.h"

#include <numbers>

namespace farfield {

Bounds PlaceGrid::boundsOf(std::size_t place) const {
    const std::array<std::size_t, 3> at = indicesOf(place);
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        std::tie(bounds.min[axis], bounds.max[axis]) = along[axis][at[axis]];
    }
    return bounds;
}

PlaceGrid PlaceGrid::centres() const {
    PlaceGrid points = *this;
    for (std::vector<Interval>& intervals : points.along) {
        for (auto& [low, high] : intervals) {
            low = high = std::midpoint(low, high);
        }
    }
    return points;
}

PlaceWeigher::PlaceWeigher(const AnalysisInput& input) : input_(input), tally_(input.assets, input.assets.permanent()) {
    for (const GroupingInput* grouping : input.streamed) {
        if (grouping->blocks != nullptr) {
            walks_.emplace_back(*grouping);
        }
    }
}

std::array<Bytes, 64> PlaceWeigher::weigh(const PlaceGrid& places, const Vec3& velocity) {
    BlockWalk::Slices slices;
    for (int axis = 0; axis < 3; ++axis) {
        for (const auto& [low, high] : places.along[axis]) {
            slices[axis].push_back({low, high});
        }
    }
    for (std::size_t place = 0; place < places.size(); ++place) {
        const std::array<std::size_t, 3> at = places.indicesOf(place);
        for (int axis = 0; axis < 3; ++axis) {
            slices[axis][at[axis]].places |= AssetTally::Places{1} << place;
        }
    }
    for (BlockWalk& walk : walks_) {
        walk.setsAt(slices, velocity);
        walk.addTo(tally_);
    }
    tally_.addBytes(input_.permanentBytes, AssetTally::everywhere);
    return tally_.finish();
}

Spot PlaceWeigher::weigh(const Vec3& position, const Vec3& velocity) {
    PlaceGrid point;
    for (int axis = 0; axis < 3; ++axis) {
        point.along[axis] = {{position[axis], position[axis]}};
    }
    return {weigh(point, velocity)[0], position, velocity};
}

double PlaceWeigher::visits() const {
    double visits = 0;
    for (const BlockWalk& walk : walks_) {
        visits += walk.visits();
    }
    return visits;
}

double PlaceWeigher::expectedVisits(const AnalysisInput& input, const Vec3& size, const Vec3& velocity,
                                    double perAxis) {
    constexpr double sweepCost = 4;
    double visits = 100; // for the tally
    for (const GroupingInput* grouping : input.streamed) {
        if (grouping->blocks == nullptr) {
            continue;
        }
        const Vec3 sweep = BlockWalk::lookAheadOf(*grouping, velocity);
        const std::vector<BlockSets::Level>& levels = grouping->blocks->levels();
        for (std::size_t level = 0; level < levels.size(); ++level) {
            const double span = levels[level].span;
            double blocks = sweep == Vec3{} ? 1 : sweepCost;
            for (int dimension = 0; dimension < grouping->grid.dimensions(); ++dimension) {
                const Axis& axis = grouping->grid.axis(dimension);
                const double block = span * axis.length() / static_cast<double>(axis.count());
                double cells = 0;
                for (const LodBlock& box : grouping->asked) {
                    cells = std::max(cells, box.lod <= levels[level].lastLod ? box.cells.extent(dimension) : 0);
                }
                const double split = level + 1 < levels.size() ? levels[level + 1].span / span : 1;
                const double across = cells / span + split + std::abs(sweep[dimension]) / block;
                blocks *= std::min({across * perAxis, across + size[grouping->grid.component(dimension)] / block,
                                    axis.endless() ? INFINITY : std::ceil(static_cast<double>(axis.count()) / span)});
            }
            visits += blocks;
        }
    }
    return visits;
}

std::vector<Vec3> velocitiesToTry(const AnalysisInput& input, double topSpeed) {
    bool looksAhead = false;
    bool hasCushion = false;
    for (const GroupingInput* grouping : input.streamed) {
        looksAhead = looksAhead || grouping->blueprint->lookAhead > Time{0};
        hasCushion = hasCushion || grouping->blueprint->cushion > 0;
    }
    std::vector<Vec3> velocities(1);
    if (topSpeed <= 0 || (!looksAhead && !hasCushion)) {
        return velocities;
    }
    // The diagonals come first, then the axes, and then what lies between. A run a little off an axis also crosses the
    // edges beside it.
    constexpr std::array sixteenths{2, 10, 6, 14, 0, 8, 4, 12, 1, 3, 5, 7, 9, 11, 13, 15};
    constexpr double askew = 0.01;
    const Vec3 size = input.domain.size();
    const bool isSolid = size.y > 0 && size.z > 0;
    const auto add = [&](int sixteenth, double rise) {
        const double angle = sixteenth * std::numbers::pi / 8 + askew;
        Vec3 way{std::cos(angle), rise, 0};
        way[size.z > 0 ? 2 : 1] = std::sin(angle);
        velocities.push_back(way * (topSpeed / length(way)));
    };
    for (std::size_t at = 0; at < 4 && isSolid; ++at) {
        add(sixteenths[at], 0.7);
        add(sixteenths[at], -0.7);
    }
    for (std::size_t at = 0; at < (!looksAhead ? (isSolid ? 0U : 4U) : isSolid ? 8U : 16U); ++at) {
        add(sixteenths[at], 0);
    }
    if (isSolid && looksAhead) {
        add(2, 100);
        add(2, -100);
    }
    return velocities;
}

} // namespace farfield
