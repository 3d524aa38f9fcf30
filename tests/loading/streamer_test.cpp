#include "farfield/authoring/pack_writer.h"
#include "farfield/loading/built_in_sources.h"
#include "farfield/loading/file_source.h"
#include "farfield/loading/streamer.h"
#include "farfield/simulation/modelled_storage.h"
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
            if (stopsWhenCancelled && cancellation.requested()) {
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
    bool stopsWhenCancelled = false;
    int throwsAt = 0;
    int freed = 0;
    std::thread::id owner = std::this_thread::get_id();
};

/// A streamer with a virtual clock, and a listener that records what it is told.
class TestHost : public Listener {
public:
    TestHost(const World& world, Sources sources) : streamer(std::move(*Engine::create(world)), std::move(sources)) {
        streamer.addListener(*this);
    }

    void prepare(SetId, int, std::span<const std::unique_ptr<Chunk>>) override { ++prepared; }
    void onWarning(const Warning& warning) override { warnings.push_back(warning); }

    void update(std::size_t maxPrepared = SIZE_MAX) { streamer.update(now += 10ms, maxPrepared); }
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

TEST(Streamer, TellsAListenerNothingOnceItIsRemoved) {
    std::vector<Problem> problems;
    const World world = landWith("[{}]");
    TestHost host(world, openSources(world, {}, {}, problems));
    host.streamer.removeListener(host);
    host.streamer.engine().addUsers({.cells = {}});
    while (host.streamer.engine().statistics().shown == 0) {
        host.streamer.update({});
    }
    EXPECT_EQ(host.prepared, 0);
}

/// Counts its callbacks, and runs `action` inside the first.
struct CountingListener final : Listener {
    void prepare(SetId, int, std::span<const std::unique_ptr<Chunk>>) override { count(); }
    void onEvent(const Event&) override { count(); }
    void onWarning(const Warning&) override { count(); }

    void count() {
        if (++calls == actsAt) {
            action();
        }
    }

    int calls = 0;
    int actsAt = 0;
    std::function<void()> action;
};

TEST(Streamer, CallsEachListenerOnceThoughACallbackAddsAndRemovesListeners) {
    // The callbacks are the load event, a warning, `prepare` and the attach event.
    for (int actsAt = 1; actsAt <= 4; ++actsAt) {
        SCOPED_TRACE(actsAt);
        std::array<CountingListener, 4> listeners;
        std::array<CountingListener, 20> added; // enough to make the list reallocate
        TestHost host(landWith("[{bytes: 9}]", "budget: {memory: 1}"), {std::make_shared<TestSource>()});
        for (CountingListener& listener : listeners) {
            host.streamer.addListener(listener);
        }
        listeners[0].actsAt = actsAt;
        listeners[0].action = [&] {
            host.streamer.removeListener(listeners[0]);
            host.streamer.removeListener(listeners[2]);
            for (CountingListener& listener : added) {
                host.streamer.addListener(listener);
            }
        };
        host.streamer.engine().addUsers({0, 1, only(1, 1)});
        host.settle();
        EXPECT_EQ(std::tuple(listeners[0].calls, listeners[1].calls, listeners[2].calls, listeners[3].calls),
                  std::tuple(actsAt, 4, actsAt - 1, 4));
        EXPECT_EQ(added.front().calls, 4 - actsAt);
        EXPECT_EQ(added.back().calls, 4 - actsAt);
    }
}

/// Runs a function for each event.
struct EventListener final : Listener {
    void onEvent(const Event& event) override { handle(event); }

    std::function<void(const Event&)> handle = [](const Event&) {};
};

/// One shown set of two chunks, whose free needs confirmation.
class ConfirmedFree : public ::testing::Test {
protected:
    void SetUp() override {
        host.streamer.addListener(listener);
        engine.addUsers(users);
        host.settle();
        set = engine.cells().at(0).set;
        ASSERT_TRUE(engine.requireFreeConfirmation(set));
    }

    std::shared_ptr<TestSource> source = std::make_shared<TestSource>();
    EventListener listener;
    TestHost host{landWith("[{chunks: 2}]"), {source}};
    Engine& engine = host.streamer.engine();
    const ScriptUsers users{0, 1, only(1, 1)};
    SetId set;
};

TEST_F(ConfirmedFree, KeepsTheChunksUntilThenAndFreesThemBeforeTheNextLoad) {
    const Chunk* chunk = host.streamer.chunk(set, 2);
    engine.removeUsers(users);
    host.update();
    engine.addUsers(users);
    host.update();
    host.update();
    EXPECT_EQ(source->freed, 0);
    EXPECT_EQ(host.streamer.chunk(set, 2), chunk);

    listener.handle = [this](const Event&) { EXPECT_EQ(source->freed, 2); };
    ASSERT_TRUE(engine.confirmFree(set));
    host.settle();
    EXPECT_EQ(source->loaded, 4);
    EXPECT_EQ(host.streamer.chunk(set, 2), nullptr);
    host.streamer.removeListener(listener);
}

TEST_F(ConfirmedFree, CanBeConfirmedInsideItsEvent) {
    listener.handle = [this](const Event& event) {
        if (event.kind == EventKind::free) {
            EXPECT_TRUE(engine.confirmFree(event.set));
        }
    };
    engine.removeUsers(users);
    host.update();
    EXPECT_EQ(source->freed, 2);
}

TEST_F(ConfirmedFree, DoesNotOutlastClose) {
    host.streamer.close();
    EXPECT_EQ(source->freed, 2);
    EXPECT_EQ(host.streamer.chunk(set), nullptr);
    EXPECT_TRUE(engine.statistics().settled());
    EXPECT_EQ(engine.statistics().bytes, 0U);
}

TEST(Streamer, FreesPooledSetsBeforeItStartsTheLoadsThatNeedTheirMemory) {
    const auto source = std::make_shared<TestSource>();
    EventListener listener;
    int started = 0;
    int mostAlive = 0;
    listener.handle = [&](const Event& event) {
        started += event.kind == EventKind::load ? 1 : 0;
        mostAlive = std::max(mostAlive, started - source->freed);
    };
    TestHost host(landWith("[{bytes: 7, pool: {kind: lru, capacity: 9}}]", "budget: {memory: 28}"), {source});
    host.streamer.addListener(listener);
    for (int row = 1; row <= 5; ++row) {
        const ScriptUsers users{0, 1, {{row, 1}, {row, 3}}};
        host.streamer.engine().addUsers(users);
        host.settle();
        host.streamer.engine().removeUsers(users);
    }
    EXPECT_EQ(started, 15);
    EXPECT_EQ(mostAlive, 4);
}

/// Groupings `trees` and `grass`, each with a source of its own and one cell shown.
class Redefine : public ::testing::Test {
protected:
    static World treesAndGrass() {
        World world = landWith("[{}]");
        world.groupings.push_back(world.groupings[0]);
        world.groupings[0].name = "trees";
        world.groupings[1].name = "grass";
        world.keepAlives = {{.name = "a", .grouping = "trees"}, {.name = "b", .grouping = "grass"}};
        return world;
    }

