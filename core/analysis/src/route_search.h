#pragma once

#include "risky_places.h"
#include "test_routes.h"

namespace farfield {

/// What a search tries to make worse. Under a hard budget, `memory` is the time on degraded ground.
enum class Goal : std::uint8_t { holes, coarseGround, memory, frames };

/// What one player is tried on. The world has the profile applied.
struct SearchRequest {
    enum class Effort : std::uint8_t {
        /// Only the probes, and a few changes to them.
        quick,
        /// It ends at the first failure. Routes keep to the top speed and the switches' start values, and never rest.
        forSafeSpeed,
        full
    };

    const AnalysisInput& input;
    const Sources& sources;
    Storage storage;
    Time tick{0};
    double topSpeed = 0;
    std::vector<Goal> goals;
    Effort effort = Effort::full;
    /// The part of the work's progress that the search takes.
    double firstShare = 0;
    double lastShare = 1;
    /// A route that failed at a higher speed. Changes to it are tried first.
    std::optional<TestRoute> lastFailure{};
    /// Whether one goal that is met ends the search for all.
    bool stopsAtFailure = false;
};

/// The most of one figure, in bytes or seconds, and where and when it showed.
struct Extreme {
    double value = 0;
    Vec3 position;
    Time time{0};
    TestRoute route{};
    /// It has no limits.
    Scenario scenario{};
};

struct SearchResult {
    Extreme peakBytes;
    /// Seconds in which a hard budget has degraded the ground.
    Extreme degradedGround;
    Extreme voidTime;
    Extreme coarseTime;
    Extreme frameTime;
    std::size_t places = 0;
    std::size_t routes = 0;
    std::size_t switchSettings = 0;
};

/// Probes every risky place with the real engine, tries many routes around those that come off worst, and then keeps
/// varying the routes that come nearest to breaking something. It goes on longer for a goal that is nearly met.
Result<SearchResult> searchRoutes(const SearchRequest& request, const std::vector<RiskyPlace>& places, Work& work);

} // namespace farfield
