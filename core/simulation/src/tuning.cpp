#include "farfield/tuning/tuning.h"

#include "dice.h"
#include "farfield/formats/values.h"
#include "farfield/world/text.h"

#include <map>
#include <set>

namespace farfield {
namespace {

constexpr int mostRounds = 12;
/// Rounds in a row that may find nothing better, which is more while no setting keeps the limits.
constexpr int patience = 2;
constexpr int randomTriesPerRound = 32;

/// One setting, and the values to try for it. The first leaves it as it is.
struct Knob {
    std::string name;
    std::function<std::string(const World&)> spell;
    std::vector<std::function<void(World&)>> choices{[](World&) {}};
};

std::string spellPool(const PoolDefinition& pool) {
    return pool.kind == PoolKind::none
               ? "none"
               : text::join(pool.kind == PoolKind::lru ? "lru" : text::join("distance ", pool.distance.value_or(0)),
                            pool.capacity ? text::join(" with capacity ", *pool.capacity) : "");
}

/// The blueprints that the scenarios can use, each with the groupings that it is used on.
std::map<std::string, std::set<std::string>> usesIn(const World& world, const std::vector<NamedScenario>& scenarios) {
    std::map<std::string, std::set<std::string>> uses;
    const auto note = [&uses]<class T>(const T& user) {
        if constexpr (std::is_base_of_v<Player, T>) {
            for (const BlueprintChoice& choice : user.blueprints) {
                uses[choice.blueprint].insert(choice.grouping);
            }
        } else if constexpr (std::is_same_v<T, steps::SetBlueprint>) {
            uses[user.blueprint.value_or("")].insert(user.grouping);
        }
    };
    std::ranges::for_each(world.players, note);
    for (const NamedScenario& named : scenarios) {
        for (const Step& step : named.scenario.steps) {
            std::visit(note, step);
        }
    }
    return uses;
}

void addBlueprintKnobs(std::vector<Knob>& knobs, const World& world, std::size_t place,
                       const std::set<std::string>& groupings) {
    const Blueprint& blueprint = world.blueprints[place];
    // A cushion makes rings lag behind the player, so it stays a small part of a cell.
    double cell = INFINITY;
    for (const Grouping& grouping : world.groupings) {
        const Grid grid(world, grouping.grid);
        for (int dimension = 0; groupings.contains(grouping.name) && dimension < grid.dimensions(); ++dimension) {
            cell = std::min(cell, grid.axis(dimension).smallestCell());
        }
    }
    Knob cushion{"the cushion of " + text::quote(blueprint.name),
                 [place](const World& tuned) { return text::join(tuned.blueprints[place].cushion, " m"); }};
    for (const double share : {0.0, 1.0 / 32, 1.0 / 16, 1.0 / 8, 1.0 / 4}) {
        cushion.choices.emplace_back([=](World& tuned) { tuned.blueprints[place].cushion = cell * share; });
    }
    Knob lookAhead{"the look-ahead of " + text::quote(blueprint.name),
                   [place](const World& tuned) { return spellTime(tuned.blueprints[place].lookAhead); }};
    for (const int milliseconds : {0, 100, 250, 500, 750, 1000, 1500, 2000, 3000, 4000, 6000, 10'000, 20'000}) {
        lookAhead.choices.emplace_back(
            [=](World& tuned) { tuned.blueprints[place].lookAhead = std::chrono::milliseconds(milliseconds); });
    }
    knobs.insert(knobs.end(), {cushion, lookAhead});
}

void addPoolKnobs(std::vector<Knob>& knobs, const World& world, std::size_t grouping, std::size_t lod) {
    const auto poolIn = [=](auto& tuned) -> auto& { return tuned.groupings[grouping].lods[lod].pool; };
    Knob reach{text::join("the pool of LOD ", lod + 1, " of ", text::quote(world.groupings[grouping].name)),
               [=](const World& tuned) { return spellPool(poolIn(tuned)); }};
    reach.choices.emplace_back([=](World& tuned) { poolIn(tuned) = {}; });
    for (const int distance : {1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 48}) {
        reach.choices.emplace_back([=](World& tuned) {
            poolIn(tuned).kind = PoolKind::distance;
            poolIn(tuned).distance = distance;
        });
    }
    Knob capacity;
    for (const std::int64_t sets : {0, 2, 4, 8, 16, 32, 64, 128, 512, 2048}) {
        capacity.choices.emplace_back([=](World& tuned) {
            PoolDefinition& pool = poolIn(tuned);
            pool.capacity = sets > 0 ? std::optional(sets) : std::nullopt;
            pool.kind = pool.kind == PoolKind::distance ? pool.kind : sets > 0 ? PoolKind::lru : PoolKind::none;
        });
    }
    knobs.insert(knobs.end(), {reach, capacity});
}

std::vector<Knob> knobsOf(const World& world, const std::vector<NamedScenario>& scenarios) {
    std::vector<Knob> knobs;
    const std::map<std::string, std::set<std::string>> uses = usesIn(world, scenarios);
    for (std::size_t place = 0; place < world.blueprints.size(); ++place) {
        if (const auto used = uses.find(world.blueprints[place].name); used != uses.end()) {
            addBlueprintKnobs(knobs, world, place, used->second);
        }
    }
    for (std::size_t grouping = 0; grouping < world.groupings.size(); ++grouping) {
        for (std::size_t lod = 0; lod < world.groupings[grouping].lods.size(); ++lod) {
            addPoolKnobs(knobs, world, grouping, lod);
        }
    }
    return knobs;
}

/// Less is better, and each figure counts only where those before it are equal.
struct Score {
    /// The limits that held before and are broken now, and how far all are broken.
    int newlyBroken = INT32_MAX;
    double breach = INFINITY;
    /// How much worse than before it is for players, or for the memory budget, where no limit speaks of that.
    double harm = 0;
    Bytes loaded = 0;
    int changes = 0;
    Bytes peak = 0;

