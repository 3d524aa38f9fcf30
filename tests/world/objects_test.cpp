#include "farfield/world/set_catalog.h"
#include "farfield/world/tables.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

World propsWith(const std::string& source, const std::string& lods = "[{}]") {
    return worldFrom(R"(endless: [columns]
assets:
  - {name: oak, bytes: 1000, disk_bytes: 100, size: 14, needs: [bark], simpler: card}
  - {name: card, bytes: 30}
  - {name: bark, bytes: 20000, needs: [oak]}
groupings:
  - name: props
    grid: {rows: {count: 4, size: 64}, columns: {count: 4, size: 64}}
    source: {kind: objects, )" +
                     source + "}\n    lods: " + lods + "\n");
}

std::string firstProblem(const World& world) {
    const std::vector<Problem> problems = validate(world);
    return problems.empty() ? "" : problems[0].message;
}

TEST(Objects, BelongToTheCellThatHoldsTheirAnchor) {
    const World world =
        propsWith("objects: [{asset: oak, position: [64, 9, 63.9]}, {asset: oak, position: [256, 0, 0]}]");
    const Grid grid(world, world.groupings[0]);
    EXPECT_EQ(grid.objects()->cells(), (std::vector<GridCell>{{1, 2}}));
    EXPECT_EQ(grid.objects()->inlined().rowsOutside, std::vector<std::uint32_t>{1});
    EXPECT_TRUE(grid.hasContent({1, 6}));
    EXPECT_FALSE(grid.hasContent({1, 1}));
}

TEST(Objects, TakeTheirSizeFromTheFirstRuleThatApplies) {
    ObjectTable table;
    table.assets = {0, 0, 0};
    table.positions.resize(3);
    table.scales.assign(3, {1, -3, 2});
    table.sizes = {5, ObjectTable::blank, ObjectTable::blank};
    table.bounds = {{{}, {9, 9, 9}}, {{100, 0, 0}, {102, 7, 4}}, {{ObjectTable::blank, 0, 0}, {}}};
    EXPECT_EQ(table.sizeOf(0, 10), 5);
    EXPECT_EQ(table.sizeOf(1, 10), 7);
    EXPECT_EQ(table.sizeOf(2, 10), 30);
    EXPECT_EQ(table.sizeOf(2, std::nullopt), 1);
    EXPECT_EQ(table.anchor(1), (Vec3{101, 3.5, 2}));
}

TEST(Objects, TurnClockwiseFromNorth) {
    const Vec3 heading = Rotation::fromYaw(90).apply({0, 0, 1});
    EXPECT_NEAR(length(heading - Vec3{1, 0, 0}), 0, 1e-12);
}

TEST(Objects, ALodLeavesOutSmallOnesAndSimplifiesTheRest) {
    World world =
        propsWith("objects: [{asset: oak, position: [1, 0, 1]}, {asset: oak, position: [2, 0, 2], scale: 0.1}]",
                  "[{}, {min_size: 4, simplify: 5, bytes: 7, object_bytes: 10}, {min_size: 99}]");
    const auto catalog = [&world] { return SetCatalog(world, world.groupings[0], Grid(world, world.groupings[0])); };
    EXPECT_EQ(catalog().spec(1, {1, 1}), (SetSpec{512, 512}));
    EXPECT_EQ(catalog().spec(2, {1, 1}), (SetSpec{17, 17}));
    EXPECT_EQ(catalog().spec(3, {1, 1}), (SetSpec{0, 0}));
    EXPECT_THAT(catalog().assetsOf(1, {1, 1}), ::testing::UnorderedElementsAre(0, 2));
    EXPECT_EQ(catalog().assetsOf(2, {1, 1}), std::vector{1});
    world.groupings[0].shareAssets = false;
    EXPECT_EQ(catalog().spec(1, {1, 1}), (SetSpec{21512, 20612, 1, 21000, 20100}));
}

TEST(Objects, AreSortedAgainOnlyAfterAnEditThatCanMoveThem) {
    World world = propsWith("file: objects.csv");
    const auto tables = std::make_shared<Tables>();
    tables->objects["objects.csv"] = std::make_shared<ObjectTable>(ObjectTable::of(std::vector<InlineObject>{{"oak"}}));
    world.tables = {tables};
    const auto first = objectsOf(world, world.groupings[0]);
    world.assets[0].bytes = 1;
    world.assets.push_back({"tower"});
    EXPECT_EQ(&objectsOf(world, world.groupings[0])->fromTable(), &first->fromTable());
    world.assets[0].size = 1;
    EXPECT_NE(&objectsOf(world, world.groupings[0])->fromTable(), &first->fromTable());
}

TEST(Objects, NamesThatReferToNothingOrRepeatAreErrors) {
    const World good = propsWith("objects: [{asset: oak, position: [1, 0, 1]}]");
    EXPECT_EQ(firstProblem(good), "");
    World world = good;
    world.groupings[0].source.objects[0].asset = "oka";
    EXPECT_EQ(firstProblem(world), "there is no asset named 'oka'; did you mean 'oak'?");
    world = good;
    world.assets[1].simpler = "oak";
    EXPECT_EQ(firstProblem(world), "'simpler' leads from 'oak' back to itself");
    world = good;
    world.assets.push_back({"card"});
    EXPECT_EQ(firstProblem(world), "there is already an asset named 'card'; names must differ");
}

} // namespace
} // namespace farfield::testing
