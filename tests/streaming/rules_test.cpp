// Rules that the property tests do not pin down: exact orders, times and warnings.
#include "support/manual_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

using Cells = std::vector<EndlessCell>;

TEST(Order, IsUrgencyThenPriorityThenDistanceWithUnusedCellsLast) {
    ManualHost host(landWith("[{}]", R"(
budget: {loads: 20}
blueprints: [{name: walk, cells: [{rows: 0, columns: -2..2}]}]
players: [{name: a, position: [990, 0, 50], blueprints: {land: walk}}]
keep_alives: [{name: fire, grouping: land, position: [50, 0, 4950]}]
regions:
  - {name: later, load_at_start: true, priority: -1, cells: [{grouping: land, rows: 30, columns: 1}]}
  - {name: level, load_at_start: true, cells: [{grouping: land, rows: 31, columns: 1}]}
  - {name: sooner, load_at_start: true, priority: 5, cells: [{grouping: land, rows: 32, columns: 1}]}
)"));
    host.update();
    EXPECT_EQ(host.cellsOf(EventKind::load),
              (Cells{{1, 10}, {50, 1}, {32, 1}, {1, 11}, {1, 9}, {1, 12}, {1, 8}, {31, 1}, {30, 1}}));
}

TEST(Order, FollowsAPlayerWhoseQueuedCellsStayWanted) {
    ManualHost host(landWith("[{}]", R"(
budget: {loads: 1}
blueprints: [{name: walk, cells: [{rows: 0, columns: -40..40}]}]
players: [{name: a, position: [50, 0, 50], blueprints: {land: walk}}]
)"));
    host.update();
    host.engine.movePlayer(host.players[0], {2990, 0, 50});
    Cells order;
    for (int step = 0; step < 3; ++step) {
        host.finishAll();
        host.update();
        order.push_back(host.running.at(0).cell);
    }
    EXPECT_EQ(order, (Cells{{1, 30}, {1, 31}, {1, 29}}));
}

TEST(Order, GivesAPooledSetToTheNeediestRepeat) {
    ManualHost host(worldFrom("endless: [columns]\ngroupings: [{name: land, grid: {rows: [100], columns: [100]}, "
                              "lods: [{pool: {kind: lru, capacity: 4}}]}]"));
    host.addUsers(1, only(1, 1));
    host.settle();
    host.removeUsers(1, only(1, 1));
    host.addUsers(1, only(1, 2));
    host.addUsers(1, only(1, 3), 7);
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 1", "pool 1,1 lod 1", "reuse 1,3 lod 1", "attach 1,3 lod 1",
                                           "load 1,2 lod 1"));
}

TEST(Failures, AreTriedThreeTimesWithPausesAndReportedOnce) {
    ManualHost host(landWith("[{}, {}]"));
    host.addUsers(1, only(2, 3));
    std::vector<Time> starts;
    for (int step = 0; step < 200; ++step) {
        host.failAll();
        host.update();
        if (!host.running.empty()) {
            starts.push_back(host.now);
            EXPECT_EQ(host.running[0].attempt, starts.size());
        }
    }
    EXPECT_THAT(starts, ElementsAre(10ms, 120ms, 330ms));
    ASSERT_EQ(host.warnings.size(), 1U);
    EXPECT_EQ(host.warnings[0].code, WarningCode::loadFailed);
    EXPECT_THAT(host.warnings[0].message, HasSubstr("row 2, column 3, failed to load 3 times: the disk is on fire"));
    EXPECT_EQ(host.at({2, 3}).progress, Progress::failed);
    EXPECT_EQ(host.engine.statistics().unloads, 0);

    host.addUsers(2, only(2, 3));
    EXPECT_THAT(host.update(), IsEmpty()) << "the wanted LOD is still the same";
    host.removeUsers(1, only(2, 3));
    EXPECT_THAT(host.update(), ElementsAre("load 2,3 lod 2"));
}

