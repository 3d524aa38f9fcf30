#include "farfield/editing/structure.h"

#include "farfield/editing/labels.h"
#include "farfield/editing/paint.h"
#include "farfield/editing/properties.h"
#include "farfield/world/fields.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;

Design village() {
    return {worldFrom(R"(endless: [columns]
groupings:
  - {name: land, grid: {rows: {count: 9, size: 10}, columns: {count: 6, size: 10}}, lods: [{name: a}, {name: b}, {name: c}]}
  - {name: props, grid: {rows: [90], columns: [60]}, lods: [{}, {}]}
blueprints: [{name: shared, rings: [1, 2]}, {name: own, ranges: [10, ~, 90]}]
regions: [{name: inn, cells: [{grouping: land, lod: 2, rows: 2..4, columns: 3}, {grouping: props, lod: 2, rows: 1, columns: 1}]}]
players:
  - {name: hero, blueprints: {land: shared, props: shared}, tracked: [land]}
  - {name: bird, blueprints: {land: own}}
keep_alives: [{name: fire, grouping: land, lod: 3}]
)"),
            nullptr,
            {{"walk.yaml", scenarioFrom(R"(steps:
  - load_region: inn
  - move: {name: fire, to: [1, 0, 1]}
  - add_users: {grouping: land, lod: 1, rows: 5, columns: 1}
  - set_blueprint: {name: hero, grouping: land, blueprint: own}
)")}}};
}

bool isValid(const Design& design) {
    return !hasErrors(validate(design.world)) && !hasErrors(validate(design.scenarios[0].scenario, design.world));
}

TEST(Structure, ReferencesFollowARenameOrADeletion) {
    for (const ItemKind kind :
         {ItemKind::grouping, ItemKind::blueprint, ItemKind::region, ItemKind::player, ItemKind::keepAlive}) {
        Design design = village();
        const std::vector<Item> users = usersOf(design, {kind});
        EXPECT_FALSE(users.empty());
        ASSERT_TRUE(renameItem(design, {kind}, "renamed"));
        EXPECT_EQ(usersOf(design, {kind}), users);
        EXPECT_TRUE(isValid(design));
        ASSERT_TRUE(duplicateItem(design, {kind}));
        EXPECT_EQ(nameOf(design, {kind, 1}), "renamed-2");
        ASSERT_TRUE(removeItem(design, {kind}));
        ASSERT_TRUE(insertItem(design, {kind}));
        EXPECT_TRUE(isValid(design)) << nounFor(kind);
    }
    Design design = village();
    EXPECT_EQ(renameItem(design, {ItemKind::player}, "fire").error().message, "the name 'fire' is taken");
}

TEST(Structure, RenumbersLodsAndSplitsABlueprintThatAnotherGroupingShares) {
    Design design = village();
    const World& world = design.world;
    EXPECT_THAT(usersOf(design, {ItemKind::lod, 0, 2}),
                ElementsAre(Item{ItemKind::blueprint, 1}, Item{ItemKind::keepAlive}));
    moveItem(design, {ItemKind::lod, 0, 0}, 2);
    EXPECT_EQ(world.regions[0].cells[0].lod, 1);
    EXPECT_EQ(world.regions[0].cells[1].lod, 2) << "another grouping's";
    EXPECT_EQ(world.keepAlives[0].lod, 2);
    EXPECT_EQ(std::get<steps::AddUsers>(design.scenarios[0].scenario.steps[2]).lod, 3);
    EXPECT_THAT(world.blueprints[0].rings, ElementsAre(1, 2));
    EXPECT_THAT(world.blueprints[1].rings, ElementsAre(2, std::nullopt, 1));
    EXPECT_EQ(world.players[0].blueprints[0].blueprint, "shared-land");

    design = village();
    ASSERT_TRUE(insertItem(design, {ItemKind::lod, 0, 0}));
    EXPECT_THAT(world.blueprints[2].ranges, ElementsAre(std::nullopt, 10, std::nullopt, 90));
    ASSERT_TRUE(removeItem(design, {ItemKind::lod, 0, 3}));
    EXPECT_THAT(world.blueprints[2].ranges, ElementsAre(std::nullopt, 10, 90));
    EXPECT_EQ(world.keepAlives[0].lod, 3);
    EXPECT_TRUE(isValid(design));
}

TEST(Structure, PaintedCellsStayWithTheirRowsAndColumnsInEveryRepeat) {
    std::mt19937 random(5);
    const auto below = [&random](std::int64_t count) { return static_cast<std::int64_t>(random() % count); };
    for (int round = 0; round < 400; ++round) {
        Design design = village();
        const int dimension = round % 2;
        const PaintTarget target{round % 3 == 0 ? Item{ItemKind::lod} : Item{ItemKind::region}, 0, 2, {{}, 7}};
        const EndlessCell corner{1 + below(9), below(20) - 10};
        paint(design.world, target, CellBlock{corner, {corner.row + below(4), corner.column + below(16)}});
        const CellSet before = paintedCells(design.world, target);

        const std::int64_t count = dimension == 0 ? 9 : 6;
        std::vector<std::int64_t> origins(count); // for each line, the index that it had
        std::iota(origins.begin(), origins.end(), 1);
        const GridLine line{0, dimension, 1 + below(count)};
        if (const std::int64_t action = below(3); action == 0) {
            ASSERT_TRUE(insertLine(design, line));
            origins.insert(origins.begin() + line.index - 1, 0);
        } else {
            origins.erase(origins.begin() + line.index - 1);
            if (const std::int64_t to = 1 + below(count); action == 1) {
                moveLine(design, line, to);
                origins.insert(origins.begin() + to - 1, line.index);
            } else {
                ASSERT_TRUE(removeLine(design, line));
            }
        }
        const CellSet after = paintedCells(design.world, target);
        CellBlock{{1, -14}, {9, 28}}.forEachCell([&](const EndlessCell& cell) {
            const std::int64_t repeat = (cell[dimension] + 10 * count - 1) / count - 10;
            const auto kept = std::find(origins.begin(), origins.end(), cell[dimension] - repeat * count);
            EndlessCell moved = cell;
            moved[dimension] = repeat * std::ssize(origins) + (kept - origins.begin()) + 1;
            ASSERT_TRUE(kept == origins.end() || after.contains(moved) == before.contains(cell)) << "round " << round;
        });
    }
}

TEST(Structure, ALineThatIsMovedAndMovedBackLeavesTheBoxesAsTheyWere) {
    Design design = village();
    moveLine(design, {0, 0, 3}, 8);
    EXPECT_EQ(design.world.regions[0].cells.size(), 3U);
    moveLine(design, {0, 0, 8}, 3);
    EXPECT_EQ(design.world, village().world);
}

void collectKeys(const std::vector<Property>& properties, std::set<std::string>& keys) {
    for (const Property& property : properties) {
        keys.insert(property.id.substr(property.id.rfind('/') + 1));
        collectKeys(property.children, keys);
    }
}

template <class... Records>
std::set<std::string> describedKeys() {
    std::set<std::string> keys;
    (describe(fields::Of<Records>{}, [&](const fields::Field& field, auto, auto) { keys.emplace(field.key); }), ...);
    return keys;
}

TEST(Properties, ReachEveryKeyOfTheWorldFile) {
    Design design = village();
    // The outline's lists.
    std::set<std::string> reached{"groupings", "lods",     "regions",  "players", "keep_alives",
                                  "objects",   "profiles", "switches", "triggers"};
    const auto set = [&](const Item& item, const std::string& id, const std::string& text) {
        ASSERT_TRUE(assignProperty(design, item, id, text)) << id;
        for (int kind = 0; kind < static_cast<int>(ItemKind::scenario); ++kind) {
            collectKeys(propertiesOf(design, {static_cast<ItemKind>(kind)}), reached);
        }
    };
    ASSERT_TRUE(insertItem(design, {ItemKind::object}, {50, 0, 50}));
    collectKeys(propertiesOf(design, {ItemKind::asset}), reached);
    collectKeys(propertiesOf(design, {ItemKind::object, static_cast<int>(design.world.groupings.size()) - 1}), reached);
    ASSERT_TRUE(removeItem(design, {ItemKind::grouping, static_cast<int>(design.world.groupings.size()) - 1}));
    for (const ItemKind kind : {ItemKind::profile, ItemKind::worldSwitch, ItemKind::trigger}) {
        ASSERT_TRUE(insertItem(design, {kind}));
    }
    set({ItemKind::profile}, "storage/own_device", "true");
    set({ItemKind::blueprint}, "view/cone", "true");
    for (const ItemKind kind : {ItemKind::profile, ItemKind::worldSwitch, ItemKind::trigger}) {
        collectKeys(propertiesOf(design, {kind}), reached);
    }
    for (const char* kind : {"objects", "terrain", "noise", "files"}) {
        set({ItemKind::grouping}, "source/kind", kind);
    }
    set({ItemKind::grouping}, "grid/axes", "xyz");
    set({ItemKind::lod}, "pool/kind", "distance");
    set({ItemKind::lod}, "overrides", "");
    set({ItemKind::blueprint}, "kind", "ranges");
    set({ItemKind::blueprint}, "kind", "cells");
    EXPECT_THAT(reached, ::testing::IsSupersetOf(
                             describedKeys<World, Budget, Grouping, GridDefinition, AxisSizes, Source, LodGroup,
                                           PoolDefinition, Override, Blueprint, BlueprintCells, Region, RegionCells,
                                           Player, KeepAlive, Bounds, Asset, AssetTableFiles, InlineObject, Profile,
                                           BudgetChange, Storage, Failures, Switch, Trigger, ViewCone>()));
    EXPECT_TRUE(isValid(design)) << "each change of kind brought what it needs";
}

TEST(Properties, ANewCellSizeLeavesPaintWhereItWas) {
    Design design = designFrom(R"(format: farfield-world/1
groupings:
  - name: land
    grid: {rows: {count: 40, size: 500}, columns: {count: 40, size: 500}}
    lods: [{overrides: [{rows: 37..38, columns: 3, bytes: 16 MiB}]}]
)");
    ASSERT_TRUE(assignProperty(design, {ItemKind::grouping}, "grid/rows/size", "250"));
    const Grouping& land = design.world.groupings[0];
    EXPECT_EQ(land.grid.rows, (AxisSizes{80, 250}));
    EXPECT_EQ(land.lods[0].overrides.at(0).rows, (IndexRange{73, 76}));
    EXPECT_EQ(land.lods[0].overrides.at(0).columns, (IndexRange{3, 3}));
}

TEST(Properties, LargerCellsKeepAThinRoad) {
    Design design = designFrom(R"(format: farfield-world/1
groupings:
  - name: road
    grid: {rows: {count: 4, size: 50}, columns: {count: 4, size: 50}, disabled: [{rows: 2..4, columns: all}]}
    lods: [{}]
)");
    ASSERT_TRUE(assignProperty(design, {ItemKind::grouping}, "grid/rows/size", "100"));
    EXPECT_EQ(paintedCells(design.world, {{ItemKind::grouping}}), CellSet(CellBlock{{2, 1}, {2, 4}}));
}

TEST(Properties, AStepOffersWhoIsThereAtThatTime) {
    Design design = village();
    design.world.players.resize(1);
    design.world.keepAlives.clear();
    design.scenarios = {{"a.yaml",
                         {.steps = {steps::SpawnPlayer{{.name = "guest"}}, steps::Remove{design.world.players[0].name},
                                    steps::Teleport{}, steps::SpawnPlayer{{.name = "late"}}}}}};
    EXPECT_EQ(findProperty(propertiesOf(design, {ItemKind::step, 0, 2}), "name")->choices,
              std::vector<std::string>{"guest"});
}

TEST(Properties, MessagesSpellKeysOutButLeaveNames) {
    EXPECT_EQ(withoutKeys("the world's 'top_speed' has no top_speed on hdd"),
              "the world's 'top_speed' has no top speed on hard disk");
}

TEST(Properties, MessagesAboutADesignCiteLabelsButLeaveItsNamesAndFiles) {
    Design design = village();
    design.world.regions[0].name = "span";
    const FieldPath pool{"groupings", "0", "lods", "1", "pool", "distance"};
    EXPECT_EQ(withoutKeys("'distance' does nothing in an lru pool; use 'kind: distance'", pool, &design),
              "'Keeps within' does nothing in an LRU pool; use 'Keeps: Sets near a player'");
    EXPECT_EQ(withoutKeys("'max_size' does nothing without 'kind: files'", {"groupings", "0", "lods", "0"}, &design),
              "'Objects under' does nothing without 'Content: Chunk files'");
    for (const char* own : {"region 'span' is empty", "there is no asset named 'pack'; did you mean 'max'?",
                            "levels/hdd/lru.csv:2: column 'scale'", "nvme.yaml: cannot read"}) {
        EXPECT_EQ(withoutKeys(own, pool, &design), own);
    }
}

TEST(Structure, DuplicatingManyItemsNamesAndReturnsEachCopy) {
    Design design = village();
    design.world.regions.resize(3, design.world.regions[0]);
    for (const int index : {0, 1, 2}) {
        design.world.regions[index].name = "camp-" + std::to_string(index + 1);
    }
    design.scenarios = {{"a.yaml", {}, {}},
                        {"b.yaml", {.steps = {steps::Settle{}, steps::Snapshot{"x"}, steps::Settle{}}}, {}}};
    design.scenarios[0].scenario.steps = {steps::Settle{}};
    const auto copies = duplicateItems(design, {{ItemKind::step, 1, 1},
                                                {ItemKind::region, 2},
                                                {ItemKind::step, 0, 0},
                                                {ItemKind::scenario, 0},
                                                {ItemKind::region, 0},
                                                {ItemKind::step, 1, 0}});
    ASSERT_TRUE(copies);
    EXPECT_THAT(*copies, ElementsAre(Item{ItemKind::region, 1}, Item{ItemKind::region, 4}, Item{ItemKind::scenario, 1},
                                     Item{ItemKind::step, 2, 1}, Item{ItemKind::step, 2, 3}));
    EXPECT_EQ(design.world.regions[1].name, "camp-4");
    EXPECT_EQ(design.world.regions[4].name, "camp-5");
    EXPECT_EQ(design.scenarios[1].name, "a-2.yaml");
    EXPECT_EQ(design.scenarios[1].scenario.steps.size(), 1U) << "a step goes with its scenario, and only so";
    EXPECT_TRUE(std::holds_alternative<steps::Snapshot>(design.scenarios[2].scenario.steps[3]));
}

TEST(Properties, TakeUnitsAndRefuseWhatIsOutOfRange) {
    Design design = village();
    ASSERT_TRUE(assignProperty(design, {ItemKind::lod}, "bytes", "4 MiB"));
    ASSERT_TRUE(assignProperty(design, {ItemKind::grouping}, "grid/rows/size", "1.5 km"));
    EXPECT_EQ(design.world.groupings[0].lods[0].bytes, 4U << 20);
    EXPECT_EQ(design.world.groupings[0].grid.rows.size, 1500);
    const Design before = design;
    EXPECT_EQ(assignProperty(design, {ItemKind::grouping}, "grid/rows/count", "70000").error().message,
              "it is 70000, past the limit of 65536");
    EXPECT_THAT(assignProperty(design, {ItemKind::lod}, "bytes", "4 Mb").error().message,
                ::testing::HasSubstr("means bits"));
    EXPECT_FALSE(assignProperty(design, {ItemKind::blueprint}, "rings", "1,,3"));
    EXPECT_TRUE(design == before);
}

} // namespace
} // namespace farfield::testing
