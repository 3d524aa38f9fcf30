#pragma once

#include "farfield/analysis/analysis.h"
#include "farfield/simulation/comparison.h"

// Each function returns the contents of a PNG file.
namespace farfield {

/// Draws the heat maps of an analysis, each with its scale.
std::string pictureOf(const Analysis& analysis);
/// Plots the memory and the queue length of two runs over time.
std::string pictureOf(const Comparison& comparison);

} // namespace farfield
