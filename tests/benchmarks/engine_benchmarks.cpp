#include "crowd.h"
#include "farfield/streaming/engine.h"
#include "targets.h"

#include <malloc.h>

#include <numeric>

namespace farfield::benchmarks {
namespace {

struct Work {
    int players = 1000;
    /// The cells along each side of where the players are, and of the grid.
    int crowdSide = 512;
    int gridSide = 512;
    bool threeLods = false;
};

World worldFor(const Work& work) {
    World world{.budget = {.loads = INT32_MAX}};
    const AxisSizes axis{work.gridSide, cellSize};
    Grouping& land = world.groupings.emplace_back(Grouping{"land", {Axes::xz, axis, axis}});
    Blueprint& walk = world.blueprints.emplace_back(Blueprint{"walk"});
    for (const int ring : work.threeLods ? std::vector{2, 4, radius} : std::vector{radius}) {
        walk.rings.emplace_back(ring);
        land.lods.push_back({.pool = work.threeLods ? PoolDefinition{PoolKind::distance, ring + 2} : PoolDefinition{}});
    }
    return world;
}

double heapBytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// A game whose loads are instant and empty. It asks for the neighbours of each cell that is attached.
class Game {
public:
    Game(const Work& work, Crowd& crowd) : crowd_(crowd), engine_(std::move(*Engine::create(worldFor(work)))) {
        for (const Crowd::Walker& walker : crowd.walkers) {
            players_.push_back(*engine_.addPlayer({"", {walker.x, 0, walker.z}, {{"land", "walk"}}}));
        }
    }

    void frame() {
        for (std::size_t player = 0; player < players_.size(); ++player) {
            Crowd::Walker& walker = crowd_.walkers[player];
            crowd_.advance(walker);
            engine_.movePlayer(players_[player], {walker.x, 0, walker.z});
        }
        update();
    }

