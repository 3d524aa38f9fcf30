#include "analysed.h"
#include "farfield/tuning/tuning.h"
#include "streaming/model/check_property.h"
#include "streaming/model/random_content.h"
#include "support/files.h"
#include "support/real_levels.h"
#include "support/worlds.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::Not;

/// Often with so many assets that no two places need the same.
World randomLevel(bool withRanges) {
    World world = model::randomWorldWithContent();
    if (!model::oneIn(3)) {
        std::mt19937 random(model::pick(0, 9999));
        const auto anyName = [&] { return world.assets[random() % world.assets.size()].name; };
        for (int number = 0; number < 200; ++number) {
            world.assets.push_back({.name = "more " + std::to_string(number),
                                    .bytes = random() % 1000,
                                    .simpler = random() % 2 == 0 ? anyName() : ""});
        }
        for (Asset& asset : world.assets) {
            while (random() % 9 < 4) {
                asset.needs.push_back(anyName());
            }
        }
        model::setRandomTable(world);
        for (Grouping& grouping : world.groupings) {
            model::setRandomContent(world, grouping);
        }
        world.budget.memory = world.budget.memory ? std::optional(*world.budget.memory * 100) : std::nullopt;
    }
    return withRandomPlayer(std::move(world), withRanges);
}

/// A world of 40 by 40 cells of 100 m, with a player that has a ring of 1.
World levelWith(const std::string& assets, const std::vector<std::tuple<std::string, int, int>>& objects) {
    World world = worldFrom("assets: " + assets + R"(
groupings:
- {name: props, grid: {rows: {count: 40, size: 100}, columns: {count: 40, size: 100}}, source: {kind: objects},
   lods: [{object_bytes: 1}]}
blueprints: [{name: near, rings: [1]}]
players: [{name: p, blueprints: {props: near}}])");
    for (const auto& [asset, row, column] : objects) {
        world.groupings[0].source.objects.push_back({asset, middleOf(row, column)});
    }
    return world;
}

World smallTown() {
    return levelWith("[{name: oak, bytes: 100, needs: [bark, leaves]}, {name: hut, bytes: 200, needs: [bark]},"
                     " {name: statue, bytes: 10, needs: [gold, plinth]}, {name: plinth, bytes: 1, needs: [gold]},"
                     " {name: bark, bytes: 9000}, {name: leaves, bytes: 400}, {name: gold, bytes: 5000}]",
                     {{"oak", 9, 9},
                      {"oak", 9, 9},
                      {"oak", 9, 10},
                      {"oak", 11, 11},
                      {"hut", 10, 10},
                      {"hut", 10, 11},
                      {"statue", 10, 9},
                      {"oak", 30, 30}});
}

TEST(AssetMemory, IsWhatTheEngineSettlesAtInEveryCellOfRandomWorlds) {
    model::checkProperty([] { checkMapAgainstEngine(randomLevel(false)); });
}

TEST(AssetMemory, OfRangesIsWhatTheEngineSettlesAtWhereItWasTried) {
    model::checkProperty([] {
        World world = randomLevel(false);
        GridDefinition& grid = world.groupings[0].grid;
        grid.axes = Axes::xz;
        grid.rows = {2, 150};
        grid.columns = {.each = {90, 170}};
        model::fitSpans(world);
        world.players[0].blueprints.resize(1);
        world.blueprints[0] = {.name = "0",
                               .ranges = {5.0 * model::pick(0, 20), std::nullopt, 5.0 * model::pick(20, 50)},
                               .shape = static_cast<Shape>(model::pick(0, 2))};
        checkSampledMap(world);
    });
}

