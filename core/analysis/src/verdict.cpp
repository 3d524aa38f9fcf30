#include "farfield/analysis/verdict.h"

#include "failures.h"
#include "farfield/simulation/report_format.h"
#include "farfield/simulation/simulation.h"
#include "farfield/world/fields.h"
#include "farfield/world/profiles.h"
#include "memory_bound.h"
#include "route_search.h"

namespace farfield {
namespace {

std::vector<std::string> assumptionsOf(const World& world, const std::vector<TargetPlatform>& platforms,
                                       const VerifyRequest& request) {
    std::vector<std::string> assumed;
    for (const TargetPlatform& each : platforms) {
        const std::string who =
            each.profile.name.empty() ? "The world" : "The profile " + text::quote(each.profile.name);
        if (!each.profile.storage && !request.storage) {
            assumed.push_back(who + " names no storage, so it is sata-ssd.");
        }
        if (!each.profile.tick) {
            assumed.push_back(text::join(who, " names no tick, so it is ", formatValue(each.tick), "."));
        }
    }
    for (const Player& player : world.players) {
        if (!player.topSpeed) {
            assumed.push_back(
                text::join(text::quote(player.name), " has no top_speed, so it goes at ", usualTopSpeed, " m/s."));
        }
    }
    for (const Player& player : world.players) {
        const auto givesOne = [&player](const Trigger& trigger) {
            return !trigger.blueprints.empty() && actsOn(trigger, player);
        };
        if (player.blueprints.empty() && std::ranges::none_of(world.triggers, givesOne)) {
            assumed.push_back(text::quote(player.name) + " has no blueprint, so it needs no ground.");
        }
    }
    if (world.players.size() > 1) {
        assumed.emplace_back("Each player is alone in the world. To check several together, give a scenario.");
    }
    return assumed;
}

class PlayerVerifier {
public:
    PlayerVerifier(const TargetPlatform& platform, const Player& player, const Sources& sources,
                   const VerifyRequest& request, Work& work)
        : platform_(platform),
          player_(player),
          sources_(sources),
          request_(request),
          work_(work),
          topSpeed_(player.topSpeed.value_or(usualTopSpeed) * request.speedFactor),
          storage_(request.loadTimeFactor == 1 ? platform.storage
                                               : slowedDown(platform.storage, request.loadTimeFactor)) {}

    /// It takes the work's progress from one share to the other.
    Status addTo(Verdict& verdict, double firstShare, double lastShare) {
        const double mapped = std::lerp(firstShare, lastShare, 0.1);
        work_.beginStage(mapped);
        const AnalysisInput input(platform_.world, player_);
        const Budget& budget = platform_.world.budget;
        Result<MemoryAnalysis> memory = input.visited.empty()
                                            ? MemoryAnalysis{}
                                            : analyseMemory(input, {topSpeed_, request_.keepsMaps ? 1 : 0.25}, work_);
        const Result<Bytes> bound =
            !memory ? memory.error()
            : !budget.memory
                ? Result(Bytes{0})
                : boundMemory(input, {topSpeed_, longestLoad(input, sources_, storage_, platform_.tick)}, work_);
        if (!memory || !work_.keepGoing()) {
            return memory ? cancelled() : memory.error();
        }
        bound_ = bound ? *bound : UINT64_MAX; // a world that is too detailed to bound is still searched
        std::vector<Goal> goals{Goal::holes};
        if (bound_ > budget.memory.value_or(UINT64_MAX)) {
            goals.push_back(Goal::memory);
        }
        if (budget.frameTime) {
            goals.push_back(Goal::frames);
        }
        Result<SearchResult> found = searchRoutes({input,
                                                   sources_,
                                                   storage_,
                                                   platform_.tick,
                                                   topSpeed_,
                                                   goals,
                                                   SearchRequest::Effort::full,
                                                   mapped,
                                                   lastShare,
                                                   {},
                                                   request_.stopsAtFailure},
                                                  riskyPlaces(input, *memory, sources_, storage_), work_);
        if (!found) {
            return found.error();
        }
        found_ = std::move(*found);
        verdict.checks.insert(verdict.checks.end(), {checkMemory(), checkHoles(), checkFrames()});
        if (request_.keepsMaps && !input.visited.empty()) {
            verdict.maps.push_back({platform_.profile.name, player_.name, std::move(*memory)});
        }
        return Done{};
    }

private:
    Check proved(CheckKind kind, std::string message) const {
        return {platform_.profile.name, player_.name, kind, CheckResult::proved, std::move(message)};
    }

