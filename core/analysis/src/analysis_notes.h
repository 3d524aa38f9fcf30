#pragma once

#include "analysis_input.h"

namespace farfield {

/// `Analysis::notes`: what the figures assume, and what they leave out.
std::vector<std::string> notesOn(const AnalysisInput& input, bool withSpeeds);

} // namespace farfield
