#pragma once

#include "analysis_input.h"

namespace farfield {

/// The map, its worst places and the share over budget, for a player whose patterns are too many to list.
Result<MemoryAnalysis> sampleMemory(const World& world, const Player& player, const MapRequest& request, Work& work);

} // namespace farfield
