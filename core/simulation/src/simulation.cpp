#include "farfield/simulation/simulation.h"

namespace farfield {

std::variant<Report, Problem> simulate(const World& world, const Scenario& scenario, Sources sources,
                                       const Observer& observer) {
    Result<Engine> engine = Engine::create(world);
    if (!engine) {
        return Problem{Severity::error, {}, "the world has an error: " + engine.error().message};
    }
    for (Problem& problem : validate(scenario, world)) {
        if (problem.severity == Severity::error) {
            return std::move(problem);
        }
    }
    for (std::size_t index = 0; index < scenario.steps.size(); ++index) {
        if (const auto* replay = std::get_if<steps::Replay>(&scenario.steps[index]);
            replay != nullptr && replay->trace.points == nullptr) {
            return Problem{Severity::error, {"steps", std::to_string(index)}, "this trace has not been read"};
        }
    }
    ModelledStorage storage(scenario.storage, std::move(sources));
    Playback playback(*engine, scenario, [&](Time now) { return storage.update(*engine, now); });
    for (std::optional<Update> update;
         (update = playback.advance()) && (!observer || observer(*engine, *update, playback));) {
    }
    if (const std::optional<Problem>& overrun = playback.overrun()) {
        return *overrun;
    }
    return std::move(playback.report());
}

} // namespace farfield
