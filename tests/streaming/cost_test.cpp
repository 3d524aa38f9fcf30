// Costs that can be counted. Those that must be timed are in the benchmarks.
#include "support/heap_meter.h"
#include "support/manual_host.h"
#include "support/worlds.h"

#include <gtest/gtest.h>

namespace farfield::testing {
namespace {

World crowd(const std::string& blueprint, std::int64_t cellsAlong) {
    World world = landWith("[{pool: {kind: distance, distance: 4}}, {}]",
                           "budget: {loads: 100000}\nblueprints: [{name: walk, " + blueprint + "}]");
    world.groupings[0].grid.rows.count = world.groupings[0].grid.columns.count = cellsAlong;
    for (int player = 0; player < 25; ++player) {
        world.players.push_back(
            {std::to_string(player), middleOf(10 + player / 5 * 29, 10 + player % 5 * 31), {{"land", "walk"}}});
    }
    return world;
}

TEST(Cost, AnUpdateInWhichNothingCrossesAllocatesNothingAndTouchesNoCell) {
    for (const char* blueprint :
         {"rings: [2, 8]", "rings: [2, 8], cushion: 5, look_ahead: 1", "ranges: [220, 820], cushion: 5"}) {
        const World world = crowd(blueprint, 200);
        ManualHost host(world);
        host.settle();
        host.update();
        const std::int64_t visits = host.engine.statistics().cellVisits;
        const std::int64_t allocations = allocationsSoFar();
        for (int step = 0; step < 200; ++step) {
            for (std::size_t player = 0; player < host.players.size(); ++player) {
                host.engine.movePlayer(host.players[player], world.players[player].position + Vec3{step * 0.1, 0, 0},
                                       {6, 0, 0});
            }
            host.engine.update(host.now += std::chrono::milliseconds(16));
        }
        EXPECT_EQ(allocationsSoFar(), allocations) << blueprint;
        EXPECT_EQ(host.engine.statistics().cellVisits, visits) << blueprint;
    }
}

TEST(Cost, ACrossingTouchesOnlyItsStripsAndAJumpOnlyItsTwoPatterns) {
    ManualHost host(crowd("rings: [8]", 65'536));
    host.settle();
    const auto visitsOf = [&host](const Vec3& position) {
        const std::int64_t before = host.engine.statistics().cellVisits;
        host.engine.movePlayer(host.players[0], position);
        host.settle();
        return host.engine.statistics().cellVisits - before;
    };
    EXPECT_EQ(visitsOf(middleOf(10, 11)), 2 * 17);
    EXPECT_EQ(visitsOf(middleOf(60'000, 60'000)), 2 * 17 * 17);
}

TEST(Cost, MemoryFollowsTheCellsInUseAndNotTheGrid) {
    const auto bytesPerCell = [](std::int64_t cellsAlong) {
        const World world = crowd("rings: [8]", cellsAlong);
        const std::int64_t before = heapBytesInUse();
        ManualHost host(world);
        host.settle();
        host.running.shrink_to_fit();
        for (int step = 0; step < 200; ++step) {
            host.update();
        }
        host.events.shrink_to_fit();
        return (heapBytesInUse() - before) / host.engine.statistics().worldCells;
    };
    EXPECT_LE(bytesPerCell(512), 256);
    EXPECT_EQ(bytesPerCell(65'536), bytesPerCell(512));
}

} // namespace
} // namespace farfield::testing
