// Faults that other streaming systems have had, each with the right result.
#include "support/manual_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::string walker(const std::string& blueprint, const std::string& position) {
    return "blueprints: [{name: walk, " + blueprint + "}]\nplayers: [{name: a, position: " + position +
           ", blueprints: {land: walk}}]\n";
}

TEST(KnownFaults, NoThrashOnABorder) {
    ManualHost host(landWith("[{}]", walker("rings: [1], cushion: 10", "[99, 0, 550]")));
    host.settle();
    for (int step = 0; step < 1000; ++step) {
        host.engine.movePlayer(host.players[0], {step % 2 == 0 ? 101.0 : 99.0, 0, 550});
        ASSERT_THAT(host.update(), IsEmpty());
    }
    host.engine.movePlayer(host.players[0], {111, 0, 550});
    EXPECT_THAT(host.update(), ElementsAre("load 6,3 lod 1", "load 5,3 lod 1", "load 7,3 lod 1"));
}

TEST(KnownFaults, NoHoleWhileTheLodChanges) {
    ManualHost host(landWith("[{}, {}]"));
    host.addUsers(2, only(1, 1));
    host.settle();
    host.addUsers(1, only(1, 1));
    for (int step = 0; step < 100; ++step) {
        host.update();
        ASSERT_EQ(host.at({1, 1}).shownLod, 2);
        ASSERT_EQ(host.engine.statistics().shown, 1);
        if (step > 20) {
            host.failAll();
        }
    }
    host.engine.retryFailed();
    host.update();
    host.finishAll();
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 2", "attach 1,1 lod 1", "free 1,1 lod 2"));
}

TEST(KnownFaults, OldRequestsDoNotDelayTheGroundUnderfoot) {
    ManualHost host(landWith("[{}]", "budget: {loads: 1}\n" + walker("rings: [5]", "[1050, 0, 1050]")));
    host.update();
    ASSERT_EQ(host.engine.statistics().queued, 120);
    host.engine.teleportPlayer(host.players[0], middleOf(100, 100));
    host.finishAll();
    EXPECT_THAT(host.update(), ElementsAre("free 11,11 lod 1", "load 100,100 lod 1"));
    host.settle();
    EXPECT_EQ(host.engine.statistics().loads, 1 + 121);
}

TEST(KnownFaults, APreloadedDestinationStaysOnArrival) {
    ManualHost host(landWith("[{}]", walker("rings: [0]", "[50, 0, 50]")));
    host.addUsers(1, only(9, 9));
    host.settle();
    host.removeUsers(1, only(9, 9));
    host.engine.teleportPlayer(host.players[0], middleOf(9, 9));
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 1", "free 1,1 lod 1"));
}

TEST(KnownFaults, ALoadEndsAfterItsCellIsGone) {
    ManualHost host(landWith("[{}]"));
    host.addUsers(1, {{1, 1}, {1, 3}});
    host.update();
    host.removeUsers(1, {{1, 1}, {1, 2}});
    EXPECT_THAT(host.update(), ElementsAre("cancel 1,1 lod 1", "cancel 1,2 lod 1"));
    host.addUsers(1, only(1, 2));
    EXPECT_THAT(host.update(), ElementsAre("adopt 1,2 lod 1"));

    const Event last = host.running.back();
    host.running.pop_back();
    host.finishAll();
    EXPECT_THAT(host.update(), ElementsAre("free 1,1 lod 1", "attach 1,2 lod 1"));
    host.engine.shutDown();
    EXPECT_THAT(host.update(), ElementsAre("detach 1,2 lod 1", "free 1,2 lod 1", "cancel 1,3 lod 1"));
    host.engine.finishLoad(last.set);
    EXPECT_THAT(host.update(), ElementsAre("free 1,3 lod 1"));
    EXPECT_EQ(host.engine.statistics().bytes, 0U);
}

TEST(KnownFaults, NoEventGoesMissingWithTwoViewers) {
    World world = landWith("[{pool: {kind: distance, distance: 3}}, {}]", walker("rings: [1, 2]", "[50, 0, 1050]"));
    world.players.push_back({"b", {2050, 0, 1150}, {{"land", "walk"}}});
    ManualHost host(world);
    std::set<EndlessCell> attached;
    for (int step = 0; step < 400; ++step) {
        host.engine.movePlayer(host.players[0], {50.0 + step * 10, 0, 1050});
        host.engine.movePlayer(host.players[1], {2050.0 - step * 10, 0, 1150});
        if (step == 200) {
            host.engine.removePlayer(host.players[0]);
            host.engine.removePlayer(host.players[1]);
        }
        host.finishAll();
        host.update();
        for (const Event& event : host.events) {
            ASSERT_TRUE(event.kind != EventKind::attach || attached.insert(event.cell).second);
            ASSERT_TRUE(event.kind != EventKind::detach || attached.erase(event.cell) == 1);
        }
    }
    const Statistics totals = host.engine.statistics();
    EXPECT_THAT(attached, IsEmpty());
    EXPECT_GT(totals.loads, 200);
    EXPECT_EQ(totals.loads, totals.unloads);
    EXPECT_EQ(totals.worldCells, 0);
    EXPECT_EQ(totals.bytes, 0U);
}

