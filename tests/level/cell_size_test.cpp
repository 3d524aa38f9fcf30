#include "farfield/editing/cell_size.h"

#include "farfield/editing/paint.h"
#include "farfield/world/tables.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

Design paintedDesign(const std::string& more = "") {
    return {worldFrom(more + R"(
origin: [-100, 0, 30]
assets: [{name: oak, bytes: 1}]
groupings:
  - name: props
    grid: {rows: {count: 8, size: 32}, columns: {count: 8, size: 64}, disabled: [{rows: 3..4, columns: all}]}
    source: {kind: objects, objects: [{asset: oak, position: [-99, 0, 31]}, {asset: oak, position: [-40, 0, 31]}]}
    lods: [{overrides: [{rows: 2, columns: 2, bytes: 5}]}]
  - {name: other, grid: {rows: {count: 8, size: 32}, columns: {count: 8, size: 64}}, lods: [{}]}
regions:
  - {name: town, cells: [{grouping: props, rows: 1, columns: 5}, {grouping: props, rows: 2, columns: 6},
                         {grouping: other, rows: 2, columns: 6}]}
)")};
}

CellBlock blockOf(const CellBox& box) {
    return {{box.rows.min, box.columns.min}, {box.rows.max, box.columns.max}};
}

TEST(CellSizes, HalvingKeepsTheAreaAndThePaintAndDoublingUndoesIt) {
    Design design = paintedDesign();
    design.scenarios.push_back({"s", scenarioFrom("steps: [add_users: {grouping: props, rows: 2, columns: 3}]")});
    const Design before = design;
    ASSERT_TRUE(setCellSize(design, 0, 32));
    const Grouping& props = design.world.groupings[0];
    EXPECT_EQ(props.grid.rows, (AxisSizes{16, 16}));
    EXPECT_EQ(props.grid.columns, (AxisSizes{16, 32}));
    EXPECT_EQ(props.grid.disabled[0], (CellBox{{5, 8}, {.all = true}}));
    EXPECT_EQ(blockOf(props.lods[0].overrides[0]), (CellBlock{{3, 3}, {4, 4}}));
    EXPECT_EQ(blockOf(design.world.regions[0].cells[0]), (CellBlock{{1, 9}, {2, 10}}));
    EXPECT_EQ(design.world.regions[0].cells[2], before.world.regions[0].cells[2]);
    EXPECT_EQ(blockOf(std::get<steps::AddUsers>(design.scenarios[0].scenario.steps[0])), (CellBlock{{3, 5}, {4, 6}}));
    EXPECT_EQ(sortObjects(design.world).at(0)->cells(), (std::vector<GridCell>{{1, 1}, {1, 2}}));
    ASSERT_TRUE(setCellSize(design, 0, 64));
    EXPECT_TRUE(design == before);
}

TEST(CellSizes, ThatDoNotLineUpCoverAllThatWasCovered) {
    for (const double size : {0.1, 6.4, 50.0, 128.0, 1000.0}) {
        Design design = paintedDesign();
        const Grid from(design.world, design.world.groupings[0].grid);
        const Bounds painted = from.bounds(from.resolve(design.world.groupings[0].lods[0].overrides[0]));
        ASSERT_TRUE(setCellSize(design, 0, size));
        const Grid to(design.world, design.world.groupings[0].grid);
        const Bounds now = to.bounds(to.resolve(design.world.groupings[0].lods[0].overrides[0]));
        // Nothing is lost, and no whole cell is gained.
        for (const double gained :
             {painted.min.x - now.min.x, now.max.x - painted.max.x, to.columns().length() - 512}) {
            EXPECT_GT(gained, -1e-6) << size;
            EXPECT_LT(gained, size - 1e-6) << size;
        }
        EXPECT_EQ(design.world.regions[0].cells.size(), size >= 128 ? 2U : 3U) << size;
    }
}

TEST(CellSizes, KeepTheLengthOfAnEndlessAxisAndThePaintInItsRepeats) {
    Design design = paintedDesign("endless: [columns]");
    design.world.regions[0].cells[0].columns = {-7, 0};
    ASSERT_TRUE(setCellSize(design, 0, 100));
    EXPECT_EQ(design.world.groupings[0].grid.columns, (AxisSizes{5, 102.4}));
    EXPECT_EQ(design.world.regions[0].cells[0].columns, (IndexRange{-4, 0}));
}

TEST(CellSizes, PastTheLimitsChangeNothing) {
    Design design = paintedDesign();
    for (const double size : {0.0, -1.0, 0.002, 1e13, std::nan("")}) {
        EXPECT_FALSE(setCellSize(design, 0, size)) << size;
    }
    EXPECT_TRUE(design == paintedDesign());
}

} // namespace
} // namespace farfield::testing
