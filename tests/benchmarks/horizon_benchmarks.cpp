#include "horizon.h"
#include "instant_loads.h"

namespace farfield::benchmarks {
namespace {

/// Loads have no limit, since without spans a flight needs more of them in an update than a disk would run at once.
World horizonWorld(bool spans) {
    constexpr std::array<Bytes, horizonRanges.size()> bytes{2 << 20, 512 << 10, 128 << 10, 32 << 10,
                                                            8 << 10, 2 << 10,   1 << 10,   512};
    World world{.budget = {.loads = INT32_MAX}};
    const AxisSizes axis{horizonCells, cellSize};
    Grouping& land = world.groupings.emplace_back(Grouping{"land", {Axes::xz, axis, axis}});
    Blueprint& view = world.blueprints.emplace_back(Blueprint{.name = "view", .shape = Shape::circle});
    for (std::size_t lod = 0; lod < horizonRanges.size(); ++lod) {
        view.ranges.emplace_back(horizonRanges[lod]);
        land.lods.push_back({.bytes = bytes[lod], .span = spans ? std::optional(1 << lod) : std::nullopt});
    }
    return world;
}

struct Show {
    ShownSets& shown;

    void operator()(const Event& event) const {
        if (event.kind == EventKind::attach) {
            shown.attach(event.cell.row - 1, event.cell.column - 1, event.lod - 1, event.span);
        } else {
            shown.detach(event.cell.row - 1, event.cell.column - 1, event.lod - 1, event.span);
        }
    }
};

std::vector<PlayerId> addFlyers(Engine& engine, const Flight& flight) {
    std::vector<PlayerId> players;
    players.reserve(flight.flyers.size());
    for (const Crowd::Walker& flyer : flight.flyers) {
        players.push_back(*engine.addPlayer({"", {flyer.x, 0, flyer.z}, {{"land", "view"}}}));
    }
    return players;
}

void fly(benchmark::State& state, int count, bool spans) {
    Flight flight(count);
    ShownSets shown;
    InstantLoads game(horizonWorld(spans), Show{shown});
    const std::vector<PlayerId> players = addFlyers(game.engine, flight);
    game.settle();
    shown.attaches = 0;
    std::int64_t mostSets = 0;
    while (state.KeepRunning()) {
        for (std::size_t player = 0; player < players.size(); ++player) {
            Crowd::Walker& flyer = flight.flyers[player];
            flight.advance(flyer);
            game.engine.movePlayer(players[player], {flyer.x, 0, flyer.z});
        }
        game.update();
        mostSets = std::max(mostSets, shown.sets.count);
    }
    state.counters["attaches"] = static_cast<double>(shown.attaches) / static_cast<double>(state.iterations());
    state.counters["most_sets"] = static_cast<double>(mostSets);
    game.settle();
    flight.check(state, shown, spans);
}

/// To and fro between two places whose horizons share nothing, each time until the engine has settled.
void teleport(benchmark::State& state, bool spans) {
    Flight flight(1);
    Crowd::Walker& here = flight.flyers.front();
    here = {16'700, 16'950};
    Crowd::Walker there{48'900, 48'555};
    ShownSets shown;
    InstantLoads game(horizonWorld(spans), Show{shown});
    const PlayerId player = addFlyers(game.engine, flight).front();
    const auto jump = [&] {
        std::swap(here, there);
        shown.attaches = 0;
        game.engine.teleportPlayer(player, {here.x, 0, here.z});
        game.settle();
        return shown.attaches == shown.sets.count && shown.attaches > 0;
    };
    game.settle();
    bool allReplaced = jump();
    while (state.KeepRunning()) {
        allReplaced = jump() && allReplaced;
    }
    flight.check(state, shown, spans);
    if (!allReplaced) {
        state.SkipWithError("a teleport did not replace every set");
    }
}

BENCHMARK_CAPTURE(fly, 1, 1, true)->Name("horizon/1")->Iterations(Flight::updates(1))->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(fly, 1000, 1000, true)
    ->Name("horizon/1000")
    ->Iterations(Flight::updates(1000))
    ->Unit(benchmark::kMicrosecond);
// The first 10 km of the course, since the whole would take minutes.
BENCHMARK_CAPTURE(fly, cells, 1, false)->Name("horizon/no-spans")->Iterations(6000)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(teleport, spans, true)->Name("teleport/spans")->Iterations(1000)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(teleport, cells, false)->Name("teleport/no-spans")->Iterations(6)->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace farfield::benchmarks
