#pragma once

#include "farfield/simulation/modelled_storage.h"
#include "farfield/simulation/report.h"
#include "farfield/world/validation.h"

#include <variant>

namespace farfield {

/// Runs a scenario from start to end. A problem's path lies in the scenario.
std::variant<Report, Problem> simulate(const World& world, const Scenario& scenario, Sources sources = {});

} // namespace farfield
