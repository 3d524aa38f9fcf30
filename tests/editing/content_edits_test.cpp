#include "farfield/authoring/rewrite.h"
#include "farfield/editing/name_list.h"
#include "farfield/editing/objects.h"
#include "farfield/editing/paint.h"
#include "farfield/editing/properties.h"
#include "farfield/editing/structure.h"
#include "farfield/world/set_catalog.h"
#include "farfield/world/tables.h"
#include "support/random_edits.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using Names = std::vector<std::string>;

Design grove() {
    return designFrom(R"(format: farfield-world/1
assets:
  - {name: oak, bytes: 2 MiB, size: 14, needs: [old bark], simpler: card}
  # Shared by all trees.
  - {name: old bark, bytes: 4 MiB}
  - {name: card, bytes: 64 KiB, size: 14}
  - {name: tower, bytes: 8 MiB, size: 60}
groupings:
  - name: land
    grid: {rows: {count: 8, size: 100}, columns: {count: 8, size: 100}, endless: [columns]}
    lods: [{assets: [old bark], overrides: [{rows: 1..2, columns: 1..4, assets: [oak]}]}]
  - name: props
    grid: {rows: {count: 8, size: 100}, columns: {count: 8, size: 100}, endless: [columns]}
    source:
      kind: objects
      max_size: 32
      objects:
        - {asset: oak, position: [150, 0, 150], id: elder}
        # By the well.
        - {asset: card, position: [250, 0, 150]}
    lods: [{}]
blueprints: [{name: walk, ranges: [250]}]
players: [{name: hero, blueprints: {land: walk, props: walk}}]
)");
}

bool offers(Design design, const Item& item, const std::string& id) {
    return findProperty(propertiesOf(design, item), id) != nullptr;
}

TEST(NameLists, KeepSpacesAndReadBackWhatTheyShow) {
    EXPECT_EQ(*parseNames(" old bark ,oak,, "), (Names{"old bark", "oak"}));
    for (const Names& names : {Names{}, Names{"[]"}, Names{"a, b", " edge ", "\"x\" y", "tree [2]", "\""}}) {
        EXPECT_EQ(*parseNames(formatNames(names)), names) << formatNames(names);
    }
    EXPECT_EQ(parseNames("\"oak").error().message, "a closing quote is missing");
    EXPECT_FALSE(parseNames("\"oak\" bark"));
}

TEST(AssetEdits, ARenameReachesEveryUseAndKeepsTheComments) {
    Design design = grove();
    ASSERT_TRUE(renameItem(design, {ItemKind::asset, 0}, "elm"));
    ASSERT_TRUE(renameItem(design, {ItemKind::asset, 1}, "moss"));
    ASSERT_TRUE(renameItem(design, {ItemKind::asset, 2}, "flat"));
    const World& world = design.world;
    EXPECT_EQ(world.assets[0].needs, Names{"moss"});
    EXPECT_EQ(world.assets[0].simpler, "flat");
    EXPECT_EQ(world.groupings[0].lods[0].assets, Names{"moss"});
    EXPECT_EQ(world.groupings[0].lods[0].overrides[0].assets, Names{"elm"});
    EXPECT_EQ(world.groupings[1].source.objects[0].asset, "elm");
    EXPECT_FALSE(hasErrors(validate(world)));
    EXPECT_THAT(rewrite(*design.source, world).bytes, HasSubstr("# Shared by all trees.\n  - {name: moss,"));
    EXPECT_EQ(renameItem(design, {ItemKind::asset, 0}, "tower").error().message, "the name 'tower' is taken");
}

TEST(AssetEdits, ADeletionTakesItsObjectsAndLeavesAValidWorld) {
    Design design = grove();
    EXPECT_THAT(usersOf(design, {ItemKind::asset, 0}), ElementsAre(Item{ItemKind::lod}, Item{ItemKind::object, 1, 0}));
    ASSERT_TRUE(removeItem(design, {ItemKind::asset, 0}));
    EXPECT_EQ(design.world.groupings[1].source.objects.size(), 1U);
    EXPECT_EQ(design.world.groupings[0].lods[0].overrides[0].assets, Names{});
    EXPECT_FALSE(hasErrors(validate(design.world)));
    EXPECT_THAT(rewrite(*design.source, design.world).bytes,
                AllOf(HasSubstr("# By the well.\n        - {asset: card"), Not(HasSubstr("oak"))));
}

TEST(AssetEdits, AnAssetThatATableNamesKeepsItsName) {
    Design design = grove();
    ObjectTable table = ObjectTable::of(std::vector<InlineObject>{{"tower", {50, 0, 50}}});
    table.file = "objects.csv";
    table.assetNames[0].line = 7;
    const auto tables = std::make_shared<Tables>();
    tables->objects["objects.csv"] = std::make_shared<const ObjectTable>(std::move(table));
    design.world.tables = {tables};
    design.world.groupings[1].source.file = "objects.csv";
    const Design before = design;
    EXPECT_THAT(renameItem(design, {ItemKind::asset, 3}, "keep").error().message, HasSubstr("objects.csv, line 7"));
    EXPECT_THAT(removeItem(design, {ItemKind::asset, 3}).error().message, HasSubstr("does not change tables"));
    EXPECT_TRUE(design == before);
}

