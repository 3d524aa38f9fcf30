#include "analysed.h"
#include "farfield/tuning/tuning.h"
#include "streaming/model/check_property.h"
#include "streaming/model/random_content.h"
#include "support/worlds.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

/// The first grouping always has spans. Half of the worlds have objects and assets.
World randomWorldInBlocks(bool withRanges) {
    World world = model::oneIn(2) ? model::randomWorld() : model::randomWorldWithContent();
    for (Grouping& grouping : world.groupings) {
        const bool hasSpans = &grouping == world.groupings.data() || model::oneIn(2);
        int span = 1;
        for (std::size_t lod = 1; lod < grouping.lods.size(); ++lod) {
            const int step = 1 << model::pick(span == 1 && lod + 1 == grouping.lods.size() ? 1 : 0, 2);
            span = hasSpans ? std::min(span * step, grouping.grid.axes == Axes::xyz ? 4 : 8) : 1;
            grouping.lods[lod].span = span;
        }
        GridDefinition& grid = grouping.grid;
        const EndlessAxes endless = grid.endless.value_or(world.endless);
        const auto fit = [span](AxisSizes sizes, bool isEndless) {
            while (isEndless && sizes.cellCount() % span != 0) {
                ++sizes.count;
                sizes.each.resize(sizes.each.empty() ? 0 : sizes.each.size() + 1, 70);
            }
            return sizes;
        };
        grid.rows = fit(grid.rows, endless.rows);
        grid.columns = fit(grid.columns, endless.columns);
        grid.layers = fit({model::pick(1, 5), 60}, endless.layers);
    }
    world = withRandomPlayer(std::move(world), withRanges);
    // Most blueprints reach farther with each LOD.
    Blueprint& first = world.blueprints[0];
    for (int lod = 1; lod < std::ssize(first.rings); ++lod) {
        first.rings[lod] = first.rings[lod] ? std::optional(model::pick(0, 2 * lod + 1)) : std::nullopt;
    }
    for (int lod = 1; lod < std::ssize(first.ranges); ++lod) {
        first.ranges[lod] = first.ranges[lod] ? std::optional(5.0 * model::pick(0, 30 * lod)) : std::nullopt;
    }
    return world;
}

/// Square cells of 100 m, and a player with this blueprint.
World landInBlocks(int cells, const std::string& lods, const std::string& blueprint, const std::string& rest = "") {
    const std::string axis = "{count: " + std::to_string(cells) + ", size: 100}";
    return worldFrom("groupings: [{name: land, grid: {rows: " + axis + ", columns: " + axis + "}, lods: " + lods +
                     "}]\nblueprints: [{name: far, " + blueprint +
                     "}]\nplayers: [{name: p, blueprints: {land: far}}]\n" + rest);
}

TEST(BlockMemory, IsWhatTheEngineSettlesAtInEveryCellOfRandomWorlds) {
    model::checkProperty([] { checkMapAgainstEngine(randomWorldInBlocks(false)); });
}

TEST(BlockMemory, OfRangesIsWhatTheEngineSettlesAtWhereItWasTried) {
    model::checkProperty([] {
        World world = randomWorldInBlocks(false);
        world.groupings[0].grid.axes = Axes::xz;
        world.groupings[0].grid.rows = {model::oneIn(2) ? 8 : 5, 50};
        world.groupings[0].grid.columns = {.each = {90, 40, 60, 50, 50, 70, 40, 40}};
        world.groupings[0].grid.endless = {false, model::oneIn(2), false};
        world.players[0].blueprints.resize(1);
        world.blueprints[0] = {.name = "0",
                               .ranges = {5.0 * model::pick(0, 12),
                                          model::oneIn(2) ? std::optional(5.0 * model::pick(0, 30)) : std::nullopt,
                                          5.0 * model::pick(10, 40)},
                               .shape = static_cast<Shape>(model::pick(0, 2))};
        checkSampledMap(world);
    });
}

