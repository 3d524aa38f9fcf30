// The steps and figures for budgets, switches and facing. The rules themselves are in cases/.
#include "farfield/scenario/trace.h"
#include "farfield/simulation/chrome_trace.h"
#include "farfield/simulation/comparison.h"
#include "farfield/simulation/modelled_storage.h"
#include "farfield/simulation/simulation.h"
#include "farfield/world/facing.h"
#include "support/worlds.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace farfield::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;

World town(const std::string& more = "") {
    return landWith("[{bytes: 1000, attach_time: 2 ms}]",
                    "blueprints: [{name: walk, rings: [1]}]\n"
                    "switches: [{name: gate, values: [open, shut]}]\n"
                    "regions: [{name: inn, cells: [{grouping: land, rows: 90, columns: 90}]}]\n"
                    "players: [{name: p, position: [550, 0, 550], heading: -45, blueprints: {land: walk}}]\n" +
                        more);
}

std::string problemWith(const std::string& steps) {
    const std::vector<Problem> problems = validate(scenarioFrom("steps: [" + steps + "]"), town());
    return problems.empty() ? "" : problems.front().message;
}

/// The first actor's heading after each update.
std::vector<double> headingsIn(const World& world, const Scenario& scenario) {
    std::vector<double> headings;
    simulate(world, scenario, {}, [&headings](const Engine&, const Update&, const Playback& playback) {
        headings.push_back(playback.actors().front().heading);
        return true;
    });
    return headings;
}

std::vector<double> headingsOnTrace(const std::string& csv, const std::string& moreColumns) {
    Scenario scenario = scenarioFrom("tick: 1 s\nsteps: [replay: {name: p, file: t.csv, columns: {time: t, x: x, z: z" +
                                     moreColumns + "}}, wait: 4]");
    auto& step = std::get<steps::Replay>(scenario.steps.front());
    step.trace.points = std::make_shared<const std::vector<TracePoint>>(*parseTrace(csv, step));
    return headingsIn(town(), scenario);
}

TEST(ControlSteps, AreCheckedAgainstTheWorld) {
    EXPECT_EQ(problemWith("set_switch: {name: gate, to: shut}, preload_region: inn, turn: {name: p, heading: 400}, "
                          "set_budget: {memory: 1 MB}, set_budget: {hard: true}, set_range_scale: 3"),
              "");
    EXPECT_EQ(problemWith("set_switch: {name: gaet, to: shut}"),
              "there is no switch named 'gaet'; did you mean 'gate'?");
    EXPECT_EQ(problemWith("set_switch: {name: gate, to: shot}"),
              "the switch 'gate' has no value 'shot'; did you mean 'shut'?");
    EXPECT_THAT(problemWith("preload_region: in"), HasSubstr("no region named 'in'"));
    EXPECT_THAT(problemWith("remove: p, turn: {name: p, heading: 0}"), HasSubstr("named 'p' at this step"));
    EXPECT_THAT(problemWith("spawn_keep_alive: {name: k, grouping: land}, turn: {name: k, heading: 0}"),
                HasSubstr("only players have a heading"));
    EXPECT_THAT(problemWith("set_budget: {hard: true}"), HasSubstr("a hard budget needs 'memory'"));
    EXPECT_THAT(problemWith("set_budget: {}"), HasSubstr("changes nothing"));
}

TEST(ControlSteps, RefuseValuesThatAreMissingOrOutOfRange) {
    for (const std::string step :
         {"set_range_scale: 0", "set_range_scale: far", "set_budget: {loads: 0}", "set_budget: {memory: ~}",
          "set_budget: {hard: ~}", "set_budget: {frame_time: 0 s}", "turn: {name: p}", "set_switch: {name: gate}"}) {
        EXPECT_THROW(scenarioFrom("steps: [" + step + "]"), std::invalid_argument) << step;
    }
}

TEST(ControlSteps, RefuseAScaleThatMakesAPatternTooLarge) {
    World world = town();
    world.endless = {true, false, true};
    world.blueprints.front().rings = {50};
    const auto outcome = simulate(world, scenarioFrom("steps: [set_range_scale: 1000, settle]"));
    EXPECT_THAT(std::get<Problem>(outcome).message, HasSubstr("at this scale, "));
}

/// The blueprint `far` fits the land as it is, but not at a range scale of 100.
World endlessTown() {
    World world = town();
    world.endless = {.rows = true, .columns = true};
    world.blueprints.push_back({.name = "far", .ranges = {5000.0}});
    return world;
}

/// Plays a scenario without checking it first.
Problem stopOf(const World& world, const Scenario& scenario) {
    Result<Engine> engine = Engine::create(world);
    ModelledStorage storage(scenario.storage, {});
    Playback playback(*engine, scenario, [&](Time now) { return storage.update(*engine, now); });
    while (playback.advance()) {
    }
    EXPECT_TRUE(playback.report().snapshots.empty());
    return playback.overrun().value_or(Problem{});
}

