#include "farfield/simulation/simulation.h"
#include "preview/preview_fixture.h"

#include <gmock/gmock.h>

#include <sstream>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(PreviewTest, AnEditAfterAnIdleTimeIsMadeAtThePresent) {
    setWorld();
    pass(50s);
    world.groupings[0].grid.rows.size /= 2;
    setWorld();
    EXPECT_EQ(preview.time(), 50s);
}

TEST_F(PreviewTest, StreamsAroundPlayersAndThenSchedulesNothing) {
    EXPECT_EQ(preview.snapshot(), nullptr);
    setWorld();
    EXPECT_FALSE(preview.isSettled());
    pass(1s);
    EXPECT_TRUE(preview.isSettled());
    EXPECT_EQ(statistics().shown, 9);
    EXPECT_EQ(scheduled, std::nullopt);
    EXPECT_THAT(warnings, ::testing::IsEmpty());
}

TEST_F(PreviewTest, PausesStepsAndChangesSpeed) {
    setWorld();
    preview.setPaused(true);
    pass(1s);
    EXPECT_EQ(statistics().loads, 0);
    preview.step();
    EXPECT_EQ(preview.time(), 16ms);
    EXPECT_GT(statistics().loads, 0);
    EXPECT_EQ(preview.mode(), PreviewMode::paused);
    preview.setSpeed(10);
    preview.setPaused(false);
    pass(1s);
    EXPECT_EQ(preview.now(), 10s + 16ms);
}

TEST_F(PreviewTest, ScrubbingResumesOnlyFreePlayThatWasRunning) {
    setWorld();
    pass(1s);
    const std::shared_ptr<const PreviewSnapshot> past = preview.snapshot();
    moveHero(50, 50);
    preview.showPast(past);
    EXPECT_EQ(preview.mode(), PreviewMode::scrubbing);
    EXPECT_EQ(preview.snapshot()->actors.at(0).position, middleOf(5, 5));
    EXPECT_EQ(preview.presentSnapshot()->actors.at(0).position, middleOf(50, 50));
    EXPECT_THAT(preview.explain({0, {5, 5}}).sentence, HasSubstr(" s: LOD 1, because its best user asks for it."));
    preview.showPast(nullptr);
    EXPECT_EQ(preview.mode(), PreviewMode::running);

    preview.showPast(past);
    preview.setPaused(true);
    preview.showPast(nullptr);
    EXPECT_EQ(preview.mode(), PreviewMode::paused);

    preview.enterScenario(scenario);
    preview.setPaused(false);
    pass(1s);
    preview.showPast(preview.timeline().keyframes().front().snapshot);
    preview.showPast(nullptr);
    EXPECT_EQ(preview.mode(), PreviewMode::paused);
}

TEST_F(PreviewTest, PlaysAScenarioToTheReportOfSimulateAndStaysEndedUntilARestart) {
    setWorld();
    preview.enterScenario(scenario);
    EXPECT_EQ(preview.mode(), PreviewMode::paused);
    preview.setPaused(false);
    pass(1min);
    ASSERT_EQ(preview.mode(), PreviewMode::ended);
    std::ostringstream played;
    std::ostringstream simulated;
    writeJson(*preview.report(), played);
    writeJson(std::get<Report>(simulate(world, scenario)), simulated);
    EXPECT_EQ(played.str(), simulated.str());

    preview.setPaused(false);
    EXPECT_EQ(preview.mode(), PreviewMode::ended);
    preview.restart();
    EXPECT_EQ(preview.mode(), PreviewMode::paused);
    preview.leaveScenario();
    EXPECT_EQ(preview.mode(), PreviewMode::running);
    EXPECT_EQ(preview.report(), nullptr);
}

TEST_F(PreviewTest, AnEditFastForwardsAPausedScenarioToTheSameTime) {
    setWorld();
    preview.enterScenario(scenario);
    preview.setPaused(false);
    pass(3s);
    preview.setPaused(true);
    const Time reached = preview.time();
    world.blueprints[0].rings = {2};
    setWorld(&scenario);
    EXPECT_FALSE(preview.isSettled());
    pass(1ms);
    EXPECT_EQ(preview.time(), reached);
    EXPECT_EQ(statistics().shown, 25);
    EXPECT_EQ(preview.mode(), PreviewMode::paused);
    EXPECT_TRUE(preview.isSettled());
}

TEST_F(PreviewTest, SnapshotsShowLoadedRegionsEvenWithoutCellsAndAfterARestart) {
    setWorld();
    pass(1s);
    EXPECT_FALSE(preview.snapshot()->regionLoaded("empty"));
    preview.setRegionLoaded("empty", true);
    EXPECT_TRUE(preview.snapshot()->regionLoaded("empty"));
    preview.setRegionLoaded("harbour", true);
    preview.restart();
    pass(1s);
    EXPECT_THAT(preview.snapshot()->loadedRegions, ::testing::ElementsAre(0, 1));
    EXPECT_EQ(preview.explain({0, {20, 20}}).sentence, "LOD 1, because region harbour asks for it.");
}

