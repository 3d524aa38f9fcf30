#include "farfield/loading/built_in_sources.h"
#include "farfield/loading/streamer.h"
#include "farfield/simulation/modelled_storage.h"
#include "farfield/terrain/pack.h"
#include "support/files.h"
#include "support/manual_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <thread>

namespace farfield::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

class SizedChunk final : public Chunk {
public:
    std::optional<Bytes> bytes() const override { return 7; }
};

/// Counts its chunks, and can be made to block or to throw.
class TestSource final : public ChunkSource {
public:
    Result<std::unique_ptr<Chunk>> load(const ChunkRequest& request, Cancellation& cancellation) override {
        ++entered;
        while (blocked) {
            if (heedsCancellation && cancellation.requested()) {
                return Error{"stopped"};
            }
            std::this_thread::yield();
        }
        if (request.number == throwsAt) {
            throw std::runtime_error("no such chunk");
        }
        ++loaded;
        return {std::make_unique<SizedChunk>()};
    }

    void free(const ChunkRequest&, std::unique_ptr<Chunk>) override {
        EXPECT_EQ(std::this_thread::get_id(), owner);
        ++freed;
    }

    std::atomic<bool> blocked = false;
    std::atomic<int> entered = 0;
    std::atomic<int> loaded = 0;
    bool heedsCancellation = false;
    int throwsAt = 0;
    int freed = 0;
    std::thread::id owner = std::this_thread::get_id();
};

/// A streamer on a clock of its own, that listens to itself.
class Rig : public Listener {
public:
    Rig(const World& world, Sources sources) : streamer(std::move(*Engine::create(world)), std::move(sources)) {
        streamer.addListener(*this);
    }

    void prepare(SetId, int, std::span<const std::unique_ptr<Chunk>>) override { ++prepared; }
    void onWarning(const Warning& warning) override { warnings.push_back(warning); }

    void update(std::size_t mostPrepared = SIZE_MAX) { streamer.update(now += 10ms, mostPrepared); }
    void settle() {
        do {
            update();
            std::this_thread::yield();
        } while (!totals().settled());
    }
    Statistics totals() const { return streamer.engine().statistics(); }

    Time now{0};
    int prepared = 0;
    std::vector<Warning> warnings;
    Streamer streamer;
};

void waitUntil(const std::function<bool()>& condition) {
    while (!condition()) {
        std::this_thread::yield();
    }
}

Sources builtIn(const World& world, const std::filesystem::path& folder = {}) {
    std::vector<Problem> problems;
    Sources sources = openSources(world, folder, {}, problems);
    EXPECT_TRUE(problems.empty());
    return sources;
}

TEST(Streamer, SettlesToTheSameCellsAsTheVirtualClock) {
    World world = landWith(
        "[{resolution: 8, pool: {kind: distance, distance: 3}}, {resolution: 2, pool: {kind: lru, capacity: 9}}]",
        "endless: [columns]\nbudget: {attaches: 3}\nblueprints: [{name: walk, rings: [1, 3], cushion: 20}]");
    world.groupings[0].source.kind = SourceKind::noise;
    Rig rig(world, builtIn(world));
    Engine modelled = std::move(*Engine::create(world));
    ModelledStorage storage({StoragePreset::hdd});
    const Player player{"a", {}, {{"land", "walk"}}};
    const std::array ids{*rig.streamer.engine().addPlayer(player), *modelled.addPlayer(player)};
    const auto shown = [](const Engine& engine) {
        std::vector<std::tuple<EndlessCell, int, std::array<std::uint8_t, 6>>> cells;
        for (const WorldCell& cell : engine.cells()) {
            cells.emplace_back(cell.cell, cell.shownLod, cell.neighbors.lods);
        }
        return cells;
    };
    Time now{0};
    for (int step = 1; step <= 300; ++step) {
        const Vec3 position{900 * std::sin(step * 0.05), 0, 600 + 500 * std::cos(step * 0.07)};
        rig.streamer.engine().movePlayer(ids[0], position);
        modelled.movePlayer(ids[1], position);
        rig.update();
        storage.update(modelled, now += 10ms);
        if (step % 30 == 0) {
            rig.settle();
            while (!modelled.statistics().settled()) {
                storage.update(modelled, now += 10ms);
            }
            ASSERT_EQ(shown(rig.streamer.engine()), shown(modelled));
            ASSERT_GE(shown(modelled).size(), 28U);
        }
    }
}

TEST(Streamer, NeverWaitsForAWorker) {
    const auto source = std::make_shared<TestSource>();
    source->blocked = true;
    Rig rig(landWith("[{}]"), {source});
    rig.streamer.engine().addUsers({0, 1, only(1, 1)});
    rig.update();
    waitUntil([&] { return source->entered == 1; });
    rig.streamer.engine().removeUsers({0, 1, only(1, 1)});
    rig.update();
    EXPECT_EQ(rig.totals().worldCells, 0);
    EXPECT_EQ(rig.totals().running, 1) << "a cancelled load keeps its slot";
    source->blocked = false;
    rig.settle();
    EXPECT_EQ(source->freed, 1);
    EXPECT_EQ(rig.totals().cancelled, 1);
}

TEST(Streamer, StartsAgainALoadThatStoppedJustBeforeItWasAdopted) {
    const auto source = std::make_shared<TestSource>();
    source->blocked = source->heedsCancellation = true;
    Rig rig(landWith("[{}]"), {source});
    rig.streamer.engine().addUsers({0, 1, only(1, 1)});
    rig.update();
    rig.streamer.engine().removeUsers({0, 1, only(1, 1)});
    rig.update();
    waitUntil([&] { return rig.streamer.hasArrivals(); });
    source->blocked = false;
    rig.streamer.engine().addUsers({0, 1, only(1, 1)});
    rig.settle();
    EXPECT_EQ(rig.totals().shown, 1);
    EXPECT_EQ(rig.totals().failed, 0);
}

