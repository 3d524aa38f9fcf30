#include "farfield/scenario/scenario_fields.h"
#include "farfield/world/profiles.h"
#include "farfield/world/range_check.h"
#include "farfield/world/user_check.h"

namespace farfield::fields {

void checkCustom(RangeCheck& ranges, const Step& step, AnyStep) {
    const auto checkArgument = [&](const auto& value, auto kind) {
        ranges.checkField(stepNames[step.index()], value, kind);
    };
    std::visit([&](const auto& typed) { describeArgument(typed, checkArgument); }, step);
}

} // namespace farfield::fields

namespace farfield {
namespace {

using text::quote;

void checkWithoutWorld(const Scenario& scenario, ProblemList& problems) {
    fields::RangeCheck(problems).check(scenario, fields::Record{});
    const bool countable = problems.errorCount() == 0;
    std::int64_t updates = 0;
    problems.forEach("steps", scenario.steps, [&](const Step& step) {
        if (const auto* travel = std::get_if<steps::Travel>(&step); travel != nullptr && travel->through.empty()) {
            const auto scope = problems.enter("travel");
            problems.error("through", "'through' needs at least one position, such as [[100, 0, 200]]");
        }
        const auto* wait = std::get_if<steps::Wait>(&step);
        if (wait != nullptr && countable && updates <= limits::updatesPerScenario) {
            updates += scenario.updatesIn(wait->time);
            if (updates > limits::updatesPerScenario) {
                problems.error("wait", "this takes the scenario past the limit of 10 million updates; "
                                       "wait less or lengthen 'tick'");
            }
        }
    });
}

std::vector<std::optional<Grid>> gridsOf(const World& world) {
    std::vector<std::optional<Grid>> grids;
    grids.reserve(world.groupings.size());
    for (const Grouping& grouping : world.groupings) {
        grids.emplace_back(std::in_place, world, grouping.grid);
    }
    return grids;
}

/// Checks the names in each step, tracking which players and keep-alives exist at that point.
class StepCheck {
public:
    StepCheck(const World& world, ProblemList& problems)
        : world_(world),
          users_(world, gridsOf(world), problems),
          regions_(world.regions),
          switches_(world.switches),
          budget_(world.budget),
          problems_(problems) {
        for (const Player& player : world.players) {
            present_.emplace(player.name, Actor::player);
        }
        for (const KeepAlive& keepAlive : world.keepAlives) {
            present_.emplace(keepAlive.name, Actor::keepAlive);
        }
    }

    void operator()(const steps::Settle&) {}
    void operator()(const steps::Wait&) {}
    void operator()(const steps::Snapshot&) {}
    void operator()(const steps::Move& step) { find("name", step.name); }
    void operator()(const steps::Travel& step) { find("name", step.name); }
    void operator()(const steps::Replay& step) { find("name", step.name); }
    void operator()(const steps::LoadRegion& step) { users_.find(regions_, "region", "", step.name); }
    void operator()(const steps::UnloadRegion& step) { users_.find(regions_, "region", "", step.name); }

    void operator()(const steps::PreloadRegion& step) { users_.find(regions_, "region", "", step.name); }

    void operator()(const steps::SetBudget& step) {
        budget_ = step.appliedTo(budget_);
        if (step.hard.value_or(false) && !budget_.memory) {
            problems_.error("hard", "a hard budget needs 'memory', here or in the world");
        } else if (step == steps::SetBudget{}) {
            problems_.warning("", "this step has no keys, so it changes nothing");
        }
    }

    void operator()(const steps::SetRangeScale& step) {
        scale_ = step.scale > 0 && step.scale <= limits::rangeScale ? step.scale : 1;
        if (scale_ <= largestScale_) {
            return;
        }
        World larger = world_;
        larger.profiles.clear();
        for (Blueprint& blueprint : larger.blueprints) {
            blueprint = scaled(std::move(blueprint), step.scale);
        }
        const std::vector<Problem> found = validate(larger);
        if (const auto error = std::ranges::find(found, Severity::error, &Problem::severity); error != found.end()) {
            problems_.error("", "at this scale, ", error->message);
            scale_ = 1; // one error is enough
        } else {
            largestScale_ = step.scale;
        }
    }

    void operator()(const steps::Turn& step) {
        if (find("name", step.name) == Actor::keepAlive) {
            problems_.error("name", quote(step.name), " is a keep-alive; only players have a heading");
        }
    }

    void operator()(const steps::SetSwitch& step) {
        if (const std::optional<int> index = users_.find(switches_, "switch", "name", step.name)) {
            const std::vector<std::string>& values = world_.switches[*index].values;
            if (std::ranges::find(values, step.to) == values.end()) {
                const std::vector<std::string_view> known(values.begin(), values.end());
                problems_.error("to", "the switch ", quote(step.name), " has no value ", quote(step.to),
                                "; did you mean ", quote(text::nearest(step.to, known)), "?");
            }
        }
    }

