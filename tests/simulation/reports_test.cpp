#include "dash.h"
#include "farfield/simulation/chrome_trace.h"
#include "farfield/simulation/comparison.h"
#include "farfield/simulation/simulation.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

TEST(Waste, CountsWhatIsNeverShownAndWhatIsLoadedAgainSoon) {
    const Scenario scenario = scenarioFrom(R"(storage: {latency: 100 ms}
steps: [settle, move: {name: p, to: [650, 0, 550]}, wait: 16 ms, move: {name: p, to: [550, 0, 550]}, settle,
        wait: 11 s, move: {name: p, to: [650, 0, 550]}, settle])");
    Work work;
    const RunHistory run = *recordHistory(strip("[0]"), scenario, {}, work);
    EXPECT_EQ(run.loadedBytes, 5000);
    EXPECT_EQ(run.neverShownBytes, 1000);
    EXPECT_EQ(run.reloads, 1);
    EXPECT_EQ(std::ranges::max(run.timeline, {}, &RunHistory::Sample::bytes).bytes, run.report.summary.peakBytes);
    EXPECT_LE(run.timeline.size(), 512);
}

TEST(Comparing, PutsTheFiguresSideBySide) {
    Work work;
    const Comparison both{{{"narrow", *recordHistory(strip("[0]"), dash(), {}, work)},
                           {"wide", *recordHistory(strip("[2]"), dash(), {}, work)}}};
    const std::vector<ComparedFigure> figures = compare(both[0].history, both[1].history);
    EXPECT_EQ(std::ranges::find(figures, "loads", &ComparedFigure::name)->trend, 1);
    EXPECT_EQ(std::ranges::find(figures, "failed", &ComparedFigure::name)->change, "");
    std::ostringstream json;
    writeJson(both, json);
    EXPECT_EQ(nlohmann::json::parse(json.str())["b"]["waste"]["loaded_bytes"],
              both[1].history.report.summary.loads * 1000);
}

TEST(BrokenLimits, NameTheTimeThePlayerAndTheCell) {
    const Report report = std::get<Report>(simulate(strip("[0]"), dash()));
    ASSERT_EQ(report.brokenLimits.size(), 1);
    // It settles at 0.416 s, and is 50 m from the edge.
    EXPECT_THAT(report.brokenLimits[0].message, HasSubstr("; first at 0.592 s, for 'p', in row 6, column 7 of 'land'"));
}

TEST(BrokenLimits, ATravelThatIsTooLongIsRefusedBeforeItRuns) {
    int updates = 0;
    const auto outcome =
        simulate(strip("[0]"), scenarioFrom("steps: [travel: {name: p, speed: 1, through: [[1e9, 0, 0]]}, settle]"), {},
                 [&updates](const Engine&, const Update&, const Playback&) { return ++updates > 0; });
    EXPECT_THAT(std::get<Problem>(outcome).message, HasSubstr("10 million updates"));
    EXPECT_EQ(updates, 0);
}

TEST(ChromeTraces, HaveASpanForEachLoadAndNoneOverlapOnATrack) {
    ChromeTrace trace;
    const Report report = std::get<Report>(simulate(strip("[1]"), dash(), {}, std::ref(trace)));
    const nlohmann::json events = nlohmann::json::parse(trace.finish())["traceEvents"];
    std::map<int, double> busyUntil;
    int loads = 0;
    double onNothing = 0;
    for (const nlohmann::json& event : events) {
        if (event["ph"] == "X") {
            EXPECT_GE(event["ts"],
                      std::exchange(busyUntil[event["tid"]], event["ts"].get<double>() + event["dur"].get<double>()));
            loads += event["pid"] == 2 ? 1 : 0;
            onNothing += event["name"] == "on nothing" && event["ts"] > 1e6 ? event["dur"].get<double>() / 1e6 : 0;
        }
    }
    EXPECT_EQ(loads, report.summary.loads);
    EXPECT_GT(onNothing, 0);
}

} // namespace
} // namespace farfield::testing
