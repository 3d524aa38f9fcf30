#include "crowd.h"

#include <unordered_set>

namespace farfield::benchmarks {
namespace {

/// A dense array of counts that changes only the strips that enter and leave: no cells, loads or events.
void floorPeer(benchmark::State& state, int players) {
    Crowd crowd(players, 512);
    std::vector<std::uint16_t> counts(static_cast<std::size_t>(crowd.cellsAlong) * crowd.cellsAlong);
    const auto addStrip = [&](int row, int column, int stride, int change) {
        for (int at = row * crowd.cellsAlong + column, left = 2 * radius + 1; left > 0; --left, at += stride) {
            counts[at] = static_cast<std::uint16_t>(counts[at] + change);
        }
    };
    std::vector<std::pair<int, int>> cells;
    for (const Crowd::Walker& walker : crowd.walkers) {
        cells.emplace_back(walker.row(), walker.column());
        for (int row = walker.row() - radius; row <= walker.row() + radius; ++row) {
            addStrip(row, walker.column() - radius, 1, 1);
        }
    }
    while (state.KeepRunning()) {
        for (std::size_t player = 0; player < cells.size(); ++player) {
            Crowd::Walker& walker = crowd.walkers[player];
            crowd.advance(walker);
            auto& [row, column] = cells[player];
            if (const int step = walker.column() - column; step != 0) {
                addStrip(row - radius, column - step * radius, crowd.cellsAlong, -1);
                column += step;
                addStrip(row - radius, column + step * radius, crowd.cellsAlong, 1);
            }
            if (const int step = walker.row() - row; step != 0) {
                addStrip(row - step * radius, column - radius, 1, -1);
                row += step;
                addStrip(row + step * radius, column - radius, 1, 1);
            }
        }
    }
    Fingerprint loaded;
    for (std::int64_t at = 0; at < std::ssize(counts); ++at) {
        loaded.add(at / crowd.cellsAlong, at % crowd.cellsAlong, counts[at] > 0 ? 1 : 0);
    }
    crowd.check(state, loaded);
}

/// Builds the wanted set afresh in every update, and compares it with the last.
void rescanPeer(benchmark::State& state, int players) {
    Crowd crowd(players, 512);
    std::unordered_set<std::int64_t> last;
    std::unordered_set<std::int64_t> wanted;
    Fingerprint loaded;
    const auto addMissing = [&](const auto& cells, const auto& from, int sign) {
        for (const std::int64_t cell : cells) {
            if (!from.contains(cell)) {
                loaded.add(cell / crowd.cellsAlong, cell % crowd.cellsAlong, sign);
            }
        }
    };
    const auto update = [&] {
        wanted.clear();
        for (Crowd::Walker& walker : crowd.walkers) {
            crowd.advance(walker);
            for (std::int64_t row = walker.row() - radius; row <= walker.row() + radius; ++row) {
                for (int column = walker.column() - radius; column <= walker.column() + radius; ++column) {
                    wanted.insert(row * crowd.cellsAlong + column);
                }
            }
        }
        addMissing(wanted, last, 1);
        addMissing(last, wanted, -1);
        last.swap(wanted);
    };
    update();
    update();
    while (state.KeepRunning()) {
        update();
    }
    crowd.check(state, loaded);
}

BENCHMARK_CAPTURE(floorPeer, 1, 1)->Name("floor/1")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(floorPeer, 1000, 1000)->Name("floor/1000")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(rescanPeer, 1, 1)->Name("rescan/1")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(rescanPeer, 1000, 1000)->Name("rescan/1000")->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace farfield::benchmarks
