#include "farfield/preview/asset_usage.h"
#include "farfield/world/tables.h"
#include "preview/test_access.h"
#include "support/files.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;

constexpr int oak = 0;
constexpr int bark = 1;
constexpr int card = 2;
constexpr int well = 3;

/// A row of cells with objects, on modelled storage and a clock that the test advances.
class AssetPreview : public ::testing::Test {
protected:
    void start(const Storage& storage = {}) {
        preview.setLiveStorage(storage);
        preview.setWorld(world, folder.path(), nullptr);
    }

    void pass(Time duration) {
        const Time end = realTime + duration;
        while (scheduled && *scheduled <= end) {
            realTime = *scheduled;
            scheduled.reset();
            preview.advance();
        }
        realTime = end;
    }

    void moveHero(int column) {
        world.players[0].position = middleOf(1, column);
        preview.setWorld(world, folder.path(), nullptr);
        pass(1s);
    }

    std::vector<int> resident() const {
        std::vector<int> assets;
        for (const AssetView& view : preview.snapshot()->assets->resident) {
            assets.push_back(view.loaded ? view.asset : -1);
        }
        return assets;
    }

    ScratchFolder folder;
    World world = worldFrom(R"(
assets:
  - {name: oak, bytes: 2 MiB, size: 14, needs: [bark], simpler: card}
  - {name: bark, bytes: 4 MiB}
  - {name: card, bytes: 64 KiB}
  - {name: well, bytes: 1 MiB, size: 2}
groupings:
  - name: props
    grid: {rows: {count: 1, size: 100}, columns: {count: 20, size: 100}}
    source:
      kind: objects
      max_size: 32
      objects:
        - {asset: oak, position: [50, 0, 50], id: elder}
        - {asset: oak, position: [150, 0, 50]}
        - {asset: well, position: [160, 0, 50]}
        - {asset: oak, position: [250, 0, 50]}
        - {asset: well, position: [260, 0, 50]}
        - {asset: well, position: [1950, 0, 50]}
    lods: [{}, {min_size: 4, simplify: 1}]
blueprints: [{name: walk, rings: [1, 2]}]
players: [{name: hero, position: [50, 0, 50], blueprints: {props: walk}}]
)");
    Time realTime{0};
    std::optional<Time> scheduled;
    std::vector<std::pair<std::string, bool>> warnings;
    Preview preview{{.realTime = [this] { return realTime; },
                     .scheduleAdvance = [this](Time delay) { scheduled = realTime + delay; },
                     .onLoadEnded = [] {},
                     .readModel = [](const FileChunk&, auto&) -> Status { return Error{"these tests have no models"}; },
                     .onChanged = [] {},
                     .onRestarted = [] {},
                     .onModeChanged = [] {},
                     .onWarning = [this](const std::string& message,
                                         const auto& cell) { warnings.emplace_back(message, cell.has_value()); }}};
};

TEST_F(AssetPreview, SnapshotsTheJournalAndTheTimelineFollowAssets) {
    start();
    pass(1s);
    EXPECT_THAT(resident(), ElementsAre(oak, bark, card, well));
    const std::shared_ptr<const PreviewSnapshot> before = preview.snapshot();
    world.players[0].position.x += 1;
    preview.setWorld(world, folder.path(), nullptr);
    pass(1s);
    EXPECT_EQ(preview.snapshot()->assets, before->assets) << "the list is not read again while no asset changes";

    moveHero(20);
    EXPECT_THAT(resident(), ElementsAre(well));
    std::vector<std::string> ofBark;
    for (const Journal::Entry& entry : preview.journal().entries()) {
        if (entry.asset == "bark") {
            ofBark.push_back(entry.description());
        }
    }
    EXPECT_THAT(ofBark, ElementsAre("load started, urgent", "freed"));
    std::int64_t loads = 0;
    Bytes peak = 0;
    for (const Timeline::Sample& sample : preview.timeline().samples()) {
        loads += sample.assetLoads;
        peak = std::max(peak, sample.memory.assets);
    }
    EXPECT_EQ(loads, 4);
    EXPECT_EQ(peak, (7U << 20) + (64U << 10));
    preview.showPast(before);
    EXPECT_THAT(resident(), ElementsAre(oak, bark, card, well));
}

TEST_F(AssetPreview, AnAssetThatAnEditRemovesKeepsItsNameInTheJournal) {
    start();
    pass(1s);
    world.assets[oak].needs.clear();
    world.assets.erase(world.assets.begin() + bark);
    moveHero(1);
    EXPECT_EQ(resident().size(), 3U);
    EXPECT_TRUE(std::ranges::any_of(preview.journal().entries(), [](const Journal::Entry& entry) {
        return entry.kind == EventKind::freeAsset && entry.asset == "bark";
    }));
}

