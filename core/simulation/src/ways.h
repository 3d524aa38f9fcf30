#pragma once

#include "farfield/scenario/scenario.h"
#include "farfield/simulation/route.h"

#include <functional>

namespace farfield {

/// Where something is as time goes by, and for how many seconds it moves.
struct Way {
    /// The time is since it set out, and must not go back.
    std::function<Route::Moment(Time)> at;
    double seconds = 0;
};

Way wayAlong(Route route);
Way wayAlong(const LoadedTrace& trace);
/// One for each member, from one random point to the next. At time 0 it gives the start.
std::vector<Way> waysOf(const steps::SpawnCrowd& crowd, const World& world);

} // namespace farfield
