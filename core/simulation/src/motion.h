#pragma once

#include "farfield/scenario/scenario.h"
#include "route.h"

#include <functional>

namespace farfield {

/// An actor's position over time, and how many seconds it moves for.
struct Motion {
    /// Takes the time since the start, which must not decrease from one call to the next.
    std::function<Route::State(Time)> at;
    double seconds = 0;
};

Motion motionAlong(Route route);
Motion motionAlong(const LoadedTrace& trace);
/// A random walk for each member of a crowd. Its state at time 0 is the spawn position.
std::vector<Motion> crowdMotions(const steps::SpawnCrowd& crowd, const World& world);

} // namespace farfield
