// What spans mean for a world's definition: validation, content, overrides, objects and file names.
#include "farfield/world/block_grid.h"
#include "farfield/world/chunk_names.h"
#include "farfield/world/set_catalog.h"
#include "farfield/world/tables.h"
#include "farfield/world/validation.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <random>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// The grid of `landWith`, with a LOD for each span. It is not validated.
World uncheckedSpans(const std::vector<std::optional<int>>& spans) {
    World world = landWith("[{}]");
    world.groupings[0].lods.clear();
    for (const std::optional<int>& span : spans) {
        world.groupings[0].lods.push_back({.span = span});
    }
    return world;
}

std::vector<std::string> errorsOf(const World& world) {
    std::vector<std::string> messages;
    for (const Problem& problem : validate(world)) {
        if (problem.severity == Severity::error) {
            messages.push_back(problem.message);
        }
    }
    return messages;
}

TEST(SpanKey, DefaultsToThatOfTheLodBefore) {
    const Grouping land = landWith("[{}, {}, {span: 8}, {}]").groupings[0];
    EXPECT_THAT((std::array{land.span(1), land.span(2), land.span(3), land.span(4)}), ElementsAre(1, 1, 8, 8));
    EXPECT_EQ(land.largestSpan(), 8);
}

TEST(SpanKey, IsAPowerOfTwoFromOneToSixteenTimesTheOneBefore) {
    EXPECT_THAT(errorsOf(uncheckedSpans({1, 16, 16, 256, 4096})), IsEmpty());
    EXPECT_THAT(errorsOf(uncheckedSpans({2})),
                ElementsAre("LOD 1 always has span 1, not 2; for larger sets, make the cells larger"));
    EXPECT_THAT(errorsOf(uncheckedSpans({1, 6})), ElementsAre("'span' must be a power of two, such as 4 or 8, not 6"));
    EXPECT_THAT(errorsOf(uncheckedSpans({1, 32})),
                ElementsAre("'span' must be from 1 to 16 here, not 32: from 1 to 16 times that of the LOD before"));
    EXPECT_THAT(errorsOf(uncheckedSpans({1, 4, std::nullopt, 2})), ElementsAre(HasSubstr("from 4 to 64 here, not 2")));
    for (const int span : {0, -4, 8192}) {
        EXPECT_THAT(errorsOf(uncheckedSpans({1, 16, 256, 4096, span})), ElementsAre(HasSubstr("'span'"))) << span;
    }
}

TEST(SpanKey, MustDivideAnEndlessAxis) {
    World world = uncheckedSpans({1, 8, 16});
    EXPECT_THAT(errorsOf(world), IsEmpty());
    world.endless.columns = true;
    EXPECT_THAT(errorsOf(world), ElementsAre("the endless columns number 200, which is not a multiple of span 16; use "
                                             "a smaller span, or 208 columns"));
    EXPECT_EQ(validate(world).at(0).path, (FieldPath{"groupings", "0", "lods", "2", "span"}));
}

TEST(SpanLimits, CountBlocksInEveryKindOfPattern) {
    const auto errorsWith = [](int span, const std::string& users) {
        World world = worldFrom(R"(groupings:
  - name: land
    grid: {rows: {count: 65536, size: 1}, columns: {count: 65536, size: 1}}
    lods: [{}, {span: 16}]
)" + users);
        world.groupings[0].lods[1].span = span;
        return errorsOf(world);
    };
    const std::string player = "}]\nplayers: [{name: a, position: [9, 0, 9], blueprints: {land: far}}]";
    for (const std::string& users : std::vector<std::string>{
             "blueprints: [{name: far, rings: [1, 5000]" + player,
             "blueprints: [{name: far, ranges: [1, 5000]" + player,
             "blueprints: [{name: far, cells: [{rows: 0..9999, columns: 0..9999, lod: 2}]" + player,
             "regions: [{name: all, cells: [{grouping: land, rows: 1..10000, columns: 1..10000, lod: 2}]}]",
             "keep_alives: [{name: k, grouping: land, lod: 2, position: [0, 0, 0], margin: 5000}]"}) {
        EXPECT_THAT(errorsWith(16, users), IsEmpty()) << users;
        EXPECT_THAT(errorsWith(2, users), ElementsAre(HasSubstr("past the limit of 4 million"))) << users;
    }
}

