// Blocks, their users, and what is wanted. How one set gives way to others is in span_swaps_test.cpp.
#include "farfield/streaming/pattern_weight.h"
#include "streaming/span_host.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

World landOfGrid(const std::string& grid, const std::string& lods, const std::string& rest = "") {
    return worldFrom("groupings:\n  - name: land\n    grid: {" + grid + "}\n    lods: " + lods + "\n" + rest);
}

TEST(Spans, ASetCoversABlockThatIsNamedByItsLowestCell) {
    SpanHost host(landWithSpans());
    host.addUsers(3, only(7, 2));
    EXPECT_THAT(host.update(), ElementsAre("load 5,1 lod 3"));
    EXPECT_EQ(host.events.at(0).span, 4);
    EXPECT_EQ(host.events.at(0).bounds, (Bounds{{0, 0, 400}, {400, 0, 800}}));
    host.settle();
    EXPECT_THAT(host.picture(8, 5),
                ElementsAre("3333.", "3333.", "3333.", "3333.", ".....", ".....", ".....", "....."));
    EXPECT_EQ(host.engine.cells().size(), 1U);
    EXPECT_EQ(host.at({8, 4}).cell, (EndlessCell{5, 1}));
}

TEST(Spans, BlocksGoOnAlongAnEndlessAxis) {
    SpanHost host(landWithSpans("endless: [columns]"));
    host.addUsers(3, only(1, 0));
    EXPECT_THAT(host.update(), ElementsAre("load 1,-3 lod 3"));
    EXPECT_EQ(host.events.at(0).gridCell, (GridCell{1, 197}));
}

TEST(Spans, TheLastBlockOfAnAxisIsCutShortAndItsCellsMayBeUneven) {
    SpanHost host(landOfGrid("rows: [10, 20], columns: [10, 10, 10, 10, 30, 5]", "[{}, {span: 4}]"));
    host.addUsers(2, only(1, 7));
    EXPECT_THAT(host.update(), IsEmpty());
    host.addUsers(2, only(2, 6));
    EXPECT_THAT(host.update(), ElementsAre("load 1,5 lod 2"));
    EXPECT_EQ(host.events.at(0).bounds, (Bounds{{40, 0, 0}, {75, 0, 30}}));
}

TEST(Spans, ABlockThatIsCutShortIsNotUrgentForAPlayerBeyondItsEnd) {
    SpanHost host(landOfGrid("rows: [10], columns: [10, 10, 10, 10, 10]", "[{}, {span: 4}]",
                             playerWith("rings: [~, 1]", "[55, 0, 5]")));
    host.addUsers(2, only(1, 1), 1);
    EXPECT_THAT(host.update(), ElementsAre("load 1,1 lod 2", "load 1,5 lod 2"));
}

TEST(Spans, ABlockOfThreeAxesSplitsIntoEight) {
    SpanHost host(landOfGrid("axes: xyz, rows: [9, 9], columns: [9, 9], layers: [9, 9]", "[{}, {span: 2}]"));
    host.addUsers(2, only(1, 1));
    host.settle();
    EXPECT_EQ(host.at({2, 2, 2}).bounds, (Bounds{{0, 0, 0}, {18, 18, 18}}));
    host.addUsers(1, only(1, 1));
    host.settle();
    EXPECT_EQ(host.engine.statistics().shown, 8);
}

TEST(Spans, AClaimCountsCellsWithoutContentButOnlyContentIsShown) {
    World world = landWithSpans();
    world.groupings[0].grid.disabled = {{{1, 2}, {1, 3}}};
    SpanHost host(world);
    host.addUsers(2, only(1, 1));
    EXPECT_THAT(host.update(), IsEmpty());
    host.addUsers(3, only(1, 1));
    host.addUsers(1, only(2, 2));
    EXPECT_THAT(host.update(), ElementsAre("load 1,1 lod 3"));
    host.addUsers(1, only(1, 4));
    host.settle();
    EXPECT_THAT(host.picture(4, 4), ElementsAre("2222", "2222", "...1", "...1"));
}

TEST(Spans, ACoarseBlockThatIsNeededInPartIsShownByFinerOnes) {
    SpanHost host(landWithSpans());
    host.addUsers(3, only(1, 1));
    host.addUsers(1, only(1, 1));
    host.settle();
    EXPECT_THAT(host.picture(4, 4), ElementsAre("2222", "2222", "1122", "1122"));
    EXPECT_EQ(host.engine.statistics().shown, 7);
    EXPECT_EQ(host.engine.statistics().loads, 7);

    host.removeUsers(3, only(1, 1));
    host.settle();
    EXPECT_THAT(host.picture(4, 4), ElementsAre("....", "....", "....", "1..."));
}