    auto operator<=>(const Score&) const = default;
};

class Search {
public:
    /// A choice for each knob.
    using Setting = std::vector<std::size_t>;

    Search(const World& world, const Sources& sources, const std::vector<NamedScenario>& scenarios, Work& work)
        : knobs(knobsOf(world, scenarios)),
          best(knobs.size()),
          world_(world),
          sources_(sources),
          scenarios_(scenarios),
          work_(work),
          problemsBefore_(validate(world).size()) {}

    Result<std::vector<RunHistory>> runAll(const World& world) const {
        std::vector<RunHistory> recordings;
        for (const auto& [name, scenario] : scenarios_) {
            Result<RunHistory> recording = record(world, scenario, sources_, work_);
            if (!recording) {
                return work_.goesOn() ? Error{name + ": " + recording.error().message} : cancelled();
            }
            recordings.push_back(std::move(*recording));
        }
        return recordings;
    }

    World worldWith(const Setting& setting) const {
        World world = world_;
        for (std::size_t knob = 0; knob < knobs.size(); ++knob) {
            knobs[knob].choices[setting[knob]](world);
        }
        return world;
    }

    void run(std::vector<RunHistory> before, std::int64_t seed) {
        before_ = std::move(before);
        scores[best] = scoreOf(best, before_);
        Dice dice(seed);
        for (int round = 0, idle = 0; round < mostRounds && idle < patience * (scores[best].breach > 0 ? 2 : 1);
             ++round) {
            const Setting start = best;
            // Each knob in turn, and then several at once, for settings that help only together.
            for (std::size_t knob = 0; knob <= knobs.size(); ++knob) {
                work_.stageUntil(
                    1 - std::pow(0.6, round + static_cast<double>(knob + 1) / static_cast<double>(knobs.size() + 1)));
                std::vector<Setting> candidates(knob < knobs.size() ? knobs[knob].choices.size() : randomTriesPerRound,
                                                best);
                for (std::size_t place = 0; place < candidates.size(); ++place) {
                    for (std::size_t turns = knob < knobs.size() ? 1 : 2 + dice.below(3); turns > 0; --turns) {
                        const std::size_t turned = knob < knobs.size() ? knob : dice.below(knobs.size());
                        candidates[place][turned] =
                            knob < knobs.size() ? place : dice.below(knobs[turned].choices.size());
                    }
                }
                tryAll(std::move(candidates));
            }
            idle = best == start ? idle + 1 : 0;
        }
    }

