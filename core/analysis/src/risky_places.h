#pragma once

#include "analysis_input.h"

namespace farfield {

/// Where a player is most likely to run out of memory or of ground: its start, the memory map's worst places, the
/// heaviest overrides, its triggers, and the heaviest and the slowest place of each part of the world.
Result<std::vector<Vec3>> riskyPlaces(const AnalysisInput& input, const Sources& sources, const Storage& storage,
                                      Work& work);

} // namespace farfield