TEST(Blocks, StartAtCellOneAndAreCutShortWhereAnAxisEnds) {
    World world = landWith("[{}]", "endless: [columns]");
    world.groupings[0].grid.rows = {.each = {1, 1, 1, 1, 20, 300}};
    const Grid grid(world, world.groupings[0]);
    EXPECT_EQ(grid.blockAt({4, 5}, 4), (CellBlock{{1, 5}, {4, 8}}));
    EXPECT_EQ(grid.blockAt({5, 0}, 4), (CellBlock{{5, -3}, {6, 0}}));
    EXPECT_EQ(lowestCell(EndlessCell{8, -4}, 4), (EndlessCell{5, -7}));
    EXPECT_EQ(grid.contentBounds({6, 6}, 4), (Bounds{{400, 0, 4}, {800, 0, 324}}));
}

TEST(Blocks, HaveContentIfAnyOfTheirCellsHas) {
    std::mt19937 random(1);
    const auto range = [&random](int first, int starts) {
        const std::int64_t start = first + static_cast<std::int64_t>(random() % starts);
        return IndexRange{start, start + static_cast<std::int64_t>(random() % 5)};
    };
    std::array<int, 2> answers{};
    for (int trial = 0; trial < 60; ++trial) {
        World world{.endless = {trial % 2 == 0, trial % 3 == 0, trial % 5 == 0}, .assets = {{"oak"}}};
        Grouping& grouping =
            world.groupings.emplace_back(Grouping{"land", {Axes::xyz, {6, 1}, {7, 1}, AxisSizes{3, 1}}});
        grouping.lods.resize(1);
        for (int left = trial % 12; left > 0; --left) {
            grouping.grid.disabled.push_back({range(1, 6), range(1, 7), range(1, 2)});
        }
        for (int left = trial % 4 == 1 ? 12 : 0; left > 0; --left) {
            const auto below = [&random](int count) { return static_cast<double>(random() % count); };
            grouping.source.kind = SourceKind::objects;
            grouping.source.objects.push_back({"oak", {below(7), below(3), below(6)}});
        }
        const Grid grid(world, grouping);
        for (int left = 50; left > 0; --left) {
            const CellBlock box = BlueprintCells{{range(-2, 9), range(-2, 9), range(0, 4)}}.offsets();
            bool expected = false;
            box.forEachCell([&](const EndlessCell& cell) { expected = expected || grid.hasContent(cell); });
            ASSERT_EQ(grid.hasContentIn(box), expected) << "trial " << trial;
            ++answers.at(expected ? 1 : 0);
        }
    }
    EXPECT_THAT(answers, ::testing::Each(::testing::Gt(500)));
}

TEST(Blocks, OfBillionsOfDisabledCellsAreSearchedForTheirOneOther) {
    World world = landWith("[{}]");
    GridDefinition& definition = world.groupings[0].grid;
    definition = {Axes::xyz, {4096, 1}, {4096, 1}, AxisSizes{4096, 1}};
    const IndexRange all{1, 4096};
    definition.disabled = {{{1, 4095}, all, all}, {all, {1, 4095}, all}, {all, all, IndexRange{1, 4095}}};
    const Grid grid(world, definition);
    EXPECT_TRUE(grid.hasContentIn(grid.all()));
    EXPECT_FALSE(grid.hasContentIn({{1, 1, 1}, {4096, 4096, 4095}}));
}

TEST(Blocks, TakeTheLastOverrideThatCoversAnyOfTheirCells) {
    const World world =
        landWith("[{}, {span: 4, bytes: 100, overrides: [{rows: 4, columns: 4..5, bytes: 5, chunks: 2}, "
                 "{rows: 1, columns: 8, bytes: 7}]}]");
    const SetCatalog catalog(world, world.groupings[0], Grid(world, world.groupings[0]));
    EXPECT_EQ(catalog.spec(2, {1, 1}), (SetSpec{5, {}, 2}));
    EXPECT_EQ(catalog.spec(2, {2, 6}), (SetSpec{7, {}, 2}));
    EXPECT_EQ(catalog.spec(2, {5, 4}), (SetSpec{100, {}, 1}));
}

