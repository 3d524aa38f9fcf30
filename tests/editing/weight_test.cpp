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

} // namespace
} // namespace farfield::testing
