#pragma once

#include "farfield/simulation/report.h"
#include "farfield/streaming/engine.h"
#include "farfield/world/validation.h"

#include <functional>

namespace farfield {

/// A player or keep-alive as a scenario has it now.
struct CastMember {
    std::string name;
    Vec3 position;
    /// Empty for a keep-alive.
    PlayerId player;
    /// As it was when it started.
    std::optional<KeepAlive> keepAlive;
};

/// Plays a scenario one update at a time.
class Playback {
public:
    /// Updates the engine at a time on the scenario's clock, and carries out its loads.
    using Driver = std::function<Update(Time)>;

    /// Adds the world's players. The engine must be new, and the scenario must be valid for its world, with its traces
    /// loaded.
    Playback(Engine& engine, Scenario scenario, Driver driver);
    Playback(const Playback&) = delete;
    Playback& operator=(const Playback&) = delete;
    ~Playback();

    /// Carries out the steps up to the next update, and that update. None once the scenario has ended or overrun.
    std::optional<Update> advance();

    Time time() const;
    /// The limit that stopped it, if one did.
    const std::optional<Problem>& overrun() const;
    /// In the order of their names.
    std::vector<CastMember> cast() const;
    Vec3 positionOf(const std::string& member) const;
    /// The summary, of which only the waits and the void and coarse time are up to date. It costs nothing.
    const Summary& playersFigures() const;
    /// What has happened so far.
    Report& report();

private:
    class Run;
    std::unique_ptr<Run> run_;
};

} // namespace farfield