    void update() {
        now_ += Time{1'000'000'000 / updatesPerSecond};
        for (const Event& event : engine_.update(now_).events) {
            if (event.kind == EventKind::load) {
                engine_.finishLoad(event.set);
            } else if (event.kind == EventKind::attach) {
                shown.add(event.cell.row - 1, event.cell.column - 1, 1);
                benchmark::DoNotOptimize(engine_.neighbors(0, event.cell));
                ++attaches;
            } else if (event.kind == EventKind::detach) {
                shown.add(event.cell.row - 1, event.cell.column - 1, -1);
            }
        }
    }

    Fingerprint shown;
    std::int64_t attaches = 0;

private:
    Crowd& crowd_;
    Engine engine_;
    std::vector<PlayerId> players_;
    Time now_{0};
};

void farfieldEngine(benchmark::State& state, const Work& work) {
    Crowd crowd(work.players, work.crowdSide);
    // Reading the clock would be most of one player's update.
    const bool timesEach = work.players > 1;
    std::vector<double> times;
    times.reserve(timesEach ? static_cast<std::size_t>(state.max_iterations) : 0);
    const double heapBefore = heapBytes();
    Game game(work, crowd);
    for (int warmUp = 0; warmUp < 10 * updatesPerSecond; ++warmUp) { // until the pools are as full as they will be
        game.frame();
    }
    game.attaches = 0;

    using Clock = std::chrono::steady_clock;
    Clock::time_point last = Clock::now();
    while (state.KeepRunning()) {
        game.frame();
        if (timesEach) {
            const Clock::time_point now = Clock::now();
            times.push_back(toSeconds(now - std::exchange(last, now)));
        }
    }

    state.counters["attaches"] = static_cast<double>(game.attaches) / static_cast<double>(state.iterations());
    state.counters["time_per_attach"] = {static_cast<double>(game.attaches),
                                         benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
    game.update();
    state.counters["bytes_per_cell"] = (heapBytes() - heapBefore) / static_cast<double>(game.shown.count);
    crowd.check(state, game.shown);
    if (timesEach) {
        std::sort(times.begin(), times.end());
        const double mean = std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
        state.counters["p99_to_mean"] = times[times.size() * 99 / 100] / mean;
    }
}

void add(const char* name, const Work& work) {
    auto* added = benchmark::RegisterBenchmark(name, farfieldEngine, work)->Unit(benchmark::kMicrosecond);
    if (work.players > 1) {
        added->Iterations(work.players > 1000 ? 1200 : 6000); // whole seconds, so that each run has its share of sweeps
    }
}

} // namespace
} // namespace farfield::benchmarks

int main(int argc, char** argv) {
    using namespace farfield::benchmarks;
    add("farfield/1", {.players = 1});
    add("farfield/1000", {});
    add("farfield/1000/lods", {.threeLods = true});
    add("farfield/1000/huge-grid", {.gridSide = 65'536});
    add("farfield/10000", {.players = 10'000, .crowdSide = 1619, .gridSide = 1619});

    using enum Target::Bound;
    return runAgainst(
        {{"1,000 players, in times the floor", "farfield/1000", "floor/1000", atMost, 6},
         {"1,000 players, times faster than the rescan", "rescan/1000", "farfield/1000", atLeast, 100},
         {"three LODs and distance pools, in times one LOD", "farfield/1000/lods", "farfield/1000", atMost, 3},
         {"  their attaches, in times those of one LOD", "farfield/1000/lods:attaches", "farfield/1000:attaches"},
         {"  their time for each attach, in times that of one LOD", "farfield/1000/lods:time_per_attach",
          "farfield/1000:time_per_attach", atMost, 1.3},
         {"99th percentile update, in times the mean", "farfield/1000:p99_to_mean", "", atMost, 5},
         {"  with three LODs and distance pools", "farfield/1000/lods:p99_to_mean", "", atMost, 5},
         {"1 player, times faster than Ogre", "ogre/1", "farfield/1", atLeast, 20},
         {"10,000 players on 10 times the area, in times 1,000", "farfield/10000", "farfield/1000", atMost, 15},
         {"axes of 65,536 cells, time against 512", "farfield/1000/huge-grid", "farfield/1000", atMost, 1.1},
         {"axes of 65,536 cells, memory against 512", "farfield/1000/huge-grid:bytes_per_cell",
          "farfield/1000:bytes_per_cell", atMost, 1.1},
         {"bytes a world cell", "farfield/1000:bytes_per_cell", "", atMost, 256},
         {"  with three LODs, counting the pooled sets too", "farfield/1000/lods:bytes_per_cell", ""},
         {"5,000 players in one town teleport, in times 500", "town/5000", "town/500", atMost, 12},
         {"a 16 km horizon with spans 1 to 128: the most sets in flight", "horizon/1:most_sets", "", atMost, 300},
         {"  without spans", "horizon/no-spans:most_sets", ""},
         {"  its update in flight, times faster than without spans", "horizon/no-spans", "horizon/1", atLeast, 100},
         {"  times faster than the quadtree", "quadtree/1", "horizon/1", atLeast, 5},
         {"  the same for 1,000 players", "quadtree/1000", "horizon/1000", atLeast, 20},
         {"  a teleport, times faster than without spans", "teleport/no-spans", "teleport/spans", atLeast, 200},
         {"a million cells' longest update, times shorter with limits of 64", "million/unlimited:longest",
          "million/limited:longest", atLeast, 50},
         {"a hard budget that is always tight, in times a soft one", "budget/hard/1", "budget/soft/1", atMost, 2},
         {"  with ranges", "budget/hard/ranges", "budget/soft/ranges", atMost, 2},
         {"  with 100 players", "budget/hard/100", "budget/soft/100", atMost, 2},
         {"10,000 triggers, in times 10", "triggers/10000", "triggers/10", atMost, 1.5},
         {"simulate with rings, times faster than real time", "simulate/rings:speed", "", atLeast, 3000},
         {"  with ranges and a cushion", "simulate/ranges:speed", "", atLeast, 3000},
         {"  with ranges, a cushion and look-ahead", "simulate/look-ahead:speed", "", atLeast, 3000}},
        argc, argv);
}
