#include "farfield/preview/asset_usage.h"
#include "farfield/preview/object_shapes.h"
#include "farfield/world/text.h"
#include "preview/preview_fixture.h"
#include "support/required.h"

namespace farfield::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;
using ::testing::StartsWith;

/// One block of 4 by 4 cells that a region asks for, and a hero who asks for the cell that it stands in.
class BlockPreview : public PreviewTest {
protected:
    BlockPreview() {
        world = landWith(
            "[{bytes: 1 MiB}, {bytes: 2 MiB, span: 2}, {bytes: 3 MiB, span: 4, pool: {kind: lru, capacity: 4}}]", R"(
budget: {loads: 1}
blueprints: [{name: here, rings: [0]}]
regions: [{name: vale, load_at_start: true, cells: [{grouping: land, lod: 3, rows: 3, columns: 2}]}]
players: [{name: hero, position: [850, 0, 850], blueprints: {land: here}}]
)");
    }

    std::string why(int row, int column, int span = 0) const {
        return preview.explain({0, {row, column}}, span).sentence;
    }

    void startSlowly() {
        preview.setLiveStorage(Storage{.latency = 10s});
        setWorld();
        pass(25s);
    }
};

TEST_F(BlockPreview, AnyCellExplainsTheBlockThatShowsIt) {
    setWorld();
    pass(1s);
    const Explanation block = preview.explain({0, {4, 3}});
    EXPECT_EQ(block.title, "land, rows 1..4, columns 1..4");
    EXPECT_EQ(block.sentence, "LOD 3, because region vale asks for it.");
    EXPECT_THAT(block.facts, Contains(Pair("Block", "4 × 4 cells")));
    EXPECT_THAT(block.facts, Contains(Pair("Bounds", "x 0 to 400 m\nz 0 to 400 m")));
    EXPECT_THAT(block.facts, Contains(Pair("Chunks", "1, 3 MiB")));
    EXPECT_EQ(block.history.at(0).second, "LOD 3 shown");
    EXPECT_EQ(why(5, 3), "Absent, because no player, region or keep-alive asks for it.");
    EXPECT_EQ(why(4, 3, 2), "Not shown by itself: it is part of the block at rows 1..4, columns 1..4.");
}

TEST_F(BlockPreview, SaysForWhomABlockWasSplitAndCountsTheNeighbours) {
    setWorld();
    pass(1s);
    moveHero(1, 1);
    EXPECT_EQ(
        why(1, 1),
        "LOD 1, because hero asks for it. The LOD 3 set around it is pooled, and would come back without a load.");
    EXPECT_THAT(why(3, 4),
                StartsWith("LOD 2, which is finer than anyone asks: region vale asks for LOD 3. But the LOD 3 "
                           "block at rows 1..4, columns 1..4 is split, because hero asks for a better LOD in "
                           "another part of it."));
    EXPECT_THAT(why(2, 2), HasSubstr("But the LOD 2 block at rows 1..2, columns 1..2 is split, because hero asks"));
    const Explanation east = preview.explain({0, {1, 3}});
    EXPECT_THAT(east.facts, Contains(Pair("Neighbours", "west 2 of LOD 1\nnorth LOD 2")));
    EXPECT_THAT(east.users, ElementsAre(Pair("LOD 3", "region vale")));
    EXPECT_EQ(why(1, 1, 4),
              "Not shown as a whole: it has 7 finer sets in its place. Its LOD 3 set is pooled, and would "
              "come back without a load.");
}

TEST_F(BlockPreview, FollowsASplitAndAMergeLoadByLoad) {
    world.groupings[0].lods[2].pool = {};
    startSlowly();
    moveHero(1, 1);
    pass(10s);
    EXPECT_EQ(why(1, 1), "LOD 3, and being split, because hero asks for a better LOD in it. It stays until the 7 sets "
                         "that replace it have loaded; 1 has so far. The part here, the LOD 1 cell at row 1, column 1, "
                         "has loaded and waits for 6 others of its split.");
    EXPECT_EQ(why(1, 1, 1), "Late: hero asks for LOD 1, which has loaded and waits for 6 others of its split. Until "
                            "then the LOD 3 block at rows 1..4, columns 1..4 stays.");
    const std::shared_ptr<const PreviewSnapshot> splitting = preview.snapshot();
    EXPECT_EQ(std::ranges::count(splitting->states->cells, SwapKind::split, &CellView::swap), 8);

    pass(70s);
    EXPECT_EQ(why(1, 1), "LOD 1, because hero asks for it.");
    moveHero(300, 300);
    EXPECT_EQ(why(2, 2), "LOD 1, which nothing asks for any more. It stays until it is merged into the LOD 3 block at "
                         "rows 1..4, columns 1..4: region vale asks for it, and it is loading.");
    EXPECT_THAT(why(2, 2, 4), HasSubstr("Until then the 7 finer sets in it stay."));

    preview.showPast(splitting);
    EXPECT_THAT(why(4, 4), HasSubstr("LOD 3, and being split, because a user asks for a better LOD in it."));
}

TEST_F(BlockPreview, NamesTheFailedBlockThatStallsASplit) {
    for (const char* name : {"3_1_1", "2_1_2", "2_2_2", "1_1_1", "1_1_2", "1_2_1", "1_2_2", "1_9_9"}) {
        folder.write(text::join(name, ".bin"), "chunk");
    }
    world.groupings[0].source = {.kind = SourceKind::files, .folder = ".", .pattern = "{lod}_{row}_{column}.bin"};
    preview.setLiveStorage(Storage{.latency = 1s});
    setWorld();
    pass(10s);
    moveHero(1, 1);
    pass(60s);
    EXPECT_THAT(why(1, 1),
                HasSubstr("6 have so far. The split is stalled by the LOD 2 block at rows 3..4, columns 1..2, "
                          "which failed to load three times ("));
    EXPECT_THAT(why(1, 1), HasSubstr("a chunk file is missing"));
    EXPECT_THAT(why(1, 3, 2), HasSubstr("has loaded and waits for 1 other of its split; the LOD 2 block at rows 3..4, "
                                        "columns 1..2 has failed"));
}

