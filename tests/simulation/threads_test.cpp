// These also run under the thread sanitizer, so keep them small.
#include "farfield/analysis/analysis.h"
#include "farfield/analysis/verdict.h"
#include "farfield/tuning/tuning.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <latch>
#include <sstream>

namespace farfield::testing {
namespace {

World smallLand() {
    World world = landWith("[{bytes: 1000, overrides: [{rows: 2, columns: 2, bytes: 9000}]}]",
                           "budget: {loads: 16}\nblueprints: [{name: near, rings: [1]}]\n"
                           "players: [{name: p, position: [50, 0, 50], blueprints: {land: near}}]");
    world.groupings[0].grid.rows.count = 2;
    world.groupings[0].grid.columns.count = 4;
    return world;
}

TEST(ThreadsOfWork, RunTasksAtOnceAndEachOnlyOnce) {
    std::vector<double> progress;
    Work work(
        [&progress](double done) {
            progress.push_back(done);
            return true;
        },
        3);
    work.beginStage(0.5);
    std::latch allStarted(3);
    std::vector<int> calls(64);
    EXPECT_TRUE(work.forEach(calls.size(), [&](std::size_t task) {
        if (task < 3) {
            allStarted.arrive_and_wait();
        }
        ++calls[task];
    }));
    EXPECT_THAT(calls, ::testing::Each(1));
    EXPECT_TRUE(std::ranges::is_sorted(progress));
    EXPECT_EQ(progress.back(), 0.5);
}

TEST(ThreadsOfWork, StartNoTaskOnceCancelled) {
    Work work([asked = 0](double) mutable { return ++asked <= 10; }, 3);
    std::atomic<int> tasks = 0;
    EXPECT_FALSE(work.forEach(1000, [&tasks](std::size_t) { ++tasks; }));
    EXPECT_EQ(tasks, 10);
}

TEST(ThreadsOfAnalysis, GiveTheSameReportAsOneThread) {
    const World world = smallLand();
    const auto reportOn = [&world](unsigned threads) {
        Work work({}, threads);
        std::ostringstream json;
        writeJson(world, *analyse(world, {}, {"p", Storage{.latency = std::chrono::milliseconds(50)}}, work), json);
        return json.str();
    };
    EXPECT_EQ(reportOn(3), reportOn(1));
}

TEST(ThreadsOfAVerdict, GiveTheSameReportAsOneThread) {
    World world = smallLand();
    world.budget.memory = 12'000;
    world.players[0].topSpeed = 2000;
    const auto reportOn = [&world](unsigned threads) {
        Work work({}, threads);
        std::ostringstream json;
        writeJson(*verify(world, {}, {}, work), json);
        return json.str();
    };
    const std::string report = reportOn(3);
    EXPECT_THAT(report, ::testing::HasSubstr("over the memory budget"));
    EXPECT_EQ(report, reportOn(1));
}

TEST(ThreadsOfTuning, FindTheSameSettingsAsOneThread) {
    const Scenario scenario =
        scenarioFrom("tick: 100 ms\nstorage: {latency: 600 ms}\nlimits: {void_time: 0 s}\n"
                     "steps: [settle, travel: {name: p, speed: 300, through: [[350, 0, 50]]}, settle]");
    const auto reportOn = [&scenario](unsigned threads) {
        Work work({}, threads);
        const Tuning tuning = *tune(smallLand(), {}, {{"run", scenario}}, 7, work);
        EXPECT_FALSE(tuning.changes.empty());
        std::ostringstream json;
        writeJson(tuning, json);
        return json.str();
    };
    EXPECT_EQ(reportOn(3), reportOn(1));
}

} // namespace
} // namespace farfield::testing