TEST(ControlSteps, HoldABlueprintToTheCurrentScale) {
    for (const std::string step : {"set_blueprint: {name: p, grouping: land, blueprint: far}",
                                   "spawn_player: {name: q, blueprints: {land: far}}",
                                   "spawn_crowd: {name: c, count: 2, blueprints: {land: far}}"}) {
        const Scenario scenario = scenarioFrom("steps: [set_range_scale: 100, " + step + ", snapshot: s]");
        const std::vector<Problem> problems = validate(scenario, endlessTown());
        ASSERT_EQ(problems.size(), 1) << step;
        EXPECT_EQ(problems[0].path.at(1), "1");
        EXPECT_THAT(problems[0].message,
                    HasSubstr("with a range scale of 100, blueprint 'far' on grouping 'land' has"));
        EXPECT_TRUE(
            validate(scenarioFrom("steps: [set_range_scale: 100, set_range_scale: 2, " + step + "]"), endlessTown())
                .empty());

        const Problem stop = stopOf(endlessTown(), scenario);
        EXPECT_EQ(stop.path, (FieldPath{"steps", "1"})) << step;
        EXPECT_THAT(stop.message, HasSubstr("blueprint 'far' on grouping 'land' has"));
    }
}

TEST(ControlSteps, StopTheRunWhereTheEngineRefusesOne) {
    const std::vector<std::pair<Step, std::string>> refused{
        {steps::LoadRegion{"in"}, "no region named 'in'"},
        {steps::Move{"p", {1e13, 0, 0}}, "for 'p', this move"},
        {scenarioFrom("steps: [spawn_keep_alive: {name: k, grouping: land, lod: 2}]").steps.at(0), "has no LOD 2"},
        {scenarioFrom("steps: [add_users: {grouping: land, lod: 2, rows: 1, columns: 1}]").steps.at(0), "these users"}};
    for (const auto& [step, why] : refused) {
        Scenario scenario = scenarioFrom("steps: [wait: 1 ms, snapshot: s]");
        scenario.steps.insert(scenario.steps.begin() + 1, step);
        const Problem stop = stopOf(town(), scenario);
        EXPECT_EQ(stop.path, (FieldPath{"steps", "1"})) << why;
        EXPECT_THAT(stop.message, HasSubstr(why));
    }
}

TEST(ControlSteps, ChangeABudgetKeyByKey) {
    Budget last;
    simulate(town("budget: {loads: 7, attaches: 3}"),
             scenarioFrom("steps: [set_budget: {memory: 9000}, set_budget: {hard: true, attaches: 5}, settle]"), {},
             [&last](const Engine& engine, const Update&, const Playback&) {
                 last = engine.world().budget;
                 return true;
             });
    EXPECT_TRUE(last == (Budget{9000, 7, 5, true}));
}

TEST(Headings, FollowATravelEvenWithinOneTickAndStayThroughMovesAndClimbs) {
    const Scenario scenario =
        scenarioFrom("tick: 1 s\nsteps: [wait: 1, "
                     "travel: {name: p, speed: 10, through: [[565, 0, 550], [565, 0, 535]]}, wait: 3, "
                     "teleport: {name: p, to: [50, 0, 550]}, wait: 1, "
                     "travel: {name: p, speed: 10, through: [[50, 5, 550]]}, wait: 1, "
                     "travel: {name: p, speed: 10, through: [[49, 5, 550]]}, wait: 1, "
                     "turn: {name: p, heading: 370}, wait: 1]");
    EXPECT_THAT(headingsIn(town(), scenario),
                Pointwise(DoubleNear(1e-9), {315., 90., 180., 180., 180., 180., 270., 10.}));
}

TEST(Headings, HaveNorthUpOnASideOnGrid) {
    World world = town();
    world.groupings.front().grid.axes = Axes::xy;
    EXPECT_THAT(
        headingsIn(world,
                   scenarioFrom("tick: 1 s\nsteps: [travel: {name: p, speed: 1, through: [[560, 10, 550]]}, wait: 1]")),
        ElementsAre(DoubleNear(45, 1e-9)));
}

TEST(Headings, FollowATraceOrElseItsColumnTheShortWayRound) {
    const std::string csv = "t,x,z,yaw\n0,0,0,350\n4,40,0,30\n";
    EXPECT_THAT(headingsOnTrace(csv, ""), Pointwise(DoubleNear(1e-9), {90., 90., 90., 90.}));
    EXPECT_THAT(headingsOnTrace(csv, ", heading: yaw"), Pointwise(DoubleNear(1e-9), {0., 10., 20., 30.}));
    const steps::Replay step{.file = "t.csv", .columns = {"t", "x", "", "", "yaw"}};
    EXPECT_THAT(parseTrace("t,x,yaw\n0,0,0\n1,1,left\n", step).error().message, HasSubstr("t.csv:3: column 'yaw'"));
}

