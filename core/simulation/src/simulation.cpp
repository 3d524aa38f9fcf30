#include "farfield/simulation/simulation.h"

#include "cast.h"
#include "farfield/world/limits.h"
#include "ground_meter.h"

namespace farfield {
namespace {

/// Carries out the steps of a scenario that has been validated against its world.
class Run {
public:
    Run(Engine& engine, const Scenario& scenario, StoredSize storedSize)
        : engine_(engine), scenario_(scenario), storage_(scenario.storage, std::move(storedSize)), cast_(engine) {
        for (const Grouping& grouping : engine.world().groupings) {
            report_.groupingNames.push_back(grouping.name);
        }
        for (const Player& player : engine.world().players) {
            spawn(player);
        }
    }

    /// Why the run cannot go on, if it cannot.
    const std::optional<std::string>& overrun() const { return overrun_; }

    Report finish() {
        const Statistics totals = engine_.statistics();
        Summary& summary = report_.summary;
        summary.loads = totals.loads;
        summary.poolHits = totals.poolHits;
        summary.cancelled = totals.cancelled;
        summary.failed = totals.failed;
        summary.unloads = totals.unloads;
        summary.peakBytes = totals.peakBytes;
        report_.brokenLimits = brokenLimits(summary, scenario_.limits);
        return std::move(report_);
    }

    void operator()(const steps::Settle&) {
        while (tick() && (cast_.travelling() || !engine_.statistics().settled())) {
        }
    }

    void operator()(const steps::Wait& step) {
        for (std::int64_t left = scenario_.updatesIn(step.time); left > 0 && tick(); --left) {
        }
    }

    void operator()(const steps::Teleport& step) {
        cast_.teleport(step.name, step.to);
        if (const PlayerId player = cast_.player(step.name)) {
            meter_.beginWait(player, report_.time);
        }
    }

    void operator()(const steps::SetBlueprint& step) {
        if (cast_.setBlueprint(step.name, step.grouping, step.blueprint)) {
            meter_.joinsGrouping(cast_.player(step.name), groupingNamed(step.grouping));
        }
    }

    void operator()(const steps::Remove& step) {
        meter_.remove(cast_.player(step.name));
        cast_.remove(step.name);
    }

    void operator()(const steps::Snapshot& step) {
        report_.snapshots.push_back(
            {step.name, report_.time, engine_.statistics().bytes, engine_.cells(), engine_.pooledSets()});
    }

    void operator()(const steps::Move& step) { cast_.move(step.name, step.to); }
    void operator()(const steps::Travel& step) { cast_.travel(step.name, step.through, step.speed, report_.time); }
    void operator()(const steps::LoadRegion& step) { engine_.loadRegion(step.name); }
    void operator()(const steps::UnloadRegion& step) { engine_.unloadRegion(step.name); }
    void operator()(const steps::AddUsers& step) { engine_.addUsers(usersOf(step)); }
    void operator()(const steps::RemoveUsers& step) { engine_.removeUsers(usersOf(step)); }
    void operator()(const steps::SpawnPlayer& step) { spawn(step); }
    void operator()(const steps::SpawnKeepAlive& step) { cast_.spawn(step); }

private:
    void spawn(const Player& player) { meter_.beginWait(cast_.spawn(player), report_.time); }
    int groupingNamed(const std::string& name) const { return engine_.findGrouping(name).value_or(0); }

    ScriptUsers usersOf(const steps::AddUsers& step) const {
        const int grouping = groupingNamed(step.grouping);
        return {grouping, step.lod, engine_.grid(grouping).resolve(step), step.count, step.priority};
    }

    bool tick() {
        if (report_.updates == limits::updatesPerScenario) {
            overrun_ =
                "this takes the scenario past the limit of 10 million updates; shorten the travel or lengthen 'tick'";
            return false;
        }
        if (report_.time > limits::duration) {
            overrun_ = "this takes the scenario's clock past the limit of 100 million seconds";
            return false;
        }
        ++report_.updates;
        report_.time += scenario_.tick;
        cast_.advance(report_.time);
        const Update update = storage_.update(engine_, report_.time);
        for (const Warning& warning : update.warnings) {
            report_.warnings.push_back({report_.time, warning});
        }
        meter_.measure(engine_, update, report_.time, scenario_.tick, report_.summary);
        return true;
    }

    Engine& engine_;
    const Scenario& scenario_;
    ModelledStorage storage_;
    Cast cast_;
    GroundMeter meter_;
    Report report_;
    std::optional<std::string> overrun_;
};

} // namespace

std::variant<Report, Problem> simulate(const World& world, const Scenario& scenario, StoredSize storedSize) {
    Result<Engine> engine = Engine::create(world);
    if (!engine) {
        return Problem{Severity::error, {}, "the world has an error: " + engine.error().message};
    }
    for (Problem& problem : validate(scenario, world)) {
        if (problem.severity == Severity::error) {
            return std::move(problem);
        }
    }
    Run run(*engine, scenario, std::move(storedSize));
    for (std::size_t place = 0; place < scenario.steps.size(); ++place) {
        std::visit(run, scenario.steps[place]);
        if (const std::optional<std::string>& overrun = run.overrun()) {
            return Problem{Severity::error, {"steps", std::to_string(place)}, *overrun};
        }
    }
    return run.finish();
}

} // namespace farfield