    /// `limits` are those that the worst run breaks, if it is over `limit`.
    Check judged(CheckKind kind, const Extreme& worst, double limit, const SummaryLimits& limits,
                 const std::string& ifHeld, const std::string& ifBroken) const {
        Check check{platform_.profile.name, player_.name, kind, CheckResult::tested, {}, worst.value, limit};
        if (worst.value > 0) {
            check.position = worst.position;
        }
        if (worst.value <= limit) {
            check.message = text::join(ifHeld, ", on ", found_.routes, " routes at up to ", topSpeed_, " m/s through ",
                                       found_.places, found_.places == 1 ? " place" : " places",
                                       found_.switchSettings > 1
                                           ? text::join(", with ", found_.switchSettings, " settings of the switches")
                                           : "");
            return check;
        }
        check.result = CheckResult::failed;
        check.message = ifBroken;
        check.time = worst.time;
        check.witness = worst.scenario;
        check.witness->limits = limits;
        check.figure = limits.voidTime       ? "void_time"
                       : limits.peakBytes    ? "peak_bytes"
                       : limits.degradedTime ? "degraded_time"
                                             : "worst_frame_time";
        if (request_.explains) {
            explainFailure(check, platform_, sources_, work_);
        }
        return check;
    }

    Check checkMemory() const {
        const Budget& budget = platform_.world.budget;
        if (!budget.memory) {
            return proved(CheckKind::memory, "there is no memory budget");
        }
        const std::string size = formatValue(*budget.memory);
        const auto most = static_cast<Bytes>(found_.peakBytes.value);
        const std::string peak = formatValue(most);
        Check check = budget.hard ? judged(CheckKind::memory, found_.degradedGround, 0, {.degradedTime = Time{0}},
                                           "the hard budget of " + size + " left its ground alone",
                                           text::join("the hard budget of ", size, " degrades its ground for ",
                                                      secondsText(found_.degradedGround.value)))
                                  : judged(CheckKind::memory, found_.peakBytes, static_cast<double>(*budget.memory),
                                           {.peakBytes = budget.memory}, text::join("at most ", peak, " of ", size),
                                           text::join("it needs ", peak, ", which is ",
                                                      formatValue(most - std::min(most, *budget.memory)),
                                                      " over the memory budget of ", size));
        if (!check.failed() && bound_ <= *budget.memory) {
            check = proved(CheckKind::memory, text::join("no way at up to ", topSpeed_, " m/s needs more than ",
                                                         formatValue(bound_), " of ", size));
            check.value = static_cast<double>(bound_);
            check.limit = static_cast<double>(*budget.memory);
        }
        return check;
    }

    Check checkHoles() const {
        return judged(CheckKind::holes, found_.voidTime, 0, {.voidTime = Time{0}}, "it always had ground",
                      text::join("it stands on nothing for ", secondsText(found_.voidTime.value), " at up to ",
                                 topSpeed_, " m/s"));
    }

    Check checkFrames() const {
        const std::optional<Time> budget = platform_.world.budget.frameTime;
        if (!budget) {
            return proved(CheckKind::frames, "there is no frame_time");
        }
        const std::string worst = millisecondsText(found_.frameTime.value);
        const std::string limit = millisecondsText(toSeconds(*budget));
        return judged(CheckKind::frames, found_.frameTime, toSeconds(*budget), {.worstFrameTime = budget},
                      text::join("at most ", worst, " of ", limit),
                      text::join("an update takes ", worst, ", over the frame_time of ", limit));
    }

    static std::string millisecondsText(double seconds) { return text::join(std::round(seconds * 1e6) / 1e3, " ms"); }
    static std::string secondsText(double seconds) { return text::join(std::round(seconds * 1e3) / 1e3, " s"); }

