#pragma once

#include "farfield/analysis/analysis.h"
#include "farfield/simulation/run_history.h"

// Each gives the bytes of a PNG file.
namespace farfield {

/// The heat maps, each with its scale.
std::string pictureOf(const Analysis& analysis);
/// Memory and the queue over time, one run over the other.
std::string pictureOf(const Comparison& comparison);

} // namespace farfield
