#include "farfield/world/set_catalog.h"
#include "support/worlds.h"

#include <gtest/gtest.h>

namespace farfield::testing {
namespace {

static_assert(!std::is_convertible_v<GridCell, EndlessCell> && !std::is_convertible_v<EndlessCell, GridCell>);

TEST(Axis, CountsOnBeyondItsEndsWithTheEndCellsSizes) {
    const Axis axis({.each = {50, 100, 250}}, 1000, false);
    EXPECT_EQ(axis.indexAt(949), -1);
    EXPECT_EQ(axis.indexAt(950), 0);
    EXPECT_EQ(axis.indexAt(1400), 4);
    EXPECT_EQ(axis.indexAt(1650), 5);
    EXPECT_EQ(axis.lowerEdge(5), 1650);
}

TEST(Axis, PutsEachLowerEdgeInItsOwnCellWhateverTheRounding) {
    for (const Axis& axis : {Axis({7, 0.1}, 0.3, true), Axis({.each = {0.1, 0.7, 0.003}}, -1e6 / 3, true)}) {
        for (const std::int64_t start : {-1'000'000'000'000LL, -500LL, 999'999'999LL}) {
            for (std::int64_t index = start; index < start + 1000; ++index) {
                ASSERT_EQ(axis.indexAt(axis.lowerEdge(index)), index);
                ASSERT_EQ(axis.indexAt(std::nextafter(axis.lowerEdge(index), -1e300)), index - 1);
            }
        }
    }
}

TEST(Axis, WithOneThinCellIsNotTakenForAnAxisOfThinCells) {
    AxisSizes sizes{.each = std::vector<double>(3000, 256)};
    sizes.each[0] = 1;
    EXPECT_EQ(Axis(sizes, 0, true).mostCellsIn(2200), 11);
}

TEST(Grid, HasItsOwnOriginAndEndlessAxesInPlaceOfTheWorlds) {
    const World world = worldFrom(R"(
origin: [1000, 1000, 1000]
endless: [rows, layers]
groupings:
  - {name: own, lods: [{}], grid: {axes: xy, rows: [10, 10], columns: [20], origin: [5, 6, 7], endless: [columns, layers]}}
)");
    const Grid grid(world, world.groupings[0].grid);
    EXPECT_EQ(grid.bounds(EndlessCell{2, 0}), (Bounds{{-15, 16, 7}, {5, 26, 7}}));
    EXPECT_TRUE(grid.hasContent({2, -9}));
    EXPECT_FALSE(grid.hasContent({3, 1}));
    EXPECT_FALSE(grid.hasContent({1, 1, 2}));
}

TEST(Grid, FindsEachOfManyDisabledBoxes) {
    World world = landWith("[{}]");
    const auto disabled = [](std::int64_t row, std::int64_t column) { return (row * 7 + column * 13) % 11 == 0; };
    for (std::int64_t cell = 0; cell < 10'000; ++cell) {
        if (const std::int64_t row = cell / 100 + 1, column = cell % 100 + 1; disabled(row, column)) {
            world.groupings[0].grid.disabled.push_back({{row, row}, {column, column}});
        }
    }
    const Grid grid(world, world.groupings[0].grid);
    for (std::int64_t cell = 0; cell < 10'000; ++cell) {
        ASSERT_NE(grid.hasContent({cell / 100 + 1, cell % 100 + 1}), disabled(cell / 100 + 1, cell % 100 + 1));
    }
}

TEST(SetCatalog, AppliesTheLastOverrideKeyByKey) {
    const World world = landWith("[{chunks: 2, overrides: [{rows: all, columns: 1, bytes: 5, disk_bytes: 6}, {rows: 1, "
                                 "columns: all, bytes: 7}]}]");
    const SetCatalog catalog(world, world.groupings[0], Grid(world, world.groupings[0].grid));
    EXPECT_EQ(catalog.spec(1, {1, 1}), (SetSpec{7, 6, 2}));
    EXPECT_EQ(catalog.spec(1, {2, 1}), (SetSpec{5, 6, 2}));
    EXPECT_EQ(catalog.spec(1, {2, 2}), (SetSpec{1 << 20, {}, 2}));
}

} // namespace
} // namespace farfield::testing
