#include "support/manual_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

/// A player has walked east: 1,1 is pooled, and 1,2 and 1,3 are shown. Its key cell lags within the cushion.
class Redefinition : public ::testing::Test {
protected:
    void SetUp() override {
        host.settle();
        for (const double x : {190.0, 205.0}) {
            host.engine.movePlayer(host.players[0], {x, 0, 50});
            host.settle();
        }
        ASSERT_EQ(host.shown(), (std::map<EndlessCell, int>{{{1, 2}, 1}, {{1, 3}, 1}}));
    }

    std::vector<std::string> apply() {
        EXPECT_TRUE(host.engine.redefine(world));
        return host.update();
    }

    void renameEverything() {
        host.engine.loadRegion("camp");
        host.settle();
        world.groupings[0].name = world.regions[0].cells[0].grouping = "rocks";
        world.blueprints[0].name = "stroll";
        world.regions[0].name = "base";
        world.players[0].blueprints = {{"rocks", "stroll"}};
    }

    World world = landWith("[{pool: {kind: distance, distance: 4}}]", R"(
blueprints: [{name: walk, cells: [{rows: 0, columns: 0..1}], cushion: 20}]
players: [{name: a, position: [50, 0, 50], blueprints: {land: walk}}]
regions: [{name: camp, cells: [{grouping: land, rows: 9, columns: 9}]}]
)");
    ManualHost host{world};
};

TEST_F(Redefinition, ThatAffectsNoCellDoesNothing) {
    world.budget.loads = 9;
    world.groupings[0].grid.rows.count = 300;
    world.groupings[0].lods.emplace_back();
    EXPECT_THAT(apply(), IsEmpty());
    EXPECT_EQ(host.engine.pooledSets().size(), 1U);
}

TEST_F(Redefinition, KeepsEverySetThroughStatedRenames) {
    renameEverything();
    ASSERT_TRUE(host.engine.redefine(world, {{{"land", "rocks"}}, {{"walk", "stroll"}}, {{"camp", "base"}}}));
    EXPECT_THAT(host.update(), IsEmpty());
    EXPECT_EQ(host.engine.users(0, {9, 9}).at(0).name, "base");
}

TEST_F(Redefinition, KeepsTheUsersButNotTheSetsOfAGuessedRename) {
    renameEverything();
    EXPECT_THAT(apply(), UnorderedElementsAre("free 1,1 lod 1", "load 1,2 lod 1", "load 1,3 lod 1", "load 9,9 lod 1"));
    EXPECT_EQ(host.engine.users(0, {9, 9}).at(0).name, "base");
}

TEST_F(Redefinition, GuessesNothingOnceRenamesAreStated) {
    renameEverything();
    EXPECT_FALSE(host.engine.redefine(world, {.groupings = {{"land", "sea"}}}));
    EXPECT_EQ(host.engine.world().groupings[0].name, "land");
    ASSERT_TRUE(host.engine.redefine(world, {}));
    host.update();
    EXPECT_EQ(host.engine.statistics().bytes, 0U);
}

TEST_F(Redefinition, CanRemoveAGroupingWithScriptUsersRightAfterAReload) {
    const World original = world;
    world.groupings.push_back(world.groupings[0]);
    world.groupings[1].name = "sky";
    apply();
    host.engine.addUsers({1, 1, only(5, 5)});
    host.settle();
    host.engine.reload(0);
    world = original;
    EXPECT_THAT(apply(), ::testing::Contains("free 5,5 lod 1"));
    EXPECT_EQ(host.engine.statistics().worldCells, 2);
}

TEST_F(Redefinition, FollowsAGroupingToItsNewIndex) {
    world.groupings.insert(world.groupings.begin(), world.groupings[0]);
    world.groupings[0].name = "sky";
    EXPECT_THAT(apply(), IsEmpty());
    EXPECT_TRUE(host.engine.cell(1, {1, 2}));
    EXPECT_EQ(host.engine.pooledSets().at(0).grouping, 1);
}

TEST_F(Redefinition, ReplacesChangedContentWithoutAHole) {
    world.groupings[0].lods[0].overrides = {{{{1, 1}, {1, 2}}, 123}};
    EXPECT_THAT(apply(), ElementsAre("free 1,1 lod 1", "load 1,2 lod 1"));
    EXPECT_EQ(host.at({1, 2}).shownLod, 1);
    host.finishAll();
    EXPECT_THAT(host.update(), ElementsAre("detach 1,2 lod 1", "attach 1,2 lod 1", "free 1,2 lod 1"));
}

TEST_F(Redefinition, DropsCellsWhoseBoundsChangedAtOnce) {
    world.groupings[0].grid.columns.each = {100, 100, 150, 100};
    EXPECT_THAT(apply(), UnorderedElementsAre("detach 1,3 lod 1", "free 1,3 lod 1", "detach 1,2 lod 1",
                                              "pool 1,2 lod 1", "load 1,3 lod 1", "load 1,4 lod 1"));
}

TEST_F(Redefinition, NeverShowsALoadThatStartedBeforeIt) {
    host.addUsers(1, only(5, 5));
    host.update();
    world.groupings[0].lods[0].overrides = {{{{5, 5}, {5, 5}}, 123}};
    EXPECT_THAT(apply(), ElementsAre("cancel 5,5 lod 1", "load 5,5 lod 1"));
    host.engine.finishLoad(host.running.at(0).set);
    EXPECT_THAT(host.update(), ElementsAre("free 5,5 lod 1"));
}

TEST_F(Redefinition, FreesARemovedGroupingsSets) {
    world = landWith("[{}]");
    world.groupings.push_back(world.groupings[0]);
    world.groupings[0].name = "sea";
    world.groupings[1].name = "sky";
    apply();
    EXPECT_EQ(host.cellsOf(EventKind::free).size(), 3U);
    EXPECT_EQ(host.events.at(0).grouping, removedGrouping);
    EXPECT_EQ(host.engine.statistics().bytes, 0U);
}

TEST_F(Redefinition, AddsMovesAndRemovesTheWorldsKeepAlives) {
    world.keepAlives = {{"fire", "land", 1, middleOf(20, 20)}};
    EXPECT_THAT(apply(), ElementsAre("load 20,20 lod 1"));
    host.engine.moveKeepAlive(host.engine.findKeepAlive("fire"), middleOf(21, 21));
    host.settle();
    EXPECT_THAT(apply(), IsEmpty());
    world.keepAlives.clear();
    EXPECT_THAT(apply(), ElementsAre("detach 21,21 lod 1", "free 21,21 lod 1"));
    EXPECT_FALSE(host.engine.findKeepAlive("fire"));
}

TEST_F(Redefinition, LeavesAFailureStandingUntilItsContentChanges) {
    host.addUsers(1, only(5, 5));
    while (host.warnings.empty()) {
        host.failAll();
        host.update();
    }
    EXPECT_THAT(apply(), IsEmpty());
    EXPECT_THAT(host.events, IsEmpty());
    EXPECT_EQ(host.at({5, 5}).progress, Progress::failed);
    world.groupings[0].lods[0].overrides = {{{{5, 5}, {5, 5}}, 123}};
    EXPECT_THAT(apply(), ElementsAre("load 5,5 lod 1"));
}

TEST_F(Redefinition, ReloadReplacesEverySetOfAGrouping) {
    host.engine.reload(0);
    EXPECT_THAT(host.update(), UnorderedElementsAre("free 1,1 lod 1", "load 1,2 lod 1", "load 1,3 lod 1"));
    EXPECT_EQ(host.engine.statistics().shown, 2);
}

} // namespace
} // namespace farfield::testing
