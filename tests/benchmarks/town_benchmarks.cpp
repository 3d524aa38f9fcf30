#include "instant_loads.h"

namespace farfield::benchmarks {
namespace {

constexpr int gridSide = 512;
/// In cells along each side.
constexpr int townSide = 4;

/// All the players of one town teleport to another, 12 km away along both axes, and back. Each time the engine settles.
void townTeleports(benchmark::State& state, int count) {
    Crowd crowd(count, gridSide);
    for (Crowd::Walker& walker : crowd.walkers) {
        walker.x = 10'000 + std::fmod(walker.x, townSide * cellSize);
        walker.z = 10'000 + std::fmod(walker.z, townSide * cellSize);
    }
    const AxisSizes axis{gridSide, cellSize};
    const World world{.budget = {.loads = INT32_MAX},
                      .groupings = {{.name = "land", .grid = {Axes::xz, axis, axis}, .lods = {LodGroup{}}}},
                      .blueprints = {{.name = "walk", .rings = {radius}}}};
    Fingerprint shown;
    std::int64_t attaches = 0;
    InstantLoads game(world, [&](const Event& event) {
        const bool attached = event.kind == EventKind::attach;
        shown.add(event.cell.row - 1, event.cell.column - 1, attached ? 1 : -1);
        attaches += attached ? 1 : 0;
    });
    std::vector<PlayerId> players;
    players.reserve(crowd.walkers.size());
    for (const Crowd::Walker& walker : crowd.walkers) {
        players.push_back(*game.engine.addPlayer({"", {walker.x, 0, walker.z}, {{"land", "walk"}}}));
    }
    double way = 12'000;
    const auto jump = [&] {
        for (std::size_t player = 0; player < players.size(); ++player) {
            Crowd::Walker& walker = crowd.walkers[player];
            walker.x += way;
            walker.z += way;
            game.engine.teleportPlayer(players[player], {walker.x, 0, walker.z});
        }
        way = -way;
        attaches = 0;
        game.settle();
        return attaches == shown.count && attaches > 0;
    };
    game.settle();
    bool allReplaced = jump();
    while (state.KeepRunning()) {
        allReplaced = jump() && allReplaced;
    }
    crowd.check(state, shown);
    if (!allReplaced) {
        state.SkipWithError("a teleport did not replace every set");
    }
}

BENCHMARK_CAPTURE(townTeleports, 500, 500)->Name("town/500")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(townTeleports, 5000, 5000)->Name("town/5000")->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace farfield::benchmarks
