#include "farfield/editing/measure.h"
#include "farfield/streaming/engine.h"
#include "support/worlds.h"

#include <gtest/gtest.h>

namespace farfield::testing {
namespace {

TEST(Measure, GivesAPatternTheCellsAndBytesThatTheEngineLoads) {
    for (const std::string pattern : {"rings: [1, 9], shape: circle", "ranges: [~, 420], shape: diamond",
                                      "cells: [{rows: -1..0, columns: 0..11}]"}) {
        const World world =
            landWith("[{bytes: 100}, {bytes: 3}]", "budget: {loads: 999}\nblueprints: [{name: b, " + pattern + "}]");
        Result<Engine> engine = Engine::create(world);
        const PlayerId player = *engine->addPlayer({"p", middleOf(50, 50), {{"land", "b"}}});
        engine->update({});
        const PatternShape shape = shapeOf(world, world.blueprints[0], world.groupings[0]).value_or(PatternShape{});
        EXPECT_EQ(shape.weight.cells, engine->statistics().worldCells) << pattern;
        EXPECT_EQ(shape.weight.bytes, engine->memoryUse().loading) << pattern;

        double claimed = 0;
        for (const PlayerPattern& asked : engine->patterns(player)) {
            for (const LodBlock& block : asked.blocks) {
                block.cells.forEachCell([&](const EndlessCell& cell) {
                    claimed += engine->cell(0, cell).value_or(WorldCell{}).wantedLod == block.lod ? 1 : -1;
                });
            }
        }
        EXPECT_EQ(claimed, shape.weight.cells) << pattern;
    }
}

TEST(CellWeights, CountOverridesButNotCellsWithoutContent) {
    World world = landWith("[{bytes: 10, overrides: [{rows: 1, columns: 2, bytes: 500}]}, {bytes: 30}]");
    Grouping& land = world.groupings[0];
    land.grid.disabled.push_back({{2, 2}, {1, 1}});
    const CellWeights weights(world, land, Grid(world, land.grid));

    Weight total{1, 1};
    weights.addTo(total, {{{{-5, -5}, {2, 2}}, 1}, {{{3, 1}, {3, 2}}, 2}, {{{4, 1}, {4, 2}}, 3}});
    EXPECT_EQ(total, (Weight{1 + 3 + 2, 1 + 520 + 60}));
    EXPECT_EQ(weights.largestSet(1), 500U);

    EXPECT_EQ(weights.addedBytes(1, {1, 2}, 0), 500U);
    EXPECT_EQ(weights.addedBytes(1, {1, 2}, 2), 470U);
    EXPECT_EQ(weights.addedBytes(2, {1, 2}, 1), 0U);
    EXPECT_EQ(30 + weights.addedBytes(1, {1, 1}, 2), 10U) << "a better LOD that is lighter";
}

const std::string propsAndLand = R"(assets:
- {name: oak, bytes: 1000, needs: [bark], simpler: card}
- {name: card, bytes: 10}
- {name: hut, bytes: 20000, needs: [bark]}
- {name: bark, bytes: 300000}
- {name: grass, bytes: 4000000}
groupings:
- name: props
  grid: {rows: {count: 3000, size: 100}, columns: {count: 3000, size: 100}}
  source:
    kind: objects
    objects: [{asset: oak, position: [50, 0, 50]}, {asset: oak, position: [150, 0, 50]},
              {asset: hut, position: [160, 0, 50]}, {asset: oak, position: [950, 0, 950]}]
  lods: [{object_bytes: 1}, {object_bytes: 1, simplify: 1}]
- name: land
  grid: {rows: {count: 4, size: 100}, columns: {count: 4, size: 100}}
  lods: [{bytes: 2, assets: [bark], overrides: [{rows: 2, columns: 2, assets: [grass]}]}]
blueprints: [{name: near, rings: [1]}]
regions:
- name: start
  cells: [{grouping: props, rows: 1..2, columns: 1..2}, {grouping: props, rows: 10, columns: 10, lod: 2},
          {grouping: land, rows: 1..2, columns: 2}]
)";

TEST(Measure, CountsEachSharedAssetOfARegionOnce) {
    World world = worldFrom(propsAndLand);
    const Weight shared = weigh(world, world.regions[0]);
    EXPECT_EQ(shared.cells, 5);
    EXPECT_EQ(shared.bytes, 4'321'010 + 4 + 2 * 2);
    EXPECT_EQ(weigh(world, {.cells = {{{{.all = true}, {.all = true}}, "props"}}}).bytes, 321'004);

    world.groupings[0].shareAssets = world.groupings[1].shareAssets = false;
    EXPECT_EQ(weigh(world, world.regions[0]).bytes, 301'001 + 321'002 + 11 + 300'002 + 4'000'002);
    const auto largestSet = [&world](const Grouping& grouping) {
        return CellWeights(world, grouping, Grid(world, grouping)).largestSet(1);
    };
    EXPECT_EQ(largestSet(world.groupings[0]), 321'002U);
    EXPECT_EQ(largestSet(world.groupings[1]), 4'000'002U);
}

TEST(Measure, WeighsABlueprintWithItsAssetsAndAroundTheMostObjects) {
    const World world = worldFrom(propsAndLand);
    const PatternShape props = shapeOf(world, world.blueprints[0], world.groupings[0]).value_or(PatternShape{});
    EXPECT_EQ(props.weighedAround, (EndlessCell{1, 2}));
    EXPECT_EQ(props.weight.cells, 2);
    EXPECT_EQ(props.weight.bytes, 321'003);
    EXPECT_EQ(shapeOf(world, world.blueprints[0], world.groupings[1]).value_or(PatternShape{}).weight.bytes, 300'018);
}

} // namespace
} // namespace farfield::testing