    void operator()(const steps::AddUsers& step) {
        if (const double cells = users_.cells(step, step.count); cells > limits::cellsPerPattern) {
            problems_.error("", pastCellLimit("this box", cells));
        }
    }

    void operator()(const steps::SetBlueprint& step) {
        if (find("name", step.name) == Actor::keepAlive) {
            problems_.error("name", quote(step.name), " is a keep-alive; only players have blueprints");
        }
        if (step.blueprint) {
            users_.blueprintChoice({step.grouping, *step.blueprint}, "grouping", "blueprint");
            checkAtScale({step.grouping, *step.blueprint}, "blueprint");
        } else {
            users_.grouping("grouping", step.grouping);
        }
    }

    void operator()(const steps::SpawnPlayer& step) {
        checkPlayer(step);
        spawn(step.name, Actor::player);
    }

    void operator()(const steps::SpawnCrowd& step) {
        checkPlayer(step);
        if (step.blueprints.empty()) {
            problems_.warning("", "this crowd has no 'blueprints', so it streams nothing");
        }
        const std::size_t errors = problems_.errorCount();
        if (crowds_ += std::max(step.count, 0); crowds_ > limits::crowd) {
            problems_.error("count", "this takes the scenario's crowds past the limit of ", limits::crowd, " players");
        }
        for (int number = 1; number <= step.count && problems_.errorCount() == errors; ++number) {
            spawn(step.member(number), Actor::player);
        }
    }

    void operator()(const steps::SpawnKeepAlive& step) {
        users_.keepAlive(step);
        spawn(step.name, Actor::keepAlive);
    }

    void operator()(const steps::Remove& step) {
        find("", step.name);
        present_.erase(step.name);
    }

private:
    enum class Actor : std::uint8_t { player, keepAlive };

    void checkPlayer(const Player& player) {
        users_.player(player);
        const auto scope = problems_.enter("blueprints");
        for (const BlueprintChoice& choice : player.blueprints) {
            checkAtScale(choice, choice.grouping);
        }
    }

    /// Reports a blueprint that fits its grouping as it is written, but not at the current range scale.
    void checkAtScale(const BlueprintChoice& choice, std::string_view key) {
        if (scale_ <= 1) {
            return;
        }
        const auto grouping = std::ranges::find(world_.groupings, choice.grouping, &Grouping::name);
        const auto blueprint = std::ranges::find(world_.blueprints, choice.blueprint, &Blueprint::name);
        if (grouping == world_.groupings.end() || blueprint == world_.blueprints.end()) {
            return;
        }
        const Grid grid(world_, grouping->grid);
        if (const auto why = incompatibility(scaled(*blueprint, scale_), *grouping, grid);
            why && !incompatibility(*blueprint, *grouping, grid)) {
            problems_.error(key, "with a range scale of ", scale_, ", ", *why);
        }
    }

    std::optional<Actor> find(std::string_view key, std::string_view name) {
        if (const auto found = present_.find(name); found != present_.end()) {
            return found->second;
        }
        std::vector<std::string_view> known;
        for (auto actor = present_.begin(); actor != present_.end() && known.size() < 100; ++actor) {
            known.push_back(actor->first);
        }
        problems_.error(key, "there is no player or keep-alive named ", quote(name), " at this step",
                        known.empty() ? "" : "; did you mean " + quote(text::nearest(name, known)) + "?");
        return std::nullopt;
    }

    void spawn(std::string_view name, Actor actor) {
        if (!present_.emplace(name, actor).second) {
            problems_.error("name", "there is already a player or keep-alive named ", quote(name),
                            "; names must differ");
        }
    }

    const World& world_;
    UserCheck users_;
    NameIndex regions_;
    NameIndex switches_;
    Budget budget_;
    double scale_ = 1;
    /// The largest range scale at which the world is known to be valid.
    double largestScale_ = 1;
    std::int64_t crowds_ = 0;
    std::map<std::string, Actor, std::less<>> present_;
    ProblemList& problems_;
};

} // namespace

std::vector<Problem> validate(const Scenario& scenario) {
    ProblemList problems;
    checkWithoutWorld(scenario, problems);
    return problems.take();
}

std::vector<Problem> validate(const Scenario& scenario, const World& world) {
    ProblemList problems;
    checkWithoutWorld(scenario, problems);
    StepCheck check(world, problems);
    problems.forEach("steps", scenario.steps, [&](const Step& step) {
        const auto scope = problems.enter(fields::stepNames[step.index()]);
        std::visit(check, step);
    });
    return problems.take();
}

} // namespace farfield