TEST_F(PreviewTest, ListsAndExplainsPooledSets) {
    setWorld();
    pass(1s);
    moveHero(5, 6);
    const PoolSnapshot pool = preview.pools(2).at(0);
    EXPECT_EQ(pool.setCount, 3U);
    EXPECT_EQ(pool.bytes, 3 << 20);
    EXPECT_EQ(pool.loads, 12);
    ASSERT_EQ(pool.sets.size(), 2U);
    EXPECT_EQ(pool.sets[1].distance, 2);
    EXPECT_EQ(pool.sets[1].age, 1s);
    EXPECT_THAT(preview.explain({0, {5, 4}}).sentence, HasSubstr("Its LOD 1 set is pooled, and would come back"));
}

TEST_F(PreviewTest, TheJournalFollowsGroupingsAsTheEngineDoes) {
    world.groupings.push_back(world.groupings[0]);
    world.groupings[1].name = "sea";
    setWorld();
    pass(1s);
    const std::size_t entries = preview.journal().entries().size();
    ASSERT_GT(entries, 9U);
    // From [land, sea] to [sky, land].
    std::swap(world.groupings[0], world.groupings[1]);
    world.groupings[0].name = "sky";
    setWorld();
    pass(1s);
    for (std::size_t index = 0; index < entries; ++index) {
        EXPECT_EQ(preview.journal().entries()[index].address.grouping, 1);
    }
    EXPECT_EQ(statistics().loads, 9);
}

TEST_F(PreviewTest, TheJournalGivesARenamedGroupingsEventsToItsNewIndex) {
    world.regions.clear();
    world.groupings.insert(world.groupings.begin(), world.groupings[0]);
    world.groupings[0].name = "a";
    setWorld();
    pass(1s);
    // From [a, land] to [c, a], where land became c.
    std::swap(world.groupings[0], world.groupings[1]);
    world.players[0].blueprints[0].grouping = world.groupings[0].name = "c";
    setWorld();
    EXPECT_EQ(preview.journal().entries().front().address.grouping, 0);
}

TEST_F(PreviewTest, ARenameOrAnUnrelatedEditReloadsNothingOnEitherStorage) {
    world.regions.clear();
    world.groupings[0].source.kind = SourceKind::noise;
    world.groupings[0].lods[0].resolution = 2;
    for (const std::optional<Storage>& storage : {std::optional(Storage{}), std::optional<Storage>()}) {
        preview.clear();
        preview.setLiveStorage(storage);
        setWorld();
        settle();
        const Sources before = preview.openedWorld().sources;
        world.players[0].blueprints[0].grouping = world.groupings[0].name += "s";
        setWorld();
        settle();
        EXPECT_EQ(preview.openedWorld().sources, before);

        world.groupings[0].lods.push_back(world.groupings[0].lods[0]);
        setWorld();
        settle();
        EXPECT_NE(preview.openedWorld().sources, before);
        EXPECT_EQ(statistics().shown, 9);
        EXPECT_EQ(statistics().loads, 9);
    }
}

TEST_F(PreviewTest, ASourceThatFailedToOpenIsTriedAgainAfterAnEdit) {
    world.groupings[0].source = {.kind = SourceKind::files, .folder = "chunks", .pattern = "{row}_{column}.bin"};
    setWorld();
    EXPECT_EQ(preview.openedWorld().problems.size(), 1U);
    std::filesystem::create_directory(folder / "chunks");
    folder.write("chunks/5_5.bin", "bytes");
    world.name = "edited";
    setWorld();
    EXPECT_EQ(preview.openedWorld().problems.size(), 0U);
}

TEST_F(PreviewTest, TheJournalAndTheTimelineStayBoundedOverALongRun) {
    setWorld();
    for (int update = 1; update <= 20'000; ++update) {
        world.players[0].position.x = 450 + update % 400 * 30;
        setWorld();
        preview.step();
    }
    const Timeline& timeline = preview.timeline();
    EXPECT_EQ(preview.journal().entries().size(), Journal::capacity);
    EXPECT_LE(timeline.samples().size(), Timeline::maxSamples);
    EXPECT_LE(timeline.keyframes().size(), Timeline::maxKeyframes);
    EXPECT_LT(timeline.keyframes().front().snapshot->time, 20s) << "it still reaches back to the start";
    std::int64_t loads = 0;
    for (const Timeline::Sample& sample : timeline.samples()) {
        loads += sample.loads;
    }
    EXPECT_EQ(loads, PreviewTestAccess::engine(preview).statistics().loads);
}

} // namespace
} // namespace farfield::testing
