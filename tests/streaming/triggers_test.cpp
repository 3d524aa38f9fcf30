// Triggers, preloading and progress.
#include "streaming/game_host.h"

namespace farfield::testing {
namespace {

class Triggers : public ::testing::Test {
protected:
    RegionState innAfterMoving(const Vec3& position, int player = 0) {
        host.engine.movePlayer(host.players.at(player), position);
        host.settle();
        return host.engine.regionState("inn");
    }

    GameHost host{landWith("[{}]", R"(
blueprints: [{name: walk, rings: [0]}, {name: wide, cells: [{rows: 0, columns: 0..2}]}]
players:
  - {name: hero, position: [0, 0, 0], blueprints: {land: walk}}
  - {name: dog, position: [0, 0, 0]}
regions:
  - {name: inn, cells: [{grouping: land, rows: 50, columns: 1..2}]}
  - {name: cellar, cells: [{grouping: land, rows: 60, columns: 1}]}
triggers:
  - {name: door, box: {min: [20, 0, 0], max: [30, 4, 10]}, margin: 10, players: [hero], load: [inn], preload: [cellar]}
  - {name: hill, box: {min: [60, 0, 0], max: [90, 4, 10]}, blueprints: {land: wide}}
  - {name: cave, box: {min: [80, 0, 0], max: [90, 4, 10]}, blueprints: {land: ~}}
)")};
};

TEST_F(Triggers, APlayerIsInsideFromTheBoxUntilItLeavesTheMargin) {
    EXPECT_EQ(innAfterMoving({19.9, 0, 5}), RegionState::unloaded);
    EXPECT_EQ(innAfterMoving({25, 4.1, 5}), RegionState::unloaded);
    EXPECT_EQ(innAfterMoving({20, 4, 10}), RegionState::loaded);
    EXPECT_THAT(host.showing(), ElementsAre("land 1,1", "land 50,1", "land 50,2"));
    EXPECT_EQ(host.engine.regionState("cellar"), RegionState::preloaded);
    EXPECT_EQ(innAfterMoving({40, 14, 20}), RegionState::loaded);
    EXPECT_EQ(innAfterMoving({40.1, 0, 5}), RegionState::unloaded);
    EXPECT_EQ(innAfterMoving({35, 0, 5}), RegionState::unloaded);
    EXPECT_EQ(host.engine.statistics().preloaded, 0);
}

TEST_F(Triggers, ATeleportForgetsTheMargin) {
    innAfterMoving({25, 0, 5});
    host.engine.teleportPlayer(host.players[0], {35, 0, 5});
    host.update();
    EXPECT_THAT(host.engine.triggersOf(host.players[0]), IsEmpty());
}

TEST_F(Triggers, ActOnlyOnTheirPlayers) {
    EXPECT_EQ(innAfterMoving({25, 0, 5}, 1), RegionState::unloaded);
    innAfterMoving({65, 0, 5}, 1);
    EXPECT_THAT(host.engine.triggersOf(host.players[1]), ElementsAre(1));
    EXPECT_EQ(host.row(4), "111.");
}

TEST_F(Triggers, NeitherTheGameNorATriggerUnloadsTheOthersRegion) {
    innAfterMoving({25, 0, 5});
    host.engine.unloadRegion("inn");
    EXPECT_EQ(innAfterMoving({25, 0, 5}), RegionState::loaded);
    host.engine.loadRegion("inn");
    EXPECT_EQ(innAfterMoving({0, 0, 0}), RegionState::loaded);
    EXPECT_EQ(host.engine.users(0, {50, 1}).size(), 1U);
}

TEST_F(Triggers, TheLastBlueprintWinsAndThePlayersOwnWaits) {
    innAfterMoving({85, 0, 5});
    EXPECT_THAT(host.engine.triggersOf(host.players[0]), ElementsAre(1, 2));
    EXPECT_EQ(host.row(4), "....");
    ASSERT_TRUE(host.engine.setBlueprint(host.players[0], 0, ""));
    innAfterMoving({65, 0, 5});
    EXPECT_EQ(host.row(4), "111.");
    innAfterMoving({55, 0, 5});
    EXPECT_EQ(host.row(4), "....");
}

class Preloads : public ::testing::Test {
protected:
    GameHost host{worldFrom(R"(
endless: [columns]
budget: {loads: 1}
switches: [{name: act, values: [first, second]}]
assets: [{name: oak, bytes: 100}]
groupings:
  - name: land
    grid: {rows: {count: 4, size: 100}, columns: {count: 4, size: 100}}
    lods: [{bytes: 10}, {bytes: 1}]
  - name: stage
    when: {act: second}
    grid: {rows: {count: 4, size: 100}, columns: {count: 4, size: 100}}
    lods: [{bytes: 10, assets: [oak]}]
regions:
  - {name: film, cells: [{grouping: land, rows: 1, columns: 1..2}]}
  - {name: play, cells: [{grouping: stage, rows: 1, columns: 1}]}
)")};
};

TEST_F(Preloads, AreHiddenUntilWantedAndThenAttachedWithoutALoad) {
    host.engine.preloadRegion("film");
    host.settle();
    EXPECT_THAT(host.engine.cells(), IsEmpty());
    EXPECT_EQ(host.engine.preloadedSets().size(), 2U);
    EXPECT_EQ(host.engine.memoryUse().preloaded, 20U);
    EXPECT_FALSE(host.engine.regionReady("film"));

    host.addUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ElementsAre("attach 1,1 lod 1"));
    EXPECT_EQ(host.engine.statistics().preloaded, 1);
    EXPECT_EQ(host.engine.statistics().bytes, 20U);
    host.removeUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 1"));
    host.engine.unloadRegion("film");
    EXPECT_THAT(host.update(), UnorderedElementsAre("free 1,1 lod 1", "free 1,2 lod 1"));
}

TEST_F(Preloads, HideARegionThatTheGameHadLoadedAndShowItAgain) {
    host.engine.loadRegion("film");
    host.settle();
    host.engine.preloadRegion("film");
    EXPECT_THAT(host.update(), UnorderedElementsAre("detach 1,1 lod 1", "detach 1,2 lod 1"));
    host.engine.loadRegion("film");
    EXPECT_THAT(host.update(), UnorderedElementsAre("attach 1,1 lod 1", "attach 1,2 lod 1"));
}

TEST_F(Preloads, ServeNeitherAnotherLodNorAnotherRepeat) {
    host.engine.preloadRegion("film");
    host.settle();
    host.addUsers(2, only(1, 1));
    host.addUsers(1, only(1, 5));
    host.settle();
    EXPECT_EQ(host.engine.statistics().loads, 4);
    EXPECT_EQ(host.engine.statistics().preloaded, 2);
}

TEST_F(Preloads, LoadAfterAllWantedSets) {
    host.engine.preloadRegion("film");
    host.addUsers(1, only(3, 3), -1000);
    EXPECT_THAT(host.update(), ElementsAre("load 3,3 lod 1"));
    host.finishAll();
    host.update();
    EXPECT_EQ(host.running.at(0).priority, INT32_MIN);
    EXPECT_FALSE(host.engine.statistics().settled());
}

TEST_F(Preloads, KeepTheirAssetsAndMakeASwitchInstant) {
    host.engine.preloadRegion("play");
    host.settle();
    EXPECT_EQ(host.engine.statistics().bytes, 110U);
    host.engine.loadRegion("play");
    ASSERT_TRUE(host.engine.setSwitch("act", "second"));
    EXPECT_THAT(host.update(), ElementsAre("attach 1,1 lod 1"));
}

std::string textOf(const LoadProgress& progress) {
    return text::join(progress.done, " of ", progress.total);
}

TEST_F(Preloads, HaveProgressAsLoadedRegionsDo) {
    EXPECT_EQ(textOf(host.engine.regionProgress("film")), "0 of 1");
    for (const auto call : {&Engine::preloadRegion, &Engine::loadRegion}) {
        (host.engine.*call)("film");
        std::vector progress{textOf(host.engine.regionProgress("film"))};
        for (int update = 0; update < 3; ++update) {
            host.finishAll();
            host.update();
            progress.push_back(textOf(host.engine.regionProgress("film")));
        }
        EXPECT_THAT(progress, ElementsAre("0 of 1", "0 of 2", "1 of 2", "2 of 2"));
        host.engine.unloadRegion("film");
        host.settle();
    }
}

TEST(PlayerProgress, CountsAFailedSetAsDoneAndStartsAgainAtATeleport) {
    GameHost host(landWith("[{}]", playerWith("cells: [{rows: 0, columns: 0..2}]")));
    const PlayerId player = host.players[0];
    host.update();
    host.finishAllBut({1, 3});
    host.update();
    EXPECT_EQ(textOf(host.engine.playerProgress(player)), "2 of 3");
    host.failForGood();
    EXPECT_EQ(textOf(host.engine.playerProgress(player)), "3 of 3");
    host.engine.teleportPlayer(player, middleOf(9, 9));
    EXPECT_EQ(textOf(host.engine.playerProgress(player)), "0 of 1");
}

} // namespace
} // namespace farfield::testing
