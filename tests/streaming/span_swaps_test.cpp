// Splits and merges: how one set gives way to those of another span.
#include "streaming/span_host.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

const std::vector<std::string> splitOfFirstBlock{"detach 1,1 lod 3", "attach 1,1 lod 2", "attach 1,3 lod 2",
                                                 "attach 3,1 lod 2", "attach 3,3 lod 2", "free 1,1 lod 3"};

/// A host that shows the block of cells 1..4 at LOD 3, for a script.
SpanHost showingFirstBlock(const std::string& rest = "") {
    SpanHost host(landWithSpans(rest));
    host.addUsers(3, only(1, 1));
    host.settle();
    return host;
}

TEST(Splits, WaitForTheLastSetAndThenHappenInOneUpdate) {
    SpanHost host = showingFirstBlock();
    host.addUsers(2, only(1, 1));
    EXPECT_THAT(host.update(),
                UnorderedElementsAre("load 1,1 lod 2", "load 1,3 lod 2", "load 3,1 lod 2", "load 3,3 lod 2"));
    host.finishAllBut({3, 3});
    EXPECT_THAT(host.update(), IsEmpty());
    EXPECT_EQ(host.block({1, 1}, 2).progress, Progress::ready);
    EXPECT_EQ(host.block({1, 1}, 2).shownLod, 0);
    EXPECT_EQ(host.block({1, 1}, 4).wantedLod, 0);
    EXPECT_EQ(host.at({1, 1}).shownLod, 3);
    host.finishAll();
    const std::vector<std::string> events = host.update();
    EXPECT_THAT(events, ::testing::UnorderedElementsAreArray(splitOfFirstBlock));
    EXPECT_EQ(events.at(0), "detach 1,1 lod 3");
}

TEST(Splits, LoadWithTheNeedOfTheirNeediestSet) {
    SpanHost host = showingFirstBlock("budget: {loads: 4}");
    host.addUsers(1, only(9, 9), 5);
    host.addUsers(2, only(1, 1), 6);
    EXPECT_THAT(host.update(),
                UnorderedElementsAre("load 1,1 lod 2", "load 1,3 lod 2", "load 3,1 lod 2", "load 3,3 lod 2"));
}

TEST(Splits, ASetWithoutAUserHasThePriorityOfTheClaimThatItStandsFor) {
    SpanHost host(landWithSpans("budget: {loads: 3}"));
    host.addUsers(1, only(9, 9), 5);
    host.addUsers(2, only(1, 1), 4);
    host.addUsers(3, only(1, 1), 6);
    EXPECT_THAT(host.update(), UnorderedElementsAre("load 1,3 lod 2", "load 3,1 lod 2", "load 3,3 lod 2"));
}

TEST(Splits, CannotBeStarvedByAMovingPlayer) {
    SpanHost host = showingFirstBlock("budget: {loads: 1}\nblueprints: [{name: feet, rings: [0]}]");
    const PlayerId player = *host.engine.addPlayer({"runner", middleOf(1, 1), {{"land", "feet"}}});
    host.update();
    // The player is in another quarter of the block at the end of each load. Seven sets were wanted when it came.
    for (int step = 1; step <= 7; ++step) {
        EXPECT_EQ(host.at({1, 1}).shownLod, 3);
        host.finishAll();
        host.engine.movePlayer(player, middleOf(1 + step % 2 * 2, 1 + step / 2 % 2 * 2));
        host.update();
    }
    EXPECT_THAT(host.picture(4, 4), ElementsAre("2222", "2222", "1122", "1122"));
    EXPECT_EQ(host.engine.statistics().cancelled, 0);
    host.settle();
    EXPECT_THAT(host.picture(4, 4), ElementsAre("2211", "2211", "2222", "2222"));
}

TEST(Splits, AreChosenAgainAfterATeleport) {
    SpanHost host = showingFirstBlock("blueprints: [{name: feet, rings: [0]}]");
    const PlayerId player = *host.engine.addPlayer({"runner", middleOf(1, 1), {{"land", "feet"}}});
    host.update();
    host.engine.movePlayer(player, middleOf(4, 4));
    host.update();
    EXPECT_EQ(host.block({1, 1}, 1).wantedLod, 1);
    EXPECT_EQ(host.block({4, 4}, 1).wantedLod, 0);
    host.engine.teleportPlayer(player, middleOf(4, 4));
    host.update();
    EXPECT_EQ(host.block({1, 1}, 1).wantedLod, 0);
    EXPECT_EQ(host.block({4, 4}, 1).wantedLod, 1);
}

