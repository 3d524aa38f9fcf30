#pragma once

#include "farfield/analysis/verdict.h"

// A search for ways to break a world. It shares no code with `verify`, so as not to share its blind spots.
namespace farfield::testing {

struct Breakage {
    CheckKind kind = CheckKind::memory;
    /// In bytes or seconds.
    double value = 0;
    /// Has the profile's tick and storage, and the limit that it breaks.
    Scenario scenario;
};

/// The worst scenario found for each of memory, holes and frames that breaks. The world must have one profile, one
/// player with a top speed, and equal grids of square cells that start at the origin.
std::vector<Breakage> findBreakages(const World& world, std::uint32_t seed);

} // namespace farfield::testing
