#include "adversary.h"

#include "adversary_worlds.h"
#include "farfield/simulation/simulation.h"
#include "farfield/world/profiles.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace farfield::testing {
namespace {

constexpr int randomRuns = 40;
constexpr int climbingRuns = 110;
constexpr std::size_t mostLegs = 10;
constexpr std::int64_t mostUpdates = 1500;

struct Leg {
    Vec3 to;
    double speed = 1;
    int restUpdates = 0;
    /// The switch flips as the leg starts.
    bool flip = false;
};

struct Route {
    Vec3 start;
    std::vector<Leg> legs{};
};

/// One figure to drive over its limit, and the best route so far.
struct Goal {
    CheckKind kind = CheckKind::memory;
    double limit = 0;
    double value = -1;
    double strain = 0;
    Route route{};
};

double figureOf(const Summary& summary, CheckKind kind) {
    if (kind == CheckKind::memory) {
        return static_cast<double>(summary.peakBytes);
    }
    return toSeconds(kind == CheckKind::holes ? summary.voidTime : summary.worstFrameTime);
}

class Adversary {
public:
    Adversary(World world, Profile profile, std::uint32_t seed)
        : world_(std::move(world)),
          profile_(std::move(profile)),
          dice_(seed),
          cell_(world_.groupings.front().grid.rows.size),
          topSpeed_(world_.players.front().topSpeed.value_or(1)) {
        findHeavyPlaces();
        goals_.push_back({CheckKind::holes});
        if (world_.budget.memory && !world_.budget.hard) {
            goals_.push_back({CheckKind::memory, static_cast<double>(*world_.budget.memory)});
        }
        if (world_.budget.frameTime) {
            goals_.push_back({CheckKind::frames, toSeconds(*world_.budget.frameTime)});
        }
    }

    std::vector<Breakage> search() {
        for (int run = 0; run < randomRuns; ++run) {
            attempt(randomRoute());
        }
        for (int run = 0; run < climbingRuns; ++run) {
            Route route = goals_[dice_.below(goals_.size())].route;
            for (int left = dice_.whole(1, 3); left > 0; --left) {
                mutate(route);
            }
            attempt(route);
        }
        std::vector<Breakage> found;
        for (const Goal& goal : goals_) {
            if (goal.value > goal.limit) {
                found.push_back({goal.kind, goal.value, witnessOf(goal)});
            }
        }
        return found;
    }

private:
    void findHeavyPlaces() {
        for (const Grouping& grouping : world_.groupings) {
            for (const LodGroup& lod : grouping.lods) {
                for (const Override& box : lod.overrides) {
                    const Vec3 sum{static_cast<double>(box.columns.min + box.columns.max - 1), 0,
                                   static_cast<double>(box.rows.min + box.rows.max - 1)};
                    heavyPlaces_.push_back(sum * (cell_ / 2));
                }
            }
        }
        for (const Trigger& trigger : world_.triggers) {
            heavyPlaces_.push_back((trigger.box.min + trigger.box.max) * 0.5);
        }
    }

    Vec3 gridSize() const {
        const GridDefinition& grid = world_.groupings.front().grid;
        return Vec3{static_cast<double>(grid.columns.count), 0, static_cast<double>(grid.rows.count)} * cell_;
    }

    Vec3 insideGrid(const Vec3& place) const {
        const Vec3 size = gridSize();
        return {world_.endless.columns ? place.x : std::clamp(place.x, 0.5, size.x - 0.5), 0,
                std::clamp(place.z, 0.5, size.z - 0.5)};
    }

    Vec3 around(const Vec3& place, double cells) {
        return insideGrid(place + Vec3{dice_.real(-cells, cells), 0, dice_.real(-cells, cells)} * cell_);
    }

    Vec3 somePlace() {
        if (!heavyPlaces_.empty() && dice_.chance(60)) {
            const Vec3 heavy = heavyPlaces_[dice_.below(heavyPlaces_.size())];
            return around(heavy, dice_.oneOf({0.1, 1.0, 3.0}));
        }
        const Vec3 size = gridSize();
        return insideGrid({dice_.real(0, size.x), 0, dice_.real(0, size.z)});
    }

    Leg legFrom(const Vec3& place) {
        return {dice_.chance(50) ? somePlace() : around(place, dice_.oneOf({1.0, 3.0, 6.0})), someSpeed(), someRest(),
                dice_.chance(25)};
    }

    double someSpeed() { return dice_.chance(80) ? topSpeed_ : topSpeed_ * dice_.real(0.3, 1); }
    int someRest() { return dice_.chance(80) ? 0 : dice_.whole(1, 40); }

