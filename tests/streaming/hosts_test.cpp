// What a host can add to the engine, and what it cannot break.
#include "support/manual_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Chunks, AreAttachedFetchedAndDetachedByNumber) {
    ManualHost host(landWith("[{chunks: 2}]"));
    host.addUsers(1, only(1, 1));
    host.update();
    const SetId set = host.running.at(0).set;
    EXPECT_TRUE(host.engine.attachChunk(set, 2, {22, true}));
    EXPECT_FALSE(host.engine.attachChunk(set, 2, {23}));
    EXPECT_FALSE(host.engine.attachChunk(set, 0, {1}));
    EXPECT_FALSE(host.engine.attachChunk(set, 3, {1}));
    EXPECT_TRUE(host.engine.attachChunk(set, 1, {11}));
    host.settle();
    EXPECT_EQ(host.engine.chunk(host.at({1, 1}).set, 2), (ChunkHandle{22, true}));
    EXPECT_EQ(host.engine.detachChunk(set, 1), (ChunkHandle{11, false}));
    EXPECT_EQ(host.engine.chunk(set, 1), std::nullopt);
}

TEST(Chunks, ThatAreOnlyPartlyThereAreNeverShown) {
    ManualHost host(landWith("[{chunks: 2}]"));
    host.addUsers(1, only(1, 1));
    host.update();
    const SetId set = host.running.at(0).set;
    host.engine.attachChunk(set, 1, {11});
    host.finishAll();
    EXPECT_THAT(host.update(), ElementsAre("free 1,1 lod 1"));
    EXPECT_EQ(host.engine.chunk(set, 1), ChunkHandle{11});
    EXPECT_EQ(host.engine.statistics().failed, 1);
    host.update();
    EXPECT_EQ(host.engine.chunk(set, 1), std::nullopt);
}

TEST(UnconfirmedFrees, KeepTheirBytesAndHoldBackTheNextLoad) {
    ManualHost host(landWith("[{bytes: 100, pool: {kind: lru, capacity: 5}}]"));
    host.addUsers(1, only(1, 1));
    host.update();
    const SetId set = host.running.at(0).set;
    host.engine.finishLoad(set, 70);
    host.update();
    EXPECT_TRUE(host.engine.barFromPooling(set) && host.engine.requireFreeConfirmation(set));
    host.removeUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 1", "free 1,1 lod 1"));
    host.addUsers(1, {{1, 1}, {1, 2}});
    EXPECT_THAT(host.update(), ElementsAre("load 1,2 lod 1"));
    EXPECT_EQ(host.engine.statistics().bytes, 170U);
    EXPECT_TRUE(host.engine.confirmFree(set));
    EXPECT_THAT(host.update(), ElementsAre("load 1,1 lod 1"));
    EXPECT_EQ(host.engine.statistics().bytes, 200U);
}

/// Keeps the sets of odd columns until it is told to flush.
class OddColumns : public ChunkManager {
public:
    bool keep(SetId set, const GridCell& cell, Bytes) override {
        return cell.column % 2 == 1 && kept.emplace(set, cell).second;
    }

    SetId take(const GridCell& cell) override {
        asked.push_back(cell.column);
        const auto found =
            std::find_if(kept.begin(), kept.end(), [&cell](const auto& entry) { return entry.second == cell; });
        return found == kept.end() ? SetId{} : kept.extract(found).key();
    }

    void trim(Time, std::vector<SetId>& unload) override {
        while (flush && !kept.empty()) {
            unload.push_back(kept.extract(kept.begin()).key());
            unload.push_back(unload.back()); // a careless manager must not cause a double free
        }
    }

    void evicted(SetId set) override { kept.erase(set); }

    std::map<SetId, GridCell> kept;
    std::vector<int> asked;
    bool flush = false;
};

TEST(ChunkManagers, OfAHostAreAskedBeforeEachLoadAndGetEachReleasedSet) {
    ManualHost host(landWith("[{}]"));
    const auto manager = std::make_shared<OddColumns>();
    ASSERT_TRUE(host.engine.setChunkManager(0, 1, manager));
    host.addUsers(1, {{1, 1}, {1, 3}});
    host.settle();
    EXPECT_THAT(manager->asked, ElementsAre(1, 2, 3));
    host.removeUsers(1, {{1, 1}, {1, 3}});
    host.update();
    EXPECT_THAT(host.cellsOf(EventKind::free), ElementsAre(EndlessCell{1, 2}));
    host.addUsers(1, only(1, 3));
    EXPECT_THAT(host.update(), ElementsAre("reuse 1,3 lod 1", "attach 1,3 lod 1"));
    manager->flush = true;
    EXPECT_THAT(host.update(), ElementsAre("free 1,1 lod 1"));
}

TEST(ChunkManagers, OfAHostOutliveARedefinitionAndGiveWayToTheMemoryBudget) {
    World world = landWith("[{bytes: 10}]");
    ManualHost host(world);
    const auto manager = std::make_shared<OddColumns>();
    host.engine.setChunkManager(0, 1, manager);
    host.addUsers(1, {{1, 1}, {1, 3}});
    host.settle();
    host.removeUsers(1, {{1, 1}, {1, 3}});
    host.update();
    world.budget.memory = 10;
    ASSERT_TRUE(host.engine.redefine(world));
    EXPECT_THAT(host.update(), ElementsAre("free 1,1 lod 1"));
    EXPECT_EQ(manager->kept.size(), 1U);
    host.engine.shutDown();
    EXPECT_THAT(host.update(), ElementsAre("free 1,3 lod 1"));
    EXPECT_THAT(manager->kept, IsEmpty());
}

