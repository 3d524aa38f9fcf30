#include "farfield/editing/paint.h"

#include "farfield/editing/measure.h"
#include "farfield/world/set_catalog.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace farfield::testing {
namespace {

CellBlock blockOf(std::int64_t row, std::int64_t lastRow, std::int64_t column, std::int64_t lastColumn) {
    return {{row, column}, {lastRow, lastColumn}};
}

TEST(CellSet, AgreesWithSetsOfSingleCellsAndPacksThemOneWay) {
    std::mt19937 random(3);
    const auto below = [&random](int count) { return static_cast<std::int64_t>(random() % count); };
    CellSet set;
    std::set<EndlessCell> plain;
    for (int round = 0; round < 300; ++round) {
        const EndlessCell corner{below(12) - 4, below(12) - 4, below(3)};
        const CellBlock block{corner, {corner.row + below(5), corner.column + below(5), corner.layer + below(2)}};
        const bool adds = below(5) < 3;
        set = adds ? set | block : set - block;
        block.forEachCell([&](const EndlessCell& cell) {
            adds ? static_cast<void>(plain.insert(cell)) : static_cast<void>(plain.erase(cell));
        });

        std::vector<CellBlock> singles;
        for (const EndlessCell& cell : plain) {
            ASSERT_TRUE(set.contains(cell));
            singles.push_back({cell, cell});
        }
        ASSERT_EQ(set.cellCount(), plain.size());
        ASSERT_EQ(CellSet(singles), set);
    }
}

TEST(CellSet, TakesFewBoxes) {
    const CellSet cross = CellSet(blockOf(1, 9, 5, 5)) | blockOf(5, 5, 1, 9);
    EXPECT_EQ(cross.boxes().size(), 3U);
    EXPECT_EQ(outlineOf(cross.boxes(), 1).size(), 12U);
    EXPECT_EQ((CellSet(blockOf(1, 9, 1, 2)) | blockOf(1, 4, 3, 3) | blockOf(7, 9, 3, 3)).boxes().size(), 3U);
    EXPECT_EQ((CellSet(blockOf(1, 1'000'000, 1, 1'000'000)) - blockOf(5, 5, 5, 5)).boxes().size(), 4U);
}

TEST(Paint, GivesARegionsCellOneLodAndLeavesUntouchedBoxesAsWritten) {
    World world = landWith("[{bytes: 10}, {bytes: 1}]",
                           "regions: [{name: r, cells: [{grouping: land, lod: 2, rows: all, columns: 50}]}]");
    const Item region{ItemKind::region};
    paint(world, {region, 0, 2}, blockOf(1, 3, 1, 3));
    paint(world, {region, 0, 1}, blockOf(-5, 1, -5, 3));
    const std::vector<RegionCells>& boxes = world.regions[0].cells;
    ASSERT_EQ(boxes.size(), 3U);
    EXPECT_EQ(boxes[0], (RegionCells{{{1, 1}, {1, 3}}, "land", 1}));
    EXPECT_TRUE(boxes[1].rows.all);
    EXPECT_EQ(boxes[1].lineage.place, 0);
    EXPECT_EQ(weigh(world, world.regions[0]), (Weight{209, 236}));

    EXPECT_EQ(floodArea(world, {region, 0, 1}, {2, 2}), CellSet(blockOf(2, 3, 1, 3)));
    EXPECT_EQ(floodArea(world, {region, 0, 1}, {9, 9}).cellCount(), 200 * 49 - 9);
    const CopiedCells clipping = copyCells(world, {region}, blockOf(1, 2, 1, 2));
    erase(world, {region}, blockOf(1, 200, 1, 200));
    pasteCells(world, {region}, clipping, {10, 10, 0});
    EXPECT_EQ(paintedCells(world, {region, 0, 1}), CellSet(blockOf(11, 11, 11, 12)));
    EXPECT_EQ(paintedCells(world, {region, 0, 2}), CellSet(blockOf(12, 12, 11, 12)));
}

TEST(Paint, MergesNoBoxThatHasACommentOrAKeyOfItsOwn) {
    World world = landWith("[{}]", R"(regions:
  - name: r
    cells:
      # The quay.
      - {grouping: land, rows: 1, columns: 1}
      - {grouping: land, rows: 1, columns: 2} # the pier
      - {grouping: land, rows: 1, columns: 3, x-id: 2}
      - {grouping: land, rows: 1, columns: 4}
      - {grouping: land, rows: 1, columns: 5}
)");
    paint(world, {{ItemKind::region}}, blockOf(1, 1, 6, 6));
    ASSERT_EQ(world.regions[0].cells.size(), 4U);
    EXPECT_EQ(world.regions[0].cells[3].columns, (IndexRange{4, 6}));
}

TEST(Paint, TakesCellsOfARepeatAsTheirGridCells) {
    World world = landWith("[{}]", "endless: [columns]");
    paint(world, {{ItemKind::grouping}}, blockOf(7, 7, -1, 2));
    EXPECT_EQ(paintedCells(world, {{ItemKind::grouping}}), CellSet(blockOf(7, 7, 1, 2)) | blockOf(7, 7, 199, 200));
}

TEST(Paint, MakesTheLastOverrideWinWhereverItsBoxesStand) {
    World world = landWith("[{bytes: 1}]");
    const auto paintBytes = [&world](Bytes bytes, const CellBlock& block) {
        paint(world, {{ItemKind::lod}, 0, 1, {{}, bytes}}, block);
    };
    paintBytes(5, blockOf(1, 4, 1, 4));
    paintBytes(9, blockOf(1, 4, 3, 6));
    paintBytes(5, blockOf(1, 4, 3, 3));
    const SetCatalog catalog(world, world.groupings[0], Grid(world, world.groupings[0].grid));
    EXPECT_EQ(catalog.spec(1, {2, 3}).bytes, 5U);
    EXPECT_EQ(catalog.spec(1, {2, 4}).bytes, 9U);
    EXPECT_EQ(world.groupings[0].lods[0].overrides.size(), 2U);
}

} // namespace
} // namespace farfield::testing
