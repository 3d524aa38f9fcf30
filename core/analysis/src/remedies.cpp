#include "remedies.h"

#include "farfield/analysis/heat_map.h"
#include "farfield/simulation/report_format.h"
#include "farfield/simulation/simulation.h"
#include "farfield/world/fields.h"
#include "farfield/world/profiles.h"

namespace farfield {
namespace {

/// It changes the world, or else the scenario.
struct Change {
    Fix fix;
    std::function<void(Scenario&)> toScenario{};
};
/// Ever larger steps of one kind. The first that helps is the advice.
using Remedy = std::vector<Change>;

Change toBlueprints(std::string advice, const std::function<void(Blueprint&)>& change) {
    return {{std::move(advice), change}};
}

Change toBudget(std::string advice, const BudgetChange& budget) {
    return {{std::move(advice), {}, budget}};
}

Remedy scaledView(std::initializer_list<int> percents) {
    Remedy remedy;
    for (const int percent : percents) {
        remedy.push_back(
            toBlueprints(text::join(percent > 100 ? "lengthen" : "shorten", " the rings and ranges to ", percent, " %"),
                         [percent](Blueprint& blueprint) { blueprint = scaled(blueprint, percent / 100.0); }));
    }
    return remedy;
}

std::vector<Remedy> againstWaiting(const TargetPlatform& platform, const Scenario& witness) {
    const World& world = platform.world;
    std::vector<Remedy> remedies(5);
    for (const int seconds : {1, 2, 4, 8}) {
        remedies[0].push_back(
            toBlueprints(text::join("set look_ahead to ", seconds, " s"), [seconds](Blueprint& blueprint) {
                blueprint.lookAhead = std::max<Time>(blueprint.lookAhead, std::chrono::seconds(seconds));
            }));
    }
    for (const int times : {2, 4}) {
        const int loads = std::min(world.budget.loads, 1024) * times;
        remedies[1].push_back(toBudget(text::join("allow ", loads, " loads at once"), {.loads = loads}));
        if (world.budget.attaches) {
            const int attaches = std::min(*world.budget.attaches, 1024) * times;
            remedies[1].push_back(
                toBudget(text::join("allow ", attaches, " attaches in an update"), {.attaches = attaches}));
        }
    }
    remedies[2] = scaledView({125, 150, 200});
    // No share of a ring of 0 reaches the next cell.
    const int cells = static_cast<int>(std::ceil(1 / platform.profile.rangeScale));
    const std::string width = cells == 1 ? "a cell" : text::join(cells, " cells");
    remedies[2].push_back(toBlueprints("widen the rings by " + width, [cells](Blueprint& blueprint) {
        for (std::optional<int>& ring : blueprint.rings) {
            ring = ring ? std::optional(*ring + cells) : std::nullopt;
        }
    }));
    double fastest = 0;
    for (const Step& step : witness.steps) {
        const auto* travel = std::get_if<steps::Travel>(&step);
        fastest = std::max(fastest, travel != nullptr ? travel->speed : 0);
    }
    for (const double share : fastest > 0 ? std::vector{0.9, 0.75, 0.5, 0.25} : std::vector<double>()) {
        const double speed = roundedSpeed(fastest * share);
        remedies[3].push_back(
            {{text::join("go at most ", speed, " m/s")},
             [factor = speed / fastest](Scenario& scenario) { scenario = spedUp(scenario, factor); }});
    }
    for (const StoragePreset preset : {StoragePreset::sataSsd, StoragePreset::nvme}) {
        remedies[4].push_back(
            {{text::join("ask for ", fields::storagePresets.words[static_cast<std::size_t>(preset)], " storage")},
             [preset](Scenario& scenario) { scenario.storage = {preset}; }});
    }
    return remedies;
}

std::vector<Remedy> againstMemory(const World& world) {
    std::vector<Remedy> remedies(2);
    for (const int percent : {50, 0}) {
        remedies[0].push_back(toBlueprints(
            percent > 0 ? "halve the look_ahead" : "do without look_ahead",
            [percent](Blueprint& blueprint) { blueprint.lookAhead = blueprint.lookAhead * percent / 100; }));
    }
    for (int loads = world.budget.loads / 2; loads > 0 && remedies[1].size() < 3; loads /= 2) {
        remedies[1].push_back(
            toBudget(text::join("allow only ", loads, loads == 1 ? " load" : " loads", " at once"), {.loads = loads}));
    }
    Remedy releases;
    for (std::optional<int> more = world.budget.releases; more && releases.size() < 4;) {
        more = std::min(*more, 1024) * 2;
        releases.push_back(toBudget(text::join("allow ", *more, " releases in an update"), {.releases = more}));
    }
    remedies.insert(remedies.begin(), std::move(releases));
    remedies.push_back(scaledView({90, 75, 50}));
    remedies.push_back({toBudget("make the budget hard", {.hard = true})});
    return remedies;
}

/// A remedy must not buy its limit with holes, or with another limit.
bool helps(const Change& change, const TargetPlatform& platform, Scenario scenario, const Sources& sources,
           const BrokenLimit& broken, const Report& before, Work& work) {
    if (change.toScenario) {
        change.toScenario(scenario);
    }
    const auto outcome = simulate(platform.worldWith(change.fix), scenario, sources, stoppedBy(work));
    const auto* report = std::get_if<Report>(&outcome);
    const auto isAnotherOldOne = [&](const BrokenLimit& limit) {
        return limit.figure != broken.figure &&
               std::ranges::count(before.brokenLimits, limit.figure, &BrokenLimit::figure) > 0;
    };
    return report != nullptr && std::ranges::all_of(report->brokenLimits, isAnotherOldOne) &&
           report->summary.voidTime <= before.summary.voidTime;
}

} // namespace

void Fix::applyTo(World& world, std::string_view profile) const {
    if (toBlueprints) {
        std::ranges::for_each(world.blueprints, toBlueprints);
    }
    BudgetChange inWorld = toBudget;
    if (const auto own = std::ranges::find(world.profiles, profile, &Profile::name); own != world.profiles.end()) {
        const auto moveIfSet = [&](auto key) {
            if (own->budget.*key && inWorld.*key) {
                own->budget.*key = std::exchange(inWorld.*key, std::nullopt);
            }
        };
        moveIfSet(&BudgetChange::loads);
        moveIfSet(&BudgetChange::attaches);
        moveIfSet(&BudgetChange::releases);
        if (inWorld.hard && (own->budget.hard || own->budget.memory)) { // the world may have no limit to make hard
            own->budget.hard = std::exchange(inWorld.hard, std::nullopt);
        }
    }
    world.budget = inWorld.appliedTo(world.budget);
}

World TargetPlatform::worldWith(const Fix& fix) const {
    World fixed = world;
    fixed.blueprints = unscaledBlueprints;
    fix.applyTo(fixed);
    for (Blueprint& blueprint : fixed.blueprints) {
        blueprint = scaled(std::move(blueprint), profile.rangeScale);
    }
    return fixed;
}

std::optional<BrokenLimit> brokenLimit(const World& world, const Scenario& scenario, const Sources& sources,
                                       std::string_view figure, Work& work) {
    const auto outcome = simulate(world, scenario, sources, stoppedBy(work));
    if (const auto* report = std::get_if<Report>(&outcome)) {
        if (const auto broken = std::ranges::find(report->brokenLimits, figure, &BrokenLimit::figure);
            broken != report->brokenLimits.end()) {
            return *broken;
        }
    }
    return std::nullopt;
}

void addAdvice(Check& check, const TargetPlatform& platform, const Scenario& witness, const Sources& sources,
               const BrokenLimit& broken, Work& work) {
    const World& world = platform.world;
    const bool isMemory = broken.figure == "peak_bytes" || broken.figure == "degraded_time";
    if (broken.figure == "worst_frame_time") {
        check.advice = {"spread that content over smaller cells", "make it cheaper to attach and detach"};
        return;
    }
    const std::vector<Remedy> remedies = isMemory ? againstMemory(world) : againstWaiting(platform, witness);
    const Scenario held = TargetPlatform{.world = {.budget = world.budget}}.held(witness);
    const auto before = simulate(world, held, sources, stoppedBy(work));
    if (!std::holds_alternative<Report>(before)) {
        return;
    }
    std::vector<const Change*> helping(remedies.size());
    work.forEach(
        remedies.size(),
        [&](std::size_t at) {
            const auto change = std::ranges::find_if(remedies[at], [&](const Change& each) {
                return helps(each, platform, held, sources, broken, std::get<Report>(before), work);
            });
            helping[at] = change != remedies[at].end() ? &*change : nullptr;
        },
        0);
    std::erase(helping, nullptr);
    helping.resize(std::min<std::size_t>(helping.size(), 2));
    for (const Change* change : helping) {
        check.advice.push_back(change->fix.advice);
        if (!change->toScenario) {
            check.fixes.push_back(change->fix);
        }
    }
    check.advice.push_back(broken.figure == "peak_bytes"
                               ? "take " + formatValue(static_cast<Bytes>(broken.value - broken.limit)) +
                                     " out of that place"
                               : "make that place lighter");
}

} // namespace farfield