TEST(Headings, FollowTheWalkOfACrowdWhoseMembersKeepItsPriority) {
    int updates = 0;
    simulate(
        town(),
        scenarioFrom("steps: [spawn_crowd: {name: c, count: 1, priority: 4, blueprints: {land: walk}}, wait: 160 ms]"),
        {}, [&updates](const Engine& engine, const Update&, const Playback& playback) {
            const ActorState member = playback.actors().front();
            EXPECT_NEAR(length(member.velocity - directionOf(member.heading, Axes::xz) * 5), 0, 1e-9);
            EXPECT_EQ(engine.users(0, engine.grid(0).cellAt(member.position)).at(0).priority, 4);
            return ++updates > 0;
        });
    EXPECT_EQ(updates, 10);
}

TEST(ControlReports, LocateDegradedTimeAndAHitch) {
    const Report report = std::get<Report>(simulate(
        town("budget: {memory: 1000, hard: true}"),
        scenarioFrom(
            "tick: 1 s\nlimits: {degraded_time: 1 s, worst_frame_time: 1 ms}\nsteps: [wait: 3, snapshot: s]")));
    ASSERT_EQ(report.brokenLimits.size(), 2);
    EXPECT_EQ(report.brokenLimits[0].message,
              "degraded_time is 3 s, over its limit of 1 s; first at 2 s, for 'p', in row 5, column 5 of 'land'");
    EXPECT_EQ(report.brokenLimits[1].message, "worst_frame_time is 0.002 s, over its limit of 0.001 s; first at 2 s, "
                                              "for 'p', in row 6, column 6 of 'land'");
    std::ostringstream text;
    writeText(report, text);
    EXPECT_THAT(text.str(), HasSubstr("8 degraded, 1000 B; 'gate' is 'open'\n"));
}

TEST(ControlReports, DoNotBlameAGroupingThatIsOff) {
    World world = town();
    world.groupings.insert(world.groupings.begin(), Grouping(world.groupings.front()));
    world.groupings.front().name = "ruins";
    world.groupings.front().when = {{"gate", {"shut"}}};
    world.players.front().blueprints.push_back({"ruins", "walk"});
    const Report report = std::get<Report>(simulate(
        world, scenarioFrom("limits: {void_time: 0 s}\nsteps: [settle, move: {name: p, to: [2050, 0, 550]}, settle]")));
    ASSERT_EQ(report.brokenLimits.size(), 1);
    EXPECT_THAT(report.brokenLimits[0].message, HasSubstr("row 6, column 21 of 'land'"));
}

TEST(ControlReports, TraceMainThreadTimeAndEndAPreloadWhenItHasLoaded) {
    ChromeTrace trace;
    simulate(town("budget: {loads: 5}"), scenarioFrom("steps: [preload_region: inn, wait: 1 s]"), {}, std::ref(trace));
    std::vector<double> milliseconds;
    std::map<std::string, int> outcomes;
    const nlohmann::json events = nlohmann::json::parse(trace.finish())["traceEvents"];
    for (const nlohmann::json& event : events) {
        if (event["name"] == "main thread") {
            milliseconds.push_back(event["args"]["ms"]);
        } else if (event["ph"] == "X" && event["pid"] == 2) {
            ++outcomes[event["args"]["outcome"].get<std::string>()];
        }
    }
    EXPECT_THAT(milliseconds, ElementsAre(10, 8, 0));
    EXPECT_EQ(outcomes, (std::map<std::string, int>{{"preloaded", 1}, {"shown", 9}}));
}

TEST(ControlReports, CompareMainThreadTime) {
    Work work;
    const Scenario scenario = scenarioFrom("steps: [settle]");
    const Comparison both{{{"free", *recordHistory(town(), scenario, {}, work)},
                           {"paced", *recordHistory(town("budget: {frame_time: 4 ms}"), scenario, {}, work)}}};
    EXPECT_EQ(std::ranges::max(both[0].history.timeline, {}, &RunHistory::Sample::frameTime).frameTime, 8ms);
    const std::vector<ComparedFigure> figures = compare(both[0].history, both[1].history);
    EXPECT_EQ(std::ranges::find(figures, "worst_frame_time", &ComparedFigure::name)->change, "-50 %");
    std::ostringstream text;
    writeText(both, text);
    EXPECT_THAT(text.str(), HasSubstr("main-thread time, up to 0.008 s"));
}

} // namespace
} // namespace farfield::testing
