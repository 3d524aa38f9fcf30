// What a loading screen and a shutdown wait for.
#include "support/manual_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <functional>

namespace farfield::testing {
namespace {

World worldWithPlayer(const std::string& blueprint) {
    return landWith("[{pool: {kind: lru, capacity: 50}}]",
                    "blueprints: [{name: walk, " + blueprint + R"(}, {name: other, rings: [3]}]
players: [{name: a, position: [550, 0, 550], blueprints: {land: walk}}]
regions: [{name: camp, load_at_start: true, cells: [{grouping: land, rows: 90, columns: 90}]},
          {name: cave, cells: [{grouping: land, rows: 95, columns: 95}]}]
keep_alives: [{name: fire, grouping: land, position: [7050, 0, 7050]}]
)");
}

const std::array blueprintKinds{"rings: [1]", "rings: [1], cushion: 10, look_ahead: 1 s", "ranges: [120], cushion: 10"};

TEST(Readiness, IsFalseWhileAChangeToThePlayerAwaitsAnUpdate) {
    const std::vector<std::function<void(Engine&, PlayerId)>> changes{
        [](Engine& engine, PlayerId player) { engine.teleportPlayer(player, middleOf(50, 50)); },
        [](Engine& engine, PlayerId player) { engine.movePlayer(player, middleOf(6, 8)); },
        [](Engine& engine, PlayerId player) { EXPECT_TRUE(engine.setBlueprint(player, 0, "other")); },
        [](Engine& engine, PlayerId) { engine.reload(0); }};
    for (const char* blueprint : blueprintKinds) {
        for (const auto& change : changes) {
            ManualHost host(worldWithPlayer(blueprint));
            host.settle();
            ASSERT_TRUE(host.engine.surroundingsReady(host.players[0]));
            change(host.engine, host.players[0]);
            EXPECT_FALSE(host.engine.surroundingsReady(host.players[0])) << blueprint;
            EXPECT_FALSE(host.engine.statistics().settled()) << blueprint;
            host.settle();
            EXPECT_TRUE(host.engine.surroundingsReady(host.players[0])) << blueprint;
        }
    }
}

TEST(Readiness, SurvivesTheMovesThatAGameMakesInEveryFrame) {
    for (const char* blueprint : blueprintKinds) {
        ManualHost host(worldWithPlayer(blueprint));
        host.settle();
        host.engine.movePlayer(host.players[0], {551, 0, 549}, {1, 0, -1});
        host.engine.moveKeepAlive(host.engine.findKeepAlive("fire"), {7051, 0, 7050});
        host.engine.loadRegion("camp");
        host.engine.retryFailed();
        EXPECT_TRUE(host.engine.surroundingsReady(host.players[0])) << blueprint;
        EXPECT_TRUE(host.engine.statistics().settled()) << blueprint;
    }
}

TEST(Readiness, SurvivesABoundaryThatIsCrossedWithinTheCushion) {
    ManualHost host(worldWithPlayer("rings: [1], cushion: 20"));
    host.settle();
    host.engine.movePlayer(host.players[0], {619, 0, 550});
    EXPECT_TRUE(host.engine.surroundingsReady(host.players[0]));
    host.engine.movePlayer(host.players[0], {620, 0, 550});
    EXPECT_FALSE(host.engine.surroundingsReady(host.players[0]));
}

TEST(Readiness, OfTheEngineWaitsForEveryKindOfUser) {
    const std::vector<std::function<void(Engine&)>> changes{
        [](Engine& engine) { engine.loadRegion("cave"); },
        [](Engine& engine) { engine.unloadRegion("camp"); },
        [](Engine& engine) { engine.addUsers({.cells = only(30, 30)}); },
        [](Engine& engine) { engine.moveKeepAlive(engine.findKeepAlive("fire"), {}); },
        [](Engine& engine) { EXPECT_TRUE(engine.addPlayer({"b", {}, {{"land", "walk"}}})); },
        [](Engine& engine) { engine.shutDown(); }};
    for (const auto& change : changes) {
        ManualHost host(worldWithPlayer("rings: [1]"));
        EXPECT_FALSE(host.engine.statistics().settled());
        host.settle();
        change(host.engine);
        EXPECT_FALSE(host.engine.statistics().settled());
    }
}

TEST(Readiness, OfARegionEndsWhenItIsUnloadedOrRetried) {
    ManualHost host(worldWithPlayer("rings: [0]"));
    while (!host.engine.regionReady("camp")) {
        host.failAll();
        host.update();
    }
    host.engine.retryFailed();
    EXPECT_FALSE(host.engine.regionReady("camp"));
    EXPECT_FALSE(host.engine.statistics().settled());
    host.settle();
    EXPECT_TRUE(host.engine.regionReady("camp"));
    host.engine.unloadRegion("camp");
    EXPECT_FALSE(host.engine.regionReady("camp"));
}

TEST(ShutDown, IsNotSettledUntilEveryFreeIsConfirmed) {
    ManualHost host(worldWithPlayer("rings: [0]"));
    host.settle();
    const SetId set = host.at({6, 6}).set;
    host.engine.requireFreeConfirmation(set);
    host.engine.shutDown();
    host.update();
    EXPECT_TRUE(host.engine.awaitsFreeConfirmation(set));
    EXPECT_FALSE(host.engine.statistics().settled());
    host.engine.confirmFree(set);
    EXPECT_TRUE(host.engine.statistics().settled());
    EXPECT_EQ(host.engine.statistics().bytes, 0U);
}

TEST(ShutDown, IsUndoneByAskingForTheSameCellsBeforeTheUpdate) {
    ManualHost host(landWith("[{pool: {kind: lru, capacity: 5}}]"));
    host.addUsers(1, only(1, 1));
    host.settle();
    host.engine.shutDown();
    host.addUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ::testing::IsEmpty());
    host.removeUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ::testing::ElementsAre("detach 1,1 lod 1", "pool 1,1 lod 1"));
}

TEST(ShutDown, EndsWhenPlayersComeBackAndPoolsWorkAgain) {
    const World world = worldWithPlayer("rings: [0]");
    ManualHost host(world);
    host.settle();
    host.engine.shutDown();
    host.settle();
    const PlayerId player = *host.engine.addPlayer(world.players[0]);
    host.settle();
    EXPECT_FALSE(host.engine.statistics().shuttingDown);
    host.engine.movePlayer(player, middleOf(6, 7));
    EXPECT_THAT(host.update(), ::testing::ElementsAre("detach 6,6 lod 1", "pool 6,6 lod 1", "load 6,7 lod 1"));
}

} // namespace
} // namespace farfield::testing