TEST(AssetEdits, FieldsTakeNamesWithSpacesAndRefuseUnknownOnes) {
    Design design = grove();
    const LodGroup& lod = design.world.groupings[0].lods[0];
    ASSERT_TRUE(assignProperty(design, {ItemKind::lod}, "assets", "card, old bark"));
    EXPECT_EQ(lod.assets, (Names{"card", "old bark"}));
    EXPECT_THAT(assignProperty(design, {ItemKind::lod}, "assets", "oka").error().message,
                HasSubstr("did you mean 'oak'"));
    EXPECT_EQ(lod.assets.size(), 2U);
    ASSERT_TRUE(assignProperty(design, {ItemKind::lod}, "overrides/0/assets", "[]"));
    EXPECT_EQ(lod.overrides[0].assets, Names{});
    ASSERT_TRUE(assignProperty(design, {ItemKind::lod}, "overrides/0/assets", ""));
    EXPECT_EQ(lod.overrides[0].assets, std::nullopt);

    EXPECT_FALSE(offers(design, {}, "asset_table/needs"));
    ASSERT_TRUE(assignProperty(design, {}, "asset_table/file", "assets.csv"));
    ASSERT_TRUE(assignProperty(design, {}, "asset_table/needs", "needs.csv"));
    EXPECT_EQ(design.world.assetTable, (AssetTableFiles{"assets.csv", "needs.csv"}));
    ASSERT_TRUE(assignProperty(design, {}, "asset_table/file", ""));
    EXPECT_EQ(design.world.assetTable, std::nullopt);
}

TEST(AssetEdits, OnlyKeysThatApplyAreOffered) {
    const Design plain{landWith("[{overrides: [{rows: 1, columns: 1, bytes: 1 MiB}]}]")};
    for (const char* id : {"share_assets", "source/file", "source/min_size", "source/tags", "source/objects"}) {
        EXPECT_FALSE(offers(plain, {ItemKind::grouping}, id)) << id;
    }
    for (const char* id : {"assets", "simplify", "min_size", "object_bytes", "overrides/0/assets"}) {
        EXPECT_FALSE(offers(plain, {ItemKind::lod}, id)) << id;
    }
    EXPECT_TRUE(offers(grove(), {ItemKind::lod, 0}, "assets"));
    EXPECT_FALSE(offers(grove(), {ItemKind::lod, 0}, "simplify"));
    EXPECT_TRUE(offers(grove(), {ItemKind::lod, 1}, "simplify"));
    EXPECT_TRUE(offers(grove(), {ItemKind::grouping, 1}, "source/max_size"));
}

TEST(AssetEdits, PaintingHeavyCellsKeepsTheAssetsOfOverrides) {
    World world = grove().world;
    const auto setAt = [&world](int row, int column) {
        const SetCatalog sets(world, world.groupings[0], Grid(world, world.groupings[0]));
        return std::pair(sets.spec(1, {row, column}).bytes, sets.directAssets(1, {row, column}));
    };
    constexpr Bytes usual = 1 << 20;
    paint(world, {{ItemKind::lod}, 0, 1, {{}, 5}}, CellBlock{{2, 4}, {3, 5}});
    EXPECT_EQ(setAt(2, 4), std::pair(Bytes{5}, std::vector{0}));
    EXPECT_EQ(setAt(3, 5), std::pair(Bytes{5}, std::vector{1}));
    EXPECT_EQ(setAt(1, 1), std::pair(usual, std::vector{0}));
    // Boxes that differ only in their assets are not merged.
    paint(world, {{ItemKind::lod}, 0, 1, {{}, {}, {}, {}, Names{"tower"}}}, CellBlock{{1, 5}, {1, 5}});
    EXPECT_EQ(setAt(1, 4), std::pair(usual, std::vector{0}));
    EXPECT_EQ(setAt(1, 5), std::pair(usual, std::vector{3}));
}

TEST(ObjectEdits, AnObjectGoesIntoAGroupingThatTakesItOrIntoANewOne) {
    Design design = grove();
    const World& world = design.world;
    EXPECT_EQ(*placeObject(design, {"oak", {850, 3, 50}}, 0), (Item{ItemKind::object, 1, 2}));
    EXPECT_EQ(world.groupings[1].source.objects[2].position, (Vec3{50, 3, 50})) << "it wraps into the first repeat";

    EXPECT_EQ(whyLeftOut(world, 1, {"tower"}), "it measures 60 m, and the grouping takes less than 32 m");
    EXPECT_EQ(*placeObject(design, {"tower", {50, 0, 50}}, 0), (Item{ItemKind::object, 2, 0}));
    EXPECT_EQ(world.players[0].blueprints.back(), (BlueprintChoice{"landmarks", "landmarks"}));
    EXPECT_THAT(world.blueprints.back().ranges, ElementsAre(250));
    EXPECT_EQ(*placeObject(design, {"tower", {60, 0, 50}}, 1), (Item{ItemKind::object, 2, 1}));
    EXPECT_THAT(validate(world), ::testing::IsEmpty());
    EXPECT_THAT(placeObject(design, {"oak", {50, 0, -50}}, 0).error().message, HasSubstr("outside the grid"));
}

TEST(ObjectEdits, CopiesGetTheirOwnIdsAndANewLodKeepsTheAssets) {
    Design design = grove();
    ASSERT_TRUE(duplicateItem(design, {ItemKind::object, 1, 0}));
    EXPECT_EQ(design.world.groupings[1].source.objects[1].id, "elder-2");
    ASSERT_TRUE(duplicateItem(design, {ItemKind::asset, 0}));
    EXPECT_EQ(design.world.assets[1].name, "oak-2");
    ASSERT_TRUE(insertItem(design, {ItemKind::lod, 0, 1}));
    ASSERT_TRUE(insertItem(design, {ItemKind::lod, 1, 1}));
    EXPECT_EQ(design.world.groupings[0].lods[1].assets, Names{"old bark"});
    EXPECT_EQ(design.world.groupings[1].lods[1].simplify, 1);
    EXPECT_FALSE(hasErrors(validate(design.world)));
}

} // namespace
} // namespace farfield::testing
