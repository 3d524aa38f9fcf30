#include "farfield/simulation/simulation.h"
#include "farfield/tuning/tuning.h"

#include "dash.h"
#include "farfield/authoring/project.h"
#include "farfield/editing/cell_size.h"
#include "support/files.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

TEST(Tuning, TakesAWorldThatBreaksItsLimitsToOneThatKeepsThem) {
    World world = strip("[1]");
    world.budget.loads = 16;
    ASSERT_FALSE(std::get<Report>(simulate(world, dash())).brokenLimits.empty());
    double done = 0;
    Work work([&done](double share) { return std::exchange(done, share) <= share; }, 1);
    const Tuning tuning = *tune(world, {}, {{"dash", dash()}}, 7, work);
    EXPECT_TRUE(tuning.keepsLimits());
    EXPECT_GT(done, 0.5);

    tuning.applyTo(world);
    const Report after = std::get<Report>(simulate(world, dash()));
    EXPECT_TRUE(after.brokenLimits.empty());
    EXPECT_TRUE(after.summary == tuning.outcomes[0].after.report.summary);
    EXPECT_EQ(world.blueprints[0].rings, strip("[1]").blueprints[0].rings);
}

TEST(Tuning, LeavesTheRunnerAMargin) {
    Document worldFile = Document::open(sourceFolder() / "projects/runner/world.yaml");
    Document scenarioFile = Document::open(sourceFolder() / "projects/runner/sprint.yaml");
    const World world = worldFile.readWorld().value_or(World{});
    const Scenario sprint = openScenario(scenarioFile, &world).value_or(Scenario{});
    Work work;
    const Tuning tuning = *tune(world, {}, {{"sprint", sprint}}, 1, work);
    EXPECT_TRUE(tuning.keepsMargin());
    for (const auto& [speed, throughput] : {std::pair{1.04, 40}, {1.1, 40}, {1.0, 36}, {1.1, 36}}) {
        Scenario harder = spedUp(sprint, speed);
        harder.storage.throughput = throughput * 1'000'000;
        EXPECT_TRUE(std::get<Report>(simulate(tuning.tuned, harder)).brokenLimits.empty())
            << speed << ' ' << throughput;
    }
}

/// Twelve by twelve cells of 100 m.
World smallLandWith(const std::string& lods, const std::string& rest) {
    World world =
        landWith(lods, "blueprints: [{name: b, rings: [1]}]\n"
                       "players: [{name: p, position: [50, 0, 50], top_speed: 400, blueprints: {land: b}}]\n" +
                           rest);
    world.groupings[0].grid.rows.count = world.groupings[0].grid.columns.count = 12;
    return world;
}

TEST(Tuning, MendsWhatOnlyVerifyFindsOnAnyProfile) {
    // Standing loads least without a look-ahead or a cushion, but this cushion opens holes on the slow profile.
    World world = smallLandWith(
        "[{bytes: 1000}]", "budget: {loads: 16}\nprofiles: [{name: fast}, {name: slow, storage: {latency: 170 ms}}]");
    world.blueprints[0].cushion = 60;
    Work work;
    ASSERT_FALSE(verify(world, {}, {}, work)->passed());
    const Tuning tuning = *tune(world, {}, {{"stand", scenarioFrom("steps: [settle]")}}, 1, work);
    EXPECT_TRUE(tuning.keepsMargin()) << tuning.verdict();
    EXPECT_TRUE(verify(tuning.tuned, {}, {.speedFactor = 1.1, .loadTimeFactor = 1.1}, work)->passed());
    EXPECT_EQ(tuning.outcomes.size(), 2);
    EXPECT_TRUE(tune(world, {}, {{"stand", scenarioFrom("steps: [settle]")}}, 1, work, {.profiles = {"fast"}})
                    ->changes.empty());
}

TEST(Tuning, CallsAPeakOverTheBudgetAFailureThoughTheScenarioHasNoLimits) {
    Work work;
    const Tuning tuning = *tune(smallLandWith("[{bytes: 1000}]", "budget: {memory: 3000}"), {},
                                {{"stand", scenarioFrom("steps: [settle]")}}, 1, work);
    EXPECT_FALSE(tuning.keepsLimits());
    EXPECT_THAT(tuning.verdict(), HasSubstr("peak_bytes is 3.9 KiB, over its limit of 2.9 KiB"));
}

TEST(Tuning, VariesCellSizesAndKeepsWhatThePlayerSeesInMetres) {
    World world = worldFrom(R"(assets: [{name: tree, bytes: 1 MiB}]
budget: {memory: 40 MiB, loads: 64}
groupings:
- {name: land, grid: &grid {rows: {count: 8, size: 200}, columns: {count: 8, size: 200}}, lods: [{bytes: 1}]}
- {name: trees, grid: *grid, source: {kind: objects}, lods: [{object_bytes: 320 KiB}]}
blueprints: [{name: b, rings: [1]}]
players: [{name: p, top_speed: 300, blueprints: {land: b, trees: b}}])");
    for (int tree = 0; tree < 32 * 32; ++tree) {
        world.groupings[1].source.objects.push_back(
            {"tree", Vec3{tree % 32 + 0.5, 0, std::floor(tree / 32.0) + 0.5} * 50});
    }
    Work work;
    const Tuning tuning =
        *tune(world, {}, {}, 1, work, {.cushions = false, .lookAheads = false, .pools = false, .cellSizes = true});
    EXPECT_TRUE(tuning.passes()) << tuning.verdict();
    const World& tuned = tuning.tuned;
    const double size = cellSizeOf(tuned.groupings[1].grid);
    EXPECT_LT(size, 200);
    ASSERT_EQ(tuned.blueprints.size(), 2) << "the land shares the blueprint, and keeps its own rings";
    EXPECT_EQ(tuned.blueprints[0], world.blueprints[0]);
    EXPECT_EQ(tuned.blueprints[1].rings.at(0).value_or(0) * size, 200);
    EXPECT_EQ(tuned.players[0].blueprints[1].blueprint, tuned.blueprints[1].name);

    const std::vector<CellSizeTable::Row>& rows = tuning.cellSizes.at(0).rows;
    const auto asItWas = std::ranges::find(rows, 200, &CellSizeTable::Row::size);
    ASSERT_NE(asItWas, rows.end());
    EXPECT_EQ(asItWas->worstBytes, (1 << 20) + 9 * 16 * (320 << 10) + 9);
    EXPECT_GT(rows.front().loads, asItWas->loads);
    EXPECT_LT(rows.front().mostObjects, asItWas->mostObjects);
    EXPECT_EQ(std::ranges::count(rows, true, &CellSizeTable::Row::isChosen), 1);
}

TEST(Tuning, CanBeCancelled) {
    Work work([asked = 0](double) mutable { return ++asked < 100; });
    EXPECT_THAT(tune(strip("[1]"), {}, {{"dash", dash()}}, 1, work).error().message, HasSubstr("cancelled"));
}

} // namespace
} // namespace farfield::testing
