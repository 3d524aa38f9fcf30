#include "farfield/editing/spans.h"

#include "farfield/authoring/project.h"
#include "farfield/editing/cell_size.h"
#include "farfield/editing/chunk_folder.h"
#include "farfield/editing/lod_proposal.h"
#include "farfield/editing/paint.h"
#include "farfield/editing/player_view.h"
#include "farfield/editing/properties.h"
#include "farfield/editing/structure.h"
#include "farfield/world/text.h"
#include "support/files.h"
#include "support/manual_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A square grid of 64 m cells. `more` is further keys of the grouping, and `rest` of the world.
World squareWorld(int count, const std::string& lods, const std::string& more = "", const std::string& rest = "") {
    return worldFrom(text::join("groupings: [{name: land, grid: {rows: {count: ", count,
                                ", size: 64}, columns: {count: ", count, ", size: 64}}, lods: ", lods, more, "}]\n",
                                rest));
}

std::string playerWith(const std::string& pattern, double at) {
    return text::join("blueprints: [{name: b, ", pattern, "}]\nplayers: [{name: p, position: [", at, ", 0, ", at,
                      "], blueprints: {land: b}}]\n");
}

std::vector<int> spansIn(const Design& design) {
    EXPECT_THAT(validate(design.world), IsEmpty());
    return spansOf(design.world.groupings.front());
}

World withProposal(World world, const LodRequest& request) {
    LodProposal proposal = *proposeLods(world, world.groupings[0], request);
    world.groupings[0].lods = proposal.lods;
    proposal.blueprint.name = "b";
    world.blueprints = {proposal.blueprint};
    world.budget.memory = proposal.memory;
    return world;
}

