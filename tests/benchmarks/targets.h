#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace farfield::benchmarks {

/// A bound on one figure, or on the ratio of two. A figure is a benchmark's name for its microseconds an iteration, or
/// "name:counter".
struct Target {
    std::string description;
    std::string numerator;
    std::string denominator;
    enum class Bound : std::uint8_t { atMost, atLeast, none } bound = Bound::none;
    double limit = 0;
};

/// Runs the benchmarks, and prints each target beside the median that was measured. Returns the exit status, which
/// fails only if a benchmark's check of its work did: a missed target is a figure, not a broken build.
int runAgainst(const std::vector<Target>& targets, int argc, char** argv);

} // namespace farfield::benchmarks
