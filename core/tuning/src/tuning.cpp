#include "farfield/tuning/tuning.h"

#include "farfield/simulation/rng.h"
#include "farfield/simulation/simulation.h"
#include "parameters.h"

#include <map>

namespace farfield {
namespace {

constexpr int maxRounds = 12;
/// The search stops after this many rounds without improvement, or twice as many while the limits are broken.
constexpr int maxIdleRounds = 2;
constexpr int randomTriesPerRound = 32;

/// Lower is better. Members are compared in order.
struct Score {
    /// The number of limits that held before tuning and are broken now, and the total excess over all limits.
    int newlyBroken = INT32_MAX;
    double breach = INFINITY;
    /// How much void, coarse and degraded time have grown where no limit covers them, and memory and main-thread time
    /// over their budgets.
    double regression = 0;
    Bytes loaded = 0;
    int changes = 0;
    Bytes peak = 0;

    auto operator<=>(const Score&) const = default;
};

class Search {
public:
    /// The index of the choice for each parameter.
    using Setting = std::vector<std::size_t>;

    Search(const World& world, const Sources& sources, const std::vector<NamedScenario>& scenarios, Work& work)
        : parameters(tunableParameters(world, scenarios)),
          best(parameters.size()),
          world_(world),
          sources_(sources),
          scenarios_(scenarios),
          work_(work),
          problemsBefore_(validate(world).size()) {}

    Result<std::vector<RunHistory>> runAll(const World& world) const {
        std::vector<RunHistory> histories;
        for (const auto& [name, scenario] : scenarios_) {
            Result<RunHistory> history = recordHistory(world, scenario, sources_, work_);
            if (!history) {
                return work_.keepGoing() ? Error{name + ": " + history.error().message} : cancelled();
            }
            histories.push_back(std::move(*history));
        }
        return histories;
    }

    World worldWith(const Setting& setting) const {
        World world = world_;
        for (std::size_t parameter = 0; parameter < parameters.size(); ++parameter) {
            parameters[parameter].choices[setting[parameter]](world);
        }
        return world;
    }

    void run(std::vector<RunHistory> before, std::int64_t seed) {
        before_ = std::move(before);
        scores[best] = scoreOf(best, before_);
        Rng rng(seed);
        for (int round = 0, idle = 0; round < maxRounds && idle < maxIdleRounds * (scores[best].breach > 0 ? 2 : 1);
             ++round) {
            const Setting start = best;
            // Each parameter in turn, and then several at once, for changes that help only together.
            for (std::size_t parameter = 0; parameter <= parameters.size(); ++parameter) {
                work_.beginStage(1 - std::pow(0.6, round + static_cast<double>(parameter + 1) /
                                                               static_cast<double>(parameters.size() + 1)));
                std::vector<Setting> candidates(
                    parameter < parameters.size() ? parameters[parameter].choices.size() : randomTriesPerRound, best);
                for (std::size_t index = 0; index < candidates.size(); ++index) {
                    for (std::size_t changesLeft = parameter < parameters.size() ? 1 : 2 + rng.below(3);
                         changesLeft > 0; --changesLeft) {
                        const std::size_t changed =
                            parameter < parameters.size() ? parameter : rng.below(parameters.size());
                        candidates[index][changed] =
                            parameter < parameters.size() ? index : rng.below(parameters[changed].choices.size());
                    }
                }
                tryAll(std::move(candidates));
            }
            idle = best == start ? idle + 1 : 0;
        }
    }

    const std::vector<Parameter> parameters;
    Setting best;
    std::map<Setting, Score> scores;

private:
    void tryAll(std::vector<Setting> candidates) {
        std::erase_if(candidates, [this](const Setting& setting) { return scores.contains(setting); });
        std::vector<Score> found(candidates.size());
        work_.forEach(candidates.size(), [&](std::size_t index) {
            // Skip settings that cause a new warning, such as a cushion that leaves the player without ground.
            const World world = worldWith(candidates[index]);
            if (const auto histories = validate(world).size() <= problemsBefore_ ? runAll(world) : Error{}) {
                found[index] = scoreOf(candidates[index], *histories);
            }
        });
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            scores[candidates[index]] = found[index];
            best = found[index] < scores[best] ? candidates[index] : best;
        }
    }

