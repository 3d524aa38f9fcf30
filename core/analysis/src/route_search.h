#pragma once

#include "analysis_input.h"

namespace farfield {

/// What one player is tried on. The world has the profile applied.
struct SearchRequest {
    const AnalysisInput& input;
    const Sources& sources;
    Storage storage;
    Time tick{0};
    double topSpeed = 0;
    /// The part of the work's progress that the search takes.
    double firstShare = 0;
    double lastShare = 1;
};

/// The most of one figure, in bytes or seconds, and where it was last raised.
struct Extreme {
    double value = 0;
    Vec3 position;
    /// It has no limits.
    Scenario scenario{};
};

struct SearchResult {
    Extreme peakBytes;
    /// Seconds in which a hard budget has degraded the ground.
    Extreme degradedGround;
    Extreme voidTime;
    Extreme frameTime;
    std::size_t places = 0;
    std::size_t routes = 0;
    std::size_t switchSettings = 0;
};

/// Probes every risky place with the real engine, tries many routes around those that come off worst, and then keeps
/// varying the routes that come nearest to breaking something.
Result<SearchResult> searchRoutes(const SearchRequest& request, const std::vector<Vec3>& places, Work& work);

} // namespace farfield
