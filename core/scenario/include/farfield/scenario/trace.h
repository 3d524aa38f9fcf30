#pragma once

#include "farfield/scenario/scenario.h"
#include "farfield/world/result.h"
#include "farfield/world/validation.h"

#include <filesystem>

namespace farfield {

/// The path that a CSV text describes, scaled and moved as the step says. An error reads `FILE:LINE: cause`.
Result<std::vector<TracePoint>> parseTrace(std::string bytes, const steps::Replay& step);

/// Reads the file of each `replay` step into it. `folder` is the scenario's.
std::vector<Problem> loadTraces(Scenario& scenario, const std::filesystem::path& folder);

} // namespace farfield