    Route randomRoute() {
        Route route{somePlace()};
        for (int left = dice_.whole(2, 6); left > 0; --left) {
            route.legs.push_back(legFrom(route.legs.empty() ? route.start : route.legs.back().to));
        }
        return route;
    }

    void mutate(Route& route) {
        const std::size_t index = dice_.below(route.legs.size());
        const auto place = route.legs.begin() + static_cast<std::ptrdiff_t>(index);
        const Vec3 from = index == 0 ? route.start : route.legs[index - 1].to;
        switch (dice_.whole(0, 9)) {
        case 0:
            route.start = around(route.start, 2);
            break;
        case 1:
            place->speed = someSpeed();
            place->restUpdates = someRest();
            break;
        case 2:
            place->flip = !place->flip;
            break;
        case 3:
            if (route.legs.size() > 1) {
                route.legs.erase(place);
            }
            break;
        case 4:
            route.legs.insert(place, legFrom(from));
            break;
        case 5:
            route.legs.insert(place + 1, Leg{from, topSpeed_});
            break;
        case 6:
            route.legs.insert(place + 1, legFrom(place->to));
            break;
        default:
            place->to = around(place->to, dice_.oneOf({0.3, 1.0, 3.0}));
        }
        route.legs.resize(std::min(route.legs.size(), mostLegs));
    }

    Scenario scenarioOf(const Route& route) const {
        Scenario scenario = withProfile(Scenario{}, profile_);
        const std::string& player = world_.players.front().name;
        scenario.steps.emplace_back(steps::Teleport{{player, route.start}});
        scenario.steps.emplace_back(steps::Settle{});
        Vec3 position = route.start;
        std::size_t flips = 0;
        std::int64_t total = 0;
        for (const Leg& leg : route.legs) {
            const Vec3 way = leg.to - position;
            const double needed = std::hypot(way.x, way.z) / (leg.speed * toSeconds(scenario.tick));
            // Rounded down, so that the player turns without a stop, which would drop its look-ahead.
            const std::int64_t updates = std::max<std::int64_t>(1, static_cast<std::int64_t>(needed)) + leg.restUpdates;
            if (leg.flip && !world_.switches.empty()) {
                const Switch& state = world_.switches.front();
                scenario.steps.emplace_back(steps::SetSwitch{state.name, state.values[++flips % state.values.size()]});
            }
            scenario.steps.emplace_back(steps::Travel{player, leg.speed, {leg.to}});
            scenario.steps.emplace_back(steps::Wait{scenario.tick * updates});
            const auto taken = static_cast<double>(updates);
            position = taken >= needed ? leg.to : position + way * (taken / needed);
            total += updates;
            if (total > mostUpdates) {
                break;
            }
        }
        scenario.steps.emplace_back(steps::Settle{});
        return scenario;
    }

    Scenario witnessOf(const Goal& goal) const {
        Scenario scenario = scenarioOf(goal.route);
        if (goal.kind == CheckKind::memory) {
            scenario.limits.peakBytes = world_.budget.memory;
        } else if (goal.kind == CheckKind::holes) {
            scenario.limits.voidTime = Time{0};
        } else {
            scenario.limits.worstFrameTime = world_.budget.frameTime;
        }
        return scenario;
    }

    void attempt(const Route& route) {
        const Scenario scenario = scenarioOf(route);
        const std::variant<Report, Problem> outcome = simulate(world_, scenario);
        if (const auto* problem = std::get_if<Problem>(&outcome)) {
            throw std::runtime_error(problem->message);
        }
        const auto& report = std::get<Report>(outcome);

        // Void time is flat until a hole opens, so climb by how far loading fell behind: the time to settle at the end.
        Time behind = report.time - report.summary.longestFullWait + report.summary.coarseTime;
        for (const Step& step : scenario.steps) {
            if (const auto* wait = std::get_if<steps::Wait>(&step)) {
                behind -= wait->time;
            }
        }
        for (Goal& goal : goals_) {
            const double value = figureOf(report.summary, goal.kind);
            const double strain = goal.kind == CheckKind::holes ? toSeconds(behind) : 0;
            if (std::pair(value, strain) >= std::pair(goal.value, goal.strain)) {
                goal = {goal.kind, goal.limit, value, strain, route};
            }
        }
    }

    World world_;
    Profile profile_;
    Dice dice_;
    double cell_;
    double topSpeed_;
    std::vector<Vec3> heavyPlaces_;
    std::vector<Goal> goals_;
};

} // namespace

std::vector<Breakage> findBreakages(const World& world, std::uint32_t seed) {
    const Profile& profile = world.profiles.front();
    // Another seed than the world's, so that routes do not repeat its draws.
    return Adversary(*withProfile(world, profile.name), profile, seed ^ 0x9e3779b9U).search();
}

} // namespace farfield::testing
