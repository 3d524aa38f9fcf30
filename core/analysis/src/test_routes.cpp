#include "test_routes.h"

namespace farfield {
namespace {

/// From -1 to 1. The standard's distributions differ between systems.
double signedShare(std::mt19937& random) {
    return static_cast<double>(random()) / 2147483648.0 - 1;
}

} // namespace

TestRoutes::TestRoutes(const AnalysisInput& input, double topSpeed, Time tick) : input_(input), topSpeed_(topSpeed) {
    constexpr double mostUpdatesInALeg = 40'000;
    constexpr double mostReach = 16;
    for (int axis = 0; axis < 3 && !input.streamed.empty(); ++axis) {
        if (input.domain.size()[axis] > 0) {
            axes_.push_back(axis);
            cell_[axis] = input.coarsestCell[axis];
            reach_ = std::clamp(input.reach[axis] / cell_[axis], reach_, mostReach);
        }
    }
    longestLeg_ = axes_.empty() ? 0 : mostUpdatesInALeg * topSpeed * toSeconds(tick) / length(cell_);
}

Vec3 TestRoutes::offset(const Vec3& place, const Vec3& cells) const {
    const double shortened = std::min(1.0, longestLeg_ / std::max(length(cells), 1e-9));
    Vec3 point = place;
    for (const int axis : axes_) {
        // Round figures keep a witness readable.
        const double unit = std::exp2(std::floor(std::log2(input_.finestCell[axis] / 128)));
        point[axis] = std::round((place[axis] + cells[axis] * shortened * cell_[axis]) / unit) * unit;
        if (!input_.repeatsAlong(axis)) { // a trigger or a start can lie outside
            point[axis] = std::clamp(point[axis], std::min(place[axis], input_.domain.min[axis] + unit),
                                     std::max(place[axis], input_.domain.max[axis] - unit));
        }
    }
    return point;
}

Step TestRoutes::travel(std::vector<Vec3> through, double shareOfTopSpeed) const {
    return steps::Travel{input_.player.name, topSpeed_ * shareOfTopSpeed, std::move(through)};
}

/// Along each axis and each diagonal.
std::vector<Vec3> TestRoutes::directions() const {
    std::vector<Vec3> all{Vec3{}};
    for (const int axis : axes_) {
        for (Vec3 direction : std::vector(all)) {
            for (const double sign : {-1, 1}) {
                direction[axis] = sign;
                all.push_back(direction);
            }
        }
    }
    all.erase(all.begin());
    return all;
}

TestRoute TestRoutes::probe(const Vec3& place) const {
    const Vec3 way{1.6, 1.2, 1.4};
    return {place, {travel({offset(place, way), offset(place, way * -1), place}), steps::Settle{}}};
}

std::vector<TestRoute> TestRoutes::around(const Vec3& place) const {
    constexpr int walksOfEachSize = 10;
    std::vector<TestRoute> routes;
    addStands(place, routes);
    addFlips(place, routes);
    for (const Vec3& direction : directions()) {
        const auto at = [&](double cells) { return offset(place, direction * cells); };
        // A disk that is a tenth too slow takes ten times the pattern's reach to use up what was loaded ahead.
        routes.push_back({at(-12 * reach_), {travel({place, at(reach_ + 1)}), steps::Settle{}}});
        // Look-ahead has loaded the wrong side of a reversal, and cushions and pools are at their fullest.
        routes.push_back({at(-reach_ - 1), {travel({at(0.6), at(-2), at(2), at(-reach_ - 1)}), steps::Settle{}}});
    }
    std::mt19937 random(1);
    for (const double radius : {1.5, 4.0, reach_ + 4}) {
        for (int walk = 0; walk < walksOfEachSize; ++walk) {
            routes.push_back(randomWalk(place, radius, random));
        }
    }
    return routes;
}

/// What `ranges` take in depends on where in its cell the player is.
void TestRoutes::addStands(const Vec3& place, std::vector<TestRoute>& routes) const {
    TestRoute& route = routes.emplace_back(TestRoute{place});
    for (const Vec3& direction : directions()) {
        for (const double cells : {0.125, 0.25, 0.375, 0.5}) {
            route.steps.insert(
                route.steps.end(),
                {steps::Teleport{{input_.player.name, offset(place, direction * cells)}}, steps::Settle{}});
        }
    }
}

void TestRoutes::addFlips(const Vec3& place, std::vector<TestRoute>& routes) const {
    for (const Switch& each : input_.world.switches) {
        for (const std::string& value : each.values) {
            routes.push_back({place, {steps::SetSwitch{each.name, value}, steps::Settle{}}});
            TestRoute& moving = routes.emplace_back(probe(place));
            moving.steps.insert(moving.steps.begin(), steps::SetSwitch{each.name, value});
        }
    }
}

/// Two stretches of bends, with a rest after each. Some are slower, since look-ahead then loads less.
TestRoute TestRoutes::randomWalk(const Vec3& place, double radius, std::mt19937& random) const {
    constexpr int bends = 6;
    const auto somewhere = [&] {
        return offset(place, Vec3{signedShare(random), signedShare(random), signedShare(random)} * radius);
    };
    TestRoute route{somewhere()};
    for (const double speed : {1.0, random() % 2 == 0 ? 1.0 : 0.6}) {
        std::vector<Vec3> through(bends);
        std::ranges::generate(through, somewhere);
        route.steps.insert(route.steps.end(), {travel(std::move(through), speed), steps::Settle{}});
    }
    return route;
}

} // namespace farfield
