#pragma once

#include "farfield/analysis/verdict.h"

namespace farfield {

/// Runs a failed check's witness again. Fills in where and when it fails, what weighs most there and what would help,
/// and adds those to the message. `figure` is the key of the limit that it breaks.
void explainFailure(Check& check, std::string_view figure, const World& world, const Sources& sources, Work& work);

} // namespace farfield