TEST(KnownFaults, NoTruncationAtNegativePositions) {
    const World world = landWith("[{}]");
    const Grid grid(world, world.groupings[0].grid);
    std::vector<std::int64_t> columns;
    for (const double x : {-100.01, -100.0, -0.5, 0.0, 100.0}) {
        columns.push_back(grid.cellAt({x, 0, 0}).column);
    }
    EXPECT_THAT(columns, ElementsAre(-1, 0, 0, 1, 2));
}

World ring(const std::string& rest) {
    return worldFrom("endless: [columns]\ngroupings: [{name: land, grid: {rows: [100], columns: {count: 4, size: "
                     "100}}, lods: [{}]}]\n" +
                     rest);
}

TEST(KnownFaults, NoStripIsMissingAtTheWrap) {
    ManualHost host(ring(walker("rings: [3]", "[-150, 0, 50]")));
    host.settle();
    EXPECT_EQ(host.shown().size(), 7U);
    EXPECT_EQ(host.at({1, 0}).gridCell.column, 4);
    EXPECT_EQ(host.at({1, -3}).gridCell.column, 1);
    EXPECT_EQ(host.at({1, -4}).gridCell.column, 4);
    EXPECT_EQ(host.at({1, 0}).neighbors[Side::east], 1);
}

TEST(KnownFaults, NoJitterFarOut) {
    constexpr double x = 100'000'050.25;
    ManualHost host(ring(walker("rings: [0]", "[100000050.25, 0, 50]")));
    host.engine.setFloatingOrigin(FloatingOrigin{host.players[0]});
    host.settle();
    const double origin = host.engine.origin().x;
    const float drawn =
        static_cast<float>(x - origin) - static_cast<float>(host.at({1, 1'000'001}).bounds.min.x - origin);
    EXPECT_NEAR(drawn, 50.25, 0.001);
}

TEST(KnownFaults, CellsDoNotEvictEachOtherUnderAMemoryCap) {
    ManualHost host(landWith("[{pool: {kind: lru, capacity: 9}}]",
                             "budget: {memory: 8 MiB}\n" + walker("rings: [1]", "[550, 0, 550]")));
    host.settle();
    for (int step = 0; step < 100; ++step) {
        ASSERT_THAT(host.update(1s), IsEmpty());
    }
    EXPECT_EQ(host.engine.statistics().shown, 9);
    EXPECT_THAT(host.engine.pooledSets(), IsEmpty());
    ASSERT_EQ(host.warnings.size(), 1U);
    EXPECT_EQ(host.warnings[0].code, WarningCode::memoryBudget);
}

TEST(KnownFaults, MemoryStaysBoundedInFastFlight) {
    World world = ring("budget: {memory: 12 MiB, loads: 2, attaches: 1}\n" + walker("rings: [2]", "[50, 0, 50]"));
    world.groupings[0].grid.columns.count = 5000;
    world.groupings[0].lods[0].pool = {.kind = PoolKind::lru, .capacity = 1000};
    ManualHost host(world);
    for (int column = 1; column <= 10'000; ++column) {
        host.engine.movePlayer(host.players[0], middleOf(1, column));
        if (column % 3 == 0) {
            host.finishAll();
        }
        host.update();
        ASSERT_LE(host.engine.statistics().queued, 5);
    }
    EXPECT_GT(host.engine.statistics().loads, 5000);
    EXPECT_EQ(host.engine.statistics().peakBytes, Bytes{12} << 20);
}

TEST(KnownFaults, NoHitchWhenManyLoadsEndTogether) {
    ManualHost host(landWith("[{}]", "budget: {loads: 100, attaches: 4}\n" +
                                         walker("cells: [{rows: 0, columns: 0..99}]", "[50, 0, 50]")));
    host.update();
    std::reverse(host.running.begin(), host.running.end());
    host.finishAll();
    for (int first = 1; first <= 100; first += 4) {
        host.update();
        ASSERT_EQ(host.cellsOf(EventKind::attach),
                  (std::vector<EndlessCell>{{1, first}, {1, first + 1}, {1, first + 2}, {1, first + 3}}));
    }
}

} // namespace
} // namespace farfield::testing
