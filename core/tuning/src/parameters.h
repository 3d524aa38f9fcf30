#pragma once

#include "farfield/tuning/tuning.h"

namespace farfield {

/// One tunable value and the choices to try for it. The first choice leaves it unchanged.
struct Parameter {
    std::string name;
    /// Formats the current value. Empty if another parameter reports the change.
    std::function<std::string(const World&)> format;
    std::vector<std::function<void(World&)>> choices{[](World&) {}};
};

/// The cushions and look-aheads of the blueprints that the scenarios use, and every pool.
std::vector<Parameter> tunableParameters(const World& world, const std::vector<NamedScenario>& scenarios);

} // namespace farfield
