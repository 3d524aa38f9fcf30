#include "streaming/game_host.h"

namespace farfield::testing {
namespace {

World threeVillages() {
    return worldOf({"name: houses, when: {village: whole}, lods: [{bytes: 10, pool: {kind: lru, capacity: 9}}]",
                    "name: ruins, when: {village: [ruined, haunted]}, lods: [{bytes: 10}]",
                    "name: ghosts, when: {village: haunted, time: night}, lods: [{bytes: 10}]"},
                   R"(
switches:
  - {name: village, values: [whole, ruined, haunted]}
  - {name: time, values: [day, night], start: night}
)");
}

/// Each grouping has users on cells 1,1 and 1,2, and the houses are shown.
class Switches : public ::testing::Test {
protected:
    void SetUp() override {
        for (int grouping = 0; grouping < 3; ++grouping) {
            host.engine.addUsers({grouping, 1, columns(1, 2)});
        }
        host.settle();
    }

    void set(std::string_view name, std::string_view value) {
        ASSERT_TRUE(host.engine.setSwitch(name, value));
        host.update();
    }

    GameHost host{threeVillages()};
};

TEST_F(Switches, AGroupingIsOnWhileAllItsConditionsHold) {
    EXPECT_EQ(host.engine.statistics().worldCells, 2);
    set("village", "haunted");
    host.settle();
    EXPECT_THAT(host.showing(), ElementsAre("ruins 1,1", "ruins 1,2", "ghosts 1,1", "ghosts 1,2"));
    set("time", "day");
    EXPECT_THAT(host.showing(), ElementsAre("ruins 1,1", "ruins 1,2"));
    EXPECT_FALSE(host.engine.groupingOn(2));
}

TEST_F(Switches, SwapInOneUpdateWhateverTheLimits) {
    ASSERT_TRUE(host.engine.setBudget({.attaches = 1, .releases = 1}));
    set("village", "ruined");
    host.finishAllBut({1, 2});
    EXPECT_THAT(host.update(), IsEmpty());
    EXPECT_TRUE(host.engine.statistics().switching);
    EXPECT_THAT(host.showing(), ElementsAre("houses 1,1", "houses 1,2"));
    host.finishAll();
    host.update();
    EXPECT_THAT(host.showing(), ElementsAre("ruins 1,1", "ruins 1,2"));
    EXPECT_EQ(host.engine.statistics().bytes, 20U); // the pool of the houses is empty
    EXPECT_TRUE(host.engine.statistics().settled());
}

TEST_F(Switches, AGroupingThatGoesOffKeepsWhatItShowsAndLoadsNothing) {
    set("village", "ruined");
    host.engine.removeUsers({0, 1, only(1, 1)});
    host.engine.addUsers({0, 1, only(1, 3)});
    EXPECT_THAT(host.update(), IsEmpty());
    host.settle();
    set("village", "whole");
    host.settle();
    EXPECT_THAT(host.showing(), ElementsAre("houses 1,2", "houses 1,3"));
}

TEST_F(Switches, DoNotWaitForWhatIsWantedLaterOrNoLonger) {
    set("village", "ruined");
    host.finishAllBut({1, 2});
    host.engine.addUsers({1, 1, only(1, 3)});
    host.engine.removeUsers({1, 1, only(1, 2)});
    host.update();
    EXPECT_THAT(host.showing(), ElementsAre("ruins 1,1"));
}

TEST_F(Switches, DoNotWaitForASetThatFailedForGood) {
    set("village", "ruined");
    host.finishAllBut({1, 2});
    host.failForGood();
    EXPECT_THAT(host.showing(), ElementsAre("ruins 1,1"));
}

TEST_F(Switches, AFurtherChangeStartsFromWhatIsShown) {
    set("village", "ruined");
    set("village", "whole");
    EXPECT_THAT(host.named(EventKind::cancel), UnorderedElementsAre("ruins 1,1", "ruins 1,2"));
    EXPECT_FALSE(host.engine.statistics().switching);
    host.settle();
    EXPECT_THAT(host.showing(), ElementsAre("houses 1,1", "houses 1,2"));
    EXPECT_EQ(host.engine.statistics().loads, 4);
}

TEST_F(Switches, GiveWayToAHardBudget) {
    host.capMemory(20);
    set("village", "ruined");
    host.settle();
    EXPECT_THAT(host.showing(), ElementsAre("ruins 1,1", "ruins 1,2"));
    EXPECT_EQ(host.engine.statistics().peakBytes, 20U);
}

TEST_F(Switches, AreCalledOffByADefinitionThatTurnsTheIncomingGroupingOff) {
    World world = threeVillages();
    world.groupings[1].lods[0].pool = {.kind = PoolKind::lru, .capacity = 9};
    ASSERT_TRUE(host.engine.redefine(world));
    set("village", "ruined");
    host.finishAllBut({1, 2});
    host.engine.removeUsers({1, 1, only(1, 1)});
    host.update();
    ASSERT_EQ(host.engine.statistics().pooled, 1);

    std::swap(world.groupings[0].when, world.groupings[1].when);
    ASSERT_TRUE(host.engine.redefine(world));
    host.finishAll();
    host.update();
    EXPECT_TRUE(host.engine.statistics().settled());
    EXPECT_EQ(host.engine.statistics().pooled, 0);
    EXPECT_THAT(host.showing(), ElementsAre("houses 1,1", "houses 1,2"));
}

TEST_F(Switches, RefuseUnknownNamesAndValues) {
    EXPECT_THAT(host.engine.setSwitch("vilage", "ruined").error().message, HasSubstr("vilage"));
    EXPECT_THAT(host.engine.setSwitch("village", "burnt").error().message, HasSubstr("burnt"));
    EXPECT_EQ(host.engine.switchValue("village"), "whole");
    EXPECT_EQ(host.engine.switchValue("vilage"), "");
    EXPECT_TRUE(host.engine.statistics().settled());
}

TEST(ASwitch, AppliesAtOnceBeforeTheFirstUpdate) {
    GameHost host(threeVillages());
    host.engine.addUsers({0, 1, columns(1, 2)});
    host.engine.addUsers({1, 1, columns(1, 2)});
    ASSERT_TRUE(host.engine.setSwitch("village", "ruined"));
    host.update();
    host.finishAllBut({1, 2});
    host.update();
    EXPECT_THAT(host.showing(), ElementsAre("ruins 1,1"));
}

TEST(ASwitchOfBlocks, ShowsTheWantedOnesAndNotAStandInThatLoadedEarlier) {
    GameHost host(worldOf({"name: ruins, when: {village: ruined}, lods: [{}, {span: 2}]"},
                          "budget: {loads: 9}\nswitches: [{name: village, values: [whole, ruined]}]"));
    host.addUsers(2, only(1, 1));
    host.addUsers(2, only(9, 9));
    host.settle();
    ASSERT_TRUE(host.engine.setSwitch("village", "ruined"));
    host.update();
    host.finishAllBut({9, 9});
    host.update();
    host.addUsers(1, {{1, 1}, {2, 2}});
    host.update();
    host.finishAll();
    host.update();
    EXPECT_THAT(host.showing(), UnorderedElementsAre("ruins 1,1", "ruins 1,2", "ruins 2,1", "ruins 2,2", "ruins 9,9"));
}

} // namespace
} // namespace farfield::testing
