#include "farfield/simulation/simulation.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <sstream>

namespace farfield::testing {
namespace {

using namespace std::chrono_literals;

World walking(const std::string& lods, const std::string& blueprint) {
    return landWith(lods, "blueprints: [{name: walk, " + blueprint +
                              "}]\nplayers: [{name: a, position: [550, 0, 550], blueprints: {land: walk}}]");
}

Report run(const World& world, const std::string& scenario, Sources sources = {}) {
    return std::get<Report>(simulate(world, scenarioFrom(scenario), std::move(sources)));
}

TEST(Storage, PresetsGiveTheirFigures) {
    const World world = walking("[{bytes: 6 MB, chunks: 2}]", "rings: [0]");
    const auto loadTime = [&world](const std::string& storage) {
        return run(world, "tick: 0.1 ms\nsteps: [settle]\nstorage: " + storage).summary.longestGroundWait - 100us;
    };
    EXPECT_EQ(loadTime("hdd"), 2 * 12ms + 60ms);
    EXPECT_EQ(loadTime("sata-ssd"), 200us + 12ms);
    EXPECT_EQ(loadTime("nvme"), 100us + 2ms);
    EXPECT_EQ(loadTime("network"), 60ms + 500ms);
    EXPECT_EQ(loadTime("{preset: hdd, seek: 8 ms}"), 2 * 8ms + 60ms);
}

TEST(Storage, ReadsTheDeclaredSizeOrElseTheSourcesOwn) {
    struct Sized final : ChunkSource {
        Result<std::unique_ptr<Chunk>> load(const ChunkRequest&, Cancellation&) override {
            return Error{"a model reads nothing"};
        }
        std::optional<Bytes> storedSize(int, const GridCell&, int) const override { return 2000; }
    };
    const Sources stored{std::make_shared<Sized>()};
    const std::string scenario = "tick: 1 s\nstorage: {throughput: 1 kB/s}\nsteps: [settle]";
    EXPECT_EQ(run(walking("[{bytes: 9 kB}]", "rings: [0]"), scenario, stored).time, 1s + 2s);
    EXPECT_EQ(run(walking("[{bytes: 9 kB, disk_bytes: 4 kB}]", "rings: [0]"), scenario, stored).time, 1s + 4s);
}

TEST(Storage, FailsItsShareOfLoadsAndTheSameOnesEveryTime) {
    const World world = walking("[{}]", "rings: [50]");
    const auto json = [&world](int seed) {
        const Report report = run(world, "storage: {fail: {rate: 0.25, seed: " + std::to_string(seed) +
                                             "}}\nsteps: [settle, snapshot: end]");
        EXPECT_NEAR(static_cast<double>(report.summary.failed) / static_cast<double>(report.summary.loads), 0.25, 0.02);
        std::ostringstream text;
        writeJson(report, text);
        return text.str();
    };
    EXPECT_TRUE(json(1) == json(1));
    EXPECT_FALSE(json(1) == json(2));
}

TEST(Summary, CountsTimeOnACoarseLodApartFromTimeOnNothing) {
    const Summary summary =
        run(walking("[{}, {}]", "rings: [0, 1]"),
            "tick: 10 ms\nstorage: {latency: 1 s}\nsteps: [settle, move: {name: a, to: [650, 0, 550]}, settle]")
            .summary;
    EXPECT_EQ(summary.coarseTime, 1s);
    EXPECT_EQ(summary.voidTime, 0s);
    EXPECT_EQ(summary.longestGroundWait, 1010ms);
    EXPECT_EQ(summary.longestFullWait, 3010ms);
}

TEST(Summary, EndsAGroundWaitWhenThePlayerChangesCellOrItsGroundFailsForGood) {
    const World world = walking("[{}]", "rings: [0]");
    const Summary moved =
        run(world,
            "tick: 10 ms\nstorage: {latency: 9 s}\nsteps: [wait: 1 s, move: {name: a, to: [650, 0, 550]}, wait: 1 s]")
            .summary;
    EXPECT_EQ(moved.longestGroundWait, 1010ms);
    EXPECT_EQ(moved.voidTime, 990ms);
    EXPECT_EQ(moved.longestFullWait, 2s);

    const Summary failed = run(world, "tick: 10 ms\nstorage: {fail: {rate: 1}}\nsteps: [wait: 1 s]").summary;
    EXPECT_EQ(failed.failed, 3);
    EXPECT_EQ(failed.longestGroundWait, 340ms);
    EXPECT_EQ(failed.longestFullWait, 340ms);
    EXPECT_EQ(failed.voidTime, 660ms);
}

TEST(Steps, OnlyTravelHasAVelocityAndAMoveEndsIt) {
    const Report report = run(walking("[{}]", "rings: [0], look_ahead: 3 s"), R"(
steps:
  - travel: {name: a, speed: 100, through: [[9000, 0, 550]]}
  - wait: 16 ms
  - move: {name: a, to: [550, 0, 550]}
  - snapshot: travelling
  - settle
  - snapshot: still
)");
    EXPECT_EQ(report.snapshots.at(0).cells.size(), 4U);
    EXPECT_EQ(report.snapshots.at(1).cells.size(), 1U);
    EXPECT_LT(report.time, 1s);
}

TEST(Steps, SpawnSwapAndMoveKeepAlives) {
    const Report report = run(walking("[{}]", "rings: [0]"), R"(
tick: 1 s
steps:
  - spawn_player: {name: guest, position: [50, 0, 50], blueprints: {land: walk}}
  - spawn_keep_alive: {name: cart, grouping: land, position: [50, 0, 950]}
  - set_blueprint: {name: a, grouping: land, blueprint: ~}
  - travel: {name: cart, speed: 100, through: [[350, 0, 950], [350, 0, 1250]]}
  - wait: 3.5 s
  - snapshot: turned
)");
    const std::vector<WorldCell>& cells = report.snapshots.at(0).cells;
    ASSERT_EQ(cells.size(), 2U);
    EXPECT_TRUE(cells[0].cell == (EndlessCell{1, 1}));
    EXPECT_TRUE(cells[1].cell == (EndlessCell{11, 4}));
}

TEST(Limits, AreBrokenOnlyAboveTheirValue) {
    const Report report =
        run(walking("[{}]", "rings: [1]"), "limits: {loads: 9, peak_bytes: 8 MiB, void_time: 0}\nsteps: [settle]");
    ASSERT_EQ(report.brokenLimits.size(), 1U);
    EXPECT_EQ(report.brokenLimits[0].message,
              "peak_bytes is 9 MiB, over its limit of 8 MiB; first at 0.048 s, for 'a', in row 7, column 7 of 'land'");
}

TEST(Limits, StopASettleThatWouldNeverEnd) {
    const auto outcome = simulate(walking("[{bytes: 1 TiB}]", "rings: [0]"),
                                  scenarioFrom("tick: 1000 h\nstorage: {throughput: 1 B/s}\nsteps: [settle]"));
    EXPECT_THAT(std::get<Problem>(outcome).message, ::testing::HasSubstr("past the limit"));
}

} // namespace
} // namespace farfield::testing
