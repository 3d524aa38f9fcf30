#include "setting_search.h"

#include "cell_sizes.h"
#include "farfield/world/profiles.h"

namespace farfield {
namespace {

constexpr int maxRounds = 12;
/// The search stops after this many rounds without improvement, or twice as many while the limits are broken.
constexpr int maxIdleRounds = 2;
constexpr int randomTriesPerRound = 32;
/// What a load counts for beyond its size, or the smallest cells would always win.
constexpr Bytes bytesOfALoad = 256 << 10;

double excess(double value, double allowed, double scale) {
    return std::max(value - allowed, 0.0) / std::max(allowed, scale);
}

double regressionOf(const Summary& after, const Summary& before, const SummaryLimits& limits) {
    const auto grown = [](const std::optional<Time>& limit, Time now, Time then) {
        return limit ? 0 : excess(toSeconds(now), toSeconds(then), 1);
    };
    return grown(limits.voidTime, after.voidTime, before.voidTime) +
           grown(limits.coarseTime, after.coarseTime + after.voidTime, before.coarseTime + before.voidTime) +
           grown(limits.degradedTime, after.degradedTime, before.degradedTime);
}

bool timesObjects(const World& world) {
    const auto limitsFrames = [](const Profile& profile) { return profile.budget.frameTime.has_value(); };
    const auto hasObjectTime = [](const Grouping& grouping) {
        return std::ranges::any_of(grouping.lods, [](const LodGroup& lod) { return lod.objectTime > Time{0}; });
    };
    return (world.budget.frameTime || std::ranges::any_of(world.profiles, limitsFrames)) &&
           std::ranges::any_of(world.groupings, hasObjectTime);
}

} // namespace

SettingSearch::SettingSearch(const World& world, const Sources& sources, std::vector<Parameter> parameters,
                             bool variesCells, std::int64_t seed, Work& work)
    : world_(world),
      sources_(sources),
      parameters_(std::move(parameters)),
      variesCells_(variesCells),
      mostObjectsBefore_(variesCells ? mostObjectsInASet(world) : 0),
      rng_(seed),
      work_(work),
      problemsBefore_(validate(world).size()),
      best_(parameters_.size()) {}

Status SettingSearch::add(TuningCase added) {
    if (added.kind == TuningCase::Kind::given) {
        Result<RunHistory> before = run(world_, added);
        if (!before) {
            return before.error();
        }
        added.before = std::move(*before);
    }
    cases_.push_back(std::move(added));
    return Done{};
}

World SettingSearch::worldWith(const Setting& setting) const {
    World world = world_;
    for (std::size_t parameter = 0; parameter < parameters_.size(); ++parameter) {
        parameters_[parameter].choices[setting[parameter]](world);
    }
    return world;
}

bool SettingSearch::isValid(const World& world) const {
    const std::vector<Problem> problems = validate(world);
    return problems.size() <= problemsBefore_ && !hasErrors(problems);
}

Result<RunHistory> SettingSearch::run(const World& world, const TuningCase& which) const {
    Result<RunHistory> history =
        which.profile.empty() ? recordHistory(world, which.scenario, sources_, work_)
                              : recordHistory(*withProfile(world, which.profile), which.scenario, sources_, work_);
    return history || !work_.keepGoing() ? std::move(history) : Error{which.name + ": " + history.error().message};
}

void SettingSearch::improve(double firstShare, double lastShare) {
    // New cases may have made an earlier setting the best again.
    tried_[best_] = completed(best_, tried_[best_], {});
    std::vector<Setting> known{Setting(parameters_.size())};
    for (const auto& [setting, tried] : tried_) {
        known.push_back(setting);
    }
    tryAll(std::move(known));
    const auto isBroken = [this] { return scoreOf(best_).breach[0] + scoreOf(best_).breach[1] > 0; };
    const std::size_t count = parameters_.size();
    for (int round = 0, idle = 0; round < maxRounds && idle < maxIdleRounds * (isBroken() ? 2 : 1) && count > 0;
         ++round) {
        const Setting start = best_;
        for (std::size_t parameter = 0; parameter <= count; ++parameter) {
            const double done = round + static_cast<double>(parameter + 1) / static_cast<double>(count + 1);
            work_.beginStage(std::lerp(lastShare, firstShare, std::pow(0.6, done)));
            std::vector<Setting> candidates(
                parameter < count ? parameters_[parameter].choices.size() : randomTriesPerRound, best_);
            for (std::size_t index = 0; index < candidates.size() && parameter < count; ++index) {
                candidates[index][parameter] = index;
            }
            // Some changes help only together.
            for (std::size_t index = 0; index < candidates.size() && parameter == count; ++index) {
                for (std::size_t changesLeft = 2 + rng_.below(3); changesLeft > 0; --changesLeft) {
                    const std::size_t changed = rng_.below(count);
                    candidates[index][changed] = rng_.below(parameters_[changed].choices.size());
                }
            }
            tryAll(std::move(candidates));
        }
        idle = best_ == start ? idle + 1 : 0;
    }
}

void SettingSearch::tryAll(std::vector<Setting> candidates) {
    std::vector<Tried> found;
    found.reserve(candidates.size());
    for (const Setting& setting : candidates) {
        found.push_back(tried_[setting]);
    }
    const Score rival = scoreOf(best_);
    work_.forEach(candidates.size(), [&](std::size_t at) { found[at] = completed(candidates[at], found[at], rival); });
    for (std::size_t at = 0; at < candidates.size(); ++at) {
        tried_[candidates[at]] = found[at];
        best_ = found[at].cases == cases_.size() && found[at].score < scoreOf(best_) ? candidates[at] : best_;
    }
}

SettingSearch::Tried SettingSearch::completed(const Setting& setting, Tried tried, const Score& rival) const {
    if (tried.cases == cases_.size() || (tried.cases > 0 && tried.score > rival)) {
        return tried;
    }
    const World world = worldWith(setting);
    const Tried impossible{{}, 1};
    Score& score = tried.score;
    if (tried.cases == 0) {
        score = {.newlyBroken = 0, .changes = static_cast<int>(std::ssize(setting) - std::ranges::count(setting, 0))};
        if (!isValid(world)) {
            return impossible;
        }
        // Without an `object_time`, no limit would see the hitch of a larger cell.
        if (variesCells_ && !timesObjects(world)) {
            score.regression +=
                excess(static_cast<double>(mostObjectsInASet(world)), static_cast<double>(mostObjectsBefore_), 1);
        }
    }
    for (; tried.cases < cases_.size() && score <= rival; ++tried.cases) {
        const TuningCase& which = cases_[tried.cases];
        const Result<RunHistory> history = score.newlyBroken < INT32_MAX ? run(world, which) : cancelled();
        if (!history) {
            return impossible;
        }
        const Report& report = history->report;
        for (const BrokenLimit& broken : report.brokenLimits) {
            score.breach[static_cast<std::size_t>(which.kind)] += excess(broken.value, broken.limit, 1);
            score.newlyBroken += which.before && std::ranges::count(which.before->report.brokenLimits, broken.figure,
                                                                    &BrokenLimit::figure) == 0
                                     ? 1
                                     : 0;
        }
        if (which.before) {
            score.regression += regressionOf(report.summary, which.before->report.summary, which.scenario.limits);
            score.loaded +=
                history->loadedBytes + (variesCells_ ? bytesOfALoad : 0) * static_cast<Bytes>(report.summary.loads);
            score.peak = std::max(score.peak, report.summary.peakBytes);
        }
    }
    return tried;
}

} // namespace farfield