TEST(BlockMemory, DependsOnWhereTheKeyCellLiesInItsBlocks) {
    const World world =
        landInBlocks(16, "[{bytes: 1}, {bytes: 100, span: 2}, {bytes: 10000, span: 4}]", "rings: [0, null, 1]");
    const MemoryAnalysis memory = analysed(world).memory;
    EXPECT_FALSE(memory.sampled);
    EXPECT_EQ(memory.map.values[memory.map.boxAt(middleOf(6, 6))], 304);
    EXPECT_EQ(memory.map.values[memory.map.boxAt(middleOf(6, 5))], 10'304);
    EXPECT_EQ(memory.worst.front().bytes, 30'304);
}

TEST(BlockMemory, HasTheBlocksThatARegionAndThePlayerSplitForEachOther) {
    const World world =
        landInBlocks(32, "[{bytes: 1}, {bytes: 100, span: 2}, {bytes: 10000, span: 4}]", "rings: [0, null, 1]",
                     "regions: [{name: r, load_at_start: true, cells: [{grouping: land, rows: 1, columns: 1, lod: 1}, "
                     "{grouping: land, rows: 30, columns: 30, lod: 3}]}]");
    const HeatMap map = analysed(world).memory.map;
    EXPECT_EQ(map.values[map.boxAt(middleOf(14, 14))], 304 + 1 + 10'000);
    EXPECT_EQ(map.values[map.boxAt(middleOf(2, 5))], 304 + 304 + 10'000);
    EXPECT_EQ(map.values[map.boxAt(middleOf(30, 30))], 304 + 1);
}

TEST(BlockMemory, FindsOneHeavySetOfEachLodInAVastGridAndSaysThatItIsSampled) {
    for (const char* blueprint : {"rings: [0, null, 9]", "ranges: [20, null, 900], shape: circle"}) {
        World world = landInBlocks(65'536, "[{bytes: 9}, {bytes: 5, span: 2}, {bytes: 3, span: 4}]", blueprint);
        world.groupings[0].grid.rows.count = 30;
        // So many that the map cannot try the cells near each. The light ones only take up its samples.
        for (int box = 0; box < 1500; ++box) {
            const IndexRange column{43 * box + 7, 43 * box + 7};
            const bool isHeavy = box % 499 == 321;
            world.groupings[0].lods[box / 500].overrides.push_back(
                {{{14, 14}, column}, isHeavy ? 1'000'000 * (3 - box / 500) : 1});
        }
        const MemoryAnalysis memory = analysed(world).memory;
        EXPECT_TRUE(memory.sampled);
        BruteForce engine(world);
        for (int lod = 1; lod <= 3; ++lod) {
            const HeavyPlace& place = memory.worst.at(lod - 1);
            EXPECT_EQ(place.cells.at(0).bytes, 1'000'000 * (4 - lod)) << blueprint;
            EXPECT_EQ(place.bytes, engine.settledAt(place.position)) << blueprint;
        }
    }
}

TEST(BlockMemory, FindsTheCornerAtWhichAHeavySetComesWithTheMostSplits) {
    for (const int lod : {1, 3}) {
        // Each block of span 8 that is split adds more than the override does.
        World world = landInBlocks(65'536, "[{bytes: 100}, {bytes: 0, span: 8}, {bytes: 0, span: 64}]",
                                   "ranges: [10, null, 9000]");
        world.groupings[0].grid.rows.count = 16;
        world.groupings[0].lods[lod - 1].overrides.push_back({{{4, 4}, {40'004, 40'004}}, 1100});
        EXPECT_EQ(analysed(world).memory.worst.front().bytes, 4 * 6400 + (lod == 1 ? 1000 : 1100));
    }
}

constexpr const char* steepLods = "[{bytes: 1}, {bytes: 1, span: 16}, {bytes: 1, span: 256}, {bytes: 1, span: 4096}]";

TEST(BlockMemory, HasTheCornerOfTheLargestBlocksInItsMapWhereNothingIsPainted) {
    const World world = landInBlocks(16'384, steepLods, "rings: [1, 1, 1, 5000]", "budget: {memory: 2500}");
    const MemoryAnalysis memory = analysed(world).memory;
    const Bytes atCorner = BruteForce(world).settledAt(middleOf(8193, 8193));
    EXPECT_EQ(atCorner, 1024 + 1020 + 1020 + 12);
    EXPECT_EQ(memory.worst.front().bytes, atCorner);
    EXPECT_EQ(std::ranges::max(memory.map.values), atCorner);
    EXPECT_GT(memory.shareOverBudget, 0);
}

TEST(BlockMemory, FindsTheCellFromWhichEachRingSplitsTheMostBlocks) {
    // Far from any corner, the rings split 3 by 3 blocks of span 16, as many of span 256, and 2 by 2 of span 4096.
    World world = landInBlocks(16'384, steepLods, "rings: [9, 136, 140, 5000]");
    const Bytes most = BruteForce(world).settledAt(middleOf(8192 + 136, 8192 + 136));
    EXPECT_EQ(most, 9 * 256 + (9 * 256 - 9) + (4 * 256 - 9) + 12);
    world.budget.memory = most - 1;
    const MemoryAnalysis memory = analysed(world).memory;
    EXPECT_EQ(memory.worst.front().bytes, most);
    EXPECT_GT(memory.shareOverBudget, 0);
}

World twoTowersOnAVastGrid(const std::string& blueprint) {
    return worldFrom(R"(assets: [{name: tower, bytes: 5000}, {name: mast, bytes: 700}]
groupings:
- name: props
  grid: {rows: {count: 65536, size: 100}, columns: {count: 65536, size: 100}}
  source: {kind: objects, objects: [{asset: tower, position: [50, 0, 3000050]},
                                    {asset: mast, position: [1000050, 0, 3000050]}]}
  lods: [{object_bytes: 8}, {object_bytes: 4, span: 16}, {object_bytes: 2, span: 256}, {object_bytes: 1, span: 4096}]
players: [{name: p, blueprints: {props: far}}]
blueprints: [{name: far, )" +
                     blueprint + "}]");
}

TEST(BlockMemory, OfObjectsIsExactWithABoxOnlyWhereABlockEntersOrLeavesARing) {
    const World world = twoTowersOnAVastGrid("rings: [1, 16, 256, 3000]");
    const MemoryAnalysis memory = analysed(world).memory;
    EXPECT_FALSE(memory.sampled);
    EXPECT_EQ(memory.worst.front().bytes, 5702);
    ASSERT_LT(memory.map.values.size(), 200);
    BruteForce engine(world);
    for (std::size_t box = 0; box < memory.map.values.size(); ++box) {
        const Bounds bounds = memory.map.boundsOf(box);
        EXPECT_EQ(memory.map.values[box], engine.settledAt(bounds.min + Vec3{50, 0, 50}));
        EXPECT_EQ(memory.map.values[box], engine.settledAt(bounds.max - Vec3{50, 0, 50}));
    }
}

TEST(BlockMemory, OfObjectsIsSampledWhereACircleIsTooWide) {
    const World world = twoTowersOnAVastGrid("rings: [1, 16, 256, 3000], shape: circle");
    const MemoryAnalysis memory = analysed(world).memory;
    EXPECT_TRUE(memory.sampled);
    EXPECT_EQ(memory.worst.front().bytes, 5702);
    EXPECT_EQ(BruteForce(world).settledAt(memory.worst.front().position), 5702);
}

TEST(BlockMemory, SkipsTheBlocksBetweenBoxesThatAreFarApart) {
    const World endless = landInBlocks(
        8, "[{bytes: 1}, {bytes: 10, span: 2}]",
        "cells: [{lod: 1, rows: 0, columns: 0}, {lod: 2, rows: 100000, columns: 100000}]", "endless: [rows, columns]");
    const MemoryAnalysis memory = analysed(endless).memory;
    EXPECT_EQ(memory.worst.front().bytes, 11);
    EXPECT_EQ(BruteForce(endless).settledAt(memory.worst.front().position), 11);
    EXPECT_GE(memory.upperBound, Bytes{50'001} * 50'001 * (4 + 10)); // all of the box around them

    // Here the cells between them lie in the same large blocks.
    const World bounded = landInBlocks(4096, steepLods,
                                       "cells: [{lod: 1, rows: 0, columns: 0}, {lod: 1, rows: 3000, columns: 3000}, "
                                       "{lod: 4, rows: 0, columns: 0}]");
    const HeavyPlace worst = analysed(bounded).memory.worst.front();
    EXPECT_EQ(worst.bytes, 2 * 256 + 2 * 255 + 254);
    EXPECT_EQ(BruteForce(bounded).settledAt(worst.position), worst.bytes);
}

TEST(BlockMemory, CostsBlocksAndNotCellsWithTheLargestSpan) {
    const World world = landInBlocks(
        8192, "[{bytes: 1}, {bytes: 1, span: 16}, {bytes: 1, span: 256}, {bytes: 1000, span: 4096}]",
        "rings: [0, null, null, 9000]",
        "regions: [{name: r, load_at_start: true, cells: [{grouping: land, rows: all, columns: all, lod: 4}]}]");
    Work work;
    EXPECT_EQ(*memoryUpperBound(world, world.players[0], 30, work), 8192 * 8192 + 512 * 512 + 32 * 32 + 4 * 1000);
    const HeatMap map = *memoryMap(world, world.players[0], work);
    EXPECT_EQ(std::ranges::max(map.values), 256 + 255 + 255 + 3 * 1000);
}

TEST(BlockMemory, NamesABlockAndItsAssetsInTheReports) {
    const World world = worldFrom(R"(assets: [{name: tower, bytes: 5000, size: 50}, {name: bush, bytes: 70, size: 1}]
groupings:
- name: props
  grid: {rows: {count: 16, size: 100}, columns: {count: 16, size: 100}}
  source: {kind: objects, objects: [{asset: tower, position: [650, 0, 750]}, {asset: bush, position: [250, 0, 750]}]}
  lods: [{object_bytes: 1}, {object_bytes: 1, span: 4, min_size: 10}]
blueprints: [{name: far, rings: [0, 2]}]
players: [{name: p, blueprints: {props: far}}])");
    const Analysis analysis = analysed(world);
    std::ostringstream text;
    writeText(world, analysis, text);
    EXPECT_THAT(text.str(), HasSubstr("tower, for 1 object in the block of span 4 at row 5, column 5 of 'props'"));
    std::ostringstream json;
    writeJson(world, analysis, json);
    const auto place = nlohmann::json::parse(json.str())["memory"]["worst_places"][0];
    EXPECT_EQ(place["bytes"], 5072);
    EXPECT_EQ(place["heaviest_cells"][0]["span"], 4);
    EXPECT_FALSE(place["heaviest_cells"][1].contains("span"));
    EXPECT_EQ(place["heaviest_assets"][0]["span"], 4);
}

Bytes peakOfRandomFlight(const World& world, double speed) {
    std::vector<Step> flight;
    for (int legs = 0; legs < 8; ++legs) {
        const Vec3 to = model::randomPosition() + model::randomOffset(60);
        flight.push_back(model::oneIn(4) ? Step(steps::Teleport{{"p", to}}) : Step(steps::Travel{"p", speed, {to}}));
        flight.push_back(model::oneIn(4) ? Step(steps::Settle{})
                                         : Step(steps::Wait{std::chrono::seconds(model::pick(1, 3))}));
    }
    flight.emplace_back(steps::Settle{});
    const Storage storage{.latency = std::chrono::milliseconds(model::pick(0, 3) * model::pick(0, 100)),
                          .throughput = model::oneIn(2) ? std::optional<Bytes>(100 * model::pick(1, 9)) : std::nullopt};
    return std::get<Report>(simulate(world, {std::chrono::milliseconds(100), storage, {}, flight})).summary.peakBytes;
}

std::vector<double> sharesOfTheBound;

TEST(BlockBound, IsExceededByNoFlightInRandomWorlds) {
    model::checkProperty([] {
        World world = randomWorldInBlocks(true);
        world.budget.loads = model::pick(1, 4); // or the room for running loads would hide a fault
        const double speed = 10.0 * model::pick(10, 40);
        Work work({}, 1);
        const Bytes bound = *memoryUpperBound(world, world.players.front(), speed, work);
        const Bytes peak = peakOfRandomFlight(world, speed);
        RC_ASSERT(peak <= bound);
        if (peak > 0) {
            sharesOfTheBound.push_back(static_cast<double>(peak) / static_cast<double>(bound));
        }
    });
    std::ranges::sort(sharesOfTheBound);
    ASSERT_FALSE(sharesOfTheBound.empty());
    const double median = sharesOfTheBound[sharesOfTheBound.size() / 2];
    std::cout << "bound / peak: least " << 1 / sharesOfTheBound.back() << ", median " << 1 / median << ", most "
              << 1 / sharesOfTheBound.front() << '\n';
    EXPECT_GT(median, 0.1); // or a bound of infinity would pass
}

TEST(BlockBound, HasACoarseSetTogetherWithAllThatReplaceIt) {
    const World world =
        landInBlocks(8, "[{bytes: 10}, {bytes: 1000, span: 8}]", "rings: [1, 20]", "budget: {loads: 1}");
    const Scenario splitAndMerge = scenarioFrom(R"(storage: {latency: 20 ms}
steps: [teleport: {name: p, to: [-900, 0, 50]}, settle, travel: {name: p, speed: 100, through: [[50, 0, 50]]},
        settle, travel: {name: p, speed: 100, through: [[-900, 0, 50]]}, settle])");
    EXPECT_EQ(std::get<Report>(simulate(world, splitAndMerge)).summary.peakBytes, 1640);
    const MemoryAnalysis memory = analysed(world).memory;
    EXPECT_EQ(memory.worst.front().bytes, 640);
    EXPECT_EQ(memory.upperBound, 1640);
}

TEST(BlockBound, HasEachCellThatACoarseKeepAliveHoldsThoughItLoadsNothing) {
    const World world = landInBlocks(
        65'536,
        "[{bytes: 1, overrides: [{rows: 9, columns: 9, assets: [rock]}]}, {bytes: 1, span: 16}, {bytes: 1, span: 256}]",
        "rings: [1]", R"(assets: [{name: rock, bytes: 500}]
budget: {loads: 1}
keep_alives: [{name: k, grouping: land, lod: 3, position: [-50, 0, -50], margin: 4000000}])");
    const MemoryAnalysis memory = analysed(world).memory;
    EXPECT_FALSE(memory.sampled);
    EXPECT_EQ(memory.worst.front().bytes, 9 + 500);
    EXPECT_EQ(memory.upperBound, 40'000 * 40'000 + 9 + 1 + 500);
}

TEST(BlockBound, CountsTheKeptCellsOfAllRepeatsAsItDoesOneByOne) {
    World world = landInBlocks(8, "[{bytes: 1, overrides: [{rows: 2, columns: 3..6, bytes: 100}]}, {span: 4}]",
                               "rings: [1]", R"(endless: [columns]
keep_alives: [{name: k, grouping: land, lod: 1, position: [50, 0, -50]}])");
    Work work({}, 1);
    for (int cells = 1; cells < 20; ++cells) {
        world.keepAlives[0].margin = 100 * cells;
        world.keepAlives[0].lod = 1;
        const Bytes oneByOne = *memoryUpperBound(world, world.players[0], 30, work);
        world.keepAlives[0].lod = 2;
        EXPECT_EQ(*memoryUpperBound(world, world.players[0], 30, work), oneByOne) << cells;
    }
}

TEST(BlockSpeed, IsThatOfTheRunsWhichEnterACoarseBlock) {
    // Each part is a block, whose middle is heaviest. One cell before the next, its 16 cells start to load, a tick
    // each.
    World world = landInBlocks(192, "[{bytes: 1}, {bytes: 99, span: 16}]", "rings: [1, 300]", "budget: {loads: 1}");
    world.groupings[0].grid.rows.count = 1;
    const Storage storage{.latency = std::chrono::milliseconds(10)};
    const SpeedAnalysis speed = analysed(world, storage).speed.value_or(SpeedAnalysis{});
    const SafeSpeeds& fine = speed.of(GroundDefect::coarseTime);
    EXPECT_NEAR(fine.crossings.at(fine.slowest).speed, 100.0 * 60 / 16, 40);
    EXPECT_TRUE(fine.crossings.at(fine.slowest).confirmed);
}

TEST(BlockTuning, FindsAPoolThatReachesAsFarAsACoarseLod) {
    World world =
        landInBlocks(1024, "[{bytes: 1}, {bytes: 1, span: 8}, {bytes: 1000, span: 64}]", "rings: [null, null, 100]");
    world.groupings[0].grid.rows.count = 1;
    const Scenario toAndFro = scenarioFrom(R"(tick: 100 ms
steps: [teleport: {name: p, to: [30050, 0, 50]}, settle,
        travel: {name: p, speed: 4000, through: [[38050, 0, 50], [30050, 0, 50], [38050, 0, 50], [30050, 0, 50]]},
        settle])");
    Work work({}, 1);
    const Tuning tuning = *tune(world, {}, {{"to and fro", toAndFro}}, 1, work);
    EXPECT_LT(tuning.outcomes[0].after.loadedBytes, tuning.outcomes[0].before.loadedBytes);
}

} // namespace
} // namespace farfield::testing
