#include "farfield/authoring/pack_writer.h"
#include "farfield/loading/built_in_sources.h"
#include "farfield/loading/file_source.h"
#include "farfield/simulation/modelled_storage.h"
#include "loading/streamer_host.h"
#include "support/files.h"
#include "support/manual_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <thread>

namespace farfield::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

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
    TestHost host(world, builtIn(world));
    Engine modelled = std::move(*Engine::create(world));
    ModelledStorage storage({StoragePreset::hdd});
    const Player player{"a", {}, {{"land", "walk"}}};
    const std::array ids{*host.streamer.engine().addPlayer(player), *modelled.addPlayer(player)};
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
        host.streamer.engine().movePlayer(ids[0], position);
        modelled.movePlayer(ids[1], position);
        host.update();
        storage.update(modelled, now += 10ms);
        if (step % 30 == 0) {
            host.settle();
            while (!modelled.statistics().settled()) {
                storage.update(modelled, now += 10ms);
            }
            ASSERT_EQ(shown(host.streamer.engine()), shown(modelled));
            ASSERT_GE(shown(modelled).size(), 28U);
        }
    }
}

TEST(Streamer, NeverWaitsForAWorker) {
    const auto source = std::make_shared<TestSource>();
    source->blocked = true;
    TestHost host(landWith("[{}]"), {source});
    host.streamer.engine().addUsers({0, 1, only(1, 1)});
    host.update();
    waitUntil([&] { return source->entered == 1; });
    host.streamer.engine().removeUsers({0, 1, only(1, 1)});
    host.update();
    EXPECT_EQ(host.totals().worldCells, 0);
    EXPECT_EQ(host.totals().running, 1) << "a cancelled load keeps its slot";
    source->blocked = false;
    host.settle();
    EXPECT_EQ(source->freed, 1);
    EXPECT_EQ(host.totals().cancelled, 1);
}

TEST(Streamer, StartsAgainALoadThatStoppedJustBeforeItWasAdopted) {
    const auto source = std::make_shared<TestSource>();
    source->blocked = source->stopsWhenCancelled = true;
    TestHost host(landWith("[{}]"), {source});
    host.streamer.engine().addUsers({0, 1, only(1, 1)});
    host.update();
    host.streamer.engine().removeUsers({0, 1, only(1, 1)});
    host.update();
    waitUntil([&] { return host.streamer.hasArrivals(); });
    source->blocked = false;
    host.streamer.engine().addUsers({0, 1, only(1, 1)});
    host.settle();
    EXPECT_EQ(host.totals().shown, 1);
    EXPECT_EQ(host.totals().failed, 0);
}

TEST(Streamer, LetsALoadGoOnThatCanStandIn) {
    const auto source = std::make_shared<TestSource>();
    source->blocked = source->stopsWhenCancelled = true;
    TestHost host(landWith("[{}, {}]", "budget: {loads: 1}"), {source});
    host.streamer.engine().addUsers({0, 2, only(1, 1)});
    host.update();
    host.streamer.engine().addUsers({0, 1, only(1, 1)});
    host.update();
    waitUntil([&] { return source->entered == 1 || host.streamer.hasArrivals(); });
    source->blocked = false;
    waitUntil([&] { return host.streamer.hasArrivals(); });
    host.update();
    EXPECT_EQ(host.streamer.engine().cell(0, {1, 1}).value_or(WorldCell{}).shownLod, 2);
}

TEST(Streamer, ClosesDuringLoadsAndFreesEachChunkOnce) {
    const auto source = std::make_shared<TestSource>();
    source->stopsWhenCancelled = true;
    {
        TestHost host(landWith("[{chunks: 3, pool: {kind: lru, capacity: 9}}]"), {source});
        host.streamer.engine().addUsers({0, 1, {{1, 1}, {2, 3}}});
        host.settle();
        EXPECT_EQ(host.totals().bytes, 6U * 3 * 7) << "the chunks' real sizes";
        source->blocked = true;
        host.streamer.engine().removeUsers({0, 1, {{1, 1}, {1, 3}}});
        host.streamer.engine().addUsers({0, 1, {{5, 5}, {9, 9}}});
        host.update();
        waitUntil([&] { return source->entered > 18; });
    }
    EXPECT_EQ(source->loaded, 18);
    EXPECT_EQ(source->freed, 18);
}

