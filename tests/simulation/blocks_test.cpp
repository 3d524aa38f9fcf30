#include "farfield/simulation/chrome_trace.h"
#include "farfield/simulation/run_history.h"
#include "farfield/simulation/simulation.h"
#include "support/worlds.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

/// The player stands in `land` at row 2, column 2, and in `sky`, which never changes.
World spannedWorld() {
    return worldFrom(R"(budget: {loads: 1}
groupings:
  - {name: sky, grid: {rows: {count: 1, size: 800}, columns: {count: 1, size: 800}}, lods: [{bytes: 1}]}
  - name: land
    grid: {rows: {count: 8, size: 100}, columns: {count: 8, size: 100}}
    lods: [{bytes: 1000}, {bytes: 100, span: 2}]
blueprints: [{name: here, rings: [0]}, {name: far, rings: [~, 0]}, {name: near, rings: [0, 0]}]
players: [{name: p, position: [150, 0, 150], blueprints: {sky: here, land: far}}])");
}

Scenario splitAndMerge(const std::string& limits = "{}") {
    return scenarioFrom("tick: 10 ms\nstorage: {seek: 1 s}\nlimits: " + limits + R"(
steps: [settle, snapshot: whole, set_blueprint: {name: p, grouping: land, blueprint: near}, settle,
        set_blueprint: {name: p, grouping: land, blueprint: far}, settle])");
}

TEST(SimulatedBlocks, MoreUsersThanABlockCanCountAreRefused) {
    const World world = worldFrom(R"(groupings:
  - name: land
    grid: {rows: {count: 4096, size: 1}, columns: {count: 4096, size: 1}}
    lods: [{}, {span: 16}, {span: 256}, {span: 4096}])");
    const auto problemsWith = [&world](const std::string& count) {
        return validate(
            scenarioFrom("steps: [add_users: {grouping: land, lod: 4, rows: all, columns: all, count: " + count + "}]"),
            world);
    };
    EXPECT_TRUE(problemsWith("1048576").empty());
    EXPECT_THAT(problemsWith("1048577").at(0).message, HasSubstr("2^44 users"));
}

TEST(SimulatedBlocks, ATraceNamesThemAndEndsALoadThatWaitsForItsSwap) {
    ChromeTrace trace;
    simulate(spannedWorld(), splitAndMerge(), {}, std::ref(trace));
    const nlohmann::json events = nlohmann::json::parse(trace.finish())["traceEvents"];
    std::map<std::string, int> outcomes;
    std::map<std::string, int> names;
    std::set<int> slots;
    for (const nlohmann::json& event : events) {
        if (event["ph"] == "X" && event["pid"] == 2) {
            EXPECT_EQ(event["dur"], 1e6) << event;
            ++outcomes[event["args"]["outcome"]];
            ++names[event["name"]];
            slots.insert(event["tid"].get<int>());
        }
    }
    EXPECT_EQ(outcomes, (std::map<std::string, int>{{"shown", 4}, {"waiting", 3}}));
    EXPECT_EQ(names["land, row 1, column 1, span 2, LOD 2"], 2);
    EXPECT_EQ(slots.size(), 1);
}

TEST(SimulatedBlocks, BrokenLimitsNameTheBlockOrTheCoarseGround) {
    const Report report = std::get<Report>(simulate(spannedWorld(), splitAndMerge("{loads: 6, coarse_time: 0 s}")));
    std::ostringstream text;
    writeText(report, text);
    EXPECT_THAT(text.str(), HasSubstr("first at 6.03 s, for 'p', in row 1, column 1, span 2 of 'land'"));
    EXPECT_THAT(text.str(), HasSubstr("first at 2.02 s, for 'p', in row 2, column 2 of 'land'"));
    EXPECT_THAT(text.str(), HasSubstr("1 cells, 1 blocks, 0 pooled"));
}

TEST(SimulatedBlocks, ABlockThatComesBackIsOneReload) {
    Work work;
    const RunHistory run = *recordHistory(spannedWorld(), splitAndMerge(), {}, work);
    EXPECT_EQ(std::tie(run.loadedBytes, run.reloads, run.reloadedBytes, run.neverShownBytes),
              std::tuple(4201U, 1, 100U, 0U));
}

TEST(SimulatedBlocks, TheLimitOnAScriptsBoxCountsThem) {
    const World world = worldFrom(R"(groupings:
  - name: land
    grid: {rows: {count: 65536, size: 1}, columns: {count: 65536, size: 1}}
    lods: [{}, {span: 16}, {span: 256}, {span: 4096}])");
    const auto run = [&world](const std::string& lod) {
        return simulate(world, scenarioFrom("steps: [add_users: {grouping: land, rows: all, columns: all, lod: " + lod +
                                            "}, settle, snapshot: all]"));
    };
    const Report report = std::get<Report>(run("4"));
    EXPECT_EQ(report.summary.loads, 256);
    EXPECT_EQ(report.snapshots.at(0).cells.size(), 256);
    EXPECT_THAT(std::get<Problem>(run("2")).message, HasSubstr("past the limit of 4 million"));
}

} // namespace
} // namespace farfield::testing