TEST(ChunkManagers, ThatReplaceAPoolWithMarkedSetsKeepTheirOwnThroughItsSweep) {
    ManualHost host(landWith("[{pool: {kind: distance, distance: 1}}]",
                             "blueprints: [{name: walk, rings: [0]}]\n"
                             "players: [{name: a, position: [50, 0, 50], blueprints: {land: walk}}]"));
    for (const int column : {1, 2, 4}) {
        host.engine.movePlayer(host.players[0], middleOf(1, column));
        host.settle();
    }
    ASSERT_TRUE(host.engine.pooledSets().at(0).marked);
    const auto manager = std::make_shared<OddColumns>();
    host.engine.setChunkManager(0, 1, manager);
    host.addUsers(1, only(1, 1));
    host.settle();
    host.removeUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 1", "pool 1,1 lod 1"));
    EXPECT_THAT(host.update(std::chrono::seconds(5)), IsEmpty());
    EXPECT_EQ(manager->kept.size(), 1U);

    host.engine.setChunkManager(0, 1, nullptr);
    host.engine.movePlayer(host.players[0], middleOf(1, 5));
    EXPECT_THAT(host.update(), ElementsAre("free 1,1 lod 1", "detach 1,4 lod 1", "pool 1,4 lod 1", "load 1,5 lod 1"));
}

TEST(Memory, IsFreedBeforeItIsNeededAndThePeakIsWhatTheHostHolds) {
    World world = landWith("[{bytes: 10, pool: {kind: lru, capacity: 9}}]");
    world.budget.memory = 20;
    ManualHost host(world);
    host.addUsers(1, {{1, 1}, {1, 2}});
    host.settle();
    host.removeUsers(1, only(1, 1));
    host.update();
    host.addUsers(1, only(1, 3));
    EXPECT_THAT(host.update(), ElementsAre("free 1,1 lod 1", "load 1,3 lod 1"));
    EXPECT_EQ(host.engine.statistics().peakBytes, 20U);

    host.engine.finishLoad(host.running.at(0).set, 50);
    host.removeUsers(1, only(1, 3));
    EXPECT_THAT(host.update(), ElementsAre("pool 1,3 lod 1", "free 1,3 lod 1"));
    EXPECT_EQ(host.engine.statistics().peakBytes, 60U);
}

TEST(BadCalls, AreRefusedAndChangeNothing) {
    ManualHost host(landWith("[{}]", "blueprints: [{name: walk, rings: [0]}, {name: deep, rings: [0, 1]}]\n"
                                     "players: [{name: a, blueprints: {land: walk}}]"));
    host.settle();
    Engine& engine = host.engine;
    const PlayerId player = host.players[0];
    EXPECT_FALSE(engine.movePlayer(player, {std::nan(""), 0, 0}));
    EXPECT_FALSE(engine.movePlayer(player, {0, 2e12, 0}));
    EXPECT_FALSE(engine.movePlayer({}, {}));
    EXPECT_FALSE(engine.movePlayer({99, 1}, {}));
    EXPECT_FALSE(engine.finishLoad(host.at({1, 1}).set));
    EXPECT_FALSE(engine.confirmFree(host.at({1, 1}).set));
    EXPECT_FALSE(engine.loadRegion("nowhere"));
    EXPECT_FALSE(engine.addUsers({0, 2, only(1, 1)}));
    EXPECT_FALSE(engine.addUsers({1, 1, only(1, 1)}));
    EXPECT_FALSE(engine.addUsers({0, 1, {{1, 1}, {3000, 3000}}}));
    EXPECT_FALSE(engine.setFloatingOrigin(FloatingOrigin{player, 100, 0}));
    EXPECT_THAT(engine.setBlueprint(player, 0, "deep").error().message, HasSubstr("has no LOD 2"));
    EXPECT_THAT(engine.addPlayer({"b", {}, {{"sea", "walk"}}}).error().message, HasSubstr("no grouping named 'sea'"));
    EXPECT_THAT(engine.addKeepAlive({"k", "land", 3}).error().message, HasSubstr("has no LOD 3"));
    EXPECT_THAT(engine.redefine({}).error().message, HasSubstr("at least one grouping"));
    EXPECT_THAT(host.update(), IsEmpty());
}

TEST(BadCalls, AStaleHandleDoesNotReachItsSlotsNextOwner) {
    ManualHost host(landWith("[{}]", "players: [{name: a}]"));
    host.engine.removePlayer(host.players[0]);
    host.update();
    const PlayerId next = *host.engine.addPlayer({"b"});
    ASSERT_EQ(next.index, host.players[0].index);
    EXPECT_FALSE(host.engine.removePlayer(host.players[0]));
    EXPECT_TRUE(host.engine.removePlayer(next));
}

} // namespace
} // namespace farfield::testing
