// Memory and speeds for a player that moves: the worlds in tests/worlds/false-passes look safe, and are not.
#include "analysed.h"
#include "farfield/formats/documents.h"
#include "farfield/scenario/scenario_file.h"
#include "streaming/model/check_property.h"
#include "streaming/model/random_content.h"
#include "support/files.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

constexpr double mebibyte = 1 << 20;

World falsePass(const std::string& name) {
    return Document::open(sourceFolder() / "tests/worlds/false-passes" / name / "world.yaml")
        .readWorld()
        .value_or(World{});
}

Analysis analysedWith(const World& world, AnalysisRequest request) {
    Work work;
    request.player = world.players.front().name;
    return *analyse(world, {}, request, work);
}

TEST(MovingMemory, IsWhatTheEngineAsksForAtItsPlaceAndNoRestingPlaceNeedsMore) {
    model::checkProperty([] {
        World world = withRandomPlayer(model::oneIn(2) ? model::randomWorld() : model::randomWorldWithContent(), true);
        for (Grouping& grouping : world.groupings) { // solid grids take long
            grouping.grid.axes = Axes::xz;
            grouping.grid.endless = {false, false, false};
        }
        for (Blueprint& blueprint : world.blueprints) {
            blueprint.cushion = 0;
        }
        const MemoryAnalysis memory = analysed(world, {}, 10.0 * model::pick(3, 15)).memory;
        BruteForce engine(world);
        for (const HeavyPlace& place : std::span(memory.worst).first(std::min<std::size_t>(memory.worst.size(), 3))) {
            RC_ASSERT(engine.settledAt(place.position, place.velocity) == place.bytes);
        }
        RC_ASSERT(static_cast<double>(memory.worst.front().bytes) ==
                  std::ranges::max(memory.map.values, {}, [](double value) { return std::fmax(value, 0); }));
        const Grid grid(world, world.groupings[0].grid);
        const Bounds space = grid.bounds(grid.all());
        for (int tries = 0; tries < 20; ++tries) {
            const Vec3 point{std::lerp(space.min.x, space.max.x, model::pick(1, 996) / 997.0), 0,
                             std::lerp(space.min.z, space.max.z, model::pick(1, 996) / 997.0)};
            RC_ASSERT(engine.settledAt(point) <= memory.worst.front().bytes);
        }
    });
}

TEST(MovingMemory, OfAPlayerStandingInRangesIsFoundAllOverItsCell) {
    const MemoryAnalysis memory = analysed(falsePass("standing-in-ranges")).memory;
    EXPECT_NEAR(static_cast<double>(memory.worst.front().bytes) / mebibyte, 537, 0.5);
    EXPECT_NEAR(memory.shareOverBudget, 0.96, 0.01);
    EXPECT_GT(memory.map.values[memory.map.boxAt({8000, 0, 8000})], 384 * mebibyte);
}

TEST(MovingMemory, HasTheLookAheadAndItsScenarioShowsThat) {
    const World world = falsePass("look-ahead");
    const Analysis analysis = analysed(world);
    const HeavyPlace& worst = analysis.memory.worst.front();
    EXPECT_EQ(worst.bytes, 243 << 20);
    EXPECT_GT(analysis.memory.shareOverBudget, 0.9);
    EXPECT_THAT(budgetBreach(world, analysis).value_or(""), HasSubstr("moving at 30 m/s"));
    const Scenario passing = scenarioOf(world, "p", {}, worst.position, worst.velocity);
    EXPECT_GE(std::get<Report>(simulate(world, passing)).summary.peakBytes, worst.bytes);
    EXPECT_EQ(analysed(world, {}, 0).memory.worst.front().bytes, 108 << 20);
}

TEST(MovingMemory, HasWhatACushionKeepsBehindThePlayer) {
    const auto worstWith = [](const std::string& cushion) {
        return analysed(landWith("[{bytes: 1}]", "blueprints: [{name: b, ranges: [95], cushion: " + cushion +
                                                     "}]\nplayers: [{name: p, blueprints: {land: b}}]"))
            .memory.worst.front()
            .bytes;
    };
    EXPECT_EQ(worstWith("0"), 9);
    EXPECT_GE(worstWith("20"), 14);
}

