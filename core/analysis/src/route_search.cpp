#include "route_search.h"

#include "farfield/simulation/simulation.h"
#include "farfield/world/text.h"
#include "test_routes.h"

#include <set>

namespace farfield {
namespace {

/// The steps that give each switch a value, before the first update.
using SwitchSetting = std::vector<Step>;

Result<std::vector<SwitchSetting>> switchSettingsOf(const World& world) {
    constexpr std::size_t mostSettings = 256;
    std::vector<SwitchSetting> settings(1);
    for (const Switch& each : world.switches) {
        const auto dependsOnIt = [&each](const Grouping& grouping) {
            return std::ranges::count(grouping.when, each.name, &SwitchCondition::name) > 0;
        };
        if (std::ranges::none_of(world.groupings, dependsOnIt)) {
            continue;
        }
        if (settings.size() * each.values.size() > mostSettings) {
            return Error{text::join("the switches have over ", mostSettings, " settings, which is too many to try")};
        }
        for (const SwitchSetting& before : std::vector(settings)) {
            for (const std::string& value : each.values) {
                if (value != each.startValue()) {
                    settings.emplace_back(before).emplace_back(steps::SetSwitch{each.name, value});
                }
            }
        }
    }
    return settings;
}

struct Peak {
    double value = 0;
    Vec3 position;
};

/// Watches one run.
class RunMeter {
public:
    RunMeter(const std::string& player, Time tick) : name_(player), tick_(toSeconds(tick)) {}

    void measure(const Engine& engine, const Update& update, const Playback& playback) {
        const Statistics totals = engine.statistics();
        const auto raise = [&](Peak& peak, double value) {
            if (value > peak.value) {
                peak = {value, playback.positionOf(name_)};
            }
        };
        raise(peakBytes, static_cast<double>(totals.peakBytes));
        raise(voidTime, toSeconds(playback.playerSummary().voidTime));
        raise(frameTime, toSeconds(update.frameTime));
        if (totals.degraded > 0 && standsOnDegradedGround(engine, playback)) {
            raise(degradedGround, degradedGround.value + tick_);
        }
        mostDegraded = std::max(mostDegraded, totals.degraded);
        busyUpdates += hasSettled_ && totals.queued + totals.running + totals.ready > 0 ? 1 : 0;
        hasSettled_ = hasSettled_ || totals.settled();
    }

    Peak peakBytes;
    Peak degradedGround;
    Peak voidTime;
    Peak frameTime;
    // How near a run that breaks nothing has come to it.
    std::int64_t mostDegraded = 0;
    std::int64_t busyUpdates = 0;

private:
    bool standsOnDegradedGround(const Engine& engine, const Playback& playback) {
        if (!player_) {
            const std::vector<ActorState> actors = playback.actors();
            player_ = std::ranges::find(actors, name_, &ActorState::name)->player;
        }
        if (const Ground ground = engine.ground(player_); !ground.blank && !ground.coarse) {
            return false;
        }
        const Vec3 position = playback.positionOf(name_);
        return std::ranges::any_of(engine.degradedCells(), [&](const DegradedCell& degraded) {
            const Grid& grid = engine.grid(degraded.grouping);
            return grid.blockAt(degraded.cell, degraded.span).contains(grid.cellAt(position));
        });
    }

    std::string name_;
    double tick_;
    PlayerId player_;
    bool hasSettled_ = false;
};

class RouteSearch {
public:
    RouteSearch(const SearchRequest& request, Work& work)
        : request_(request), routes_(request.input, request.topSpeed, request.tick), work_(work) {}

    Status search(const SwitchSetting& setting, const std::vector<Vec3>& places, double firstShare, double lastShare) {
        work_.beginStage(std::lerp(firstShare, lastShare, 0.2));
        std::vector<TestRoute> routes;
        routes.reserve(places.size());
        for (const Vec3& place : places) {
            routes.push_back(routes_.probe(place));
        }
        const Result<std::vector<RunMeter>> probes = runAll(setting, routes);
        if (!probes) {
            return probes.error();
        }
        work_.beginStage(lastShare);
        routes.clear();
        for (const std::size_t place : worstOf(*probes)) {
            std::ranges::move(routes_.around(places[place]), std::back_inserter(routes));
        }
        const Result<std::vector<RunMeter>> runs = runAll(setting, routes);
        return runs ? Status(Done{}) : runs.error();
    }