TEST_F(AssetPreview, UsageSaysWhoNeedsAnAssetAndWhatACellAloneAdds) {
    start();
    pass(1s);
    AssetUsage usage;
    usage.update(preview.snapshot());
    EXPECT_THAT(usage.cellsOf(bark), ElementsAre(BlockAddress{{0, {1, 1}}}, BlockAddress{{0, {1, 2}}}));
    EXPECT_THAT(usage.assetsOf({0, {1, 2}}).needed, ElementsAre(oak, bark, well));
    EXPECT_THAT(usage.assetsOf({0, {1, 2}}).alone, ElementsAre(well));
    EXPECT_THAT(usage.assetsOf({0, {1, 3}}).alone, ElementsAre(card));
    EXPECT_THAT(usage.assetsOf({0, {1, 20}}).alone, ElementsAre()) << "its well is in memory already";
    for (const ResidentAsset& asset : PreviewTestAccess::engine(preview).residentAssets()) {
        EXPECT_EQ(usage.cellCount(asset.asset), asset.sets);
    }
    moveHero(20);
    usage.update(preview.snapshot());
    EXPECT_THAT(usage.assetsOf({0, {1, 2}}).alone, ElementsAre(oak, bark));

    world.groupings[0].shareAssets = false;
    moveHero(1);
    usage.update(preview.snapshot());
    EXPECT_EQ(usage.copyCount(bark), 2);
    EXPECT_EQ(usage.cellCount(bark), 0);
    EXPECT_THAT(usage.assetsOf({0, {1, 1}}).alone, ElementsAre(oak, bark));
}

TEST_F(AssetPreview, WhyNamesTheAssetThatACellWaitsForOrHasFailedBy) {
    start({.preset = StoragePreset::hdd, .fail = {1}});
    pass(20ms);
    EXPECT_THAT(preview.explain({0, {1, 1}}).sentence, HasSubstr("waits for the asset 'bark' and 1 more (6 MiB)"));
    pass(30s);
    EXPECT_THAT(preview.explain({0, {1, 3}}).sentence,
                HasSubstr("cannot load, because the asset 'card' failed to load 3 times"));
    EXPECT_THAT(warnings, Contains(Pair(HasSubstr("'card'"), false)));
    EXPECT_THAT(preview.explain({0, {1, 5}}).sentence, HasSubstr("has no object in it"));
}

TEST_F(AssetPreview, ACellOfANewGridHasNoHistoryOfTheOldOne) {
    start();
    pass(1s);
    const auto showings = [this] {
        return std::ranges::count_if(preview.explain({0, {1, 2}}).history,
                                     [](const auto& line) { return line.second.ends_with("shown"); });
    };
    ASSERT_EQ(showings(), 1);
    world.groupings[0].grid.columns.size = 50;
    moveHero(1);
    EXPECT_EQ(showings(), 1);
}

TEST_F(AssetPreview, WhyCopesWithTheSetOfADeletedLod) {
    start({.preset = StoragePreset::hdd});
    pass(5s);
    world.groupings[0].lods.pop_back();
    world.blueprints[0].rings = {2};
    preview.setWorld(world, folder.path(), nullptr);
    ASSERT_EQ(PreviewTestAccess::engine(preview).cell(0, {1, 3}).value_or(WorldCell{}).shownLod, 2);
    EXPECT_THAT(preview.explain({0, {1, 3}}).facts, Contains(Pair("Objects", "2 at LOD 1")));
}

TEST_F(AssetPreview, WhySaysWhatPutsAnObjectThere) {
    ObjectTable table =
        ObjectTable::of(std::vector<InlineObject>{{.asset = "oak", .position = {70, 0, 20}, .id = "t9"}});
    table.file = "objects.csv";
    table.lines = {12};
    table.columns.emplace_back("owner").set(0, "the abbey");
    const auto tables = std::make_shared<Tables>();
    tables->objects["objects.csv"] = std::make_shared<const ObjectTable>(std::move(table));
    world.tables = {tables};
    world.groupings[0].source.file = "objects.csv";
    start();
    pass(1s);
    const auto why = [this](bool isInline, std::uint32_t row) {
        return preview.explainObject({0, isInline, row}).value_or(Explanation{});
    };
    EXPECT_EQ(why(false, 0).sentence,
              "It is in props, which takes objects under 32 m: it measures 14 m. LOD 1 shows it."
              "\n\nIts cell: LOD 1, because hero asks for it.");
    EXPECT_THAT(why(false, 0).facts,
                ::testing::IsSupersetOf({Pair("Asset", "oak"), Pair("Cell", "props, row 1, column 1"), Pair("Id", "t9"),
                                         Pair("From", "objects.csv, line 12")}));
    EXPECT_THAT(why(false, 0).columns, ElementsAre(Pair("owner", "the abbey")));
    EXPECT_THAT(why(true, 3).sentence, HasSubstr("shows it as the simpler 'card'"));
    EXPECT_THAT(why(true, 4).sentence, HasSubstr("LOD 2 leaves out what is under 4 m"));
    EXPECT_THAT(why(true, 5).sentence, HasSubstr("no player, region or keep-alive asks for it"));
    EXPECT_EQ(preview.explainObject({0, true, 6}), std::nullopt);
}

} // namespace
} // namespace farfield::testing
