#include "instant_loads.h"

#include <ctime>

// Limits for each update, a hard budget and triggers, each beside the same work without it.
namespace farfield::benchmarks {
namespace {

constexpr Bytes kibibyte = 1024;

World landOf(std::int64_t side, std::vector<LodGroup> lods) {
    const AxisSizes axis{side, cellSize};
    return {.budget = {.loads = INT32_MAX},
            .groupings = {{.name = "land", .grid = {Axes::xz, axis, axis}, .lods = std::move(lods)}}};
}

/// A region of a million cells loads and unloads in a new engine. The figure is the processor time of the longest
/// update.
void millionCells(benchmark::State& state, std::optional<int> limit) {
    constexpr std::int64_t side = 1000;
    World world = landOf(side, {LodGroup{}});
    world.budget = {.loads = 256, .attaches = limit, .releases = limit};
    world.regions = {{.name = "all", .cells = {{{{1, side}, {1, side}}, "land"}}}};
    double longest = 0;
    while (state.KeepRunning()) {
        Engine engine = std::move(*Engine::create(world));
        Time now{0};
        const auto settlesAt = [&](std::int64_t shown) {
            while (!engine.statistics().settled()) {
                const std::clock_t start = std::clock();
                const Update update = engine.update(now += Time{1'000'000'000 / updatesPerSecond});
                longest = std::max(longest, static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC);
                for (const Event& event : update.events) {
                    if (event.kind == EventKind::load) {
                        engine.finishLoad(event.set);
                    }
                }
            }
            return engine.statistics().shown == shown;
        };
        if (!(engine.loadRegion("all") && settlesAt(side * side) && engine.unloadRegion("all") && settlesAt(0))) {
            state.SkipWithError("the region did not load and unload");
        }
    }
    state.counters["longest"] = longest;
}

/// Runs the benchmark's updates with the crowd as the players, which have settled before. Calls `check` now and then.
void walk(benchmark::State& state, World world, Crowd& crowd, const auto& check) {
    InstantLoads game(std::move(world), [](const Event& event) { benchmark::DoNotOptimize(event.cell); });
    std::vector<PlayerId> players;
    players.reserve(crowd.walkers.size());
    for (const Crowd::Walker& walker : crowd.walkers) {
        players.push_back(*game.engine.addPlayer({"", {walker.x, 0, walker.z}, {{"land", "walk"}}}));
    }
    game.settle();
    const std::int64_t loadsBefore = game.engine.statistics().loads;
    for (std::int64_t update = 0; state.KeepRunning(); ++update) {
        for (std::size_t player = 0; player < players.size(); ++player) {
            Crowd::Walker& walker = crowd.walkers[player];
            crowd.advance(walker);
            game.engine.movePlayer(players[player], {walker.x, 0, walker.z});
        }
        game.update();
        if (update % 1024 == 0) {
            check(game.engine, players);
        }
    }
    state.counters["loads"] = benchmark::Counter(static_cast<double>(game.engine.statistics().loads - loadsBefore),
                                                 benchmark::Counter::kAvgIterations);
}

/// Three LODs, with 60 % of the memory that a player's pattern asks for.
void tightBudget(benchmark::State& state, int players, bool ranges, bool hard) {
    World world = landOf(512, {{.bytes = 4096 * kibibyte}, {.bytes = 1024 * kibibyte}, {.bytes = 256 * kibibyte}});
    world.blueprints = {ranges ? Blueprint{.name = "walk", .ranges = {160, 320, 600}, .shape = Shape::circle}
                               : Blueprint{.name = "walk", .rings = {2, 4, radius}}};
    const Bytes budget = kibibyte * 1024 * 125 * players;
    world.budget.memory = budget;
    world.budget.hard = hard;
    Crowd crowd(players, 512);
    walk(state, std::move(world), crowd, [&](const Engine& engine, const std::vector<PlayerId>&) {
        const Statistics now = engine.statistics();
        if (hard ? now.degraded == 0 || now.peakBytes > budget || now.bytes < budget / 2 : now.bytes <= budget) {
            state.SkipWithError("the budget was not tight, or not kept");
        }
    });
}

/// Each trigger is a house of 30 m, and loads the one region of a second grouping.
void triggers(benchmark::State& state, int count) {
    World world = landOf(512, {LodGroup{}});
    world.blueprints = {{.name = "walk", .rings = {radius}}};
    world.groupings.push_back(world.groupings.front());
    world.groupings.back().name = "rooms";
    world.regions = {{.name = "room", .cells = {{{}, "rooms"}}}};
    for (const Crowd::Walker& house : Crowd(count, 512).walkers) {
        world.triggers.push_back({.name = std::to_string(world.triggers.size()),
                                  .box = {{house.x, -1, house.z}, {house.x + 30, 10, house.z + 30}},
                                  .load = {"room"}});
    }
    Crowd crowd(100, 512);
    std::size_t checks = 0;
    walk(state, std::move(world), crowd, [&](const Engine& engine, const std::vector<PlayerId>& players) {
        state.PauseTiming();
        const Crowd::Walker& walker = crowd.walkers[++checks % players.size()];
        const auto inside = std::ranges::count_if(engine.world().triggers, [&walker](const Trigger& trigger) {
            const Bounds& box = trigger.box;
            return walker.x >= box.min.x && walker.x <= box.max.x && walker.z >= box.min.z && walker.z <= box.max.z;
        });
        if (inside != std::ssize(engine.triggersOf(players[checks % players.size()]))) {
            state.SkipWithError("a player is not in the triggers around it");
        }
        state.ResumeTiming();
    });
}

BENCHMARK_CAPTURE(millionCells, unlimited, std::nullopt)
    ->Name("million/unlimited")
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(millionCells, limited, 64)->Name("million/limited")->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(tightBudget, a, 1, false, false)->Name("budget/soft/1")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(tightBudget, b, 1, false, true)->Name("budget/hard/1")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(tightBudget, c, 1, true, false)->Name("budget/soft/ranges")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(tightBudget, d, 1, true, true)->Name("budget/hard/ranges")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(tightBudget, e, 100, false, false)->Name("budget/soft/100")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(tightBudget, f, 100, false, true)->Name("budget/hard/100")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(triggers, few, 10)->Name("triggers/10")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(triggers, many, 10'000)->Name("triggers/10000")->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace farfield::benchmarks
