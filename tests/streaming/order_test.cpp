// Priorities, `after`, fallbacks and the warning of a starved set.
#include "streaming/game_host.h"

namespace farfield::testing {
namespace {

TEST(Priorities, AddUpAndShowInLoadEvents) {
    GameHost host(worldOf({"name: land, priority: 10, lods: [{bytes: 7}]"}, R"(
budget: {loads: 9}
blueprints: [{name: walk, cells: [{rows: 0, columns: 0..1}]}]
players: [{name: a, position: [50, 0, 50], priority: 2, blueprints: {land: walk}}]
keep_alives:
  - {name: fire, grouping: land, position: [450, 0, 50]}
  - {name: smoke, grouping: land, position: [550, 0, 50], priority: -1}
)"));
    host.addUsers(1, only(1, 9), 3);
    host.update();
    std::vector<std::string> loads;
    for (const Event& load : host.running) {
        loads.push_back(text::join(load.cell.column, ": ", load.priority, load.urgent ? " urgent" : ""));
        EXPECT_EQ(load.bytes, 7U);
    }
    EXPECT_THAT(loads, ElementsAre("1: 12 urgent", "5: 10 urgent", "9: 13", "2: 12", "6: 9"));
    EXPECT_EQ(host.engine.users(0, {1, 2}).at(0).priority, 12);
}

/// Both groupings want cell 1,1.
class After : public ::testing::Test {
protected:
    void SetUp() override {
        host.engine.addUsers({0, 1, only(1, 1)});
        host.engine.addUsers({1, 1, only(1, 1)});
    }

    void loadTheVisuals() {
        host.update();
        host.finishGrouping(0);
        EXPECT_THAT(host.update(), IsEmpty());
    }

    GameHost host{worldOf({"name: visuals, after: [collision], priority: 5, lods: [{bytes: 1}]",
                           "name: collision, lods: [{bytes: 10}]"})};
};

TEST_F(After, ASetIsAttachedJustAfterThoseItOverlaps) {
    loadTheVisuals();
    host.finishAll();
    host.update();
    EXPECT_THAT(host.named(EventKind::attach), ElementsAre("collision 1,1", "visuals 1,1"));
}

TEST_F(After, ASetDoesNotWaitForANeighbour) {
    host.engine.addUsers({0, 1, only(1, 2)});
    host.update();
    host.finishGrouping(0);
    host.update();
    EXPECT_THAT(host.showing(), ElementsAre("visuals 1,2"));
}

TEST_F(After, ASetDoesNotWaitForOneThatIsNoLongerWanted) {
    loadTheVisuals();
    host.engine.removeUsers({1, 1, only(1, 1)});
    host.update();
    EXPECT_THAT(host.showing(), ElementsAre("visuals 1,1"));
}

TEST_F(After, ASetDoesNotWaitForOneThatFailedForGood) {
    loadTheVisuals();
    host.failForGood();
    EXPECT_THAT(host.showing(), ElementsAre("visuals 1,1"));
}

TEST_F(After, ASetDoesNotWaitForOneThatIsRefused) {
    host.capMemory(5);
    EXPECT_THAT(host.showing(), ElementsAre("visuals 1,1"));
}

TEST_F(After, ThoseThatASetWaitsForTakeOnItsNeed) {
    ASSERT_TRUE(host.engine.setBudget({.loads = 1}));
    host.engine.addUsers({1, 1, columns(5, 9), 1, 3});
    for (int update = 0; update < 3; ++update) {
        host.finishAll();
        host.update();
    }
    EXPECT_THAT(host.showing(), ElementsAre("visuals 1,1", "collision 1,1"));
}

TEST(AfterABlock, ASetWaitsOnlyForWhatWasWantedWhenItBecameReady) {
    GameHost host(worldOf({"name: visuals, after: [collision], lods: [{}, {span: 2}]", "name: collision, lods: [{}]"}));
    host.engine.addUsers({0, 2, only(1, 1)});
    host.engine.addUsers({1, 1, only(1, 1)});
    host.update();
    host.finishGrouping(0);
    host.update();
    host.engine.addUsers({1, 1, only(2, 2)});
    host.update();
    host.finishAllBut({2, 2});
    host.update();
    EXPECT_THAT(host.named(EventKind::attach), ElementsAre("collision 1,1", "visuals 1,1"));
}

TEST(AfterASplit, ASetWaitsForOneThatARetryHasJustFreed) {
    GameHost host(worldOf({"name: collision, lods: [{}, {span: 2}]", "name: visuals, after: [collision], lods: [{}]"}));
    host.addUsers(2, only(1, 1));
    host.settle();
    host.addUsers(1, only(1, 1));
    host.update();
    host.finishAllBut({2, 2});
    host.failForGood();
    host.engine.addUsers({1, 1, only(1, 1)});
    host.update();
    host.finishAll();
    host.engine.retryFailed();
    EXPECT_THAT(host.update(), ElementsAre("load 2,2 lod 1"));
    host.settle();
    EXPECT_EQ(host.named(EventKind::attach).back(), "visuals 1,1");
}

TEST(AfterAFallback, ThoseThatItWaitsForDoNotTakeEachOthersRoom) {
    GameHost host(worldOf(
        {"name: visuals, after: [collision], fallback: true, priority: 1, lods: [{bytes: 1}, {bytes: 15, span: 2}]",
         "name: collision, lods: [{bytes: 10}]"},
        "budget: {memory: 25, hard: true, loads: 1}"));
    host.engine.addUsers({0, 1, only(1, 1)});
    host.engine.addUsers({1, 1, columns(1, 2)});
    for (int update = 0; update < 10; ++update) {
        host.finishAll();
        host.update();
    }
    EXPECT_TRUE(host.engine.statistics().settled());
    EXPECT_THAT(host.showing(), ElementsAre("visuals 1,1", "collision 1,1", "collision 1,2"));
    EXPECT_EQ(host.engine.statistics().loads, 4);
}

World withFallback(const std::string& lods) {
    return worldOf({"name: land, fallback: true, lods: " + lods});
}

TEST(Fallback, TheWorstLodStandsInUntilItIsReplaced) {
    GameHost host(withFallback("[{}, {}, {}]"));
    host.addUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ElementsAre("load 1,1 lod 3"));
    host.finishAll();
    EXPECT_THAT(host.update(), ElementsAre("attach 1,1 lod 3", "load 1,1 lod 1"));
    host.finishAll();
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 3", "attach 1,1 lod 1", "free 1,1 lod 3"));
}

TEST(Fallback, IsTheWorstLodWhoseBlockOverlapsNothingShown) {
    GameHost host(withFallback("[{}, {span: 2}, {span: 4}]"));
    host.addUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ElementsAre("load 1,1 lod 3"));
    host.settle();
    EXPECT_EQ(host.row(4), "1...");
    host.addUsers(1, columns(2, 3));
    EXPECT_THAT(host.update(), UnorderedElementsAre("load 1,2 lod 1", "load 1,3 lod 2"));
    host.settle();
    EXPECT_THAT(host.picture(2, 4), ElementsAre("....", "111."));
}

TEST(Fallback, GivesWayToTheNextBetterLodIfItFailsForGood) {
    GameHost host(withFallback("[{}, {}, {}]"));
    host.addUsers(1, only(1, 1));
    host.failForGood();
    EXPECT_EQ(host.running.at(0).lod, 2);
    EXPECT_FALSE(host.engine.statistics().settled());
    host.settle();
    EXPECT_EQ(host.row(1), "1");
}

TEST(Fallback, IsNotLoadedWhereThePoolHasTheWantedSet) {
    GameHost host(withFallback("[{pool: {kind: lru, capacity: 1}}, {}]"));
    host.addUsers(1, only(1, 1));
    host.settle();
    host.removeUsers(1, only(1, 1));
    host.settle();
    host.addUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ElementsAre("reuse 1,1 lod 1", "attach 1,1 lod 1"));
}

TEST(Starved, IsReportedOnceAfterTenSecondsOfLaterLoads) {
    GameHost host(landWith("[{}]", "budget: {loads: 1}"));
    host.addUsers(1, only(9, 9));
    for (int second = 0; second <= 25; ++second) {
        host.addUsers(1, only(1, 1 + second), 1);
        host.finishAll();
        host.update(1s);
        EXPECT_EQ(host.warningsOf(WarningCode::starved), second < 10 ? 0 : 1) << second;
    }
    ASSERT_EQ(host.warnings.size(), 1U);
    EXPECT_EQ(host.warnings[0].cell, (EndlessCell{9, 9}));
    EXPECT_EQ(host.warnings[0].lod, 1);
}

TEST(Starved, IsNotASetThatWaitsItsTurnBehindEarlierOnes) {
    GameHost host(landWith("[{}]", "budget: {loads: 1}"));
    host.addUsers(1, columns(1, 20));
    for (int second = 0; second <= 20; ++second) {
        host.finishAll();
        host.update(1s);
    }
    EXPECT_EQ(host.engine.statistics().shown, 20);
    EXPECT_THAT(host.warnings, IsEmpty());
}

} // namespace
} // namespace farfield::testing
