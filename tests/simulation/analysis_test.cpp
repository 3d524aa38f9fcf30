#include "farfield/analysis/analysis.h"

#include "analysed.h"
#include "farfield/formats/documents.h"
#include "farfield/simulation/simulation.h"
#include "support/files.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

TEST(WorstMemory, IsWhatTheEngineSettlesAtInEveryCellOfRandomWorlds) {
    EXPECT_TRUE(rc::check([] { checkMapAgainstEngine(withRandomPlayer(model::randomWorld(), false)); }));
}

TEST(WorstMemory, OfRangesIsSampledAndHasRealFigures) {
    const World world = landWith(
        "[{bytes: 100, overrides: [{rows: 90..91, columns: 30, bytes: 9000}]}, {bytes: 7}]",
        "blueprints: [{name: far, ranges: [130, 420], shape: circle}]\nplayers: [{name: p, blueprints: {land: far}}]");
    EXPECT_GT(analysed(world).memory.worst.front().bytes, 18'000);
    EXPECT_NO_THROW(checkSampledMap(world));
}

TEST(WorstMemory, ListsSeparatePlacesTheirCellsAndTheShareOverBudget) {
    const MemoryAnalysis memory =
        analysed(
            landWith("[{bytes: 1, overrides: [{rows: 50, columns: 50, bytes: 500}, {rows: 9, columns: 9, bytes: 90}]}]",
                     "budget: {memory: 100}\nblueprints: [{name: near, rings: [1]}]\nplayers: [{name: p, blueprints: "
                     "{land: near}}]"))
            .memory;
    ASSERT_EQ(memory.worst.size(), 10);
    EXPECT_EQ(memory.worst[0].bytes, 508);
    EXPECT_EQ(memory.worst[0].cells[0].cell.row, 50);
    EXPECT_EQ(memory.worst[1].bytes, 98);
    EXPECT_EQ(memory.worst[2].bytes, 9);
    EXPECT_DOUBLE_EQ(memory.shareOverBudget, 9.0 / (200 * 200));
}

TEST(WorstMemory, CostsWhatIsPaintedAndNotTheSizeOfTheGrid) {
    World world = landWith("[{bytes: 1, overrides: [{rows: 60000, columns: 7, bytes: 500}]}]",
                           "blueprints: [{name: near, rings: [2]}]\nplayers: [{name: p, blueprints: {land: near}}]");
    world.groupings[0].grid.rows.count = world.groupings[0].grid.columns.count = 65'536;
    const MemoryAnalysis memory = analysed(world).memory;
    EXPECT_EQ(memory.worst[0].bytes, 524);
    EXPECT_LT(memory.map.values.size(), 400);
}

TEST(UpperBound, IsExceededByNoWalkInRandomWorlds) {
    double closest = 0;
    int round = 0;
    EXPECT_TRUE(rc::check([&closest, &round] {
        const World world = withRandomPlayer(model::randomWorld(), true);
        const double speed = 10.0 * model::pick(3, 30);
        Work work({}, 1);
        const Bytes bound = *memoryUpperBound(world, world.players.front(), speed, work);
        if (round++ % 10 == 0) { // the sampled map takes most of the time, and the bound does not depend on it
            RC_ASSERT(analysed(world, {}, speed).memory.upperBound == bound);
        }
        const Bytes peak = peakOfRandomWalk(world, speed);
        RC_ASSERT(peak <= bound);
        closest = std::max(closest, static_cast<double>(peak) / static_cast<double>(bound + 1));
    }));
    EXPECT_GT(closest, 0.7); // or a bound of infinity would pass
}

TEST(SafeSpeed, OfEachSampleFailsTenPercentFasterAndPassesTenPercentSlower) {
    for (const char* sample : {"rally", "runner", "mine-shaft"}) {
        const World world =
            Document::open(sourceFolder() / "projects" / sample / "world.yaml").readWorld().value_or(World{});
        const SpeedAnalysis speed = analysed(world, Storage{StoragePreset::sataSsd}).speed.value_or(SpeedAnalysis{});
        for (const GroundDefect defect : {GroundDefect::voidTime, GroundDefect::coarseTime}) {
            const Crossing& slowest = speed.of(defect).crossings.at(speed.of(defect).slowest);
            EXPECT_TRUE(slowest.confirmed) << sample;
            for (const double factor : {0.9, 1.0, 1.1}) {
                Crossing tried = slowest;
                tried.speed *= factor;
                const Scenario scenario = scenarioOf(world, world.players[0].name, speed.storage, tried, defect);
                EXPECT_EQ(std::get<Report>(simulate(world, scenario)).brokenLimits.empty(), factor <= 1)
                    << sample << ' ' << factor;
            }
        }
    }
}

TEST(SafeSpeed, FollowsFromTheLatencyAndFindsTheHeavyPlace) {
    World world = landWith(
        "[{bytes: 1}]",
        "budget: {loads: 100}\nblueprints: [{name: near, rings: [1]}]\nplayers: [{name: p, blueprints: {land: near}}]");
    world.groupings[0].grid.rows.count = world.groupings[0].grid.columns.count = 6;
    const Storage storage{.latency = std::chrono::seconds(2), .throughput = 1'000'000};
    // A cell is asked for 100 m before it is needed.
    const SpeedAnalysis plain = analysed(world, storage).speed.value_or(SpeedAnalysis{});
    EXPECT_NEAR(plain.of(GroundDefect::voidTime).map.values.at(plain.of(GroundDefect::voidTime).slowest), 50, 2.5);
    EXPECT_NEAR(toSeconds(plain.longestGroundWait.wait), 2, 0.05);

    world.groupings[0].lods[0].overrides.push_back({{{4, 4}, {3, 3}}, 2'000'000});
    const SpeedAnalysis heavy = analysed(world, storage).speed.value_or(SpeedAnalysis{});
    const SafeSpeeds& solid = heavy.of(GroundDefect::voidTime);
    EXPECT_NEAR(solid.map.values[solid.map.boxAt(middleOf(4, 3))], 25, 1.5);
    EXPECT_NEAR(solid.map.values[solid.map.boxAt(middleOf(1, 6))], 50, 15);
    EXPECT_NEAR(toSeconds(heavy.longestFullWait.wait), 4, 0.05);

    world.blueprints[0].rings = {0};
    const SpeedAnalysis noLeadTime = analysed(world, storage).speed.value_or(SpeedAnalysis{});
    EXPECT_EQ(noLeadTime.of(GroundDefect::voidTime).map.values.at(noLeadTime.of(GroundDefect::voidTime).slowest), 0);
}

TEST(SafeSpeed, FindsOneCellThatIsSlowOnlyOnDisk) {
    const World world =
        landWith("[{bytes: 1000, overrides: [{rows: 21, columns: 5, disk_bytes: 200 MB}]}]",
                 "blueprints: [{name: near, rings: [1]}]\nplayers: [{name: p, blueprints: {land: near}}]");
    const SpeedAnalysis speed = analysed(world, Storage{StoragePreset::hdd}).speed.value_or(SpeedAnalysis{});
    EXPECT_NEAR(speed.of(GroundDefect::voidTime).map.values.at(speed.of(GroundDefect::voidTime).slowest), 48, 3);
    EXPECT_NEAR(toSeconds(speed.longestGroundWait.wait), 2, 0.1);
}

TEST(SafeSpeed, HoldsATenthSlowerOnAnEndlessPath) {
    World world = landWith("[{bytes: 1 MB}]", "endless: [rows, columns]\nblueprints: [{name: wide, rings: "
                                              "[6]}]\nplayers: [{name: p, blueprints: {land: wide}}]");
    world.groupings[0].grid.rows.count = world.groupings[0].grid.columns.count = 2;
    const SpeedAnalysis speed = analysed(world, Storage{StoragePreset::network}).speed.value_or(SpeedAnalysis{});
    const Crossing& slowest = speed.of(GroundDefect::voidTime).crossings.at(speed.of(GroundDefect::voidTime).slowest);
    const Crossing far{slowest.from, slowest.from + Vec3{80'000, 0, 80'000}, slowest.speed * 0.9};
    EXPECT_TRUE(std::get<Report>(simulate(world, scenarioOf(world, "p", speed.storage, far, GroundDefect::voidTime)))
                    .brokenLimits.empty());
}

TEST(WorstMemory, CoversGridsUntilTheyRepeatTogetherAndFindsFineCellsUnderRanges) {
    const World unequalPeriods = worldFrom(R"(endless: [columns]
groupings:
- {name: a, grid: {rows: [100], columns: {count: 4, size: 100}}, lods: [{bytes: 1, overrides: [{rows: 1, columns: 1, bytes: 100}]}]}
- {name: b, grid: {rows: [100], columns: {count: 3, size: 100}}, lods: [{bytes: 1, overrides: [{rows: 1, columns: 3, bytes: 100}]}]}
blueprints: [{name: dot, rings: [0]}]
players: [{name: p, blueprints: {a: dot, b: dot}}])");
    EXPECT_EQ(analysed(unequalPeriods).memory.worst.front().bytes, 200);
    EXPECT_FALSE(analysed(unequalPeriods).memory.sampled);

    World uneven = landWith("[{bytes: 1}]",
                            "blueprints: [{name: far, ranges: [200]}]\nplayers: [{name: p, blueprints: {land: far}}]");
    std::vector<double> sizes(400, 100);
    std::fill_n(sizes.begin() + 40, 60, 10);
    uneven.groupings[0].grid.rows.each = uneven.groupings[0].grid.columns.each = sizes;
    EXPECT_EQ(analysed(uneven).memory.worst.front().bytes, 41 * 41);
}

TEST(Analysis, CanBeCancelledAtAnyPoint) {
    const World world = Document::open(sourceFolder() / "projects/rally/world.yaml").readWorld().value_or(World{});
    for (const int allowedCalls : {0, 10, 80, 400}) {
        int asked = 0;
        Work work([&](double) { return asked++ < allowedCalls; });
        EXPECT_THAT(analyse(world, {}, {"car", Storage{StoragePreset::hdd}}, work).error().message,
                    HasSubstr("cancelled"));
        EXPECT_EQ(asked, allowedCalls + 1);
    }
}

} // namespace
} // namespace farfield::testing
