#include "support/manual_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

/// Column 1 has oaks, column 2 pines and column 3 rocks. Both trees need bark.
World woods(const std::string& pool = "{}", const std::string& rest = "") {
    return landWith("[{bytes: 1, pool: " + pool + R"(, overrides: [{rows: all, columns: 1, assets: [oak]},
            {rows: all, columns: 2, assets: [pine]}, {rows: all, columns: 3, assets: [rock]}]}])",
                    "assets: [{name: oak, bytes: 20, needs: [bark]}, {name: pine, bytes: 300, needs: [bark]}, "
                    "{name: bark, bytes: 4000}, {name: rock, bytes: 50000}]\n" +
                        rest);
}

TEST(Assets, LoadBeforeTheirSetsAndCountOnce) {
    ManualHost host(woods());
    host.addUsers(1, {{1, 1}, {2, 1}});
    EXPECT_THAT(host.update(), ElementsAre("load bark", "load oak"));
    EXPECT_EQ(host.engine.statistics().bytes, 4020U);
    host.finishAll();
    EXPECT_THAT(host.update(), UnorderedElementsAre("load 1,1 lod 1", "load 2,1 lod 1"));
    host.settle();
    const Statistics totals = host.engine.statistics();
    EXPECT_EQ(std::tuple(totals.bytes, totals.loads, totals.assetLoads), std::tuple(4022U, 2, 2));

    host.removeUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 1", "free 1,1 lod 1"));
    host.removeUsers(1, only(2, 1));
    EXPECT_THAT(host.update(), ElementsAre("detach 2,1 lod 1", "free 2,1 lod 1", "free oak", "free bark"));
}

TEST(Assets, StayThroughAJumpIfBothPlacesUseThem) {
    ManualHost host(woods());
    host.addUsers(1, only(1, 1));
    host.settle();
    host.removeUsers(1, only(1, 1));
    host.addUsers(1, only(150, 2));
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 1", "free 1,1 lod 1", "free oak", "load pine"));
}

TEST(Assets, GoInTheOrderOfTheirNeediestSetThroughOneSlot) {
    ManualHost host(woods("{}", "budget: {loads: 1}"));
    host.addUsers(1, only(1, 1), 1);
    host.addUsers(1, only(1, 2), 3);
    host.addUsers(1, only(1, 3), 2);
    for (const char* expected :
         {"load bark", "load pine", "load 1,2 lod 1", "load rock", "load 1,3 lod 1", "load oak", "load 1,1 lod 1"}) {
        EXPECT_EQ(host.update().back(), expected);
        EXPECT_EQ(host.running.size(), 1U);
        host.finishAll();
    }
}

TEST(Assets, AreCancelledAndAdopted) {
    ManualHost host(woods());
    host.addUsers(1, only(1, 3));
    host.update();
    host.removeUsers(1, only(1, 3));
    EXPECT_THAT(host.update(), ElementsAre("cancel rock"));
    host.addUsers(1, only(9, 3));
    EXPECT_THAT(host.update(), ElementsAre("adopt rock"));
    host.removeUsers(1, only(9, 3));
    host.finishAll();
    EXPECT_THAT(host.update(), ElementsAre("free rock"));
    EXPECT_TRUE(host.engine.statistics().settled());
}

TEST(Assets, AreRetriedAlsoForASetThatIsStillQueued) {
    ManualHost host(woods("{}", "budget: {loads: 1}"));
    host.addUsers(1, only(1, 3));
    for (int step = 0; step < 8; ++step) {
        host.update(std::chrono::milliseconds(200));
        host.failAll();
    }
    host.addUsers(1, only(1, 1), 1);
    host.addUsers(1, only(2, 3));
    host.removeUsers(1, only(1, 3));
    EXPECT_THAT(host.update(), ElementsAre("load bark"));
    host.engine.retryFailed();
    host.settle();
    EXPECT_EQ(host.at({2, 3}).shownLod, 1);
}

TEST(Assets, OneThatFailsForGoodFailsItsSetsWithOneWarning) {
    ManualHost host(woods());
    const auto failThreeTimes = [&host] {
        for (int step = 0; step < 8; ++step) {
            host.update(std::chrono::milliseconds(200));
            host.failAll();
        }
    };
    host.addUsers(1, {{1, 3}, {5, 3}});
    failThreeTimes();
    host.addUsers(1, only(6, 3));
    EXPECT_THAT(host.update(), IsEmpty());
    EXPECT_EQ(host.engine.statistics().assetLoads, 3);
    EXPECT_TRUE(host.engine.statistics().settled());
    EXPECT_EQ(host.at({1, 3}).progress, Progress::failed);
    EXPECT_EQ(host.at({6, 3}).progress, Progress::failed);
    ASSERT_EQ(host.warnings.size(), 1U);
    EXPECT_THAT(host.warnings[0].message, HasSubstr("'rock' failed to load 3 times: the disk is on fire"));
    EXPECT_EQ(host.warnings[0].asset, host.engine.findAsset("rock"));

    // Once nothing wants it, the failure is forgotten.
    host.removeUsers(1, {{1, 3}, {6, 3}});
    host.update();
    host.addUsers(1, only(1, 3));
    failThreeTimes();
    EXPECT_EQ(host.warnings.size(), 2U);

    host.engine.retryFailed();
    host.settle();
    EXPECT_EQ(host.at({1, 3}).shownLod, 1);
}

TEST(Assets, APooledSetKeepsThemUntilTheBudgetNeedsTheRoom) {
    ManualHost host(woods("{kind: lru, capacity: 9}", "budget: {memory: 54310}"));
    host.addUsers(1, {{1, 1}, {1, 2}});
    host.settle();
    host.removeUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 1", "pool 1,1 lod 1"));
    EXPECT_EQ(host.engine.memoryUse().assets, 4320U);
    host.addUsers(1, only(1, 3));
    EXPECT_THAT(host.update(), ElementsAre("free 1,1 lod 1", "free oak", "load rock"));
    EXPECT_EQ(host.engine.statistics().peakBytes, 54301U);
}

TEST(Assets, ArePartOfEachSetIfTheyAreNotShared) {
    World world = woods();
    world.groupings[0].shareAssets = false;
    ManualHost host(world);
    host.addUsers(1, {{1, 1}, {2, 1}});
    host.settle();
    EXPECT_EQ(host.engine.statistics().bytes, 2 * 4021U);
    EXPECT_THAT(host.engine.residentAssets(), IsEmpty());
}

TEST(Assets, AChangedOneIsLoadedAgainWithoutAHole) {
    World world = woods();
    ManualHost host(world);
    host.addUsers(1, {{1, 1}, {1, 2}});
    host.settle();
    world.assets[0].model = "oak.glb";
    ASSERT_TRUE(host.engine.redefine(world));
    EXPECT_THAT(host.update(), ElementsAre("load oak"));
    host.finishAll();
    EXPECT_THAT(host.update(), ElementsAre("load 1,1 lod 1"));
    host.finishAll();
    EXPECT_THAT(host.update(),
                ElementsAre("detach 1,1 lod 1", "attach 1,1 lod 1", "free 1,1 lod 1", "free an old asset"));
}

TEST(Assets, AWorldWhoseTablesWereNotReadIsRefused) {
    World world = landWith("[{}]");
    world.assetTable = {"assets.csv"};
    const Result<Engine> engine = Engine::create(world);
    ASSERT_FALSE(engine);
    EXPECT_THAT(engine.error().message, HasSubstr("'assets.csv' has not been read"));
}

} // namespace
} // namespace farfield::testing