TEST(Spans, ACellWithoutAUserOfItsOwnTakesTheWorstLodOfItsSpan) {
    SpanHost host(landWith("[{}, {}, {span: 2}]"));
    host.addUsers(3, only(1, 1));
    host.addUsers(1, only(1, 1));
    host.settle();
    EXPECT_THAT(host.picture(2, 2), ElementsAre("22", "12"));
}

TEST(Spans, APlayerUsesEachBlockWithACellThatPassesTheTest) {
    for (const char* blueprint :
         {"rings: [0, 1, 2]", "ranges: [10, 100, 200]",
          "cells: [{rows: 0, columns: 0}, {rows: -1..1, columns: -1..1, lod: 2}, {rows: 0, columns: 1..2, lod: 3}]"}) {
        SpanHost host(landWithSpans(playerWith(blueprint, "[250, 0, 50]")));
        host.settle();
        EXPECT_THAT(host.picture(5, 9), ElementsAre(".........", "22223333.", "22223333.", "22113333.", "22113333."))
            << blueprint;
    }
}

TEST(Spans, APlayerGivesABlockOneUserInEachSpan) {
    SpanHost host(landWith("[{}, {span: 2}, {}, {span: 4}]", playerWith("rings: [0, 1, 2, 3]")));
    host.settle();
    EXPECT_THAT(host.at({1, 1}).users, ElementsAre(1, 1, 0, 1));
    EXPECT_THAT(host.at({3, 3}).users, ElementsAre(0, 0, 1, 1));
    EXPECT_EQ(host.engine.users(0, {4, 4}).size(), 2U);
}

TEST(Spans, TheCushionOfARangeGoesByBlock) {
    SpanHost host(landWithSpans(playerWith("ranges: [~, ~, 100], cushion: 50", "[290, 0, 50]")));
    const auto showsNextBlockFrom = [&host](double x) {
        host.engine.movePlayer(host.players[0], {x, 0, 50});
        host.settle();
        return host.block({1, 5}, 4).shownLod == 3;
    };
    EXPECT_FALSE(showsNextBlockFrom(290));
    EXPECT_TRUE(showsNextBlockFrom(310));
    EXPECT_TRUE(showsNextBlockFrom(260));
    EXPECT_FALSE(showsNextBlockFrom(240));
}

TEST(Spans, ARegionIsOneUserOfABlockAndAScriptOneForEachCell) {
    SpanHost host(landWithSpans(
        "regions: [{name: camp, load_at_start: true, cells: [{grouping: land, rows: 1..3, columns: 1..3, lod: 3}]}]"));
    host.addUsers(3, {{1, 1}, {2, 2}});
    host.settle();
    EXPECT_THAT(host.at({1, 1}).users, ElementsAre(0, 0, 5));
    host.removeUsers(3, only(4, 4));
    host.settle();
    EXPECT_THAT(host.at({1, 1}).users, ElementsAre(0, 0, 4));
    EXPECT_THAT(host.warnings, IsEmpty());
}

TEST(Spans, AnOverrideOnOneCellGivesTheBytesOfTheWholeSet) {
    SpanHost host(landWith("[{}, {span: 4, bytes: 100, overrides: [{rows: 3, columns: 6, bytes: 7}]}]"));
    host.addUsers(2, {{1, 1}, {1, 8}});
    host.settle();
    EXPECT_EQ(host.at({1, 5}).bytes, 7U);
    EXPECT_EQ(host.engine.statistics().bytes, 107U);
}

TEST(Spans, APoolMeasuresInCellsToTheNearestCellOfABlock) {
    SpanHost host(
        landWith("[{}, {span: 4, pool: {kind: distance, distance: 3, interval: 1 s}}]", playerWith("rings: [~, 0]")));
    const auto walkTo = [&host](int column) {
        host.engine.movePlayer(host.players[0], middleOf(1, column));
        host.settle();
        return host.engine.pooledSets();
    };
    walkTo(1);
    EXPECT_FALSE(walkTo(7).at(0).marked);
    EXPECT_EQ(host.engine.pooledSets().at(0).span, 4);
    EXPECT_EQ(host.engine.poolDistance(0, 2, {1, 1}), 3);
    EXPECT_TRUE(walkTo(8).at(0).marked);
    walkTo(4);
    EXPECT_EQ(host.engine.statistics().poolHits, 1);
}

