#include "area_search.h"

namespace farfield {
namespace {

struct Area {
    /// Both ends are included.
    Bounds bounds;
    double atMost = INFINITY;
    /// An index into the velocities. An area that is not small stands for all of them.
    std::size_t velocity = 0;
    bool isSmall = false;
};

struct Division {
    std::vector<Area> parts;
    std::vector<Spot> spots;
    double visits = 0;
};

/// The nearest side of a cell that decides a key cell, if it is within `slack`. The bound of an area inside one such
/// cell is exact.
double snapped(const AnalysisInput& input, int axis, double cut, double slack) {
    double nearest = cut;
    for (const GroupingInput* grouping : input.streamed) {
        const Bounds cell = grouping->grid.bounds(grouping->grid.cellAt({cut, cut, cut}));
        for (const double side : {cell.min[axis], cell.max[axis]}) {
            if (grouping->blueprint->ranges.empty() && cell.size()[axis] > 0 && std::abs(side - cut) <= slack) {
                slack = std::abs(side - cut);
                nearest = side;
            }
        }
    }
    return nearest;
}

PlaceGrid partsOf(const AnalysisInput& input, const Bounds& area) {
    const Vec3 size = area.size();
    const auto most = static_cast<double>(PlaceGrid::mostIntervals(size));
    const double step = std::max({size.x, size.y, size.z}) / most;
    PlaceGrid parts;
    for (int axis = 0; axis < 3; ++axis) {
        const int count = static_cast<int>(std::clamp(std::ceil(size[axis] / step), 1.0, most));
        double low = area.min[axis];
        for (int part = 1; part < count; ++part) {
            const double even = area.min[axis] + size[axis] * part / count;
            if (const double cut = snapped(input, axis, even, size[axis] / count / 2);
                cut > low && cut <= area.max[axis]) {
                parts.along[axis].emplace_back(low, std::nextafter(cut, low));
                low = cut;
            }
        }
        parts.along[axis].emplace_back(low, area.max[axis]);
    }
    return parts;
}

void addForEachVelocity(const AreaSearch& search, Area area, std::vector<Area>& areas) {
    area.isSmall = isSmallArea(search.input, area.bounds);
    for (; area.velocity < (area.isSmall ? search.velocities.size() : 1); ++area.velocity) {
        areas.push_back(area);
    }
}

Division divide(const AreaSearch& search, const Area& area, bool hasQuickBound) {
    constexpr double visitsOfQuickBounds = 1000;
    const PlaceGrid parts = partsOf(search.input, area.bounds);
    const auto boundOf = [&](std::size_t part) {
        return hasQuickBound ? std::min(area.atMost, search.quickBound(parts.boundsOf(part))) : area.atMost;
    };
    Division division{.visits = visitsOfQuickBounds};
    if (!area.isSmall) {
        for (std::size_t part = 0; part < parts.size(); ++part) {
            addForEachVelocity(search, {parts.boundsOf(part), boundOf(part)}, division.parts);
        }
        return division;
    }
    PlaceWeigher weigher(search.input);
    const Vec3& velocity = search.velocities[area.velocity];
    const PlaceGrid centres = parts.centres();
    const std::array<Bytes, 64> atMost = weigher.weigh(parts, velocity);
    const std::array<Bytes, 64> atCentres = weigher.weigh(centres, velocity);
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const Vec3 centre = centres.boundsOf(part).min;
        const bool isInside = search.input.isInsideAGrid(centre);
        if (isInside) {
            division.spots.push_back({atCentres[part], centre, velocity});
        }
        if (!isInside || atMost[part] > atCentres[part]) {
            division.parts.push_back({parts.boundsOf(part), std::min(boundOf(part), static_cast<double>(atMost[part])),
                                      area.velocity, true});
        }
    }
    division.visits += weigher.visits();
    return division;
}

/// Divides the areas that may need most, and returns their parts.
std::vector<Area> divideHighest(const AreaSearch& search, std::vector<Area> areas, Work& work) {
    constexpr std::size_t mostWithinCells = 96; // their bounds differ little, and many are copies of one pattern
    const double cell = length(search.input.finestCell);
    std::ranges::stable_sort(areas, std::greater(), &Area::atMost);
    std::vector<Area> parts;
    double visits = 0;
    std::size_t withinCells = 0;
    std::size_t batchSize = 2; // fixed steps, so that the number of cores changes nothing
    for (auto next = areas.begin(); next != areas.end() && visits < search.effort && work.keepGoing();) {
        std::vector<Area> batch;
        for (; next != areas.end() && batch.size() < batchSize; ++next) {
            const double size = length(next->bounds.size());
            if (size > cell / 400 && next->atMost > search.threshold(next->bounds) &&
                (size > cell / 2 || ++withinCells <= mostWithinCells)) {
                batch.push_back(*next);
            }
        }
        std::vector<Division> divisions(batch.size());
        work.forEach(batch.size(), [&](std::size_t at) {
            divisions[at] = divide(search, batch[at], search.quickBound && length(batch[at].bounds.size()) > cell);
        });
        for (const Division& division : divisions) {
            std::ranges::for_each(division.spots, search.found);
            parts.insert(parts.end(), division.parts.begin(), division.parts.end());
            visits += division.visits;
        }
        batchSize = visits < search.effort / 8 ? std::min<std::size_t>(2 * batchSize, 32) : batchSize;
    }
    return parts;
}

} // namespace

bool isSmallArea(const AnalysisInput& input, const Bounds& area) {
    return PlaceWeigher::expectedVisits(input, area.size(), {}) <=
           20'000 + 1.1 * PlaceWeigher::expectedVisits(input, {}, {});
}

void searchAreas(const AreaSearch& search, Work& work) {
    Area whole{search.space};
    for (int axis = 0; axis < 3; ++axis) {
        whole.bounds.max[axis] = std::nextafter(whole.bounds.max[axis], whole.bounds.min[axis]);
    }
    std::vector<Area> areas;
    addForEachVelocity(search, whole, areas);
    // Far from the origin, an area can be too small to divide.
    for (int depth = 0; depth < 32 && !areas.empty() && work.keepGoing(); ++depth) {
        areas = divideHighest(search, std::move(areas), work);
    }
}

} // namespace farfield
