#include "farfield/editing/routes.h"

#include <map>

namespace farfield {
namespace {

const steps::Move* jumpIn(const Step& step) {
    const steps::Move* teleport = std::get_if<steps::Teleport>(&step);
    return teleport != nullptr ? teleport : std::get_if<steps::Move>(&step);
}

/// Null for a step that moves nobody.
const std::string* moverIn(const Step& step) {
    const auto* travel = std::get_if<steps::Travel>(&step);
    return travel != nullptr ? &travel->name : jumpIn(step) != nullptr ? &jumpIn(step)->name : nullptr;
}

bool isSettle(const Step& step) {
    return std::holds_alternative<steps::Settle>(step);
}

/// One mover's steps within a scenario.
class Legs {
public:
    Legs(const World& world, Scenario& scenario, std::string name)
        : world_(world), scenario_(scenario), steps_(scenario.steps), name_(std::move(name)) {}

    std::vector<int> places() const {
        std::vector<int> result;
        for (int place = 0; place < std::ssize(steps_); ++place) {
            if (const std::string* mover = moverIn(steps_[place]); mover != nullptr && *mover == name_) {
                result.push_back(place);
            }
        }
        return result;
    }

    /// The next leg starts just as this one ends.
    bool chained(int leg, int next) const {
        std::int64_t left = updatesFor(leg);
        for (int place = leg + 1; place < next; ++place) {
            if (isSettle(steps_[place])) {
                return false;
            }
            const auto* wait = std::get_if<steps::Wait>(&steps_[place]);
            left -= wait != nullptr ? scenario_.updatesIn(wait->time) : 0;
        }
        return left == 0;
    }

    /// Leaves everything else at its time.
    Step takeOut(int place) {
        Step step = std::move(steps_[place]);
        steps_.erase(steps_.begin() + place);
        auto* before = place > 0 ? std::get_if<steps::Wait>(&steps_[place - 1]) : nullptr;
        if (before != nullptr && place < std::ssize(steps_)) {
            const auto* after = std::get_if<steps::Wait>(&steps_[place]);
            if (after != nullptr) {
                before->time = scenario_.tick * (scenario_.updatesIn(before->time) + scenario_.updatesIn(after->time));
                steps_.erase(steps_.begin() + place);
            } else if (isSettle(steps_[place])) { // which waits by itself
                steps_.erase(steps_.begin() + place - 1);
            }
        }
        return step;
    }

    /// To start when the last leg ends, or as the first when the world has settled.
    void append(Step step) {
        const std::vector<int> legs = places();
        auto at = legs.empty() ? start() : steps_.begin() + legs.back() + 1;
        for (std::int64_t left = legs.empty() ? 0 : updatesFor(legs.back()); left > 0; ++at) {
            if (at == steps_.end() || isSettle(*at)) {
                at = steps_.insert(at, steps::Wait{scenario_.tick * left});
            }
            if (auto* wait = std::get_if<steps::Wait>(&*at)) {
                const std::int64_t updates = scenario_.updatesIn(wait->time);
                if (updates > left) {
                    wait->time = scenario_.tick * (updates - left);
                    at = steps_.insert(at, steps::Wait{scenario_.tick * left});
                }
                left -= updates;
            }
        }
        at = steps_.insert(at, std::move(step));
        if (std::none_of(at, steps_.end(), isSettle)) {
            steps_.emplace_back(steps::Settle{});
        }
    }

private:
    std::vector<Step>::iterator start() {
        const auto spawn = std::find_if(steps_.begin(), steps_.end(), [this](const Step& step) {
            const auto* player = std::get_if<steps::SpawnPlayer>(&step);
            return player != nullptr && player->name == name_;
        });
        return spawn != steps_.end() ? spawn + 1
                                     : steps_.begin() + (!steps_.empty() && isSettle(steps_.front()) ? 1 : 0);
    }

    std::int64_t updatesFor(int leg) const {
        double seconds = 0;
        for (const RoutePlan& route : routesOf(world_, scenario_)) {
            Vec3 from = route.start;
            for (const Waypoint& waypoint : route.waypoints) {
                seconds += waypoint.step == leg && waypoint.speed > 0.0
                               ? length(waypoint.position - from) / waypoint.speed.value_or(1)
                               : 0;
                from = waypoint.position;
            }
        }
        // A jump needs one update to be seen.
        return std::max<std::int64_t>(scenario_.updatesIn(Time{std::llround(std::ceil(std::min(seconds, 1e8) * 1e9))}),
                                      1);
    }

