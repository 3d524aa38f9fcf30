#pragma once

#include "analysis_input.h"

namespace farfield {

/// The world as it is while the player is inside some triggers: their regions load at the start, and the player, which
/// is the only one, has their blueprints.
struct TriggeredWorld {
    World world;
    /// Where the triggers overlap, with their margins.
    Bounds box;
    bool changesBlueprints = false;
};

/// The box that a player stays inside of, once it has entered the trigger.
Bounds withMargin(const Trigger& trigger);

/// Those for the few triggers that may need most, by their regions and by the map without triggers.
std::vector<TriggeredWorld> heaviestTriggeredWorlds(const AnalysisInput& input, const HeatMap& map);

} // namespace farfield