    SearchResult result;

private:
    /// The probes that were worst for memory, for the ground and for frames.
    static std::set<std::size_t> worstOf(const std::vector<RunMeter>& probes) {
        std::set<std::size_t> chosen;
        const auto choose = [&](std::size_t count, auto&& figure) {
            std::vector<std::size_t> order(probes.size());
            std::iota(order.begin(), order.end(), 0);
            std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t at) { return figure(probes[at]); });
            order.resize(std::min(order.size(), count));
            chosen.insert(order.begin(), order.end());
        };
        choose(3, [](const RunMeter& run) {
            return std::tuple(run.degradedGround.value, run.mostDegraded, run.peakBytes.value);
        });
        choose(4, [](const RunMeter& run) { return std::pair(run.voidTime.value, run.busyUpdates); });
        choose(1, [](const RunMeter& run) { return run.frameTime.value; });
        return chosen;
    }

    Scenario scenarioFor(const SwitchSetting& setting, const TestRoute& route) const {
        const std::string& name = request_.input.player.name;
        Scenario scenario{.tick = request_.tick, .storage = request_.storage, .steps = setting};
        for (const Player& other : request_.input.world.players) {
            if (other.name != name) {
                scenario.steps.emplace_back(steps::Remove{other.name});
            }
        }
        scenario.steps.insert(scenario.steps.end(), {steps::Teleport{{name, route.start}}, steps::Settle{}});
        scenario.steps.insert(scenario.steps.end(), route.steps.begin(), route.steps.end());
        return scenario;
    }

    Result<std::vector<RunMeter>> runAll(const SwitchSetting& setting, const std::vector<TestRoute>& routes) {
        std::vector<RunMeter> runs(routes.size(), RunMeter(request_.input.player.name, request_.tick));
        std::vector<std::string> problems(routes.size());
        work_.forEach(routes.size(), [&](std::size_t at) {
            const auto outcome = simulate(
                request_.input.world, scenarioFor(setting, routes[at]), request_.sources,
                [&, updates = 0](const Engine& engine, const Update& update, const Playback& playback) mutable {
                    runs[at].measure(engine, update, playback);
                    return ++updates % 256 != 0 || work_.keepGoing();
                });
            if (const auto* problem = std::get_if<Problem>(&outcome)) {
                problems[at] = problem->message;
            }
        });
        if (!work_.keepGoing()) {
            return cancelled();
        }
        for (std::size_t at = 0; at < runs.size(); ++at) {
            if (!problems[at].empty()) { // a run that was cut short must not count as a pass
                return Error{text::join("a test route of ", text::quote(request_.input.player.name), " from ",
                                        formatValue(routes[at].start), " cannot be run: ", problems[at])};
            }
            const auto keep = [&](Extreme& extreme, const Peak& peak) {
                if (peak.value > extreme.value) {
                    extreme = {peak.value, peak.position, scenarioFor(setting, routes[at])};
                }
            };
            keep(result.peakBytes, runs[at].peakBytes);
            keep(result.degradedGround, runs[at].degradedGround);
            keep(result.voidTime, runs[at].voidTime);
            keep(result.frameTime, runs[at].frameTime);
        }
        result.routes += runs.size();
        return runs;
    }

    const SearchRequest& request_;
    TestRoutes routes_;
    Work& work_;
};

} // namespace

Result<SearchResult> searchRoutes(const SearchRequest& request, const std::vector<Vec3>& places, Work& work) {
    const Result<std::vector<SwitchSetting>> settings = switchSettingsOf(request.input.world);
    if (!settings) {
        return settings.error();
    }
    RouteSearch search(request, work);
    const auto shareAt = [&](std::size_t done) {
        return std::lerp(request.firstShare, request.lastShare,
                         static_cast<double>(done) / static_cast<double>(settings->size()));
    };
    for (std::size_t at = 0; at < settings->size(); ++at) {
        if (const Status searched = search.search((*settings)[at], places, shareAt(at), shareAt(at + 1)); !searched) {
            return searched.error();
        }
    }
    search.result.places = places.size();
    search.result.switchSettings = settings->size();
    return std::move(search.result);
}

} // namespace farfield
