// Where two of the controls meet.
#include "support/manual_host.h"
#include "support/worlds.h"

#include <gtest/gtest.h>

namespace farfield::testing {
namespace {

constexpr std::string_view oneRow = "grid: {rows: {count: 1, size: 100}, columns: {count: 9, size: 100}}";

std::string groupingOf(const std::string& keys) {
    return "  - {" + keys + ", " + std::string(oneRow) + "}\n";
}

TEST(Interactions, ASwapDoesNotTakeTheRoomOfWhatItWaitsFor) {
    ManualHost host(worldFrom(
        "budget: {memory: 5000, hard: true}\ngroupings:\n" + groupingOf("name: collision, lods: [{bytes: 1000}]") +
        groupingOf("name: land, priority: 1, after: [collision], lods: [{bytes: 3000}, {bytes: 1500}]")));
    host.engine.addUsers({0, 1, {{1, 1}, {1, 3}}});
    host.settle();
    host.engine.addUsers({1, 2, only(1, 1)});
    host.settle();
    host.engine.removeUsers({0, 1, {{1, 2}, {1, 3}}});
    host.settle();
    host.engine.addUsers({1, 1, only(1, 1)});
    for (int update = 0; update < 20; ++update) {
        host.update();
        host.finishAll();
        EXPECT_EQ(host.at({1, 1}).shownLod, 1);
    }
    EXPECT_TRUE(host.engine.statistics().settled());
    EXPECT_EQ(host.engine.statistics().loads, 5);
    EXPECT_EQ(host.engine.statistics().bytes, 4000);
}

TEST(Interactions, AShutdownUnderATightBudgetFreesEverythingAtOnce) {
    ManualHost host(landWith("[{bytes: 10, pool: {kind: lru, capacity: 99}}]",
                             "budget: {memory: 50, hard: true, loads: 9}\nblueprints: [{name: walk, rings: [1]}]\n"
                             "players: [{name: hero, position: [450, 0, 450], blueprints: {land: walk}}]"));
    host.settle();
    ASSERT_EQ(host.engine.statistics().bytes, 50);
    host.engine.shutDown();
    host.update(Time{0});
    EXPECT_EQ(host.engine.statistics().bytes, 0);
    EXPECT_TRUE(host.engine.statistics().shuttingDown);
}

TEST(Interactions, ALargeRegionTakesAllThatItsPoolHas) {
    for (const std::string limits : {"attaches: 64", "attaches: 64, releases: 4096"}) {
        ManualHost host(landWith("[{pool: {kind: lru, capacity: 4096}}]",
                                 "budget: {loads: 4096, " + limits +
                                     "}\nregions:\n"
                                     "  - {name: a, cells: [{grouping: land, rows: 1..64, columns: 1..64}]}\n"
                                     "  - {name: b, cells: [{grouping: land, rows: 1..64, columns: 65..128}]}"));
        for (const auto& [next, last] : {std::pair("a", "b"), {"b", "a"}, {"a", "b"}}) {
            host.engine.loadRegion(next);
            host.engine.unloadRegion(last);
            host.settle();
        }
        EXPECT_EQ(host.engine.statistics().loads, 8192) << limits;
        EXPECT_EQ(host.engine.statistics().poolHits, 4096) << limits;
    }
}

TEST(Interactions, AHugeRegionIsClaimedOverSeveralUpdatesAndShutsDownInOne) {
    ManualHost host(
        worldFrom("budget: {loads: 1, attaches: 64, releases: 64}\ngroupings:\n"
                  "  - {name: land, grid: {rows: {count: 512, size: 1}, columns: {count: 768, size: 1}}, lods: [{}]}\n"
                  "regions: [{name: all, load_at_start: true, cells: [{grouping: land, rows: all, columns: all}]}]"));
    for (const std::int64_t cells : {131'072, 262'144, 393'216}) {
        EXPECT_TRUE(host.engine.statistics().changesPending);
        host.update();
        EXPECT_EQ(host.engine.statistics().worldCells, cells);
        EXPECT_EQ(host.engine.statistics().queued, cells - 1);
        EXPECT_FALSE(host.engine.regionReady("all"));
    }
    host.engine.unloadRegion("all");
    host.update();
    EXPECT_EQ(host.engine.statistics().worldCells, 262'144);
    host.engine.shutDown();
    host.update();
    EXPECT_EQ(host.engine.statistics().worldCells, 0);
    EXPECT_TRUE(host.engine.statistics().shuttingDown);
}

TEST(Interactions, APreloadThatIsBarredFromPoolingLoadsOnce) {
    ManualHost host(landWith("[{}]", "regions: [{name: inn, cells: [{grouping: land, rows: 1, columns: 1}]}]"));
    host.engine.preloadRegion("inn");
    for (int update = 0; update < 6; ++update) {
        host.update();
        for (const Event& load : host.running) {
            EXPECT_TRUE(host.engine.barFromPooling(load.set));
        }
        host.finishAll();
    }
    EXPECT_EQ(host.engine.statistics().loads, 1);
    EXPECT_EQ(host.engine.statistics().preloaded, 1);
}

TEST(Interactions, APreloadElsewhereInABlockLeavesItsFallback) {
    ManualHost host(worldFrom("groupings:\n" + groupingOf("name: land, fallback: true, lods: [{}, {span: 8}]") +
                              "regions: [{name: inn, cells: [{grouping: land, rows: 1, columns: 8}]}]"));
    host.engine.preloadRegion("inn");
    host.settle();
    host.addUsers(1, only(1, 1));
    host.update();
    ASSERT_EQ(host.running.size(), 1);
    EXPECT_EQ(host.running.front().lod, 2);
}

TEST(Interactions, AGroupingThatGoesOffKeepsItsOutdatedSetsAndIsStillTheGround) {
    ManualHost host(
        worldFrom("switches: [{name: village, values: [whole, ruined]}]\ngroupings:\n" +
                  groupingOf("name: houses, when: {village: whole}, lods: [{}]") +
                  groupingOf("name: ruins, when: {village: ruined}, lods: [{}]") +
                  "blueprints: [{name: walk, rings: [0]}]\n"
                  "players: [{name: hero, position: [50, 0, 50], blueprints: {houses: walk, ruins: walk}}]"));
    host.settle();
    host.engine.reload(0);
    ASSERT_TRUE(host.engine.setSwitch("village", "ruined"));
    host.update();
    EXPECT_EQ(host.at({1, 1}).shownLod, 1);
    EXPECT_FALSE(host.engine.ground(host.players[0]).blank);
    host.addUsers(1, only(1, 1));
    host.engine.addUsers({1, 1, only(1, 1)});
    host.engine.movePlayer(host.players[0], {150, 0, 50});
    host.update();
    EXPECT_TRUE(host.engine.ground(host.players[0]).blank);
}

} // namespace
} // namespace farfield::testing