TEST(Spans, AHostCanAskWhatIsShownAlongEachSideOfABlock) {
    SpanHost host(landWithSpans());
    host.addUsers(3, {{1, 1}, {1, 8}});
    host.addUsers(1, only(1, 4));
    host.settle();
    const std::vector<LodBlock> west = host.engine.shownAlong(0, {2, 6}, 4, Side::west);
    ASSERT_EQ(west.size(), 3U);
    EXPECT_EQ(west[0].cells, only(1, 4));
    EXPECT_EQ(west[1].cells, only(2, 4));
    EXPECT_EQ(west[2].cells, (CellBlock{{3, 3}, {4, 4}}));
    EXPECT_EQ(west[2].lod, 2);
    EXPECT_EQ(host.at({4, 8}).neighbors[Side::west], 1);
    EXPECT_EQ(host.at({2, 4}).neighbors[Side::east], 3);
    EXPECT_THAT(host.engine.shownAlong(0, {1, 5}, 4, Side::east), IsEmpty());
    EXPECT_THAT(host.engine.shownAlong(0, {1, 5}, 8, Side::west), IsEmpty());
}

TEST(Spans, ShownAlongLooksAcrossTheSeamOfAnEndlessAxis) {
    SpanHost host(landWithSpans("endless: [columns]"));
    host.addUsers(3, only(1, 200));
    host.addUsers(2, only(3, 201));
    host.settle();
    EXPECT_EQ(host.engine.shownAlong(0, {1, 200}, 4, Side::east).at(0).cells, (CellBlock{{3, 201}, {4, 202}}));
}

TEST(Spans, AChangeOfSpanDetachesAtOnceUnlessAnotherLodHasTheOldOne) {
    SpanHost host(landWithSpans(playerWith("rings: [~, 0]")));
    host.settle();
    ASSERT_TRUE(host.engine.redefine(landWith("[{}, {span: 1}, {span: 2}]", playerWith("rings: [~, 0]"))));
    EXPECT_THAT(host.update(), ElementsAre("load 1,1 lod 2"));
    EXPECT_THAT(host.picture(2, 2), ElementsAre("22", "22"));
    ASSERT_TRUE(host.engine.redefine(landWith("[{}, {span: 1}, {span: 4}]", playerWith("rings: [~, 0]"))));
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 2", "free 1,1 lod 2"));
    host.settle();
    EXPECT_THAT(host.picture(2, 2), ElementsAre("..", "2."));
}

// Each block of the last LOD has 7 * 10^10 cells, so this would never end if anything visited them.
TEST(Spans, CostFollowsBlocksAndNotCells) {
    std::string lods = "[{}";
    std::string rings = "rings: [0";
    for (int span = 2; span <= 4096; span *= 2) {
        lods += ", {span: " + std::to_string(span) + ", pool: {kind: distance, distance: 60000}}";
        rings += ", " + std::to_string(span / 2);
    }
    const std::string axis = "{count: 65536, size: 1}";
    World world = landOfGrid("axes: xyz, rows: " + axis + ", columns: " + axis + ", layers: " + axis +
                                 ", disabled: [{rows: 4000..4090, columns: all, layers: all}]",
                             lods + "]", playerWith(rings + "]", "[0.5, 0.5, 0.5]") + R"(
regions: [{name: far, load_at_start: true,
           cells: [{grouping: land, rows: 20481..28672, columns: 1..4096, layers: 1..4096, lod: 13}]}]
keep_alives: [{name: fire, grouping: land, lod: 13, position: [43008, 2048, 2048], margin: 4000}]
)");
    SpanHost host(world);
    host.settle();
    // The player's block is split twelve times, and each time seven of its eight parts stay.
    constexpr int ofPlayer = 12 * 7 + 1;
    EXPECT_EQ(host.engine.statistics().shown, ofPlayer + 2 + 1);
    EXPECT_EQ(host.engine.cells().size(), std::size_t{ofPlayer + 2 + 1});
    EXPECT_TRUE(host.engine.surroundingsReady(host.players[0]));
    EXPECT_TRUE(host.engine.regionReady("far"));
    EXPECT_TRUE(host.at({1, 43008, 1}).held);
    EXPECT_EQ(host.engine.shownAlong(0, {20481, 1, 1}, 4096, Side::north).size(), 1U);
    EXPECT_EQ(host.engine.patterns(host.players[0]).at(0).blocks.size(), 13U);

    const Grid& grid = host.engine.grid(0);
    double cells = 0;
    for (const LodBlock& box : wantedBlocks(world.groupings[0], grid,
                                            claimsAt(world.blueprints[0], world.groupings[0], grid, {0.5, 0.5, 0.5}))) {
        cells += box.cells.cellCount();
    }
    EXPECT_EQ(cells, 4096.0 * 4096 * 4096);

    host.engine.teleportPlayer(host.players[0], {65535.5, 65535.5, 65535.5});
    host.settle();
    host.engine.reload(0);
    host.settle();
    EXPECT_EQ(host.engine.statistics().shown, ofPlayer + 2 + 1);
}

} // namespace
} // namespace farfield::testing