TEST(Failures, WaitForTheHostToAskAgain) {
    ManualHost host(landWith("[{}]"));
    host.addUsers(1, only(1, 1));
    host.update();
    EXPECT_FALSE(host.engine.retry(0, {1, 1}));
    host.failAll();
    host.update();
    EXPECT_EQ(host.engine.nextDeadline(), host.now + 100ms);
    while (host.warnings.empty()) {
        host.update();
        host.failAll();
    }
    EXPECT_EQ(host.engine.nextDeadline(), std::nullopt);
    EXPECT_TRUE(host.engine.retry(0, {1, 1}));
    EXPECT_THAT(host.update(), ElementsAre("load 1,1 lod 1"));
}

TEST(StandIns, GiveWayToAWantedLodThatIsReadyToo) {
    ManualHost host(landWith("[{}, {}]"));
    host.addUsers(2, only(1, 1));
    host.update();
    host.addUsers(1, only(1, 1));
    EXPECT_THAT(host.update(), ElementsAre("cancel 1,1 lod 2", "load 1,1 lod 1"));
    host.finishAll();
    EXPECT_THAT(host.update(), ElementsAre("free 1,1 lod 2", "attach 1,1 lod 1"));
    EXPECT_EQ(host.engine.statistics().cancelled, 1);
}

TEST(Warnings, ComeAgainOnlyAfterTheLimitHasHeldForFiveSeconds) {
    World world = landWith("[{}]", "budget: {memory: 1 MiB}");
    world.groupings[0].warnAboveCells = 1;
    ManualHost host(world);
    const auto breakThenHoldFor = [&host](Time time) {
        host.addUsers(1, {{1, 1}, {1, 2}});
        host.settle();
        host.removeUsers(1, {{1, 1}, {1, 2}});
        host.update();
        host.update(time);
        return host.warnings.size();
    };
    EXPECT_EQ(breakThenHoldFor(4900ms), 2U);
    EXPECT_EQ(breakThenHoldFor(5s), 2U);
    EXPECT_EQ(breakThenHoldFor(0s), 4U);
}