    const World& world_;
    Scenario& scenario_;
    std::vector<Step>& steps_;
    std::string name_;
};

/// Douglas and Peucker's way, with each point measured against where a steady mover would be at its time.
void simplify(std::span<const TimedPoint> way, double tolerance, std::vector<TimedPoint>& kept) {
    const TimedPoint& first = way.front();
    const TimedPoint& last = way.back();
    const auto stray = [&](const TimedPoint& point) {
        const double share = toSeconds(point.time - first.time) / std::max(toSeconds(last.time - first.time), 1e-9);
        return length(point.position - (first.position + (last.position - first.position) * share));
    };
    const auto worst = std::max_element(way.begin() + 1, way.end() - 1,
                                        [&](const auto& a, const auto& b) { return stray(a) < stray(b); });
    if (way.size() > 2 && stray(*worst) > tolerance) {
        simplify({way.begin(), worst + 1}, tolerance, kept);
        simplify({worst, way.end()}, tolerance, kept);
    } else {
        kept.push_back(last);
    }
}

double twoDigits(double value) {
    const double scale = std::pow(10, 1 - std::floor(std::log10(value)));
    return scale >= 1 ? std::round(value * scale) / scale : std::round(value * scale) * std::round(1 / scale);
}

} // namespace

std::vector<RoutePlan> routesOf(const World& world, const Scenario& scenario) {
    std::map<std::string, RoutePlan> routes;
    const auto begin = [&routes](const auto& actor) {
        routes.try_emplace(actor.name, RoutePlan{actor.name, actor.position});
    };
    std::for_each(world.players.begin(), world.players.end(), begin);
    std::for_each(world.keepAlives.begin(), world.keepAlives.end(), begin);
    for (int place = 0; place < std::ssize(scenario.steps); ++place) {
        const Step& step = scenario.steps[place];
        if (const auto* player = std::get_if<steps::SpawnPlayer>(&step)) {
            begin(*player);
        } else if (const auto* keepAlive = std::get_if<steps::SpawnKeepAlive>(&step)) {
            begin(*keepAlive);
        }
        const auto route = moverIn(step) != nullptr ? routes.find(*moverIn(step)) : routes.end();
        if (route == routes.end()) {
            continue;
        }
        if (const auto* travel = std::get_if<steps::Travel>(&step)) {
            for (int point = 0; point < std::ssize(travel->through); ++point) {
                route->second.waypoints.push_back({travel->through[point], travel->speed, place, point});
            }
        } else if (const steps::Move* jump = jumpIn(step)) {
            route->second.waypoints.push_back({jump->to, std::nullopt, place});
        }
    }
    std::vector<RoutePlan> result;
    for (auto& [name, route] : routes) {
        if (!route.waypoints.empty()) {
            result.push_back(std::move(route));
        }
    }
    return result;
}

void extendRoute(const World& world, Scenario& scenario, const std::string& name, const Vec3& position,
                 std::optional<double> speed) {
    Legs legs(world, scenario, name);
    const std::vector<int> places = legs.places();
    auto* last = places.empty() ? nullptr : std::get_if<steps::Travel>(&scenario.steps[places.back()]);
    if (last != nullptr && last->speed == speed) {
        last->through.push_back(position);
    } else {
        legs.append(speed ? Step(steps::Travel{name, *speed, {position}}) : Step(steps::Teleport{{name, position}}));
    }
}

void replaceStep(const World& world, Scenario& scenario, int place, const std::optional<Step>& step) {
    const std::string* mover = moverIn(scenario.steps[place]);
    Legs legs(world, scenario, mover != nullptr ? *mover : std::string());
    std::vector<int> following = legs.places();
    std::erase_if(following, [&](int leg) { return leg < place || mover == nullptr; });
    const auto pause = std::adjacent_find(following.begin(), following.end(),
                                          [&legs](int leg, int next) { return !legs.chained(leg, next); });
    std::vector<Step> later;
    for (auto leg = following.rbegin(); pause == following.end() && leg != following.rend() && *leg > place; ++leg) {
        later.push_back(legs.takeOut(*leg));
    }
    if (step) {
        scenario.steps[place] = *step;
    } else {
        legs.takeOut(place);
    }
    for (; !later.empty(); later.pop_back()) {
        legs.append(std::move(later.back()));
    }
}

void moveWaypoint(const World& world, Scenario& scenario, const Waypoint& waypoint, const Vec3& position) {
    Step step = scenario.steps[waypoint.step];
    std::visit(
        [&]<class T>(T& typed) {
            if constexpr (std::is_same_v<T, steps::Travel>) {
                typed.through[waypoint.point] = position;
            } else if constexpr (std::is_base_of_v<steps::Move, T>) {
                typed.to = position;
            }
        },
        step);
    replaceStep(world, scenario, waypoint.step, step);
}

void removeWaypoint(const World& world, Scenario& scenario, const Waypoint& waypoint) {
    Step step = scenario.steps[waypoint.step];
    auto* travel = std::get_if<steps::Travel>(&step);
    if (travel != nullptr) {
        travel->through.erase(travel->through.begin() + waypoint.point);
    }
    replaceStep(world, scenario, waypoint.step,
                travel != nullptr && !travel->through.empty() ? std::optional(step) : std::nullopt);
}

void recordRoute(const World& world, Scenario& scenario, const std::string& name, std::span<const TimedPoint> way,
                 double tolerance) {
    if (way.size() < 2) {
        return;
    }
    Legs legs(world, scenario, name);
    for (std::vector<int> places = legs.places(); !places.empty(); places = legs.places()) {
        legs.takeOut(places.back());
    }
    std::vector<TimedPoint> kept{way.front()};
    simplify(way, tolerance, kept);
    double speed = 0;
    for (std::size_t place = 1; place < kept.size(); ++place) {
        const double metres = length(kept[place].position - kept[place - 1].position);
        const double measured =
            std::max(metres / std::max(toSeconds(kept[place].time - kept[place - 1].time), 1e-3), 0.01);
        // A hand is never steady, and a new step for each wobble would be unreadable.
        speed = std::abs(measured - speed) < 0.25 * speed ? speed : twoDigits(measured);
        if (metres > 0) {
            extendRoute(world, scenario, name, kept[place].position, speed);
        }
    }
}

} // namespace farfield