    const std::vector<Knob> knobs;
    Setting best;
    std::map<Setting, Score> scores;

private:
    void tryAll(std::vector<Setting> candidates) {
        std::erase_if(candidates, [this](const Setting& setting) { return scores.contains(setting); });
        std::vector<Score> found(candidates.size());
        work_.forEach(candidates.size(), [&](std::size_t place) {
            // A setting that earns a warning, such as a cushion that leaves the player on nothing, is no candidate.
            const World world = worldWith(candidates[place]);
            if (const auto recordings = validate(world).size() <= problemsBefore_ ? runAll(world) : Error{}) {
                found[place] = scoreOf(candidates[place], *recordings);
            }
        });
        for (std::size_t place = 0; place < candidates.size(); ++place) {
            scores[candidates[place]] = found[place];
            best = found[place] < scores[best] ? candidates[place] : best;
        }
    }

    Score scoreOf(const Setting& setting, const std::vector<RunHistory>& recordings) const {
        Score score{0, 0, 0, 0, static_cast<int>(std::ssize(setting) - std::ranges::count(setting, 0))};
        const auto excess = [](double value, double allowed, double scale) {
            return std::max(value - allowed, 0.0) / std::max(allowed, scale);
        };
        for (std::size_t place = 0; place < recordings.size(); ++place) {
            const Summary& is = recordings[place].report.summary;
            const Summary& was = before_[place].report.summary;
            const SummaryLimits& limits = scenarios_[place].scenario.limits;
            for (const BrokenLimit& broken : recordings[place].report.brokenLimits) {
                score.breach += excess(broken.value, broken.limit, 1);
                score.newlyBroken +=
                    std::ranges::count(before_[place].report.brokenLimits, broken.figure, &BrokenLimit::figure) == 0
                        ? 1
                        : 0;
            }
            score.harm += limits.voidTime ? 0 : excess(toSeconds(is.voidTime), toSeconds(was.voidTime), 1);
            score.harm += limits.coarseTime ? 0
                                            : excess(toSeconds(is.coarseTime + is.voidTime),
                                                     toSeconds(was.coarseTime + was.voidTime), 1);
            score.harm +=
                excess(static_cast<double>(is.peakBytes),
                       static_cast<double>(std::max(world_.budget.memory.value_or(UINT64_MAX), was.peakBytes)), 1);
            score.loaded += recordings[place].loadedBytes;
            score.peak = std::max(score.peak, is.peakBytes);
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
    for (const Knob& knob : search.knobs) {
        if (knob.spell && knob.spell(world) != knob.spell(tuning.tuned)) {
            tuning.changes.push_back({knob.name, knob.spell(world), knob.spell(tuning.tuned)});
        }
    }
    for (std::size_t place = 0; place < scenarios.size(); ++place) {
        tuning.outcomes.push_back({scenarios[place].name, (*before)[place], (*after)[place]});
    }
    return tuning;
}

bool Tuning::keepsLimits() const {
    return std::ranges::all_of(outcomes,
                               [](const Outcome& outcome) { return outcome.after.report.brokenLimits.empty(); });
}

std::string Tuning::verdict() const {
    if (!keepsLimits()) {
        return text::join("None of the ", tried,
                          " settings tried keeps the limits. That takes smaller patterns, lighter cells, more loads at "
                          "once or faster storage.",
                          changes.empty() ? "" : " This comes nearest:");
    }
    return changes.empty()
               ? text::join("The world keeps its limits, and none of the ", tried, " settings tried loads less.")
               : text::join("Of ", tried, " settings tried, this loads least within the limits:");
}

bool Tuning::fits(const World& world) const {
    const auto lods = [](const Grouping& grouping) { return grouping.lods.size(); };
    return world.blueprints.size() == tuned.blueprints.size() &&
           std::ranges::equal(world.groupings, tuned.groupings, {}, lods, lods);
}

void Tuning::applyTo(World& world) const {
    for (std::size_t place = 0; place < world.blueprints.size(); ++place) {
        world.blueprints[place].cushion = tuned.blueprints[place].cushion;
        world.blueprints[place].lookAhead = tuned.blueprints[place].lookAhead;
    }
    for (std::size_t grouping = 0; grouping < world.groupings.size(); ++grouping) {
        for (std::size_t lod = 0; lod < world.groupings[grouping].lods.size(); ++lod) {
            world.groupings[grouping].lods[lod].pool = tuned.groupings[grouping].lods[lod].pool;
        }
    }
}

} // namespace farfield