TEST(Users, KnowTheirOwners) {
    ManualHost host(landWith("[{}, {}]", R"(
blueprints: [{name: walk, rings: [~, 0]}]
players: [{name: hero, position: [50, 0, 50], blueprints: {land: walk}}]
keep_alives: [{name: fire, grouping: land, lod: 2, position: [50, 0, 50]}]
regions: [{name: harbour, load_at_start: true, priority: 3, cells: [{grouping: land, rows: 1, columns: all}]}]
)"));
    host.engine.addUsers({0, 2, only(1, 1), 5});
    host.update();
    std::vector<std::tuple<UserKind, std::string, int, std::int64_t>> owners;
    for (const User& user : host.engine.users(0, {1, 1})) {
        owners.emplace_back(user.kind, user.name, user.lod, user.count);
    }
    EXPECT_EQ(owners, (decltype(owners){{UserKind::region, "harbour", 1, 1},
                                        {UserKind::player, "hero", 2, 1},
                                        {UserKind::keepAlive, "fire", 2, 1},
                                        {UserKind::script, "", 2, 5}}));
    EXPECT_THAT(host.at({1, 1}).users, ElementsAre(1, 7));
}

TEST(Users, OfScriptsAreRemovedAtTheirOwnPriorityFirstAndThenTheLowest) {
    ManualHost host(landWith("[{}]"));
    for (const int priority : {1, 2, 3}) {
        host.addUsers(1, only(1, 1), priority);
    }
    host.removeUsers(1, only(1, 1), 3);
    host.removeUsers(1, only(1, 1), 0);
    host.update();
    ASSERT_EQ(host.engine.users(0, {1, 1}).size(), 1U);
    EXPECT_EQ(host.engine.users(0, {1, 1})[0].priority, 2);
    EXPECT_THAT(host.warnings, IsEmpty());
}

TEST(Players, AnnounceTheCellThatTheyAreInEvenWithinTheCushion) {
    ManualHost host(landWith("[{}]", "endless: [columns]\nblueprints: [{name: walk, rings: [1], cushion: 30}]\n"
                                     "players: [{name: a, position: [1, 0, 50], blueprints: {land: walk}}]"));
    host.settle();
    host.engine.movePlayer(host.players[0], {-1, 0, 50});
    EXPECT_THAT(host.update(), IsEmpty());
    ASSERT_EQ(host.events.size(), 1U);
    EXPECT_EQ(host.events[0].kind, EventKind::playerEnteredCell);
    EXPECT_EQ(host.events[0].player, host.players[0]);
    EXPECT_EQ(host.events[0].cell.column, 0);
    EXPECT_EQ(host.events[0].gridCell.column, 200);
}

TEST(Players, AreTrackedOnlyByTheGroupingsThatTheyList) {
    World world = landWith("[{pool: {kind: distance, distance: 2}}]", "blueprints: [{name: walk, rings: [0]}]");
    world.groupings.push_back(world.groupings[0]);
    world.groupings[1].name = "props";
    world.players = {{"a", middleOf(1, 1), {{"land", "walk"}, {"props", "walk"}}, {false, {"props"}}}};
    ManualHost host(world);
    host.settle();
    host.engine.movePlayer(host.players[0], middleOf(1, 2));
    host.settle();
    ASSERT_EQ(host.engine.pooledSets().size(), 1U);
    EXPECT_EQ(host.engine.pooledSets()[0].grouping, 1);
}

TEST(Patterns, TooLargeToCacheAreStillExact) {
    ManualHost host(landWith("[{}]",
                             "endless: [rows, columns]\nblueprints: [{name: wide, rings: [150], shape: circle}]\n"
                             "players: [{name: a, blueprints: {land: wide}}]"));
    host.update();
    EXPECT_EQ(host.engine.statistics().worldCells, 70'681); // the lattice points in a circle of radius 150
    EXPECT_TRUE(host.engine.cell(0, {1 + 90, 1 - 120}));
    EXPECT_FALSE(host.engine.cell(0, {1 + 91, 1 - 120}));
}

TEST(Patterns, LookAheadTheWholeWayBesideThinLayers) {
    ManualHost host(worldFrom(R"(
endless: [rows, columns]
groupings:
  - {name: thin, lods: [{}], grid: {axes: xyz, rows: [512], columns: [512], layers: [1]}}
blueprints:
  - {name: near, ranges: [10], look_ahead: 10 s}
players: [{name: a, blueprints: {thin: near}}]
)"));
    host.engine.movePlayer(host.players[0], {100, 0.5, 100}, {500, 0, 0});
    host.update();
    EXPECT_EQ(host.engine.statistics().worldCells, 10);
}

TEST(FloatingOrigin, MovesByWholeStepsWithOneEventAndNothingElse) {
    ManualHost host(landWith("[{}]", "players: [{name: a}]"));
    ASSERT_TRUE(host.engine.setFloatingOrigin(FloatingOrigin{host.players[0], 1000, 500}));
    host.engine.movePlayer(host.players[0], {1000, 0, 0});
    host.update();
    EXPECT_THAT(host.events, IsEmpty());
    host.engine.movePlayer(host.players[0], {1100, 0, -800});
    host.update();
    ASSERT_EQ(host.events.size(), 1U);
    EXPECT_EQ(host.events[0].kind, EventKind::originShifted);
    EXPECT_EQ(host.events[0].shift, (Vec3{1000, 0, -1000}));
    EXPECT_EQ(host.engine.origin(), (Vec3{1000, 0, -1000}));
    host.update();
    EXPECT_THAT(host.events, IsEmpty());
}

} // namespace
} // namespace farfield::testing
