#pragma once

#include "farfield/simulation/modelled_storage.h"
#include "farfield/simulation/playback.h"
#include "farfield/world/validation.h"

#include <variant>

namespace farfield {

/// Is called after each update. False ends the run there.
using Observer = std::function<bool(const Engine&, const Update&, const Playback&)>;

/// Runs a scenario from start to end. A problem's path lies in the scenario.
std::variant<Report, Problem> simulate(const World& world, const Scenario& scenario, Sources sources = {},
                                       const Observer& observer = {});

} // namespace farfield