TEST(Streamer, LetsALoadGoOnThatCanStandIn) {
    const auto source = std::make_shared<TestSource>();
    source->blocked = source->heedsCancellation = true;
    Rig rig(landWith("[{}, {}]", "budget: {loads: 1}"), {source});
    rig.streamer.engine().addUsers({0, 2, only(1, 1)});
    rig.update();
    rig.streamer.engine().addUsers({0, 1, only(1, 1)});
    rig.update();
    waitUntil([&] { return source->entered == 1 || rig.streamer.hasArrivals(); });
    source->blocked = false;
    waitUntil([&] { return rig.streamer.hasArrivals(); });
    rig.update();
    EXPECT_EQ(rig.streamer.engine().cell(0, {1, 1}).value_or(WorldCell{}).shownLod, 2);
}

TEST(Streamer, ClosesDuringLoadsAndFreesEachChunkOnce) {
    const auto source = std::make_shared<TestSource>();
    source->heedsCancellation = true;
    {
        Rig rig(landWith("[{chunks: 3, pool: {kind: lru, capacity: 9}}]"), {source});
        rig.streamer.engine().addUsers({0, 1, {{1, 1}, {2, 3}}});
        rig.settle();
        EXPECT_EQ(rig.totals().bytes, 6U * 3 * 7) << "the chunks' real sizes";
        source->blocked = true;
        rig.streamer.engine().removeUsers({0, 1, {{1, 1}, {1, 3}}});
        rig.streamer.engine().addUsers({0, 1, {{5, 5}, {9, 9}}});
        rig.update();
        waitUntil([&] { return source->entered > 18; });
    }
    EXPECT_EQ(source->loaded, 18);
    EXPECT_EQ(source->freed, 18);
}

TEST(Streamer, FreesTheChunksThatArrivedBeforeASourceThrew) {
    const auto source = std::make_shared<TestSource>();
    source->throwsAt = 3;
    Rig rig(landWith("[{chunks: 3}]"), {source});
    rig.streamer.engine().addUsers({0, 1, only(1, 1)});
    rig.settle();
    EXPECT_EQ(source->freed, 3 * 2);
    EXPECT_EQ(rig.prepared, 0);
    ASSERT_EQ(rig.warnings.size(), 1U);
    EXPECT_THAT(rig.warnings[0].message, HasSubstr("no such chunk"));
}

TEST(Streamer, PreparesNoMoreSetsThanItsBudget) {
    const auto source = std::make_shared<TestSource>();
    Rig rig(landWith("[{}]", "budget: {loads: 10}"), {source});
    rig.streamer.engine().addUsers({0, 1, {{1, 1}, {1, 10}}});
    rig.update();
    waitUntil([&] { return source->loaded == 10; });
    rig.update(3);
    EXPECT_EQ(rig.prepared, 3);
    EXPECT_EQ(rig.totals().shown, 3);
}

class PackedWorld : public ::testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(writePack(rasterOf(257, 257, 10, [](int column, int row) { return 10 * column + 1000 * row; }),
                              true, folder / "p.terrain"));
        world.groupings[0].source = {.kind = SourceKind::terrain, .pack = "p.terrain"};
    }

    ScratchFolder folder;
    World world =
        landWith("[{resolution: 10}]",
                 "regions: [{name: r, load_at_start: true, cells: [{grouping: land, rows: 2..12, columns: 3}]}]");
};

TEST_F(PackedWorld, LeavesNoStaleTerrainAfterTheGridIsEdited) {
    Rig rig(world, builtIn(world, folder.path()));
    rig.settle();
    world.groupings[0].grid.rows.size = 70;
    world.groupings[0].grid.columns.size = 130;
    ASSERT_TRUE(rig.streamer.redefine(world, builtIn(world, folder.path())));
    rig.settle();
    ASSERT_EQ(rig.totals().shown, 11);
    for (const WorldCell& cell : rig.streamer.engine().cells()) {
        const CellHeights& heights = dynamic_cast<const TerrainChunk&>(*rig.streamer.chunk(cell.set)).heights;
        EXPECT_NEAR(heights.at(10, 10), cell.bounds.max.x + 100 * cell.bounds.max.z, 0.1);
    }
}

TEST_F(PackedWorld, FailsOnlyTheCellsThatReadADamagedTile) {
    flipByte(folder / "p.terrain", 90); // the first tile, which ends at 630 m
    Rig rig(world, builtIn(world, folder.path()));
    rig.settle();
    for (const WorldCell& cell : rig.streamer.engine().cells()) {
        EXPECT_EQ(cell.shownLod, cell.cell.row <= 7 ? 0 : 1) << cell.cell;
    }
    ASSERT_EQ(rig.warnings.size(), 6U);
    EXPECT_THAT(rig.warnings[0].message,
                HasSubstr("p.terrain: tile 0, 0 of level 0 is damaged: its checksum is wrong"));
}

TEST(Streamer, TellsAListenerNothingOnceItIsRemoved) {
    std::vector<Problem> problems;
    const World world = landWith("[{}]");
    Rig rig(world, openSources(world, {}, {}, problems));
    rig.streamer.removeListener(rig);
    rig.streamer.engine().addUsers({.cells = {}});
    while (rig.streamer.engine().statistics().shown == 0) {
        rig.streamer.update({});
    }
    EXPECT_EQ(rig.prepared, 0);
}

} // namespace
} // namespace farfield::testing