TEST_F(BlockPreview, AKeepBoxHoldsABlockByAnyOfItsCells) {
    world.keepAlives.push_back({.name = "fire", .grouping = "land", .position = middleOf(4, 6), .margin = 170});
    setWorld();
    pass(1s);
    preview.setRegionLoaded("vale", false);
    pass(1s);
    EXPECT_EQ(why(1, 1), "Held at LOD 3: nothing asks for it, but the keep box of fire touches it.");
}

TEST_F(BlockPreview, ThePastKeepsItsSpansAfterAnEdit) {
    startSlowly();
    const std::shared_ptr<const PreviewSnapshot> before = preview.snapshot();
    world.groupings[0].lods[2].span = 8;
    setWorld();
    EXPECT_THAT(why(4, 4), HasSubstr("LOD 3"));
    pass(25s);
    EXPECT_EQ(preview.explain({0, {4, 4}}).title, "land, rows 1..8, columns 1..8");
    preview.showPast(before);
    EXPECT_EQ(preview.explain({0, {4, 4}}).title, "land, rows 1..4, columns 1..4");
    EXPECT_THAT(why(8, 8), HasSubstr("Absent"));
}

TEST_F(BlockPreview, TheCameraSeesEachLodAsManyBlocksFar) {
    world = landWith("[{}, {span: 8}, {span: 64}]");
    setWorld();
    preview.setCamera(CameraPlayer{6400, middleOf(100, 100)});
    pass(1s);
    const World& running = PreviewTestAccess::engine(preview).world();
    EXPECT_THAT(running.blueprints.back().ranges, ElementsAre(100, 800, 6400));
}

TEST_F(BlockPreview, AnObjectOfACoarseBlockStandsOnTheShownTerrainAndIsPickedAndExplained) {
    world = worldFrom(R"(
assets: [{name: tower, bytes: 1 MiB, size: 30}, {name: hut, bytes: 2 MiB, size: 20}]
groupings:
  - name: land
    grid: {rows: {count: 16, size: 100}, columns: {count: 16, size: 100}, endless: [columns]}
    source: {kind: noise, height: 200, feature_size: 300}
    lods: [{resolution: 16}, {resolution: 2, span: 8}]
  - name: props
    grid:
      rows: {count: 16, size: 100}
      columns: {count: 16, size: 100}
      endless: [columns]
      disabled: [{rows: 2, columns: 2}]
    source:
      kind: objects
      objects: [{asset: tower, position: [730, 0, 640]}, {asset: hut, position: [150, 0, 150]}]
    lods: [{}, {span: 8}]
blueprints: [{name: far, cells: [{lod: 2, rows: 0, columns: 0}]}]
players: [{name: hero, position: [1650, 0, 50], blueprints: {land: far, props: far}}]
)");
    preview.setLiveStorage(std::nullopt);
    setWorld();
    settle();
    const std::shared_ptr<const PreviewSnapshot> snapshot = preview.snapshot();
    ObjectShapes shapes(*snapshot);
    const ShownObject tower = required(shapes.pickAlong({2330, 1000, 640}, {0, -1, 0}, 0));
    EXPECT_EQ(tower.address, (CellAddress{1, {7, 24}}));
    EXPECT_EQ(tower.lod, 2);
    const MeshStore::Shared ground = snapshot->scene->terrain[0]->find(2, {1, 1});
    ASSERT_NE(ground, nullptr);
    EXPECT_NEAR(tower.box.pivot.y, ground->heights.heightAt(730, 640), 1e-6);
    EXPECT_GT(std::abs(tower.box.pivot.y - shapes.groundAt(1, {730, 0, 640})), 1) << "the best LOD is elsewhere";
    EXPECT_EQ(required(shapes.pickOnMap({2330, 0, 640}, 2, 1)).inlineIndex, 0);
    EXPECT_EQ(required(shapes.findInline(1, 0)).box.pivot, tower.box.pivot);
    EXPECT_EQ(shapes.objectsIn({1, {3, 19}}).size(), 1U) << "the hut's cell is disabled";
    EXPECT_FALSE(shapes.findInline(1, 1));

    const Explanation why = required(preview.explainObject({1, true, 0, {1600, 0, 0}}));
    EXPECT_THAT(why.sentence, HasSubstr("LOD 2 shows it.\n\nIts block: LOD 2, because hero asks for it."));
    EXPECT_THAT(why.facts, Contains(Pair("Block", "rows 1..8, columns 17..24 (grid 1..8, 1..8)")));
    EXPECT_THAT(required(preview.explainObject({1, true, 1, {1600, 0, 0}})).sentence,
                HasSubstr("its cell is disabled"));
    EXPECT_THAT(preview.explain({1, {1, 17}}).facts, Contains(Pair("Objects", "1 at LOD 2")));

    AssetUsage usage;
    usage.update(snapshot);
    EXPECT_THAT(usage.cellsOf(0), ElementsAre(BlockAddress{{1, {1, 17}}, 8}));
    EXPECT_THAT(usage.assetsOf({1, {5, 20}}).alone, ElementsAre(0));
}

} // namespace
} // namespace farfield::testing