TEST(AssetMemory, OfSquareRangesOnObjectsHasNoPlaceAboveItsWorst) {
    model::checkProperty([] {
        World world = randomLevel(false);
        for (std::size_t index = 0; index < world.groupings.size(); ++index) {
            Grouping& grouping = world.groupings[index];
            grouping.source = {.kind = SourceKind::objects, .file = "objects.csv"};
            grouping.grid.axes = Axes::xz;
            grouping.grid.rows = {4, 10.0 * model::pick(6, 8)};
            grouping.grid.columns = {.each = {90, 170, 60}};
            grouping.grid.endless = {false, model::oneIn(2), false};
            world.blueprints[index] = {.name = std::to_string(index),
                                       .ranges = {5.0 * model::pick(0, 20), 5.0 * model::pick(21, 30)}};
        }
        model::fitSpans(world);
        Work work({}, 1);
        const HeatMap map = *memoryMap(world, world.players[0], work);
        BruteForce engine(world);
        for (int tries = 0; tries < 30; ++tries) {
            const Vec3 point = model::randomOffset(30) + Vec3{151, 0, 154};
            if (map.worstBoxAt(point)) {
                RC_ASSERT(std::ranges::any_of(map.values, [bytes = engine.settledAt(point)](double value) {
                    return value >= static_cast<double>(bytes);
                }));
            }
        }
    });
}

TEST(AssetMemory, OfCircularRangesIsSoughtBetweenTheSamples) {
    World world = levelWith("[{name: a, bytes: 1000}, {name: b, bytes: 2000}, {name: c, bytes: 4000}]",
                            {{"a", 1, 1}, {"b", 1, 4}, {"c", 2, 1}});
    world.groupings[0].grid.rows.count = world.groupings[0].grid.columns.count = 4;
    world.blueprints[0] = {.name = "near", .ranges = {103}, .shape = Shape::circle};
    // All three are in range only within 3 m of the line x = 200.
    const MemoryAnalysis memory = analysed(world).memory;
    EXPECT_EQ(std::ranges::max(memory.map.values), 7003);
    EXPECT_EQ(memory.worst.front().bytes, 7003);
}

TEST(AssetMemory, OfEachListedAssetIsWhatTheEngineSavesWithoutIt) {
    model::checkProperty([] {
        const World world = randomLevel(false);
        const std::vector<HeavyPlace> places = analysed(world).memory.worst;
        const HeavyPlace& place = places[model::pickIndex(places)];
        const auto savedWithout = [&](const std::string& name) {
            World without = world;
            for (Asset& asset : without.assets) {
                if (name.empty() || asset.name == name) {
                    asset.bytes = 0;
                    asset.needs.clear();
                }
            }
            return place.bytes - BruteForce(without).settledAt(place.position);
        };
        RC_ASSERT(BruteForce(world).settledAt(place.position) == place.bytes);
        RC_ASSERT(savedWithout("") == place.assetBytes);
        for (const std::vector<HeavyAsset>* assets : {&place.heaviestAssets, &place.rareAssets}) {
            if (!assets->empty()) {
                const HeavyAsset& asset = (*assets)[model::pickIndex(*assets)];
                const Bytes saved = savedWithout(asset.name);
                // A set with its own copies also saves those that only other sets need for another reason.
                RC_ASSERT(saved >= asset.bytes);
                RC_ASSERT(saved == asset.bytes || !std::ranges::all_of(world.groupings, &Grouping::shareAssets));
            }
        }
    });
}

