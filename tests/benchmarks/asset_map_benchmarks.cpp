// The memory map of real levels, at 128 m cells and a ring of 2. They run only with FARFIELD_REAL_DATA.
#include "farfield/analysis/analysis.h"
#include "farfield/world/set_catalog.h"
#include "farfield/world/tables.h"
#include "support/real_levels.h"

#include <benchmark/benchmark.h>

#include <cstdlib>

namespace farfield::benchmarks {
namespace {

constexpr int ring = 2;

std::filesystem::path levelsFolder() {
    const char* data = std::getenv("FARFIELD_REAL_DATA");
    return data != nullptr && *data != 0 ? std::filesystem::path(data) / "levels" : std::filesystem::path();
}

/// Five by two copies, side by side. Every cell is as full as in a finished level.
World tenNapatas() {
    World world = testing::levelOf(levelsFolder() / "napata", 80, 128, ring);
    world.groupings[0].grid.rows.count = 32;
    const auto& [file, one] = *world.tables->objects.begin();
    ObjectTable ten{.assetNames = one->assetNames};
    for (int copy = 0; copy < 10; ++copy) {
        const std::div_t at = std::div(copy, 5);
        ten.assets.insert(ten.assets.end(), one->assets.begin(), one->assets.end());
        for (const Vec3& position : one->positions) {
            ten.positions.push_back(position + Vec3{2048.0 * at.rem, 0, 2048.0 * at.quot});
        }
    }
    const auto tables = std::make_shared<Tables>();
    tables->assets = world.tables->assets;
    tables->objects[file] = std::make_shared<const ObjectTable>(std::move(ten));
    world.tables = {tables};
    return world;
}

/// The peer. It lists each cell's assets once, and then takes the union of 25 lists at each place, with a flag for each
/// asset that never needs clearing.
std::vector<Bytes> unionAtEachPlace(const World& world, double& microsecondsForUnions) {
    const Grid grid(world, world.groupings[0]);
    const SetCatalog sets(world, world.groupings[0], grid);
    const AssetCatalog& assets = *sets.assets();
    const std::int64_t columns = grid.columns().count();
    const auto numberOf = [columns](const EndlessCell& cell) { return (cell.row - 1) * columns + cell.column - 1; };
    std::vector<std::pair<Bytes, std::vector<int>>> cells(grid.rows().count() * columns);
    for (const GridCell& cell : grid.objects()->cells()) {
        cells[numberOf(firstPlaceOf(cell))] = {sets.spec(1, cell).bytes, sets.assetsOf(1, cell)};
    }

    const auto start = std::chrono::steady_clock::now();
    std::vector<Bytes> places;
    std::vector<int> countedAt(assets.size(), -1);
    grid.all().forEachCell([&](const EndlessCell& key) {
        const int place = static_cast<int>(places.size());
        Bytes bytes = 0;
        grid.clip(CellBlock{{-ring, -ring, 0}, {ring, ring, 0}}.movedBy(key)).forEachCell([&](const EndlessCell& cell) {
            const auto& [own, needed] = cells[numberOf(cell)];
            bytes += own;
            for (const int asset : needed) {
                bytes += assets.bytes(asset) * static_cast<Bytes>(countedAt[asset] != place);
                countedAt[asset] = place;
            }
        });
        places.push_back(bytes);
    });
    microsecondsForUnions = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
    return places;
}

struct Level {
    World world;
    std::vector<Bytes> expected{};

    /// This also sorts the objects into their cells, so that neither side is timed for it.
    explicit Level(World level) : world(std::move(level)) {
        double unused = 0;
        expected = unionAtEachPlace(world, unused);
    }

    void check(const HeatMap& map, benchmark::State& state) const {
        const Grid grid(world, world.groupings[0].grid);
        auto bytes = expected.begin();
        grid.all().forEachCell([&](const EndlessCell& key) {
            if (map.values[map.boxAt(grid.bounds(key).centre())] != static_cast<double>(*bytes++)) {
                state.SkipWithError("the map differs from the union");
            }
        });
    }
};

const Level& levelFor(const benchmark::State& state) {
    if (state.range(0) == 0) {
        static const Level mosaic(testing::levelOf(levelsFolder() / "mosaic", 136, 128, ring));
        return mosaic;
    }
    static const Level napatas(tenNapatas());
    return napatas;
}

void takeEachUnion(benchmark::State& state) {
    const Level& level = levelFor(state);
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(unionAtEachPlace(level.world, state.counters["unions"].value));
    }
}

/// On one thread, as its peer is.
void mapTheAssets(benchmark::State& state) {
    const Level& level = levelFor(state);
    HeatMap map;
    while (state.KeepRunning()) {
        Work work({}, 1);
        map = std::move(*memoryMap(level.world, level.world.players[0], work));
    }
    level.check(map, state);
}

/// With the ten worst places, their assets, and the upper bound.
void analyseTheLevel(benchmark::State& state) {
    const Level& level = levelFor(state);
    HeatMap map;
    while (state.KeepRunning()) {
        Work work({}, 1);
        map = std::move(analyse(level.world, {}, {.player = "p", .findsPeak = false}, work)->memory.map);
    }
    level.check(map, state);
}

/// The same with three LODs out to a ring of 8. The second argument gives them spans 1, 2 and 4.
void analyseThreeLods(benchmark::State& state) {
    World world = levelFor(state).world;
    const int step = state.range(1) == 0 ? 1 : 2;
    world.groupings[0].lods = {LodGroup{}, {.minSize = 2, .span = step}, {.minSize = 8, .span = step * step}};
    world.blueprints[0].rings = {ring, 2 * ring, 4 * ring};
    const Grid sorted(world, world.groupings[0]); // so that sorting the objects into cells is not timed
    while (state.KeepRunning()) {
        Work work({}, 1);
        if (const Result<Analysis> analysis = analyse(world, {}, {.player = "p", .findsPeak = false}, work);
            !analysis || analysis->memory.sampled) {
            state.SkipWithError("the map is not exact");
        }
    }
}

[[maybe_unused]] const bool registered = [] {
    if (levelsFolder().empty()) {
        return false;
    }
    for (const auto& [name, run] :
         {std::pair{"unions", &takeEachUnion}, {"assets", &mapTheAssets}, {"analysis", &analyseTheLevel}}) {
        benchmark::RegisterBenchmark(name, run)->Arg(0)->Arg(1)->Unit(benchmark::kMillisecond);
    }
    benchmark::RegisterBenchmark("lods", analyseThreeLods)
        ->ArgsProduct({{0, 1}, {0, 1}})
        ->Unit(benchmark::kMillisecond);
    return true;
}();

} // namespace
} // namespace farfield::benchmarks