    Score scoreOf(const Setting& setting, const std::vector<RunHistory>& histories) const {
        Score score{0, 0, 0, 0, static_cast<int>(std::ssize(setting) - std::ranges::count(setting, 0))};
        const auto excess = [](double value, double allowed, double scale) {
            return std::max(value - allowed, 0.0) / std::max(allowed, scale);
        };
        for (std::size_t index = 0; index < histories.size(); ++index) {
            const Summary& after = histories[index].report.summary;
            const Summary& before = before_[index].report.summary;
            const SummaryLimits& limits = scenarios_[index].scenario.limits;
            for (const BrokenLimit& broken : histories[index].report.brokenLimits) {
                score.breach += excess(broken.value, broken.limit, 1);
                score.newlyBroken +=
                    std::ranges::count(before_[index].report.brokenLimits, broken.figure, &BrokenLimit::figure) == 0
                        ? 1
                        : 0;
            }
            score.regression += limits.voidTime ? 0 : excess(toSeconds(after.voidTime), toSeconds(before.voidTime), 1);
            score.regression += limits.coarseTime ? 0
                                                  : excess(toSeconds(after.coarseTime + after.voidTime),
                                                           toSeconds(before.coarseTime + before.voidTime), 1);
            score.regression +=
                excess(static_cast<double>(after.peakBytes),
                       static_cast<double>(std::max(world_.budget.memory.value_or(UINT64_MAX), before.peakBytes)), 1);
            score.regression +=
                limits.degradedTime ? 0 : excess(toSeconds(after.degradedTime), toSeconds(before.degradedTime), 1);
            const Time frameAllowed = std::max(world_.budget.frameTime.value_or(Time::max()), before.worstFrameTime);
            score.regression += excess(toSeconds(after.worstFrameTime), toSeconds(frameAllowed), 1e-3);
            score.loaded += histories[index].loadedBytes;
            score.peak = std::max(score.peak, after.peakBytes);
        }
        return score;
    }

    const World& world_;
    const Sources& sources_;
    const std::vector<NamedScenario>& scenarios_;
    Work& work_;
    std::size_t problemsBefore_;
    std::vector<RunHistory> before_;
};

} // namespace

Result<Tuning> tune(const World& world, const Sources& sources, const std::vector<NamedScenario>& scenarios,
                    std::int64_t seed, Work& work) {
    Search search(world, sources, scenarios, work);
    const Result<std::vector<RunHistory>> before = search.runAll(world);
    if (!before) {
        return before.error();
    }
    search.run(*before, seed);
    Tuning tuning{.tuned = search.worldWith(search.best), .tried = static_cast<int>(search.scores.size())};
    const Result<std::vector<RunHistory>> after = search.runAll(tuning.tuned);
    if (!after) {
        return after.error();
    }
    for (const Parameter& parameter : search.parameters) {
        if (parameter.format && parameter.format(world) != parameter.format(tuning.tuned)) {
            tuning.changes.push_back({parameter.name, parameter.format(world), parameter.format(tuning.tuned)});
        }
    }
    for (std::size_t index = 0; index < scenarios.size(); ++index) {
        tuning.outcomes.push_back({scenarios[index].name, (*before)[index], (*after)[index]});
    }
    return tuning;
}

bool Tuning::keepsLimits() const {
    return std::ranges::all_of(outcomes,
                               [](const Outcome& outcome) { return outcome.after.report.brokenLimits.empty(); });
}

bool Tuning::fits(const World& world) const {
    const auto lods = [](const Grouping& grouping) { return grouping.lods.size(); };
    return world.blueprints.size() == tuned.blueprints.size() &&
           std::ranges::equal(world.groupings, tuned.groupings, {}, lods, lods);
}

void Tuning::applyTo(World& world) const {
    for (std::size_t index = 0; index < world.blueprints.size(); ++index) {
        world.blueprints[index].cushion = tuned.blueprints[index].cushion;
        world.blueprints[index].lookAhead = tuned.blueprints[index].lookAhead;
    }
    for (std::size_t grouping = 0; grouping < world.groupings.size(); ++grouping) {
        for (std::size_t lod = 0; lod < world.groupings[grouping].lods.size(); ++lod) {
            world.groupings[grouping].lods[lod].pool = tuned.groupings[grouping].lods[lod].pool;
        }
    }
}

} // namespace farfield
