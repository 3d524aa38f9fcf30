#include "route_search.h"

#include "farfield/simulation/simulation.h"
#include "farfield/world/text.h"
#include "run_meter.h"
#include "test_routes.h"

#include <map>
#include <set>

namespace farfield {
namespace {

/// The steps that give each switch a value, before the first update.
using SwitchSetting = std::vector<Step>;

Result<std::vector<SwitchSetting>> switchSettingsOf(const World& world) {
    constexpr std::size_t mostSettings = 256;
    std::vector<SwitchSetting> settings(1);
    for (const Switch& each : world.switches) {
        if (!matters(world, each)) {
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

struct TriedRoute {
    TestRoute route;
    RunMeter run;
    /// The index of the risky place that it began with.
    std::size_t place = 0;
};

/// Higher is nearer to breaking one check.
using Score = std::array<double, 3>;
using Aim = Score (*)(const RunMeter&);

std::vector<Aim> aimsIn(const World& world) {
    std::vector<Aim> aims{[](const RunMeter& run) { return Score{run.voidTime.value, -run.nearestPopIn}; }};
    if (world.budget.memory) {
        aims.push_back([](const RunMeter& run) {
            return Score{run.degradedGround.value, static_cast<double>(run.mostDegraded), run.peakBytes.value};
        });
    }
    if (world.budget.frameTime) {
        aims.push_back([](const RunMeter& run) { return Score{run.frameTime.value}; });
    }
    if (std::ranges::any_of(world.switches, [&world](const Switch& each) { return matters(world, each); })) {
        aims.push_back([](const RunMeter& run) { return Score{run.voidTime.value, run.farthestInASwitch}; });
    }
    return aims;
}

/// The best routes for an aim, with at most `eachPlace` from one place.
std::vector<const TriedRoute*> bestOf(const std::vector<TriedRoute>& tried, Aim aim, std::size_t count, int eachPlace) {
    std::vector<const TriedRoute*> best;
    best.reserve(tried.size());
    for (const TriedRoute& each : tried) {
        best.push_back(&each);
    }
    std::ranges::reverse(best); // a tie goes to the later, so that the search moves on
    std::ranges::stable_sort(best, std::greater<>(), [aim](const TriedRoute* each) { return aim(each->run); });
    std::map<std::size_t, int> taken;
    std::erase_if(best, [&](const TriedRoute* each) { return ++taken[each->place] > eachPlace; });
    best.resize(std::min(best.size(), count));
    return best;
}

/// The search for one setting of the switches.
class RouteSearch {
public:
    RouteSearch(const SearchRequest& request, SwitchSetting setting, SearchResult& result, Work& work)
        : request_(request),
          setting_(std::move(setting)),
          aims_(aimsIn(request.input.world)),
          routes_(request.input, request.topSpeed, request.tick),
          result_(result),
          work_(work) {}

    Status search(const std::vector<Vec3>& places, double firstShare, double lastShare) {
        constexpr int rounds = 12;
        for (std::size_t place = 0; place < places.size(); ++place) {
            add(routes_.probes(places[place]), place);
        }
        Status status = runAdded(std::lerp(firstShare, lastShare, 0.15));
        for (const std::size_t place : worstPlaces()) {
            add(routes_.around(places[place]), place);
        }
        status = status ? runAdded(std::lerp(firstShare, lastShare, 0.5)) : status;
        for (int round = 1; round <= rounds && status; ++round) {
            varyTheWorst();
            status = runAdded(std::lerp(firstShare, lastShare, 0.5 + 0.5 * round / rounds));
        }
        return status;
    }

private:
    void add(const std::vector<TestRoute>& routes, std::size_t place) {
        for (const TestRoute& route : routes) {
            added_.push_back({route, RunMeter(request_.input, request_.tick), place});
        }
    }

    std::set<std::size_t> worstPlaces() const {
        std::set<std::size_t> places;
        for (const Aim aim : aims_) {
            for (const TriedRoute* each : bestOf(tried_, aim, 3, 1)) {
                places.insert(each->place);
            }
        }
        return places;
    }

    void varyTheWorst() {
        for (const Aim aim : aims_) {
            for (const TriedRoute* each : bestOf(tried_, aim, 4, 2)) {
                add({routes_.varied(each->route), routes_.varied(each->route),
                     routes_.varied(routes_.varied(each->route))},
                    each->place);
            }
        }
    }

    Scenario scenarioFor(const TestRoute& route) const {
        Scenario scenario{.tick = request_.tick, .storage = request_.storage, .steps = setting_};
        removeOtherPlayers(request_.input.world, request_.input.player.name, scenario);
        std::ranges::move(routes_.stepsOf(route), std::back_inserter(scenario.steps));
        return scenario;
    }

    Status runAdded(double share) {
        std::vector<std::string> problems(added_.size());
        work_.beginStage(share);
        work_.forEach(added_.size(), [&](std::size_t at) {
            const auto outcome = simulate(
                request_.input.world, scenarioFor(added_[at].route), request_.sources,
                [&, updates = 0](const Engine& engine, const Update& update, const Playback& playback) mutable {
                    added_[at].run.measure(engine, update, playback);
                    return ++updates % 256 != 0 || work_.keepGoing();
                });
            if (const auto* problem = std::get_if<Problem>(&outcome)) {
                problems[at] = problem->message;
            }
        });
        if (!work_.keepGoing()) {
            return cancelled();
        }
        for (std::size_t at = 0; at < added_.size(); ++at) {
            const TriedRoute& each = tried_.emplace_back(std::move(added_[at]));
            if (!problems[at].empty()) { // a run that was cut short must not count as a pass
                return Error{text::join("a test route of ", text::quote(request_.input.player.name), " from ",
                                        formatValue(each.route.start), " cannot be run: ", problems[at])};
            }
            const auto keep = [&](Extreme& extreme, const RunMeter::Peak& peak) {
                if (peak.value > extreme.value) {
                    extreme = {peak.value, peak.position, scenarioFor(each.route)};
                }
            };
            keep(result_.peakBytes, each.run.peakBytes);
            keep(result_.degradedGround, each.run.degradedGround);
            keep(result_.voidTime, each.run.voidTime);
            keep(result_.frameTime, each.run.frameTime);
        }
        result_.routes += added_.size();
        added_.clear();
        return Done{};
    }

    const SearchRequest& request_;
    SwitchSetting setting_;
    std::vector<Aim> aims_;
    TestRoutes routes_;
    SearchResult& result_;
    Work& work_;
    std::vector<TriedRoute> added_;
    std::vector<TriedRoute> tried_;
};

} // namespace

Result<SearchResult> searchRoutes(const SearchRequest& request, const std::vector<Vec3>& places, Work& work) {
    const Result<std::vector<SwitchSetting>> settings = switchSettingsOf(request.input.world);
    if (!settings) {
        return settings.error();
    }
    SearchResult result{.places = places.size(), .switchSettings = settings->size()};
    const auto shareAt = [&](std::size_t done) {
        return std::lerp(request.firstShare, request.lastShare,
                         static_cast<double>(done) / static_cast<double>(settings->size()));
    };
    for (std::size_t at = 0; at < settings->size(); ++at) {
        RouteSearch search(request, (*settings)[at], result, work);
        if (const Status searched = search.search(places, shareAt(at), shareAt(at + 1)); !searched) {
            return searched.error();
        }
    }
    return result;
}

} // namespace farfield
