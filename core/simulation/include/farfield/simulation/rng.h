#pragma once

#include <cmath>
#include <cstdint>

namespace farfield {

/// SplitMix64's finaliser. Reports depend on it, so it must not change.
inline std::uint64_t mixHash(std::uint64_t state, std::int64_t value) {
    state += static_cast<std::uint64_t>(value) + 0x9E3779B97F4A7C15;
    state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9;
    state = (state ^ (state >> 27)) * 0x94D049BB133111EB;
    return state ^ (state >> 31);
}

/// Maps a hash to the range [0, 1).
inline double toUnitRange(std::uint64_t hash) {
    return std::ldexp(static_cast<double>(hash >> 11), -53);
}

/// Random numbers that are the same with every standard library.
class Rng {
public:
    explicit Rng(std::uint64_t seed) : seed_(mixHash(seed, 0)) {}

    /// A number in the range [0, 1).
    double next() { return toUnitRange(mixHash(seed_, ++counter_)); }
    /// An integer from 0 to `count` - 1.
    std::size_t below(std::size_t count) { return static_cast<std::size_t>(next() * static_cast<double>(count)); }

private:
    std::uint64_t seed_;
    std::int64_t counter_ = 0;
};

} // namespace farfield