World woodsInBlocks() {
    return worldFrom(R"(assets: [{name: oak, bytes: 1, size: 14}, {name: fern, bytes: 1, size: 1}]
groupings:
  - name: woods
    grid: {rows: {count: 8, size: 10}, columns: {count: 8, size: 10}, disabled: [{rows: 4, columns: 4..5}]}
    lods: [{}, {span: 2, bytes: 0, object_bytes: 10}, {span: 4, bytes: 0, object_bytes: 10, min_size: 5}]
    source:
      kind: objects
      objects:
        - {asset: oak, position: [5, 0, 5]}
        - {asset: fern, position: [15, 0, 15]}
        - {asset: oak, position: [25, 0, 5]}
        - {asset: oak, position: [35, 0, 35]}
        - {asset: oak, position: [45, 0, 35]}
        - {asset: fern, position: [75, 0, 75]}
)");
}

TEST(ObjectBlocks, HoldTheObjectsOfTheirCellsThatAreNotDisabled) {
    const World world = woodsInBlocks();
    const Grid grid(world, world.groupings[0]);
    const GroupingObjects& objects = *grid.objects();
    EXPECT_THAT(objects.blocks(2), ElementsAre(GridCell{1, 1}, GridCell{1, 3}, GridCell{7, 7}));
    EXPECT_THAT(objects.blocks(3), ElementsAre(GridCell{1, 1}, GridCell{5, 5}));
    EXPECT_THAT(objects.cellsOfSet(3, {4, 4}), ElementsAre(GridCell{1, 1}, GridCell{1, 3}, GridCell{2, 2}));
    EXPECT_EQ(objects.count(2, {2, 1}), 2);
    EXPECT_EQ(objects.objects(3, {3, 3}).size(), 2U);
    EXPECT_FALSE(grid.hasContentIn(grid.blockAt({4, 5}, 4)));

    const SetCatalog catalog(world, world.groupings[0], grid);
    EXPECT_EQ(catalog.spec(3, {1, 1}).bytes, 20U);
    EXPECT_THAT(catalog.assetsOf(2, {1, 1}), ::testing::UnorderedElementsAre(0, 1));
    EXPECT_THAT(catalog.assetsOf(3, {1, 1}), ElementsAre(0));
    EXPECT_THAT(catalog.assetsOf(3, {8, 8}), IsEmpty());
}

TEST(ObjectBlocks, ChangeTheirHashOnlyWithTheirOwnObjects) {
    World world = woodsInBlocks();
    const auto before = objectsOf(world, world.groupings[0]);
    world.groupings[0].source.objects[2].position.x += 1;
    const auto after = objectsOf(world, world.groupings[0]);
    EXPECT_NE(after->hash(3, {1, 1}), before->hash(3, {1, 1}));
    EXPECT_EQ(after->hash(3, {5, 5}), before->hash(3, {5, 5}));
    EXPECT_EQ(after->hash(2, {1, 1}), before->hash(2, {1, 1}));
}

TEST(ObjectBlocks, KeepTheirHashWhenTheSpanOfAnotherLodChanges) {
    World world = woodsInBlocks();
    const std::uint64_t before = objectsOf(world, world.groupings[0])->hash(3, {1, 1});
    world.groupings[0].lods[1].span = 1;
    EXPECT_EQ(objectsOf(world, world.groupings[0])->hash(3, {1, 1}), before);
}

TEST(ChunkNamesOfBlocks, CountBlocksAsInATilePyramid) {
    Grouping land = landWith("[{}, {span: 4, pattern: 'far/{row}_{column}.bin'}]").groupings[0];
    const ChunkNames fromOne = *ChunkNames::of(land, 2);
    EXPECT_EQ(fromOne.nameOf({{4, 5}}), "far/1_2.bin");
    EXPECT_EQ(fromOne.placeOf("far/1_2.bin"), (ChunkPlace{{1, 5}}));
    EXPECT_EQ(fromOne.placeOf("far/1_999999999.bin"), std::nullopt);
    land.source.firstIndex = 0;
    const ChunkNames fromZero = *ChunkNames::of(land, 2);
    EXPECT_EQ(fromZero.nameOf({{4, 200}}), "far/0_49.bin");
    EXPECT_EQ(fromZero.placeOf("far/0_49.bin"), (ChunkPlace{{1, 197}}));
}

} // namespace
} // namespace farfield::testing
