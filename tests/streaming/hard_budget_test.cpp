#include "streaming/game_host.h"

namespace farfield::testing {
namespace {

/// A player in cell 1,1 asks for the first five cells of row 1 at LOD 1, which makes 50 bytes.
World fiveCells(const std::string& rest = "", const std::string& lods = "[{bytes: 10}, {bytes: 4}, {bytes: 1}]") {
    return landWith(lods, playerWith("cells: [{rows: 0, columns: 0..4}]") + rest);
}

TEST(HardBudget, ShrinksDetailTowardsThePlayerAndBringsItBack) {
    GameHost host(fiveCells());
    const std::vector<std::pair<Bytes, std::string>> expected{{50, "11111"}, {49, "11112"}, {38, "11122"},
                                                              {26, "12222"}, {23, "12223"}, {14, "13333"},
                                                              {12, "133.."}, {10, "1...."}, {4, "2...."}};
    for (const auto& [memory, row] : expected) {
        host.capMemory(memory);
        EXPECT_EQ(host.row(5), row) << memory;
        EXPECT_LE(host.engine.statistics().bytes, memory);
    }
    host.capMemory(50);
    EXPECT_EQ(host.row(5), "11111");
    EXPECT_EQ(host.engine.statistics().degraded, 0);
}

TEST(HardBudget, IsNeverExceededEvenByATeleport) {
    GameHost host(fiveCells("budget: {memory: 50, hard: true, loads: 8, releases: 1}"));
    host.settle();
    host.engine.teleportPlayer(host.players[0], middleOf(9, 1));
    host.settle();
    EXPECT_EQ(host.engine.statistics().shown, 5);
    EXPECT_EQ(host.engine.statistics().peakBytes, 50U);
}

TEST(HardBudget, SaysWhatIsDegradedAndIsReadyWithIt) {
    GameHost host(fiveCells("budget: {memory: 12, hard: true}"));
    host.settle();
    std::vector<std::string> degraded;
    for (const DegradedCell& cell : host.engine.degradedCells()) {
        degraded.push_back(text::join(cell.cell.column, ": ", cell.askedLod, " to ", cell.grantedLod));
    }
    EXPECT_THAT(degraded, ElementsAre("2: 1 to 3", "3: 1 to 3", "4: 1 to 0", "5: 1 to 0"));
    EXPECT_EQ(host.engine.statistics().degraded, 4);
    EXPECT_TRUE(host.engine.surroundingsReady(host.players[0]));
    EXPECT_EQ(host.engine.playerProgress(host.players[0]).done, 3);
    EXPECT_EQ(host.engine.playerProgress(host.players[0]).total, 3);
    EXPECT_THAT(host.update(60s), IsEmpty());
    EXPECT_EQ(host.warnings.size(), 1U);
    EXPECT_EQ(host.warningsOf(WarningCode::degraded), 1);
}

TEST(HardBudget, WarnsAgainOnlyAfterFiveSecondsWithRoom) {
    GameHost host(fiveCells());
    host.capMemory(20);
    host.capMemory(50);
    host.capMemory(20);
    EXPECT_EQ(host.warningsOf(WarningCode::degraded), 1);
    host.capMemory(50);
    host.update(5s);
    host.capMemory(20);
    EXPECT_EQ(host.warningsOf(WarningCode::degraded), 2);
}

TEST(HardBudget, RefusesEvenTheGroundIfNothingFits) {
    GameHost host(fiveCells("budget: {memory: 9, hard: true}", "[{bytes: 10}]"));
    host.settle();
    EXPECT_EQ(host.engine.statistics().loads, 0);
    EXPECT_TRUE(host.engine.ground(host.players[0]).refused);
    EXPECT_TRUE(host.engine.ground(host.players[0]).blank);
    EXPECT_TRUE(host.engine.surroundingsReady(host.players[0]));
}

TEST(HardBudget, SkipsALodThatSavesNothing) {
    GameHost host(fiveCells("", "[{bytes: 10}, {bytes: 10}, {bytes: 5}]"));
    host.capMemory(45);
    EXPECT_EQ(host.row(5), "11113");
}

TEST(HardBudget, TakesPooledSetsThenPreloadedAndHeldOnesThenClaims) {
    GameHost host(landWith("[{bytes: 10, pool: {kind: lru, capacity: 9}}]", R"(
keep_alives: [{name: k, grouping: land, position: [50, 0, 50], margin: 100}]
regions: [{name: film, cells: [{grouping: land, rows: 9, columns: 1}]}]
)"));
    host.addUsers(1, columns(2, 4));
    host.engine.preloadRegion("film");
    host.settle();
    host.removeUsers(1, columns(2, 3)); // 2 is held, and 3 is pooled
    host.capMemory(50);
    EXPECT_EQ(host.engine.statistics().pooled, 1);

    host.capMemory(40);
    EXPECT_EQ(host.engine.statistics().pooled, 0);
    EXPECT_EQ(host.engine.statistics().preloaded, 1);
    EXPECT_EQ(host.row(4), "11.1");
    host.capMemory(20);
    EXPECT_EQ(host.engine.statistics().preloaded, 0);
    EXPECT_EQ(host.row(4), "1..1");
    host.capMemory(10);
    EXPECT_EQ(host.row(4), "1...");
}

TEST(HardBudget, TakesTheLowestPriorityFirstAndSaysWhatItGaveWayTo) {
    GameHost host(worldOf({"name: grass, priority: -1, lods: [{bytes: 10}]", "name: land, lods: [{bytes: 20}]",
                           "name: houses, priority: 1, lods: [{bytes: 15}]"}));
    host.engine.addUsers({0, 1, columns(1, 1)});
    host.engine.addUsers({1, 1, columns(1, 1)});
    host.engine.addUsers({2, 1, columns(1, 2)});
    host.capMemory(55);
    EXPECT_THAT(host.showing(), ElementsAre("land 1,1", "houses 1,1", "houses 1,2"));

    std::vector<std::string> shares;
    for (const BudgetShare& share : host.engine.gaveWayTo(0, {1, 1})) {
        shares.push_back(text::join(share.grouping, ": ", share.cells, " cells, ", share.bytes, " bytes"));
    }
    EXPECT_THAT(shares, ElementsAre("2: 2 cells, 30 bytes", "1: 1 cells, 20 bytes"));
    EXPECT_THAT(host.engine.gaveWayTo(1, {1, 1}), IsEmpty());
}

TEST(HardBudget, GrantsASetTogetherWithItsMissingAssets) {
    GameHost host(fiveCells("assets: [{name: oak, bytes: 20}, {name: inn, bytes: 30}]\nbudget: {loads: 1}",
                            "[{bytes: 1, assets: [oak], overrides: [{rows: 1, columns: 5, assets: [oak, inn]}]}]"));
    host.capMemory(54);
    EXPECT_EQ(host.row(5), "1111.");
    EXPECT_EQ(host.engine.statistics().peakBytes, 24U);
    host.capMemory(55);
    EXPECT_EQ(host.row(5), "11111");
}

TEST(HardBudget, FreesTheOldSetFirstOnlyIfASwapCannotFit) {
    for (const Bytes memory : {14, 13}) {
        GameHost host(landWith("[{bytes: 10}, {bytes: 4}]"));
        host.addUsers(2, only(1, 1));
        host.capMemory(memory);
        host.addUsers(1, only(1, 1));
        host.update();
        EXPECT_EQ(host.row(1), memory == 14 ? "2" : ".");
        host.settle();
        EXPECT_EQ(host.row(1), "1");
        EXPECT_EQ(host.engine.statistics().peakBytes, memory == 14 ? 14U : 10U);
    }
}

TEST(HardBudget, DegradesFineSetsToTheirCoarseBlock) {
    GameHost host(landWith("[{bytes: 10}, {bytes: 12, span: 2}]"));
    host.addUsers(1, {{1, 1}, {2, 2}});
    host.capMemory(20);
    EXPECT_THAT(host.picture(2, 2), ElementsAre("22", "22"));
    host.capMemory(40);
    EXPECT_THAT(host.picture(2, 2), ElementsAre("11", "11"));
    EXPECT_EQ(host.engine.statistics().peakBytes, 40U);
}

TEST(HardBudget, IsMadeGoodWhenRunningLoadsEnd) {
    GameHost host(fiveCells("budget: {loads: 5}", "[{bytes: 10}]"));
    host.update();
    ASSERT_TRUE(host.engine.setBudget({.memory = 20, .hard = true}));
    EXPECT_THAT(host.update(), UnorderedElementsAre("cancel 1,3 lod 1", "cancel 1,4 lod 1", "cancel 1,5 lod 1"));
    host.finishAll();
    host.update();
    EXPECT_EQ(host.row(5), "11...");
    EXPECT_EQ(host.engine.statistics().bytes, 20U);
}

TEST(HardBudget, RemembersARealSizeAboveTheDeclaredOne) {
    GameHost host(fiveCells("budget: {memory: 50, hard: true, loads: 5}", "[{bytes: 10}]"));
    host.update();
    ASSERT_TRUE(host.engine.finishLoad(host.running.at(4).set, 25));
    host.settle();
    EXPECT_EQ(host.row(5), "1111.");
    EXPECT_EQ(host.engine.statistics().bytes, 40U);
    EXPECT_THAT(host.update(60s), IsEmpty());
    EXPECT_EQ(host.engine.statistics().loads, 5);
}

TEST(HardBudget, DoesNotCallABlockDegradedThatGetsMoreThanItAsksFor) {
    GameHost host(landWith("[{bytes: 50}, {bytes: 10, span: 2}, {bytes: 1}]"));
    host.addUsers(1, only(1, 1));
    host.addUsers(3, only(1, 1), 1);
    host.capMemory(10);
    EXPECT_EQ(host.row(2), "22");
    EXPECT_EQ(host.engine.statistics().degraded, 1);
    ASSERT_EQ(host.engine.degradedCells().size(), 1U);
    EXPECT_EQ(host.engine.degradedCells()[0].askedLod, 1);
}

TEST(HardBudget, TakesTheRoomOfAStandInThatCannotBeShown) {
    GameHost host(worldOf({"name: ruins, when: {village: ruined}, lods: [{bytes: 10}, {bytes: 8}]"},
                          "switches: [{name: village, values: [whole, ruined]}]"));
    host.addUsers(2, only(1, 1));
    host.capMemory(10);
    ASSERT_TRUE(host.engine.setSwitch("village", "ruined"));
    host.update();
    host.addUsers(1, only(1, 1));
    host.settle();
    EXPECT_EQ(host.row(1), "1");
}

TEST(HardBudget, IsNotSettledWhenAMoveChangesOnlyWhatIsNeededMost) {
    GameHost host(landWith("[{bytes: 10}]", playerWith("ranges: [60]", "[95, 0, 50]")));
    host.capMemory(10);
    host.engine.movePlayer(host.players[0], {105, 0, 50});
    EXPECT_FALSE(host.engine.statistics().settled());
    host.settle();
    EXPECT_EQ(host.row(2), ".1");
}

TEST(HardBudget, LetsGoAtOnceOfWhatHasNoUsersAndAtShutdown) {
    GameHost host(landWith("[{bytes: 10, pool: {kind: lru, capacity: 9}}]"));
    const KeepAliveId cart =
        *host.engine.addKeepAlive({.name = "cart", .grouping = "land", .box = {{}, {400, 0, 0}}, .priority = -1});
    host.capMemory(20);
    const std::vector<std::string> before = host.showing();
    host.engine.moveKeepAlive(cart, middleOf(9, 9));
    host.update();
    EXPECT_EQ(host.named(EventKind::detach), before);
    host.settle();
    host.engine.shutDown();
    host.settle();
    EXPECT_EQ(host.engine.statistics().bytes, 0U);
}

TEST(HardBudget, TakesBackTheAssetsOfAFallbackThatWaitsForItsRetry) {
    GameHost host(worldOf({"name: land, fallback: true, lods: [{bytes: 10}, {bytes: 1, assets: [map]}]"},
                          "assets: [{name: map, bytes: 40}]"));
    host.addUsers(1, only(1, 1));
    host.update();
    host.finishAll();
    host.update();
    host.failAll();
    ASSERT_TRUE(host.engine.setBudget({.memory = 20, .hard = true}));
    EXPECT_THAT(host.update(), ElementsAre("free 1,1 lod 2", "free map", "load 1,1 lod 1"));
}

TEST(HardBudget, GivesUpASplitWhoseFixedSetsCanNeverFit) {
    GameHost host(
        landWith("[{bytes: 1, overrides: [{rows: 1, columns: 1, bytes: 50}]}, {bytes: 2}, {bytes: 4, span: 2}]",
                 "budget: {loads: 1}"));
    host.addUsers(3, only(1, 1));
    host.settle();
    host.addUsers(1, only(2, 2), 1);
    host.addUsers(1, only(1, 1));
    host.update();
    host.capMemory(20);
    EXPECT_THAT(host.picture(2, 2), ElementsAre("21", "22"));
}

TEST(HardBudget, WaitsForAFreeToBeConfirmed) {
    GameHost host(landWith("[{bytes: 10}]"));
    host.addUsers(1, only(1, 1));
    host.capMemory(10);
    const SetId set = host.at({1, 1}).set;
    host.engine.requireFreeConfirmation(set);
    host.removeUsers(1, only(1, 1));
    host.addUsers(1, only(1, 2));
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 1", "free 1,1 lod 1"));
    host.engine.confirmFree(set);
    EXPECT_THAT(host.update(), ElementsAre("load 1,2 lod 1"));
}

TEST(AHardBudgetOnRepeats, DoesNotFreeWhatAnotherRepeatStartsToLoadIfThatNeedsConfirmation) {
    GameHost host(worldFrom(R"(endless: [columns]
budget: {memory: 40, hard: true, loads: 9, releases: 1}
groupings: [{name: land, grid: {rows: [100], columns: {count: 4, size: 100}}, lods: [{bytes: 10}]}]
)"));
    host.addUsers(1, columns(1, 3));
    host.settle();
    ASSERT_TRUE(host.engine.requireFreeConfirmation(host.at({1, 2}).set));
    host.removeUsers(1, columns(1, 3));
    host.addUsers(1, only(1, 6), 2);
    host.addUsers(1, only(1, 8), 1);
    host.addUsers(1, only(1, 12));
    host.update();
    EXPECT_THAT(host.named(EventKind::free), ElementsAre("land 1,1", "land 1,3"));
    EXPECT_THAT(host.named(EventKind::load), ElementsAre("land 1,6", "land 1,8", "land 1,12"));
}

} // namespace
} // namespace farfield::testing
