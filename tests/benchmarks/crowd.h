#pragma once

#include "farfield/world/space.h"

#include <benchmark/benchmark.h>

#include <random>
#include <vector>

// The work that the engine and its peers are all given.
namespace farfield::benchmarks {

inline constexpr double cellSize = 64;
inline constexpr int radius = 8;
inline constexpr int updatesPerSecond = 60;

/// A set of cells, in brief. Cells count from 0 here.
struct Fingerprint {
    std::int64_t count = 0;
    std::uint64_t sum = 0;

    /// `sign` is 1 for a cell that comes and -1 for one that goes.
    void add(std::int64_t row, std::int64_t column, int sign) {
        const auto mixed = static_cast<std::uint64_t>(row << 20 | column) * 0x9E3779B97F4A7C15;
        count += sign;
        sum += (mixed ^ mixed >> 29) * static_cast<std::uint64_t>(sign);
    }
    bool operator==(const Fingerprint&) const = default;
};

/// Players scattered over a square, each going straight at 30 m/s. They turn back before their pattern leaves it.
class Crowd {
public:
    struct Walker {
        double x = 0;
        double z = 0;
        double stepX = 0;
        double stepZ = 0;

        int row() const { return static_cast<int>(z / cellSize); }
        int column() const { return static_cast<int>(x / cellSize); }
    };

    Crowd(int players, int side) : cellsAlong(side), last_(side * cellSize - first) {
        std::mt19937_64 bits(static_cast<std::uint64_t>(players));
        const auto share = [&bits] { return static_cast<double>(bits() >> 11) / 0x1p53; };
        for (int count = 0; count < players; ++count) {
            const double angle = share() * 6.283185307179586;
            const double step = 30.0 / updatesPerSecond;
            walkers.push_back({std::lerp(first, last_, share()), std::lerp(first, last_, share()),
                               step * std::cos(angle), step * std::sin(angle)});
        }
    }

    void advance(Walker& walker) const {
        walker.x += walker.stepX;
        walker.z += walker.stepZ;
        if (walker.x < first || walker.x > last_) [[unlikely]] {
            walker.stepX = -walker.stepX;
        }
        if (walker.z < first || walker.z > last_) [[unlikely]] {
            walker.stepZ = -walker.stepZ;
        }
    }

    /// Fails the benchmark unless `loaded` is just the cells that the players want now.
    void check(benchmark::State& state, const Fingerprint& loaded) const {
        std::vector<bool> wanted(static_cast<std::size_t>(cellsAlong) * cellsAlong);
        Fingerprint expected;
        for (const Walker& walker : walkers) {
            for (int row = walker.row() - radius; row <= walker.row() + radius; ++row) {
                for (int column = walker.column() - radius; column <= walker.column() + radius; ++column) {
                    auto cell = wanted[static_cast<std::size_t>(row) * cellsAlong + column];
                    expected.add(row, column, cell ? 0 : 1);
                    cell = true;
                }
            }
        }
        if (loaded != expected) {
            state.SkipWithError("the loaded cells are not the wanted ones");
        }
        state.counters["cells"] = static_cast<double>(loaded.count);
    }

    int cellsAlong;
    std::vector<Walker> walkers;

private:
    static constexpr double first = (radius + 1) * cellSize;
    double last_;
};

} // namespace farfield::benchmarks
