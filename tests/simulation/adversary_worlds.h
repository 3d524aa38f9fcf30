#pragma once

#include "farfield/analysis/verdict.h"

#include <random>

// Small random worlds that only just pass `verify`.
namespace farfield::testing {

/// Uses raw outputs only, since the standard distributions differ between libraries.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    /// Both ends are included.
    int whole(int low, int high) {
        return low + static_cast<int>(engine_() % static_cast<std::uint32_t>(high - low + 1));
    }
    double real(double low, double high) { return low + (high - low) * whole(0, 1000) / 1000; }
    bool chance(int percent) { return whole(1, 100) <= percent; }
    std::size_t below(std::size_t count) { return engine_() % count; }
    template <class T>
    T oneOf(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

private:
    std::mt19937 engine_;
};

struct PassedWorld {
    World world;
    Verdict verdict;
    /// The room that was added each time that `verify` found more memory, in percent.
    int margin = 0;
};

/// A valid world with one player, one profile and no memory budget. Its grids are equal, and start at the origin.
World randomWorld(std::uint32_t seed);

/// That world with a top speed and budgets near its limits, or nullopt if it does not pass with them.
std::optional<PassedWorld> worldNearItsLimits(std::uint32_t seed);

/// Throws if the verdict has no such check.
const Check& checkOf(const Verdict& verdict, CheckKind kind);

/// A word for each optional feature that the world uses.
std::string featuresOf(const World& world);

} // namespace farfield::testing