TEST(AssetMemory, FindsOneObjectInTheLargestGrid) {
    World world = levelWith("[{name: a, bytes: 500}, {name: b, bytes: 70}]", {{"a", 60'000, 7}, {"b", 60'002, 9}});
    world.groupings[0].grid.rows.count = world.groupings[0].grid.columns.count = 65'536;
    const MemoryAnalysis memory = analysed(world).memory;
    EXPECT_EQ(memory.worst[0].bytes, 572);
    EXPECT_EQ(memory.worst[0].position, middleOf(60'001, 8));
    EXPECT_LT(memory.map.values.size(), 400);
}

TEST(AssetMemory, WithRangesSkipsNoCellThatHasObjects) {
    World world = levelWith("[{name: a, bytes: 1}, {name: b, bytes: 5000}]", {{"b", 102, 200}});
    world.groupings[0].grid.rows.count = world.groupings[0].grid.columns.count = 320;
    world.blueprints[0] = {.name = "near", .ranges = {10}, .shape = Shape::circle};
    for (int cell = 1; cell <= 320; ++cell) { // more different cells than are sampled without objects
        world.groupings[0].source.objects.push_back({"a", middleOf(cell, cell)});
    }
    Work work;
    const HeatMap map = *memoryMap(world, world.players[0], work);
    EXPECT_EQ(map.values[map.boxAt(middleOf(102, 200))], 5001);
    EXPECT_EQ(map.values[map.boxAt(middleOf(97, 195))], 0);
}

TEST(AssetMemory, IsAnErrorWhileATableHasNotBeenRead) {
    World world = smallTown();
    world.groupings[0].source.file = "objects.csv";
    Work work;
    EXPECT_THAT(analyse(world, {}, {"p"}, work).error().message, HasSubstr("'objects.csv' has not been read"));
    EXPECT_FALSE(memoryUpperBound(world, world.players[0], 30, work));
}

/// The figures were found by brute force, apart from Farfield.
void expectWorstMemory(World world, Bytes shared, Bytes unshared) {
    const HeavyPlace worst = analysed(world).memory.worst.front();
    EXPECT_EQ(worst.bytes, shared);
    EXPECT_EQ(BruteForce(world).settledAt(worst.position), shared);
    world.groupings[0].shareAssets = false;
    EXPECT_EQ(analysed(world).memory.worst.front().bytes, unshared);
}

TEST(AssetMemory, OfNapataIsAsKnown) {
    const std::optional<std::filesystem::path> levels = realData("levels");
    if (!levels) {
        GTEST_SKIP() << "FARFIELD_REAL_DATA is not set";
    }
    expectWorstMemory(levelOf(*levels / "napata", 16, 128, 1), 123'274'013, 575'618'724);
    expectWorstMemory(levelOf(*levels / "napata", 32, 64, 1), 104'033'910, 398'892'793);
}

TEST(AssetMemory, OfTheMosaicIsAsKnown) {
    const std::optional<std::filesystem::path> levels = realData("levels");
    if (!levels) {
        GTEST_SKIP() << "FARFIELD_REAL_DATA is not set";
    }
    expectWorstMemory(levelOf(*levels / "mosaic", 68, 256, 1), 329'712'841, 753'218'621);
}

TEST(AssetReport, NamesTheHeaviestAssetsAndThoseForFewObjects) {
    World world = smallTown();
    const Analysis analysis = analysed(world);
    const HeavyPlace& worst = analysis.memory.worst.front();
    EXPECT_EQ(worst.bytes, 14'711 + 7);
    const auto named = [](const std::string& name) { return Field(&HeavyAsset::name, name); };
    ASSERT_THAT(worst.heaviestAssets, ElementsAre(named("bark"), named("statue"), named("oak"), named("hut")));
    EXPECT_THAT(worst.rareAssets, ElementsAre(named("statue"), named("hut")));

    std::ostringstream json;
    writeJson(world, analysis, json);
    const auto place = nlohmann::json::parse(json.str())["memory"]["worst_places"][0];
    EXPECT_EQ(place["asset_bytes"], 14'711);
    EXPECT_EQ(place["heaviest_cells"][0]["asset_bytes"], 5011);
    EXPECT_EQ(place["heaviest_assets"][0]["objects"], 6);
    EXPECT_EQ(place["heaviest_assets"][0]["needed_by"].dump(),
              R"([{"asset":"oak","objects":4},{"asset":"hut","objects":2}])");
    EXPECT_EQ(place["rare_assets"][0]["bytes"], 5011);
    EXPECT_EQ(place["rare_assets"][0]["own_bytes"], 10);
    EXPECT_EQ(place["rare_assets"][0]["brings"].dump(),
              R"([{"asset":"gold","bytes":5000},{"asset":"plinth","bytes":1}])");

    std::ostringstream text;
    writeText(world, analysis, text);
    EXPECT_THAT(text.str(), HasSubstr("statue, for 1 object in row 10, column 9 of 'props'"));
    EXPECT_THAT(text.str(), HasSubstr("needed by oak (4 objects)"));

    world.groupings[0].shareAssets = false;
    const HeavyAsset bark = analysed(world).memory.worst.front().heaviestAssets.at(0);
    EXPECT_EQ(bark.bytes, 5 * 9000);
    EXPECT_EQ(formatUsers(world, bark), "5 copies for 6 objects");
}

TEST(AssetReport, IsLeftOutOfAWorldWithoutAssets) {
    const World world = landWith(
        "[{bytes: 1}]", "blueprints: [{name: near, rings: [1]}]\nplayers: [{name: p, blueprints: {land: near}}]");
    std::ostringstream out;
    writeJson(world, analysed(world), out);
    writeText(world, analysed(world), out);
    EXPECT_THAT(out.str(), Not(HasSubstr("sset")));
}

TEST(AssetUpperBound, IsExceededByNoWalkInRandomWorlds) {
    static std::vector<double> shares;
    model::checkProperty([] {
        const World world = randomLevel(true);
        const double speed = 10.0 * model::pick(3, 30);
        Work work({}, 1);
        const Bytes bound = *memoryUpperBound(world, world.players.front(), speed, work);
        const Bytes peak = peakOfRandomWalk(world, speed);
        RC_ASSERT(peak <= bound);
        shares.push_back(static_cast<double>(peak) / static_cast<double>(bound + 1));
    });
    std::ranges::sort(shares);
    EXPECT_GT(shares.at(shares.size() * 3 / 4), 0.5); // or a bound of infinity would pass
}

TEST(AssetUpperBound, CountsTheAssetsInReachOnceAndThoseOfLoadsAndPoolsAsTheHeaviest) {
    World world = levelWith("[{name: a, bytes: 1000}, {name: b, bytes: 2000}, {name: c, bytes: 4000},"
                            " {name: d, bytes: 500}, {name: e, bytes: 9000}, {name: f, bytes: 9000}]",
                            {{"a", 5, 5}, {"a", 5, 6}, {"b", 6, 6}, {"c", 6, 7}, {"d", 5, 9}});
    for (int far = 0; far < 20; ++far) {
        world.assets.push_back({"far " + std::to_string(far), 3000});
        world.groupings[0].source.objects.push_back(
            {world.assets.back().name, middleOf(20 + far / 5 * 6, 1 + far % 5 * 8)});
    }
    world.groupings[0].lods[0].objectBytes = 0;
    world.budget.loads = 2;
    const auto boundWith = [&world](const PoolDefinition& pool) {
        world.groupings[0].lods[0].pool = pool;
        return analysed(world).memory.upperBound;
    };
    EXPECT_EQ(boundWith({}), 7000 + 4000 + 3000);
    EXPECT_EQ(boundWith({.kind = PoolKind::distance, .distance = 1}), 14'000 + 500);
    EXPECT_EQ(boundWith({.kind = PoolKind::lru, .capacity = 3}), 14'000 + 4000 + 3000 + 3000);
    EXPECT_EQ(boundWith({.kind = PoolKind::lru, .capacity = 999}), 67'500) << "every asset that is placed";
}

TEST(AssetSafeSpeed, FindsTheCellWhoseAssetIsSlowOnlyOnDisk) {
    World world = levelWith("[{name: big, bytes: 9 MB, disk_bytes: 1}, {name: slow, bytes: 1, disk_bytes: 2 MB}]",
                            {{"big", 9, 9}, {"slow", 12, 11}});
    world.budget.loads = 100;
    const SpeedAnalysis speed = analysed(world, Storage{.throughput = 1'000'000}).speed.value_or(SpeedAnalysis{});
    const SafeSpeeds& solid = speed.of(GroundDefect::voidTime);
    // The cell is asked for 100 m before it is needed, and its asset takes 2 s.
    EXPECT_NEAR(solid.map.values[solid.map.boxAt(middleOf(12, 11))], 49, 2.5);
    EXPECT_TRUE(solid.crossings.at(solid.slowest).confirmed);
    EXPECT_NEAR(toSeconds(speed.longestGroundWait.wait), 2, 0.1);
}

TEST(AssetTuning, FindsThePoolThatSavesLoadingAnAssetAgain) {
    World world = levelWith("[{name: a, bytes: 5000}]", {{"a", 1, 1}});
    world.players[0].position = middleOf(1, 1);
    const Scenario thereAndBack{
        .steps = {steps::Settle{}, steps::Travel{"p", 2000, {middleOf(1, 6), middleOf(1, 1)}}, steps::Settle{}}};
    Work work({}, 1);
    const Tuning tuning = *tune(world, {}, {{"there and back", thereAndBack}}, 1, work);
    EXPECT_EQ(tuning.outcomes[0].before.loadedBytes, 2 * 5001);
    EXPECT_EQ(tuning.outcomes[0].before.reloadedBytes, 5001);
    EXPECT_EQ(tuning.outcomes[0].after.loadedBytes, 5001);
}

} // namespace
} // namespace farfield::testing