TEST(Streamer, FreesTheChunksThatArrivedBeforeASourceThrew) {
    const auto source = std::make_shared<TestSource>();
    source->throwsAt = 3;
    TestHost host(landWith("[{chunks: 3}]"), {source});
    host.streamer.engine().addUsers({0, 1, only(1, 1)});
    host.settle();
    EXPECT_EQ(source->freed, 3 * 2);
    EXPECT_EQ(host.prepared, 0);
    ASSERT_EQ(host.warnings.size(), 1U);
    EXPECT_THAT(host.warnings[0].message, HasSubstr("no such chunk"));
}

TEST(Streamer, PreparesNoMoreSetsThanItsBudget) {
    const auto source = std::make_shared<TestSource>();
    TestHost host(landWith("[{}]", "budget: {loads: 10}"), {source});
    host.streamer.engine().addUsers({0, 1, {{1, 1}, {1, 10}}});
    host.update();
    waitUntil([&] { return source->loaded == 10; });
    host.update(3);
    EXPECT_EQ(host.prepared, 3);
    EXPECT_EQ(host.totals().shown, 3);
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
    TestHost host(world, builtIn(world, folder.path()));
    host.settle();
    world.groupings[0].grid.rows.size = 70;
    world.groupings[0].grid.columns.size = 130;
    ASSERT_TRUE(host.streamer.redefine(world, builtIn(world, folder.path())));
    host.settle();
    ASSERT_EQ(host.totals().shown, 11);
    for (const WorldCell& cell : host.streamer.engine().cells()) {
        const CellHeights& heights = dynamic_cast<const TerrainChunk&>(*host.streamer.chunk(cell.set)).heights;
        EXPECT_NEAR(heights.at(10, 10), cell.bounds.max.x + 100 * cell.bounds.max.z, 0.1);
    }
}

TEST_F(PackedWorld, FailsOnlyTheCellsThatReadADamagedTile) {
    flipByte(folder / "p.terrain", 90); // the first tile, which ends at 630 m
    TestHost host(world, builtIn(world, folder.path()));
    host.settle();
    for (const WorldCell& cell : host.streamer.engine().cells()) {
        EXPECT_EQ(cell.shownLod, cell.cell.row <= 7 ? 0 : 1) << cell.cell;
    }
    ASSERT_EQ(host.warnings.size(), 6U);
    EXPECT_THAT(host.warnings[0].message,
                HasSubstr("p.terrain: tile 0, 0 of level 0 is damaged: its checksum is wrong"));
}

TEST(Streamer, ReadsChunkFilesAndFailsOnlyTheCellWhoseFileIsMissing) {
    const ScratchFolder folder;
    std::filesystem::create_directories(folder / "José 日本");
    folder.write("José 日本/é_1_1.bin", "one");
    folder.write("José 日本/é_1_2.bin", "three");
    World world = landWith("[{}]");
    world.groupings[0].source = {.kind = SourceKind::files, .folder = "José 日本", .pattern = "é_{row}_{column}.bin"};
    const Sources sources = builtIn(world, folder.path());
    applyFileSizes(world, sources);
    TestHost host(world, sources);
    host.streamer.engine().addUsers({0, 1, {{1, 1}, {1, 3}}});
    host.settle();
    const SetId set = host.streamer.engine().cells().at(1).set;
    EXPECT_EQ(dynamic_cast<const FileChunk&>(*host.streamer.chunk(set)).content, "three");
    EXPECT_EQ(std::tuple(host.totals().shown, host.totals().failed, host.totals().bytes), std::tuple(2, 3, 8U));
    EXPECT_THAT(host.warnings.at(0).message, HasSubstr("José 日本/é_1_3.bin: cannot read the chunk"));
}

} // namespace
} // namespace farfield::testing
