#include "farfield/preview/object_shapes.h"
#include "farfield/preview/opened_world.h"
#include "support/required.h"
#include "support/worlds.h"

#include <gtest/gtest.h>

namespace farfield::testing {
namespace {

constexpr Vec3 down{0, -1, 0};

const std::string village = R"(
assets:
  - {name: house, bytes: 1, size: 10, model: house.glb, simpler: hut}
  - {name: hut, bytes: 1, size: 10}
  - {name: pot, bytes: 1}
groupings:
  - name: props
    grid: {rows: {count: 4, size: 100}, columns: {count: 4, size: 100}, endless: [columns]}
    source:
      kind: objects
      objects:
        - {asset: pot, position: [252, 0, 50]}
        - {asset: house, position: [250, 0, 50], yaw: 45}
        - {asset: house, position: [280, 900, 50]}
    lods: [{}, {min_size: 4, simplify: 1}]
)";

const std::string hills = R"(
  - name: land
    grid: {rows: {count: 1, size: 400}, columns: {count: 1, size: 400}, endless: [columns]}
    source: {kind: noise, height: 200, feature_size: 300}
    lods: [{resolution: 40}, {resolution: 2}]
)";

PreviewSnapshot showing(const std::string& yaml, std::vector<CellView> cells) {
    return {.scene = openWorldSources(worldFrom(yaml), "", {}, nullptr).scene,
            .states = std::make_shared<const CellStates>(CellStates{std::move(cells), {}})};
}

TEST(ObjectShapes, ARayPicksTheFirstTurnedBoxOfAShownSet) {
    const PreviewSnapshot snapshot = showing(village, {{.address = {0, {1, 3}}, .shownLod = 1}});
    ObjectShapes shapes(snapshot);
    const ShownObject house = required(shapes.pickAlong({256, 100, 50}, down, 0));
    EXPECT_EQ(house.inlineIndex, 1);
    EXPECT_EQ(house.address, (CellAddress{0, {1, 3}}));
    EXPECT_NEAR(house.distance, 90, 1e-9);
    EXPECT_FALSE(shapes.pickAlong({254.5, 100, 54.5}, down, 0)) << "a corner, were it not turned";
    EXPECT_EQ(required(shapes.pickAlong({252, 100, 50}, down, 0)).inlineIndex, 1) << "the pot is inside";
    EXPECT_FALSE(shapes.pickAlong({256, 100, 50}, down, 0, [](const CellAddress&) { return false; }));

    const PreviewSnapshot loading = showing(village, {{.address = {0, {1, 3}}, .wantedLod = 1}});
    EXPECT_FALSE(ObjectShapes(loading).pickAlong({256, 100, 50}, down, 0));
}

TEST(ObjectShapes, TheMapPicksTheSmallestAndALodLeavesOutAndSimplifies) {
    const PreviewSnapshot snapshot =
        showing(village, {{.address = {0, {1, 3}}, .shownLod = 1}, {.address = {0, {1, 7}}, .shownLod = 2}});
    ObjectShapes shapes(snapshot);
    EXPECT_EQ(required(shapes.pickOnMap({252, 0, 50}, 2, 0.1)).inlineIndex, 0);
    EXPECT_FALSE(shapes.pickOnMap({265, 0, 50}, 2, 0.1));
    const ShownObject repeated = required(shapes.pickOnMap({652, 0, 50}, 2, 0.1));
    EXPECT_EQ(repeated.lod, 2);
    EXPECT_EQ(repeated.ownAsset, 0);
    EXPECT_EQ(repeated.object.asset, 1);
    EXPECT_EQ(repeated.box.pivot, (Vec3{650, 0, 50}));
    EXPECT_EQ(shapes.objectsIn({0, {1, 7}}).size(), 2U);
    EXPECT_EQ(required(shapes.findInline(0, 1, {700, 0, 0})).address.cell.column, 7);
    EXPECT_EQ(required(shapes.findInline(0, 0, {700, 0, 0})).address.cell.column, 3);
}

TEST(ObjectShapes, AModelIsPickedByItsTriangles) {
    const PreviewSnapshot snapshot = showing(village, {{.address = {0, {1, 3}}, .shownLod = 1}});
    AssetModel model{.levels = {{}}};
    model.levels[0].mesh.vertices = {{{0, 3, 0}}, {{0, 3, 20}}, {{20, 3, 0}}};
    model.levels[0].mesh.indices = {0, 1, 2};
    model.bounds = boundsOf(model.levels[0].mesh);
    snapshot.scene->models->set("house.glb", std::make_shared<const AssetModel>(model));
    ObjectShapes shapes(snapshot);
    EXPECT_NEAR(required(shapes.pickAlong({285, 1000, 55}, down, 0)).distance, 97, 1e-9);
    EXPECT_FALSE(shapes.pickAlong({295, 1000, 65}, down, 0)) << "inside its box, but beside the triangle";
}

TEST(ObjectShapes, ObjectsStandOnTheMeshOfAnyLod) {
    std::vector<double> heights;
    for (const std::uint8_t lod : {std::uint8_t{1}, std::uint8_t{2}}) {
        const PreviewSnapshot snapshot = showing(
            village + hills, {{.address = {0, {1, 3}}, .shownLod = 1}, {.address = {1, {1, 1}}, .shownLod = lod}});
        Cancellation never;
        const MeshStore::Shared chunk = *snapshot.scene->terrain[1]->read(lod, {1, 1}, never);
        heights.push_back(chunk->heights.heightAt(253, 57));
        ObjectShapes shapes(snapshot);
        const double ground = shapes.groundAt(0, {253, 0, 57});
        EXPECT_NEAR(ground, heights.front(), 1e-3);
        const auto heightOf = [&](const PlacedObject& object) { return shapes.boxOf(object, {0, {1, 3}}).pivot.y; };
        EXPECT_NEAR(heightOf({.position = {253, 0, 57}, .onGround = true}), heights.back(), 1e-3);
        EXPECT_NEAR(heightOf({.position = {253, ground + 2, 57}}), heights.back() + 2, 1e-3);
        EXPECT_EQ(heightOf({.position = {253, 900, 57}}), 900) << "far above the ground";
    }
    EXPECT_GT(std::abs(heights[0] - heights[1]), 1);
}

} // namespace
} // namespace farfield::testing