TEST(MovingMemory, SkipsNoHeavyCellAmongThousandsOfLightOnes) {
    World world = landWith("[{bytes: 1 MiB}, {bytes: 64 KiB}]",
                           "budget: {memory: 256 MiB}\nblueprints: [{name: b, ranges: [100, 400], shape: circle}]\n"
                           "players: [{name: p, blueprints: {land: b}}]");
    world.groupings[0].grid.rows = world.groupings[0].grid.columns = {1024, 64};
    std::vector<Override>& overrides = world.groupings[0].lods[0].overrides;
    for (int box = 0; box < 2000; ++box) {
        const IndexRange row{1 + box * 37 % 1024, 1 + box * 37 % 1024};
        overrides.push_back({{row, {1 + box * 101 % 1021, 1 + box * 101 % 1021}}, (900 + box % 300) << 10});
    }
    overrides.push_back({{{517, 517}, {333, 333}}, Bytes{900} << 20});
    overrides.push_back({{{80, 80}, {901, 901}}, Bytes{300} << 20});
    const MemoryAnalysis memory = analysed(world).memory;
    EXPECT_GT(memory.worst.at(0).bytes, Bytes{900} << 20);
    EXPECT_GT(memory.worst.at(1).bytes, Bytes{300} << 20);
    EXPECT_GT(memory.shareOverBudget, 0);
    EXPECT_LT(memory.shareOverBudget, 1e-3);
    EXPECT_GT(memory.map.values[memory.map.boxAt(memory.worst.at(1).position)], 300 * mebibyte);
}

TEST(MovingMemory, HasTheRegionsAndBlueprintsOfTriggersWhereTheyOverlap) {
    const World world = landWith("[{bytes: 1}]", R"(budget: {memory: 100}
blueprints: [{name: near, rings: [1]}, {name: far, rings: [4]}]
regions: [{name: inn, cells: [{grouping: land, rows: 1..5, columns: 1..10}]}]
triggers:
- {name: door, box: {min: [9000, 30, 9000], max: [9001, 31, 9001]}, load: [inn]}
- {name: hill, box: {min: [8000, 0, 8000], max: [10000, 99, 10000]}, blueprints: {land: far}}
players: [{name: p, blueprints: {land: near}}])");
    const MemoryAnalysis memory = analysed(world).memory;
    EXPECT_EQ(memory.worst.front().bytes, 81 + 50);
    EXPECT_EQ(BruteForce(world).settledAt(memory.worst.front().position), 81 + 50);
    EXPECT_EQ(memory.map.values[memory.map.boxAt({8300, 0, 8300})], 81);
    EXPECT_EQ(memory.map.values[memory.map.boxAt({3000, 0, 3000})], 9);
    EXPECT_GT(memory.shareOverBudget, 0);
    EXPECT_GE(memory.upperBound, 81 + 50);
}

TEST(MovingMemory, IsOverABudgetThatOnlyTheSwapsInFlightExceed) {
    const World world =
        landWith("[{bytes: 1000}, {bytes: 100}]", "budget: {memory: 10600}\nblueprints: [{name: b, rings: [1, 2]}]\n"
                                                  "players: [{name: p, blueprints: {land: b}}]");
    const Analysis analysis = analysedWith(world, {});
    EXPECT_EQ(analysis.memory.worst.front().bytes, 10'600);
    EXPECT_THAT(budgetBreach(world, analysis).value_or(""), HasSubstr("while LODs change"));
    EXPECT_GT(analysis.memory.shareOverBudget, 0);
    const MemoryPeak peak = analysis.memory.peak.value_or(MemoryPeak{});
    EXPECT_EQ(std::get<Report>(simulate(world, peak.scenario)).brokenLimits.at(0).value, peak.bytes);
}

/// The world's own scenario, at the speed that the analysis calls safe.
Report atItsSafeSpeed(const std::string& name, double& speed) {
    const World world = falsePass(name);
    Document document = Document::open(sourceFolder() / "tests/worlds/false-passes" / name / "scenario.yaml");
    const Scenario scenario = readScenario(document, &world).value_or(Scenario{});
    const SafeSpeeds speeds =
        analysedWith(world, {.storage = scenario.storage, .tick = scenario.tick, .findsPeak = false})
            .speed.value_or(SpeedAnalysis{})
            .of(GroundDefect::voidTime);
    speed = speeds.crossings.at(speeds.slowest).speed;
    return std::get<Report>(
        simulate(world, spedUp(scenario, speed / std::get<steps::Travel>(scenario.steps.at(1)).speed)));
}

TEST(MovingSpeed, HoldsForBends) {
    double speed = 0;
    EXPECT_EQ(atItsSafeSpeed("bends", speed).summary.voidTime, Time{0});
    EXPECT_LT(speed, 16);
    EXPECT_GT(speed, 4);
}

TEST(MovingSpeed, HoldsAtASlowTick) {
    double speed = 0;
    EXPECT_EQ(atItsSafeSpeed("slow-tick", speed).summary.voidTime, Time{0});
    EXPECT_LT(speed, 300);
    EXPECT_GT(speed, 100);
}

} // namespace
} // namespace farfield::testing
