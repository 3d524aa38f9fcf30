#pragma once

#include "analysis_input.h"

namespace farfield {

struct RiskyPlace {
    Vec3 position;
    /// The player needs most there at this velocity.
    Vec3 velocity{};
    /// What is heavy there may be a LOD that only shows from afar.
    bool isSeenFromAfar = false;
    /// Points to pass before it, which enter or leave triggers.
    std::vector<Vec3> approach{};
};

/// The worst places of a memory map.
std::vector<RiskyPlace> heaviestPlaces(const AnalysisInput& input, const MemoryAnalysis& memory);

/// Those, the player's start, its triggers, and the sets that are heaviest, slowest to load or costliest to attach.
std::vector<RiskyPlace> riskyPlaces(const AnalysisInput& input, const MemoryAnalysis& memory, const Sources& sources,
                                    const Storage& storage);

} // namespace farfield
