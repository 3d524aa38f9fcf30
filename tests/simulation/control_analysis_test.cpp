// The analysis counts what a world's budget, switches and triggers can add, or says that it does not.
#include "farfield/analysis/analysis.h"
#include "farfield/simulation/simulation.h"
#include "farfield/tuning/tuning.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Nine cells of 1000 bytes around `p`, in a grid of 4 by 4.
World hamlet(const std::string& more = "") {
    return worldFrom(
        "groupings: [{name: land, grid: {rows: {count: 4, size: 100}, columns: {count: 4, size: 100}}, "
        "lods: [{bytes: 1000}]}]\n"
        "blueprints: [{name: walk, rings: [1]}, {name: blind, rings: [0]}]\n"
        "regions: [{name: inn, cells: [{grouping: land, rows: 1, columns: 1}]}]\n"
        "players: [{name: p, position: [150, 0, 150], top_speed: 12, blueprints: {land: walk}}, {name: q}]\n" +
        more);
}

Analysis analysisOf(const World& world, const AnalysisRequest& request = {"p"}) {
    Work work({}, 1);
    return *analyse(world, {}, request, work);
}

TEST(ControlAnalysis, HasNoNotesOnAPlainWorldAndTakesThePlayersTopSpeed) {
    EXPECT_THAT(analysisOf(hamlet()).notes, ElementsAre());
    EXPECT_EQ(analysisOf(hamlet()).memory.walkingSpeed, 12);
    EXPECT_EQ(analysisOf(hamlet(), {.player = "p", .walkingSpeed = 50}).memory.walkingSpeed, 50);
}

TEST(ControlAnalysis, CountsAConeAllRoundAndAGroupingThatIsOff) {
    World world = hamlet("switches: [{name: flood, values: [dry, wet]}]");
    world.blueprints.front().view = ViewCone{10, 0.1};
    world.groupings.front().when = {{"flood", {"wet"}}};
    const Analysis analysis = analysisOf(world);
    EXPECT_EQ(analysis.memory.worst.front().bytes, 9000);
    EXPECT_THAT(analysis.notes, ElementsAre(HasSubstr("('land') as on"), HasSubstr("view cone")));
}

TEST(ControlAnalysis, SaysWhatItLeavesOut) {
    World world = hamlet("budget: {releases: 1}\ntriggers:\n"
                         "- {name: door, box: {min: [0, 0, 0], max: [9, 9, 9]}, load: [inn]}\n"
                         "- {name: other, box: {min: [0, 0, 0], max: [9, 9, 9]}, load: [inn], players: [q]}");
    world.groupings.front().fallback = true;
    EXPECT_THAT(analysisOf(world).notes, ElementsAre(HasSubstr("triggers ('door') inside"), HasSubstr("'releases'")));
    const AnalysisRequest withSpeeds{.player = "p", .storage = Storage{}, .tick = std::chrono::seconds(1)};
    EXPECT_THAT(analysisOf(world, withSpeeds).notes.back(), HasSubstr("('land') are coarse time"));
}

TEST(ControlAnalysis, CallsAPlaceOverAHardBudgetDegradedAndItsScenarioShowsThat) {
    const World world = hamlet("budget: {memory: 5000, hard: true}");
    const Analysis analysis = analysisOf(world);
    EXPECT_EQ(analysis.memory.worst.front().bytes, 9000);
    EXPECT_EQ(analysis.memory.upperBound, 5000);
    EXPECT_THAT(budgetBreach(world, analysis).value_or(""), HasSubstr("hard, so detail may be degraded"));
    const Report report =
        std::get<Report>(simulate(world, scenarioOf(world, "p", {}, analysis.memory.worst.front().position)));
    ASSERT_EQ(report.brokenLimits.size(), 1);
    EXPECT_EQ(report.brokenLimits.front().figure, "degraded_time");
}

TEST(ControlAnalysis, FindsSpeedsWithThePlayersTriggersAndAtTheGivenTick) {
    const auto speedsWith = [](const std::string& player) {
        const World world = hamlet("triggers: [{name: fog, box: {min: [0, 0, 0], max: [400, 9, 400]}, load: [inn], "
                                   "blueprints: {land: blind}, players: [" +
                                   player + "]}]");
        const AnalysisRequest request{.player = "p", .storage = Storage{}, .tick = std::chrono::seconds(1)};
        return analysisOf(world, request).speed.value_or(SpeedAnalysis{});
    };
    const auto slowestOf = [](const SpeedAnalysis& speeds) {
        return speeds.of(GroundDefect::voidTime).crossings.at(speeds.of(GroundDefect::voidTime).slowest).speed;
    };
    const SpeedAnalysis clear = speedsWith("q");
    EXPECT_GT(slowestOf(clear), 50);
    EXPECT_EQ(clear.longestGroundWait.wait, std::chrono::seconds(2));
    EXPECT_EQ(slowestOf(speedsWith("p")), 0);
}

TEST(ControlAnalysis, HoldsTheTopSpeedToTheSpeedWithoutVoidTime) {
    World world = hamlet();
    const Analysis analysis = analysisOf(world, {.player = "p", .storage = Storage{}, .tick = std::chrono::seconds(1)});
    const SafeSpeeds speeds = analysis.speed.value_or(SpeedAnalysis{}).of(GroundDefect::voidTime);
    world.players[0].topSpeed = speeds.crossings.at(speeds.slowest).speed;
    EXPECT_FALSE(speedBreach(world, analysis));
    world.players[0].topSpeed = 900;
    EXPECT_THAT(speedBreach(world, analysis).value_or(""), HasSubstr("'p' has a top speed of 900 m/s, over the " +
                                                                     formatValue(speeds.crossings.at(speeds.slowest))));
    EXPECT_FALSE(speedBreach(world, analysisOf(world))) << "no speeds were found";
}

TEST(ControlTuning, VariesTheBlueprintsOfTriggers) {
    const World world =
        hamlet("triggers: [{name: fog, box: {min: [0, 0, 0], max: [400, 9, 400]}, blueprints: {land: blind}}]");
    const Scenario walk =
        scenarioFrom("tick: 100 ms\nstorage: {latency: 200 ms}\nlimits: {void_time: 0 s}\n"
                     "steps: [settle, travel: {name: p, speed: 50, through: [[350, 0, 150]]}, settle]");
    Work work({}, 1);
    const Tuning tuning = *tune(world, {}, {{"walk", walk}}, 1, work);
    EXPECT_TRUE(tuning.keepsLimits());
    EXPECT_GT(tuning.tuned.blueprints[1].lookAhead, Time{0});
}

} // namespace
} // namespace farfield::testing