    void SetUp() override { host.settle(); }
    void renameTreesToRocks() { world.groupings[0].name = world.keepAlives[0].grouping = "rocks"; }

    /// Settles, and gives the number of chunks that each source has loaded and freed.
    std::vector<std::pair<int, int>> loadedAndFreed() {
        host.settle();
        EXPECT_EQ(host.totals().shown, 2);
        return {{trees->loaded, trees->freed}, {grass->loaded, grass->freed}, {other->loaded, other->freed}};
    }

    using Counts = std::vector<std::pair<int, int>>;
    const Counts nothingReloaded{{1, 0}, {1, 0}, {0, 0}};
    const Counts treesReplaced{{1, 1}, {1, 0}, {1, 0}};
    std::shared_ptr<TestSource> trees = std::make_shared<TestSource>();
    std::shared_ptr<TestSource> grass = std::make_shared<TestSource>();
    std::shared_ptr<TestSource> other = std::make_shared<TestSource>();
    World world = treesAndGrass();
    TestHost host{world, {trees, grass}};
};

TEST_F(Redefine, KeepsTheSetsOfGroupingsThatMoveWithTheirSources) {
    std::swap(world.groupings[0], world.groupings[1]);
    ASSERT_TRUE(host.streamer.redefine(world, {grass, trees}));
    EXPECT_EQ(loadedAndFreed(), nothingReloaded);
}

TEST_F(Redefine, LoadsFromAnotherSourceObject) {
    std::swap(world.groupings[0], world.groupings[1]);
    ASSERT_TRUE(host.streamer.redefine(world, {grass, other}));
    EXPECT_EQ(loadedAndFreed(), treesReplaced);
}

TEST_F(Redefine, DropsALoadThatTheOldSourceWasStillRunning) {
    trees->blocked = true;
    host.streamer.engine().reload(0);
    host.update();
    waitUntil([this] { return trees->entered == 2; });
    ASSERT_TRUE(host.streamer.redefine(world, {other, grass}));
    trees->blocked = false;
    EXPECT_EQ(loadedAndFreed(), (Counts{{2, 2}, {1, 0}, {1, 0}}));
}

TEST_F(Redefine, KeepsTheSetsOfAReplacedSourceIfAskedTo) {
    ASSERT_TRUE(host.streamer.redefine(world, {other, grass}, {}, ReplacedSource::keepSets));
    EXPECT_EQ(loadedAndFreed(), nothingReloaded);
}

TEST_F(Redefine, TakesAnotherNameForOtherContent) {
    renameTreesToRocks();
    ASSERT_TRUE(host.streamer.redefine(world, {trees, grass}));
    EXPECT_EQ(loadedAndFreed(), (Counts{{2, 1}, {1, 0}, {0, 0}}));
}

TEST_F(Redefine, KeepsTheSetsOfAStatedRenameUnlessItsSourceChangesToo) {
    renameTreesToRocks();
    ASSERT_TRUE(host.streamer.redefine(world, {trees, grass}, {.groupings = {{"trees", "rocks"}}}));
    EXPECT_EQ(loadedAndFreed(), nothingReloaded);
    ASSERT_TRUE(host.streamer.redefine(treesAndGrass(), {other, grass}, {.groupings = {{"rocks", "trees"}}}));
    EXPECT_EQ(loadedAndFreed(), treesReplaced);
}

TEST_F(Redefine, ChangesNothingWhenItIsRefused) {
    EXPECT_THAT(host.streamer.redefine(world, {other, other}, {.groupings = {{"bushes", "trees"}}}).error().message,
                HasSubstr("cannot rename the grouping 'bushes'"));
    EXPECT_FALSE(host.streamer.redefine(world, {other}));
    world.groupings[0].lods.clear();
    EXPECT_FALSE(host.streamer.redefine(world, {other, other}));
    host.streamer.engine().reload(1);
    EXPECT_EQ(loadedAndFreed(), (Counts{{1, 0}, {2, 1}, {0, 0}}));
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
