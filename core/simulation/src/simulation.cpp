#include "farfield/simulation/simulation.h"

#include "farfield/simulation/playback.h"

namespace farfield {

std::variant<Report, Problem> simulate(const World& world, const Scenario& scenario, Sources sources) {
    Result<Engine> engine = Engine::create(world);
    if (!engine) {
        return Problem{Severity::error, {}, "the world has an error: " + engine.error().message};
    }
    for (Problem& problem : validate(scenario, world)) {
        if (problem.severity == Severity::error) {
            return std::move(problem);
        }
    }
    ModelledStorage storage(scenario.storage, std::move(sources));
    Playback playback(*engine, scenario, [&](Time now) { return storage.update(*engine, now); });
    while (playback.advance()) {
    }
    if (const std::optional<Problem>& overrun = playback.overrun()) {
        return *overrun;
    }
    return std::move(playback.report());
}

} // namespace farfield