TEST(Splits, AreGivenUpWhenNoFinerUserIsLeft) {
    SpanHost host = showingFirstBlock();
    host.addUsers(2, only(1, 1));
    host.update();
    host.finishAllBut({3, 3});
    host.update();
    host.removeUsers(2, only(1, 1));
    EXPECT_THAT(host.update(),
                UnorderedElementsAre("free 1,1 lod 2", "free 1,3 lod 2", "free 3,1 lod 2", "cancel 3,3 lod 2"));
    EXPECT_EQ(host.at({1, 1}).wantedLod, 3);
}

TEST(Splits, TakeInCellsThatBecomeCoveredMeanwhile) {
    SpanHost host = showingFirstBlock();
    host.removeUsers(3, only(1, 1));
    host.addUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ElementsAre("load 1,1 lod 1"));
    host.finishAll();
    host.addUsers(2, only(4, 4));
    EXPECT_THAT(host.update(), ElementsAre("load 3,3 lod 2"));
    host.finishAll();
    host.update();
    EXPECT_THAT(host.picture(4, 4), ElementsAre("..22", "..22", "....", "1..."));
}

TEST(Splits, ExceedTheAttachBudgetOnlyAsTheOneAttachOfAnUpdate) {
    for (const int priority : {-1, 1}) {
        SpanHost host = showingFirstBlock("budget: {loads: 9, attaches: 2}");
        host.addUsers(2, only(1, 1));
        host.addUsers(1, only(9, 9), priority);
        host.update();
        host.finishAll();
        const std::vector<std::string> first = host.update();
        const std::vector<std::string> second = host.update();
        EXPECT_THAT(priority < 0 ? first : second, ::testing::UnorderedElementsAreArray(splitOfFirstBlock));
        EXPECT_THAT(priority < 0 ? second : first, ElementsAre("attach 9,9 lod 1"));
    }
}

TEST(Splits, StallWhenASetFailsForGoodAndGoOnAfterARetry) {
    SpanHost host =
        showingFirstBlock("regions: [{name: camp, cells: [{grouping: land, rows: 1, columns: 1, lod: 2}]}]\n"
                          "blueprints: [{name: feet, rings: [~, 0]}]");
    const PlayerId player = *host.engine.addPlayer({"camper", middleOf(1, 1), {{"land", "feet"}}});
    host.engine.loadRegion("camp");
    host.update();
    host.finishAllBut({3, 3});
    host.update();
    EXPECT_FALSE(host.engine.regionReady("camp") || host.engine.ground(player).failed);
    host.failForGood();
    EXPECT_THAT(host.picture(4, 4), ::testing::Each("3333"));
    EXPECT_EQ(host.block({1, 1}, 2).progress, Progress::ready);
    EXPECT_EQ(host.engine.statistics().bytes, Bytes{4} << 20);
    EXPECT_TRUE(host.engine.statistics().settled());
    EXPECT_TRUE(host.engine.regionReady("camp"));
    EXPECT_TRUE(host.engine.surroundingsReady(player));
    EXPECT_TRUE(host.engine.ground(player).failed);

    EXPECT_TRUE(host.engine.retry(0, {4, 4}));
    EXPECT_THAT(host.update(), ElementsAre("load 3,3 lod 2"));
    EXPECT_FALSE(host.engine.regionReady("camp"));
    host.finishAll();
    EXPECT_THAT(host.update(), ::testing::UnorderedElementsAreArray(splitOfFirstBlock));
}

TEST(Splits, StallAtOnceOnAnAssetThatHasFailedBefore) {
    SpanHost host(landWith("[{}, {span: 2, assets: [rock]}, {span: 4}]",
                           "assets: [{name: rock, bytes: 1}]\n"
                           "regions: [{name: camp, cells: [{grouping: land, rows: 1, columns: 1, lod: 2}]}]"));
    host.addUsers(3, only(1, 1));
    host.settle();
    host.addUsers(2, only(21, 21));
    host.update();
    host.failForGood();
    host.engine.loadRegion("camp");
    EXPECT_THAT(host.update(), IsEmpty());
    EXPECT_THAT(host.picture(4, 4), ::testing::Each("3333"));
    EXPECT_TRUE(host.engine.regionReady("camp"));
}

TEST(Splits, AreNotSettledWhileThePoolHasJustCompletedOne) {
    World world = landWith("[{pool: {kind: lru, capacity: 4}}, {span: 2}]", "budget: {loads: 1}");
    world.groupings[0].grid = {.rows = {2, 100}, .columns = {1, 100}, .endless = EndlessAxes{.rows = true}};
    SpanHost host(world);
    host.addUsers(2, only(1, 1));
    host.addUsers(1, {{3, 1}, {4, 1}});
    host.settle();
    host.removeUsers(1, {{3, 1}, {4, 1}});
    host.addUsers(2, only(3, 1));
    host.update();
    host.finishAll();
    // The merge of rows 3 and 4 pools the sets that their repeats need.
    host.addUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ::testing::Contains("reuse 1,1 lod 1"));
    EXPECT_FALSE(host.engine.statistics().settled());
    host.update();
    EXPECT_THAT(host.picture(4, 1), ElementsAre("2", "2", "1", "1"));
    EXPECT_TRUE(host.engine.statistics().settled());
}