    const TargetPlatform& platform_;
    const Player& player_;
    const Sources& sources_;
    const VerifyRequest& request_;
    Work& work_;
    double topSpeed_;
    Storage storage_;
    Bytes bound_ = 0;
    SearchResult found_;
};

template <class T>
void lowerTo(std::optional<T>& limit, const std::optional<T>& other) {
    limit = limit && other ? std::min(limit, other) : limit ? limit : other;
}

Check checkScenario(const TargetPlatform& platform, const VerifyRequest::File& file, const Sources& sources,
                    const VerifyRequest& request, Work& work) {
    Scenario scenario = spedUp(platform.held(file.scenario), request.speedFactor);
    scenario.storage =
        request.loadTimeFactor == 1 ? scenario.storage : slowedDown(scenario.storage, request.loadTimeFactor);
    const auto outcome = simulate(platform.world, scenario, sources, stoppedBy(work));
    Check check{platform.profile.name, file.name, CheckKind::scenario};
    const auto* report = std::get_if<Report>(&outcome);
    if (report == nullptr) {
        check.kind = CheckKind::content;
        check.message = "it cannot be run: " + std::get<Problem>(outcome).message;
    } else if (report->brokenLimits.empty()) {
        check.result = CheckResult::tested;
        check.message = "it keeps its limits and the world's budgets";
    } else {
        const BrokenLimit& broken = report->brokenLimits.front();
        check.message = broken.message.substr(0, broken.message.find(';')); // without where it was first over
        for (const BrokenLimit& other : std::span(report->brokenLimits).subspan(1)) {
            check.message += text::join(" (", other.figure, " is over too)");
        }
        if (platform.storage.preset != scenario.storage.preset) {
            check.message += text::join(
                ", on ", fields::storagePresets.words[static_cast<std::size_t>(scenario.storage.preset)], " storage");
        }
        check.value = broken.value;
        check.limit = broken.limit;
        check.witness = std::move(scenario);
        check.figure = broken.figure;
    }
    return check;
}

} // namespace

Scenario TargetPlatform::held(const Scenario& scenario) const {
    Scenario result = withProfile(scenario, profile);
    lowerTo(result.limits.peakBytes, world.budget.memory);
    lowerTo(result.limits.worstFrameTime, world.budget.frameTime);
    return result;
}

Result<std::vector<TargetPlatform>> platformsOf(const World& world, const VerifyRequest& request) {
    std::vector<std::string> names = request.profiles;
    for (const Profile& profile : names.empty() ? world.profiles : std::vector<Profile>()) {
        names.push_back(profile.name);
    }
    std::vector<TargetPlatform> platforms;
    for (const std::string& name : names) {
        Result<World> applied = withProfile(world, name);
        if (!applied) {
            return applied.error();
        }
        platforms.push_back({*std::ranges::find(world.profiles, name, &Profile::name), std::move(*applied)});
    }
    if (platforms.empty()) {
        platforms.push_back({{}, world});
    }
    for (TargetPlatform& each : platforms) {
        each.storage = each.profile.storage.value_or(request.storage.value_or(Storage{StoragePreset::sataSsd}));
        each.tick = each.profile.tick.value_or(Scenario().tick);
        each.unscaledBlueprints = world.blueprints;
    }
    return platforms;
}

Check contentCheck(const std::string& file, const std::optional<std::string>& error) {
    return {"", file, CheckKind::content, error ? CheckResult::failed : CheckResult::proved,
            error.value_or("check finds no error")};
}

bool Verdict::passed() const {
    return std::ranges::none_of(checks, &Check::failed);
}

Result<Verdict> verify(const World& world, const Sources& sources, const VerifyRequest& request, Work& work) {
    if (const std::vector<Problem> unread = unreadTables(world); !unread.empty()) {
        return Error{unread.front().message};
    }
    if (world.players.empty() && request.scenarios.empty()) {
        return Error{"there is nothing to verify: the world has no player, and no scenario was given"};
    }
    const Result<std::vector<TargetPlatform>> platforms = platformsOf(world, request);
    if (!platforms) {
        return platforms.error();
    }
    Verdict verdict{{}, assumptionsOf(world, *platforms, request)};
    const auto players = static_cast<double>(platforms->size() * world.players.size());
    double done = 0;
    for (const TargetPlatform& platform : *platforms) {
        for (const Player& player : platform.world.players) {
            const double before = done++ / players;
            if (const Status added =
                    PlayerVerifier(platform, player, sources, request, work).addTo(verdict, before, done / players);
                !added) {
                return added.error();
            }
        }
        const std::size_t first = verdict.checks.size();
        verdict.checks.resize(first + request.scenarios.size());
        work.forEach(request.scenarios.size(), [&](std::size_t at) {
            verdict.checks[first + at] = checkScenario(platform, request.scenarios[at], sources, request, work);
        });
        for (Check& check : std::span(verdict.checks).subspan(first)) {
            if (check.witness && request.explains) {
                explainFailure(check, platform, sources, work);
            }
        }
    }
    if (request.stopsAtFailure && !verdict.passed()) {
        std::erase_if(verdict.checks, std::not_fn(&Check::failed));
    }
    return work.keepGoing() ? Result(std::move(verdict)) : cancelled();
}

} // namespace farfield