TEST(ProposedLods, AreValidAndReachTheDistanceOnAnyGrid) {
    for (const int count : {1, 3, 24, 1000, 65'536}) {
        for (const std::string endless : {"", "endless: [columns]\n"}) {
            for (const double distance : {10.0, 700.0, 5000.0}) {
                const World world = withProposal(
                    squareWorld(count, "[{}]", ", source: {kind: noise}", endless + playerWith("rings: [1]", 32)),
                    {distance});
                SCOPED_TRACE(text::join(count, " ", endless, distance));
                EXPECT_THAT(validate(world), IsEmpty());
                EXPECT_THAT(advise(world), IsEmpty());
                EXPECT_EQ(world.blueprints[0].ranges.back(), distance);
            }
        }
    }
}

TEST(ProposedLods, LookEquallyFineFromThePlayerEvenWhereSpansCannotGrow) {
    const auto quadSizes = [](const World& world) {
        std::vector<int> sizes;
        for (const int span : spansOf(world.groupings[0])) {
            sizes.push_back(64 * span / world.groupings[0].lods[sizes.size()].resolution);
        }
        return sizes;
    };
    const World open = withProposal(squareWorld(1000, "[{}]", ", source: {kind: noise}"), {2000});
    EXPECT_THAT(open.blueprints[0].ranges, ElementsAre(128, 256, 512, 1024, 2000));
    EXPECT_THAT(spansOf(open.groupings[0]), ElementsAre(1, 2, 4, 8, 16));
    EXPECT_THAT(quadSizes(open), ElementsAre(2, 4, 8, 16, 32));
    const World endless = withProposal(squareWorld(100, "[{}]", ", source: {kind: noise}", "endless: [rows]"), {2000});
    EXPECT_THAT(spansOf(endless.groupings[0]), ElementsAre(1, 2, 4, 4, 4));
    EXPECT_EQ(quadSizes(endless), quadSizes(open));

    const World odd = squareWorld(101, "[{}]", "", "endless: [rows, columns]");
    EXPECT_THAT(proposeLods(odd, odd.groupings[0], {1e6}).error().message, HasSubstr("no span here can be above 1"));
}

TEST(ProposedLods, StayWithinTheirMemoryThroughTeleportsAndSwaps) {
    World world = withProposal(squareWorld(256, "[{bytes: 1 MiB}]", "", playerWith("rings: [1]", 8000)), {2000});
    const Bytes bound = std::exchange(world.budget.memory, std::nullopt).value_or(0);
    for (LodGroup& lod : world.groupings[0].lods) {
        lod.pool = {};
    }
    ManualHost host(world);
    host.settle();
    const Bytes settled = host.engine.statistics().bytes;
    for (int jump = 1; jump <= 12; ++jump) {
        host.engine.teleportPlayer(host.players[0], {8000 + 97.0 * jump * jump / 3, 0, 8000 - 210.0 * jump});
        host.settle();
    }
    EXPECT_GT(host.engine.statistics().peakBytes, settled);
    EXPECT_LE(host.engine.statistics().peakBytes, bound);
}

TEST(ProposedLods, TakeAViewDistanceInAnyUnitOfLength) {
    for (const auto& [typed, metres] : {std::pair{"40km", 40'000.0},
                                        {"2.5 KM ", 2500},
                                        {"800", 800},
                                        {"800 m", 800},
                                        {"1e3", 1000},
                                        {"1000ft", 304.8}}) {
        EXPECT_EQ(*parseViewDistance(typed), metres) << typed;
    }
    for (const char* typed : {"", "km", "far", "0", "-4km", "4 MiB", "1e30", "nan"}) {
        EXPECT_FALSE(parseViewDistance(typed)) << typed;
    }
}

constexpr std::string_view farRanges = "ranges: [128, 256, 512, 1024, 2048, 4096], shape: circle";

TEST(SpanAdvice, ItsFixGivesWhatItSaysAndLeavesNoCellUnseen) {
    Design design{
        squareWorld(256,
                    "[{bytes: 1 MiB, pool: {kind: distance, distance: 3}}, {bytes: 256 KiB}, {bytes: 64 KiB}, "
                    "{bytes: 16 KiB}, {bytes: 4 KiB}, {bytes: 1 KiB}]",
                    "", playerWith(std::string(farRanges), 8000))};
    const auto seen = [&design] {
        const World& world = design.world;
        std::vector<CellBlock> boxes;
        for (const LodBlock& box : setsHeldAt(world.blueprints[0], world.groupings[0], Grid(world, world.groupings[0]),
                                              world.players[0].position)) {
            boxes.push_back(box.cells);
        }
        return CellSet(boxes);
    };
    const CellSet before = seen();
    const std::vector<Finding> findings = advise(design.world);
    ASSERT_EQ(findings.size(), 1U);
    findings[0].fix.value_or(QuickFix{}).apply(design);
    EXPECT_THAT(spansIn(design), ElementsAre(1, 2, 4, 8, 16, 32));
    EXPECT_EQ(design.world.groupings[0].lods[5].bytes, Bytes{1} << 20);
    EXPECT_EQ(design.world.groupings[0].lods[0].pool.distance, 4);
    EXPECT_TRUE((before - seen()).empty());
    EXPECT_THAT(advise(design.world), IsEmpty());

    ManualHost host(design.world);
    host.settle();
    const Statistics shown = host.engine.statistics();
    EXPECT_THAT(findings[0].problem.message, HasSubstr(text::join("holds ", before.cellCount(), " sets")));
    EXPECT_THAT(findings[0].problem.message,
                HasSubstr(text::join("would hold ", shown.shown, " sets, ", text::bytes(shown.bytes))));
}

TEST(SpanAdvice, KeepsTerrainDetailUpToLodOneAndExplainsWhatItCannotFix) {
    const std::string lods = "[{}, {resolution: 8}, {resolution: 4, bytes: 1 KiB}, {}, {}, {resolution: 4}]";
    const std::string player = playerWith(std::string(farRanges), 8000);
    Design terrain{squareWorld(256, lods, ", source: {kind: noise}", player)};
    advise(terrain.world).at(0).fix.value_or(QuickFix{}).apply(terrain);
    const std::vector<LodGroup>& fixed = terrain.world.groupings[0].lods;
    EXPECT_EQ(std::tuple(fixed[1].resolution, fixed[2].resolution, fixed[2].bytes, fixed[5].resolution),
              std::tuple(16, 16, Bytes{16} << 10, 32));

    for (const auto& [world, cause] :
         {std::pair{squareWorld(256, lods, ", source: {kind: files, pattern: '{lod}_{row}_{column}'}", player),
                    "tile pyramid"},
          {squareWorld(255, lods, "", "endless: [rows]\n" + player), "a multiple of 32 cells"}}) {
        const Finding finding = advise(world).at(0);
        EXPECT_THAT(finding.problem.message, HasSubstr(cause));
        EXPECT_FALSE(finding.fix);
    }
}

TEST(SpanAdvice, BudgetsAndPoolsCountBlocks) {
    const auto messages = [](const std::string& lods, const std::string& pattern, const std::string& rest = "") {
        std::vector<std::string> result;
        for (const Finding& finding : advise(squareWorld(65'536, lods, "", playerWith(pattern, 2'000'000) + rest))) {
            result.push_back(finding.problem.message);
        }
        return result;
    };
    EXPECT_THAT(messages("[{}, {span: 4}]", "rings: [0, 0]", "budget: {memory: 15 MiB}"),
                ElementsAre(HasSubstr("take 16 MiB")));
    const std::string coarse = "[{}, {span: 16}, {span: 256}, {span: 4096, pool: {kind: distance, distance: 9000}}]";
    EXPECT_THAT(messages(coarse, "rings: [~, ~, ~, 10000]"), ElementsAre(HasSubstr("only 10001 cells away")));
    EXPECT_THAT(messages(coarse, "rings: [~, ~, ~, 10000], shape: circle"), IsEmpty());
    EXPECT_THAT(messages(coarse, "rings: [~, ~, 500, 10000]"), IsEmpty()) << "a block that splits is near";
}

TEST(SpanAdvice, AnObjectIsWithinReachWhileAnyCellOfItsBlockIs) {
    const auto warnings = [](const std::string& lods) {
        return advise(squareWorld(4, lods, ", source: {kind: objects, objects: [{asset: wall, position: [32, 0, 32]}]}",
                                  "assets: [{name: wall, bytes: 1, size: 400}]\n" + playerWith("ranges: [10, 64]", 32)))
            .size();
    };
    EXPECT_EQ(warnings("[{}, {}]"), 1U);
    EXPECT_EQ(warnings("[{}, {span: 4}]"), 1U) << "it reaches 168 m to the west of its block";
    const World middle = squareWorld(
        16, "[{}, {span: 16}]", ", source: {kind: objects, objects: [{asset: wall, position: [500, 0, 500]}]}",
        "assets: [{name: wall, bytes: 1, size: 400}]\n" + playerWith("ranges: [10, 64]", 32));
    EXPECT_THAT(advise(middle), IsEmpty());
}

TEST(SpanEdits, TheInspectorOffersWhatIsAllowedWithItsSize) {
    Design design{squareWorld(24, "[{}, {}, {span: 4}, {}]", "", "endless: [rows]")};
    const auto choices = [&design](int part) {
        return findProperty(propertiesOf(design, {ItemKind::lod, 0, part}), "span")->choices;
    };
    EXPECT_THAT(choices(0), ElementsAre("1 (64 m)"));
    EXPECT_THAT(choices(1), ElementsAre("1 (64 m)", "2 (128 m)", "4 (256 m)"));
    EXPECT_THAT(choices(3), ElementsAre("4 (256 m)", "8 (512 m)"));
    EXPECT_TRUE(assignProperty(design, {ItemKind::lod, 0, 1}, "span", "2 (128 m)"));
    EXPECT_THAT(assignProperty(design, {ItemKind::lod, 0, 3}, "span", "16").error().message, HasSubstr("from 4 to 8"));
    EXPECT_THAT(spansIn(design), ElementsAre(1, 2, 4, 4));
}

TEST(SpanEdits, AddingRemovingAndMovingLodsKeepsThemValid) {
    const Design start{squareWorld(64, "[{}, {span: 8}, {}, {name: far, span: 64}]")};
    const auto after = [&start](const auto& edit) {
        Design design = start;
        edit(design);
        return spansIn(design);
    };
    const auto lod = [](int part) { return Item{ItemKind::lod, 0, part}; };
    EXPECT_THAT(after([&](Design& design) { EXPECT_TRUE(insertItem(design, lod(4))); }), ElementsAre(1, 8, 8, 64, 128));
    EXPECT_THAT(after([&](Design& design) { EXPECT_TRUE(insertItem(design, lod(0))); }), ElementsAre(1, 1, 8, 8, 64));
    EXPECT_THAT(after([&](Design& design) { EXPECT_TRUE(duplicateItem(design, lod(1))); }),
                ElementsAre(1, 8, 8, 8, 64));
    EXPECT_THAT(after([&](Design& design) { EXPECT_TRUE(removeItem(design, lod(1))); }), ElementsAre(1, 8, 64));
    EXPECT_THAT(after([&](Design& design) { EXPECT_TRUE(removeItem(design, lod(0))); }), ElementsAre(1, 8, 64));
    EXPECT_THAT(after([&](Design& design) { moveItem(design, lod(3), 0); }), ElementsAre(1, 8, 8, 64));
    EXPECT_THAT(after([&](Design& design) { EXPECT_TRUE(removeItem(design, lod(1)) && removeItem(design, lod(1))); }),
                ElementsAre(1, 16));
}

TEST(SpanEdits, AnEndlessAxisKeepsWholeBlocksOrSaysWhyNot) {
    Design design{squareWorld(32, "[{}, {span: 8}]", "", "endless: [columns]")};
    ASSERT_TRUE(assignProperty(design, {ItemKind::grouping}, "grid/rows/count", "30"));
    const Design before = design;
    EXPECT_THAT(assignProperty(design, {ItemKind::grouping}, "grid/columns/count", "30").error().message,
                HasSubstr("use 24 or 32"));
    EXPECT_THAT(assignProperty(design, {}, "endless/rows", "true").error().message,
                HasSubstr("endless rows of 'land'"));
    EXPECT_THAT(insertLine(design, {0, 1, 3}).error().message, HasSubstr("use 32 or 40"));
    EXPECT_FALSE(removeLine(design, {0, 1, 3}));
    EXPECT_THAT(setCellSize(design, 0, 512).error().message, HasSubstr("at most 256 m"));
    EXPECT_EQ(design, before);
    EXPECT_TRUE(setCellSize(design, 0, 50));
    EXPECT_EQ(design.world.groupings[0].grid.columns, (AxisSizes{40, 51.2}));
    EXPECT_TRUE(insertLine(design, {0, 0, 3}));
}

TEST(SpanEdits, AFarBlueprintKeepsItsReachInAnotherKindWhereverItsPlayerStands) {
    for (const std::string shape : {"circle", "diamond", "square"}) {
        Design design{squareWorld(64, "[{}, {span: 16}, {span: 256}]", "",
                                  "blueprints: [{name: far, ranges: [128, 6400, 128000], shape: " + shape +
                                      "}]\nplayers: [{name: p, position: [10, 0, 10], blueprints: {land: far}}]")};
        for (const char* kind : {"cells", "rings"}) {
            ASSERT_TRUE(assignProperty(design, {ItemKind::blueprint, 0}, "kind", kind));
            EXPECT_FALSE(hasErrors(validate(design.world)));
        }
        EXPECT_THAT(design.world.blueprints[0].rings, ElementsAre(2, 100, 2000)) << shape;
    }
}

TEST(SpanEdits, ABrushPaintsAndErasesWholeBlocks) {
    World world =
        squareWorld(10, "[{}, {span: 4}]", "", "regions: [{name: r, cells: [{grouping: land, rows: 5, columns: 9}]}]");
    const CellSet block = CellBlock{{5, 9}, {8, 10}};
    const PaintTarget heavy{{ItemKind::lod, 0, 1}, 0, 1, {{}, Bytes{5}}};
    paint(world, heavy, only(6, 10));
    EXPECT_EQ(paintedCells(world, heavy), block);
    erase(world, heavy, only(8, 9));
    EXPECT_THAT(world.groupings[0].lods[1].overrides, IsEmpty());

    const PaintTarget fine{{ItemKind::region}, 0, 1};
    const PaintTarget coarse{{ItemKind::region}, 0, 2};
    paint(world, coarse, only(6, 10));
    EXPECT_EQ(paintedCells(world, coarse), block - only(5, 9));
    erase(world, coarse, only(8, 9));
    EXPECT_TRUE(paintedCells(world, coarse).empty());
    EXPECT_EQ(paintedCells(world, fine), only(5, 9));
}

/// Writes 5 rows by 8 columns, and halves them for each further number. `name` gives a tile's file.
template <class Name>
void writePyramid(const ScratchFolder& folder, const std::vector<int>& numbers, const Name& name) {
    int span = 1;
    for (const int number : numbers) {
        for (int row = 0; row * span < 5; ++row) {
            for (int column = 0; column * span < 8; ++column) {
                std::filesystem::create_directories((folder / name(number, row, column)).parent_path());
                folder.write(name(number, row, column), "x");
            }
        }
        span *= 2;
    }
}

std::vector<std::string> fileFindings(const World& world) {
    std::vector<Problem> problems = validate(world);
    std::vector<std::string> messages;
    for (const Finding& finding : adviseOnFiles(world, openSources(world, {}, {}, problems))) {
        messages.push_back(finding.problem.message);
    }
    EXPECT_THAT(problems, IsEmpty());
    return messages;
}

TEST(TilePyramids, GetSpansWhicheverWayTheirLodsAreNumbered) {
    for (const auto& [numbers, words] :
         {std::pair<std::vector<int>, std::array<std::string, 3>>{{1, 2, 3, 4}, {"lod", "_r", "_c"}},
          {{0, 1, 2, 3}, {"lod", "/tile_", "_"}},
          {{4, 3, 2, 1}, {"", "/", "/"}},
          {{3, 2, 1, 0}, {"z", "_y", "_x"}}}) {
        const ScratchFolder folder;
        writePyramid(folder, numbers, [&parts = words](int lod, int row, int column) {
            return text::join(parts[0], lod, parts[1], row, parts[2], column, ".bin");
        });
        const Grouping grouping = proposeGrouping(folder.path())->grouping;
        SCOPED_TRACE(grouping.source.pattern);
        EXPECT_THAT(spansOf(grouping), ElementsAre(1, 2, 4, 8));
        EXPECT_EQ(std::pair(grouping.grid.rows.count, grouping.grid.columns.count), std::pair(5L, 8L));
        EXPECT_THAT(fileFindings({.groupings = {grouping}}), IsEmpty());
    }
}

TEST(TilePyramids, KeepTheCellsThatOnlyCoarseFilesCover) {
    const ScratchFolder folder;
    writePyramid(folder, {1, 2},
                 [](int lod, int row, int column) { return text::join("lod", lod, "_", row, "_", column, ".bin"); });
    const World world{.groupings = {proposeGrouping(folder.path())->grouping}};
    for (const char* name : {"lod1_0_0", "lod1_0_1", "lod1_1_0", "lod1_1_1", "lod2_0_0", "lod1_3_3"}) {
        std::filesystem::remove(folder / (std::string(name) + ".bin"));
    }
    std::vector<Problem> problems;
    const std::vector<Finding> findings = adviseOnFiles(world, openSources(world, {}, {}, problems));
    EXPECT_EQ(findings.at(0).fix.value_or(QuickFix{}).label, "Disable 4 empty cells");
}

TEST(TilePyramids, AreCheckedByBlock) {
    const ScratchFolder folder;
    writePyramid(folder, {1, 2, 3},
                 [](int lod, int row, int column) { return text::join("lod", lod, "_", row, "_", column, ".bin"); });
    World world{.groupings = {proposeGrouping(folder.path())->grouping}};
    std::filesystem::remove(folder / "lod3_1_1.bin");
    folder.write("lod3_2_0.bin", "x");
    world.groupings[0].grid.disabled = {{{1, 2}, {1, 3}}};
    EXPECT_THAT(fileFindings(world),
                ElementsAre("1 chunk set lacks a file: lod3_1_1.bin", HasSubstr("8 files are orphaned")))
        << "six cells, the one block that they fill, and one outside the grid";
}

} // namespace
} // namespace farfield::testing