TEST(Splits, LeaveTheGroundCoarseButNeverBlank) {
    SpanHost host = showingFirstBlock("blueprints: [{name: feet, rings: [0]}]");
    const PlayerId player = *host.engine.addPlayer({"walker", middleOf(2, 3), {{"land", "feet"}}});
    host.update();
    EXPECT_TRUE(host.engine.ground(player).coarse);
    EXPECT_FALSE(host.engine.ground(player).blank || host.engine.surroundingsReady(player));
    host.settle();
    EXPECT_FALSE(host.engine.ground(player).coarse);
    EXPECT_TRUE(host.engine.surroundingsReady(player));
}

TEST(Splits, AreNotWaitedForWhereNothingIsShown) {
    SpanHost host(landWithSpans("budget: {loads: 1}"));
    host.addUsers(3, only(1, 1));
    host.addUsers(2, only(3, 3), 1);
    EXPECT_THAT(host.update(), ElementsAre("load 3,3 lod 2"));
    host.finishAll();
    host.update();
    EXPECT_THAT(host.picture(4, 4), ElementsAre("..22", "..22", "....", "...."));
}

TEST(Merges, DetachTheFineSetsInTheUpdateThatAttachesTheCoarseOne) {
    SpanHost host(landWithSpans(
        "budget: {attaches: 1}\n"
        "regions: [{name: camp, load_at_start: true, cells: [{grouping: land, rows: 1, columns: 1, lod: 3}]}]"));
    host.addUsers(1, only(1, 1));
    host.settle();
    host.removeUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ElementsAre("load 1,1 lod 3"));
    EXPECT_THAT(host.picture(4, 4), ElementsAre("2222", "2222", "1122", "1122"));
    EXPECT_TRUE(host.engine.regionReady("camp"));
    host.finishAll();
    EXPECT_EQ(host.update().at(7), "attach 1,1 lod 3");
    EXPECT_EQ(host.cellsOf(EventKind::detach).size(), 7U);
    EXPECT_EQ(host.engine.statistics().worldCells, 1);
}

TEST(Merges, LeaveTheFineSetsIfTheCoarseOneFails) {
    SpanHost host(landWithSpans());
    host.addUsers(1, only(1, 1));
    host.settle();
    host.removeUsers(1, only(1, 1));
    host.addUsers(3, only(1, 1));
    host.update();
    host.failForGood();
    EXPECT_EQ(host.block({1, 1}, 4).progress, Progress::failed);
    EXPECT_EQ(host.at({1, 1}).shownLod, 1);
}

TEST(SpanStandIns, AreAttachedOnlyWhereTheyOverlapNothing) {
    for (const bool finePartComesFirst : {false, true}) {
        SpanHost host(landWithSpans("budget: {loads: 5}"));
        host.addUsers(3, only(1, 1));
        host.update();
        const Event coarse = std::exchange(host.running, {}).at(0);
        host.addUsers(2, only(1, 1));
        host.update();
        if (finePartComesFirst) {
            host.finishAllBut({3, 3});
            host.update();
        }
        host.engine.finishLoad(coarse.set);
        EXPECT_THAT(host.update(), ElementsAre(finePartComesFirst ? "free 1,1 lod 3" : "attach 1,1 lod 3"));
        host.settle();
        EXPECT_THAT(host.picture(4, 4), ::testing::Each("2222"));
    }
}

/// A keep-alive that loads nothing, and holds cell 4,4.
constexpr const char* holderOfOneCell = "keep_alives: [{name: k, grouping: land, position: [350, 0, 350], box: {min: "
                                        "[1, 0, 1], max: [-1, 0, -1]}, margin: 9}]";

TEST(HeldBlocks, StayIfAKeepBoxTouchesOneOfTheirCellsThatHasContent) {
    for (const bool hasContent : {true, false}) {
        World world = landWithSpans(holderOfOneCell);
        world.groupings[0].grid.disabled.resize(hasContent ? 0 : 1, {{4, 4}, {4, 4}});
        SpanHost host(world);
        host.addUsers(3, only(1, 1));
        host.settle();
        host.removeUsers(3, only(1, 1));
        host.settle();
        EXPECT_EQ(host.engine.statistics().shown, hasContent ? 1 : 0);
    }
}

TEST(HeldBlocks, AreReplacedByAnOrdinarySwap) {
    SpanHost host = showingFirstBlock(holderOfOneCell);
    host.removeUsers(3, only(1, 1));
    host.addUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ElementsAre("load 1,1 lod 1"));
    host.finishAll();
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 3", "attach 1,1 lod 1", "free 1,1 lod 3"));
}

} // namespace
} // namespace farfield::testing
