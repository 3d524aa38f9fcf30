#pragma once

#include "crowd.h"

#include <array>

// A view of 16 km over 64 km by 64 km of land: the work that the engine and the quadtree are both given.
namespace farfield::benchmarks {

inline constexpr int horizonCells = 1024;
/// In metres, for circles. With spans, the LOD at index i has span 2 to the power of i.
inline constexpr std::array<double, 8> horizonRanges{128, 256, 512, 1024, 2048, 4096, 8192, 16384};

/// What a game knows of the sets that it shows. Cells and LODs count from 0 here.
struct ShownSets {
    Fingerprint sets;
    std::int64_t attaches = 0;

    void attach(std::int64_t row, std::int64_t column, int lod, int span) {
        add(row, column, lod, span, 1);
        ++attaches;
    }
    void detach(std::int64_t row, std::int64_t column, int lod, int span) { add(row, column, lod, span, -1); }

private:
    void add(std::int64_t row, std::int64_t column, int lod, int span, int sign) {
        sets.add(row + std::int64_t{lod} * horizonCells, column + std::int64_t{span} * horizonCells, sign);
    }
};

/// Players who fly straight at 100 m/s. Many are spread over the whole world. One alone starts in the middle on a
/// slanted course, and turns back before its horizon leaves the world.
class Flight {
public:
    explicit Flight(int players);

    void advance(Crowd::Walker& flyer) const {
        flyer.x += flyer.stepX;
        flyer.z += flyer.stepZ;
        if (flyer.x < first_ || flyer.x > last_) [[unlikely]] {
            flyer.stepX = -flyer.stepX;
        }
        if (flyer.z < first_ || flyer.z > last_) [[unlikely]] {
            flyer.stepZ = -flyer.stepZ;
        }
    }

    /// Fails the benchmark unless `shown` is just the sets that the rules give, worked out cell by cell.
    void check(benchmark::State& state, const ShownSets& shown, bool spans) const;

    /// The same for the engine and its peer, so that both fly the same course: 48 minutes alone, or 20 s in a crowd.
    static int updates(int players) { return (players == 1 ? 2880 : 20) * updatesPerSecond; }

    std::vector<Crowd::Walker> flyers;

private:
    double first_;
    double last_;
};

} // namespace farfield::benchmarks
