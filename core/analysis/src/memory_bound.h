#pragma once

#include "analysis_input.h"

namespace farfield {

/// What the upper bound allows for.
struct BoundRequest {
    double topSpeed = 0;
    /// In seconds, from `longestLoad`. Infinite for any storage.
    double longestLoad = INFINITY;
};

/// The memory that no route of the player exceeds. It takes a hard budget for a soft one.
Result<Bytes> boundMemory(const AnalysisInput& input, const BoundRequest& request, Work& work);

/// The most seconds for which one load can hold its slot.
double longestLoad(const AnalysisInput& input, const Sources& sources, const Storage& storage, Time tick);

/// Whether a limit on each update can make releases fall ever further behind. Only the whole world bounds that.
bool releasesCanLag(const AnalysisInput& input);

} // namespace farfield
