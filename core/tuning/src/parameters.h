#pragma once

#include "farfield/tuning/tuning.h"

namespace farfield {

/// One tunable value and the choices to try for it. The first choice leaves it unchanged.
struct Parameter {
    std::string name;
    /// Formats the current value. Empty if the parameter before reports the change.
    std::function<std::string(const World&)> format;
    std::vector<std::function<void(World&)>> choices{[](World&) {}};
    /// Copies the value, for one whose choices depend on other parameters.
    std::function<void(const World& from, World& to)> copy{};
};

/// Those that the options allow: cell sizes and spans, the cushions and look-aheads of the blueprints in use, and
/// pools.
std::vector<Parameter> tunableParameters(const World& world, const std::vector<NamedScenario>& scenarios,
                                         const TuneOptions& options);

} // namespace farfield
