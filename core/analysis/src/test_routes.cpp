#include "test_routes.h"

namespace farfield {

bool matters(const World& world, const Switch& item) {
    return std::ranges::any_of(world.groupings, [&item](const Grouping& grouping) {
        return std::ranges::count(grouping.when, item.name, &SwitchCondition::name) > 0;
    });
}

TestRoutes::TestRoutes(const AnalysisInput& input, double topSpeed, Time tick)
    : input_(input),
      topSpeed_(topSpeed),
      hasView_(
          std::ranges::any_of(input.world.blueprints, [](const Blueprint& each) { return each.view.has_value(); })) {
    constexpr double mostUpdatesInALeg = 20'000;
    constexpr double mostReach = 16;
    for (int axis = 0; axis < 3 && !input.streamed.empty(); ++axis) {
        if (input.domain.size()[axis] > 0) {
            axes_.push_back(axis);
            cell_[axis] = input.coarsestCell[axis];
            reach_ = std::clamp(input.reach[axis] / cell_[axis], reach_, mostReach);
        }
    }
    longestLeg_ = axes_.empty() ? 0 : mostUpdatesInALeg * topSpeed * toSeconds(tick) / length(cell_);
    for (const Switch& each : input.world.switches) {
        for (const std::string& value : matters(input.world, each) ? each.values : std::vector<std::string>()) {
            flips_.push_back({each.name, value});
        }
    }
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

std::vector<TestRoute> TestRoutes::probes(const Vec3& place) const {
    const Vec3 way{1.2, 0.9, 1};
    std::vector<TestRoute> routes{{place, {{offset(place, way)}, {offset(place, way * -1)}}}};
    for (const steps::SetSwitch& flip : flips_) {
        routes.push_back({place, {{.to = offset(place, way), .flip = flip}}});
    }
    return routes;
}

std::vector<TestRoute> TestRoutes::around(const Vec3& place) {
    constexpr int walksOfEachSize = 6;
    std::vector<TestRoute> routes{{place}};
    for (const Vec3& direction : directions()) {
        const auto at = [&](double cells) { return offset(place, direction * cells); };
        // What `ranges` take in depends on where in its cell the player is.
        for (const double cells : {0.125, 0.25, 0.375, 0.5}) {
            routes.front().legs.push_back({at(cells), 0, true});
        }
        // A disk that is a tenth too slow takes ten times the pattern's reach to use up what was loaded ahead.
        routes.push_back({at(-12 * reach_), {{place}, {at(2)}}});
        // What a trigger has loaded, or a rest has let go, only shows on the way out.
        routes.push_back({place, {{at(3 * reach_ + 4)}}});
        // Look-ahead has loaded the wrong side of a reversal, and cushions and pools are at their fullest.
        routes.push_back({at(-2), {{at(0.6)}, {at(-2)}}});
        // So has a view cone before a sudden start, and a grouping that is going off loads nothing.
        routes.push_back({at(-1.5), {{.to = at(2), .flip = randomFlip()}}, 45.0 * static_cast<double>(below(8))});
    }
    for (const double radius : {1.5, 3.0, reach_ + 3}) {
        for (int walk = 0; walk < walksOfEachSize; ++walk) {
            routes.push_back({offset(place, randomCells(radius)),
                              {randomLeg(place, radius), randomLeg(place, radius), randomLeg(place, radius)}});
        }
    }
    return routes;
}

TestRoute TestRoutes::varied(TestRoute route) {
    constexpr std::size_t mostLegs = 6;
    std::vector<TestRoute::Leg>& legs = route.legs;
    if (legs.size() > mostLegs) { // one stand of many
        route = {legs[below(legs.size())].to};
    }
    if (legs.empty()) {
        legs.push_back(randomLeg(route.start, 2));
    }
    const auto at = legs.begin() + static_cast<std::ptrdiff_t>(below(legs.size()));
    const Vec3 shift = randomCells(std::array{0.2, 0.6, 1.5, 3.0}[below(4)]);
    switch (below(10)) {
    case 0:
    case 1:
        for (TestRoute::Leg& leg : legs) {
            leg.to = offset(leg.to, shift);
        }
        [[fallthrough]];
    case 2:
        route.start = offset(route.start, shift);
        break;
    case 3:
        *at = randomLeg(at->to, 0);
        break;
    case 4:
        legs.insert(at, randomLeg(at->to, 2));
        legs.resize(std::min(legs.size(), mostLegs));
        break;
    case 5:
        legs.push_back(randomLeg(legs.back().to, 3));
        if (legs.size() > 3) {
            route.start = legs.front().to;
            legs.erase(legs.begin());
        }
        break;
    case 6:
        route.heading = 15.0 * static_cast<double>(below(24));
        [[fallthrough]];
    default:
        at->to = offset(at->to, shift);
    }
    return route;
}

Vec3 TestRoutes::randomCells(double radius) {
    const auto share = [this] { return static_cast<double>(below(2001)) / 1000 - 1; };
    return Vec3{share(), share(), share()} * radius;
}

/// Some are slower, since look-ahead then loads less.
TestRoute::Leg TestRoutes::randomLeg(const Vec3& place, double radius) {
    return {offset(place, randomCells(radius)), std::array{1.0, 1.0, 1.0, 1.0, 0.75, 0.5}[below(6)], below(5) == 0,
            below(2) == 0 ? randomFlip() : std::nullopt};
}

std::optional<steps::SetSwitch> TestRoutes::randomFlip() {
    return flips_.empty() ? std::nullopt : std::optional(flips_[below(flips_.size())]);
}

std::vector<Step> TestRoutes::stepsOf(const TestRoute& route) const {
    const std::string& name = input_.player.name;
    std::vector<Step> list{steps::Teleport{{name, route.start}}};
    if (hasView_) {
        list.emplace_back(steps::Turn{name, route.heading});
    }
    list.emplace_back(steps::Settle{});
    Vec3 from = route.start;
    double seconds = 0; // of the travel that is under way
    for (const TestRoute::Leg& leg : route.legs) {
        const double speed = topSpeed_ * leg.speed;
        auto* travel = std::get_if<steps::Travel>(&list.back());
        if (travel != nullptr && travel->speed == speed && !leg.flip) {
            travel->through.push_back(leg.to);
        } else {
            if (travel != nullptr) {
                list.emplace_back(steps::Wait{std::chrono::milliseconds(std::llround(seconds * 1000) + 1)});
            }
            if (leg.flip) {
                list.emplace_back(*leg.flip);
            }
            list.push_back(speed > 0 ? Step(steps::Travel{name, speed, {leg.to}}) : steps::Teleport{{name, leg.to}});
            seconds = 0;
        }
        seconds += speed > 0 ? length(leg.to - from) / speed : 0;
        from = leg.to;
        if (leg.rests || &leg == &route.legs.back()) {
            list.emplace_back(steps::Settle{});
        }
    }
    return list;
}

} // namespace farfield
