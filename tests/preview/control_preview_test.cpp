// Hard budgets, frame limits, facing, switches, triggers and preloads, as the preview shows and explains them.
#include "preview/preview_fixture.h"

#include <gmock/gmock.h>

#include <set>

namespace farfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class ControlPreview : public PreviewTest {
protected:
    /// Groupings of 20 by 20 cells of 100 m, each given by its other keys.
    void start(const std::vector<std::string>& groupings, const std::string& rest) {
        std::string yaml = "groupings:\n";
        for (const std::string& keys : groupings) {
            yaml += "  - {grid: {rows: {count: 20, size: 100}, columns: {count: 20, size: 100}}, " + keys + "}\n";
        }
        world = worldFrom(yaml + rest);
        setWorld();
    }

    void startVillage() {
        start({"name: houses, when: {village: whole}, lods: [{bytes: 1 MiB}]",
               "name: ruins, when: {village: ruined}, lods: [{bytes: 1 MiB}]"},
              R"(
budget: {loads: 1}
switches: [{name: village, values: [whole, ruined]}]
blueprints: [{name: walk, rings: [1]}]
players: [{name: hero, position: [450, 0, 450], blueprints: {houses: walk, ruins: walk}}]
)");
        pass(5s);
    }

    void startInn() {
        start({"name: land, lods: [{bytes: 1 MiB}]"}, R"(
blueprints: [{name: walk, rings: [1]}, {name: indoors, rings: [0]}]
regions:
  - {name: inn, cells: [{grouping: land, rows: 15, columns: 15}]}
  - {name: cellar, cells: [{grouping: land, rows: 18, columns: 17..18}]}
triggers:
  - {name: gate, box: {min: [0, -5, 0], max: [100, 5, 100]}}
  - name: door
    box: {min: [900, -5, 900], max: [1000, 5, 1000]}
    load: [inn]
    preload: [cellar]
    blueprints: {land: indoors}
players: [{name: hero, position: [450, 0, 450], blueprints: {land: walk}}]
)");
        pass(1s);
    }

    /// Every load takes a second.
    void useSlowStorage() { preview.setLiveStorage(Storage{.latency = 1s}); }

    std::int64_t shown(int grouping, int lod = 1) const {
        return std::ranges::count_if(preview.snapshot()->states->cells, [=](const CellView& cell) {
            return cell.address.grouping == grouping && cell.shownLod == lod;
        });
    }
    std::string why(int grouping, int row, int column) const {
        return preview.explain({grouping, {row, column}}).sentence;
    }
    Actor hero() const { return preview.snapshot()->actors.at(0); }

    /// Drags the hero east at 100 m/s.
    void dragEast(int steps) {
        for (int step = 0; step < steps; ++step) {
            world.players[0].position.x += 2;
            setWorld();
            pass(20ms);
        }
    }
};

TEST_F(ControlPreview, ATriedBudgetShrinksTheDetailTowardsThePlayerAndSaysWhatItGaveWayTo) {
    start({"name: land, lods: [{bytes: 4 MiB}, {bytes: 1 MiB}]"}, R"(
budget: {memory: 200 MiB, hard: true}
blueprints: [{name: walk, rings: [2, 3]}]
players: [{name: hero, position: [950, 0, 950], blueprints: {land: walk}}]
)");
    pass(1s);
    ASSERT_EQ(shown(0), 25);
    EXPECT_THAT(preview.snapshot()->states->degraded, IsEmpty());

    preview.tryMemoryBudget(Bytes{70} << 20);
    pass(1s);
    const std::shared_ptr<const PreviewSnapshot> tight = preview.snapshot();
    EXPECT_EQ(tight->budget.memory, Bytes{70} << 20);
    EXPECT_LE(tight->statistics.bytes, Bytes{70} << 20);
    EXPECT_LT(shown(0), 25);
    EXPECT_EQ(tight->states->find({0, {10, 10}})->shownLod, 1);
    EXPECT_EQ(tight->states->findDegraded({0, {10, 10}}), nullptr);
    const DegradedView* corner = tight->states->findDegraded({0, {12, 12}});
    ASSERT_NE(corner, nullptr);
    EXPECT_EQ(corner->askedLod, 1);
    EXPECT_THAT(why(0, 12, 12), AllOf(HasSubstr("hero asks for LOD 1, but the hard budget of 70 MiB"),
                                      HasSubstr("It gave way to"), HasSubstr(" cells of land (")));
    EXPECT_EQ(preview.timeline().samples().front().memoryBudget, Bytes{200} << 20);
    EXPECT_EQ(preview.timeline().samples().back().memoryBudget, Bytes{70} << 20);
    EXPECT_GT(preview.timeline().samples().back().degraded, 0);

    preview.tryMemoryBudget(Bytes{4} << 20);
    pass(1s);
    EXPECT_EQ(why(0, 13, 13).rfind("Refused: hero asks for LOD 2, but the hard budget of 4 MiB has no room for it.", 0),
              0U);
    preview.showPast(tight);
    EXPECT_THAT(why(0, 12, 12), AllOf(HasSubstr("the hard budget of 70 MiB"), Not(HasSubstr("gave way"))));

    preview.tryMemoryBudget(Bytes{200} << 20);
    pass(5s);
    EXPECT_EQ(shown(0), 25);
    EXPECT_THAT(preview.snapshot()->states->degraded, IsEmpty());
}

TEST_F(ControlPreview, WhyNamesTheOtherGroupingsThatAreDegradedInACell) {
    start({"name: land, priority: 1, lods: [{bytes: 1 MiB}]", "name: props, lods: [{bytes: 4 MiB}]"}, R"(
budget: {memory: 14 MiB, hard: true}
blueprints: [{name: walk, rings: [1]}]
players: [{name: hero, position: [450, 0, 450], blueprints: {land: walk, props: walk}}]
)");
    pass(1s);
    EXPECT_EQ(why(0, 5, 5), "LOD 1, because hero asks for it.");
    EXPECT_EQ(why(0, 5, 6), "LOD 1, because hero asks for it. The hard budget has degraded props here.");
    EXPECT_THAT(why(1, 5, 6), HasSubstr("needed more: 9 cells of land (9 MiB) and 1 cell of props (4 MiB)."));
}

TEST_F(ControlPreview, WhyExplainsEveryCellOfADegradedWorldWithSpans) {
    start({"name: land, fallback: true, lods: [{bytes: 4 MiB}, {bytes: 2 MiB, span: 2}, {bytes: 1 MiB, span: 4}]"}, R"(
budget: {memory: 48 MiB, hard: true}
blueprints: [{name: walk, ranges: [200, 400, 700]}]
players: [{name: hero, position: [950, 0, 950], blueprints: {land: walk}}]
)");
    pass(5s);
    const std::shared_ptr<const CellStates> states = preview.snapshot()->states;
    ASSERT_THAT(states->degraded, Not(IsEmpty()));
    for (const DegradedView& cell : states->degraded) {
        EXPECT_THAT(preview.explain(cell.address).sentence, AllOf(HasSubstr("hero asks"), HasSubstr("hard budget")));
    }
    for (const CellView& cell : states->cells) {
        EXPECT_THAT(preview.explain(cell.address).sentence, AllOf(HasSubstr("hero asks"), Not(HasSubstr("are fixed"))));
    }
}

TEST_F(ControlPreview, TheTimelineCountsUpdatesOverTheFrameBudgetAsHitches) {
    start({"name: land, lods: [{attach_time: 1 ms, overrides: [{rows: 15, columns: 15, attach_time: 7 ms}]}]"}, R"(
budget: {frame_time: 2 ms, loads: 16}
blueprints: [{name: walk, rings: [1]}]
players: [{name: hero, position: [450, 0, 450], blueprints: {land: walk}}]
)");
    pass(1s);
    EXPECT_EQ(shown(0), 9);
    EXPECT_EQ(preview.timeline().worstFrameTime(), 2ms);
    EXPECT_EQ(preview.timeline().hitches(), 0);

    moveHero(15, 15);
    EXPECT_EQ(preview.timeline().worstFrameTime(), 7ms);
    EXPECT_EQ(preview.timeline().hitches(), 1);
    const std::vector<Timeline::Sample>& samples = preview.timeline().samples();
    const auto hitch = std::ranges::find(samples, 1, &Timeline::Sample::hitches);
    ASSERT_NE(hitch, samples.end());
    EXPECT_EQ(hitch->frameTime, 7ms);
    EXPECT_EQ(hitch->frameBudget, 2ms);
    EXPECT_GT(preview.snapshot()->frameTime, 0ms);
}

TEST_F(ControlPreview, ADraggedPlayerLooksAheadUntilTheDragRestsOrEnds) {
    start({"name: land, lods: [{}]"}, R"(
blueprints: [{name: drive, rings: [0], look_ahead: 5 s}]
players: [{name: hero, position: [110, 0, 450], blueprints: {land: drive}}]
)");
    pass(1s);
    dragEast(1);
    EXPECT_EQ(hero().velocity, Vec3{}) << "one jump is no drag";
    dragEast(30);
    EXPECT_NEAR(hero().velocity.x, 100, 2);
    EXPECT_EQ(hero().velocity.z, 0);
    EXPECT_NE(preview.snapshot()->states->find({0, {5, 6}}), nullptr);
    EXPECT_FALSE(preview.isSettled());

    pass(1s);
    EXPECT_EQ(hero().velocity, Vec3{});
    EXPECT_EQ(shown(0), 1);
    EXPECT_EQ(scheduled, std::nullopt);

    dragEast(10);
    ASSERT_GT(hero().velocity.x, 50);
    preview.stopPlayers();
    EXPECT_EQ(hero().velocity, Vec3{});
    dragEast(1);
    EXPECT_EQ(hero().velocity, Vec3{});
}

TEST_F(ControlPreview, APlayerTurnsByAnEditOrACallWithoutANewScene) {
    start({"name: land, lods: [{}]"}, R"(
blueprints: [{name: look, rings: [4], view: {angle: 90, behind: 0.25}}]
players: [{name: hero, position: [950, 0, 950], heading: 90, blueprints: {land: look}}]
)");
    pass(2s);
    const std::shared_ptr<const SceneData> scene = preview.snapshot()->scene;
    const auto wants = [this](int row, int column) {
        return preview.snapshot()->states->find({0, {row, column}}) != nullptr;
    };
    EXPECT_EQ(hero().heading, 90);
    EXPECT_TRUE(wants(10, 14) && !wants(10, 6));

    world.players[0].heading = 270;
    setWorld();
    pass(2s);
    EXPECT_EQ(hero().patterns.at(0).coneHeading, 270);
    EXPECT_TRUE(wants(10, 6) && !wants(10, 14));
    EXPECT_EQ(preview.snapshot()->scene, scene);
}

TEST_F(ControlPreview, ASwitchSwapsWithoutAGapAndWhyExplainsBothSides) {
    preview.setLiveStorage(Storage{.latency = 100ms});
    startVillage();
    EXPECT_THAT(preview.snapshot()->switchValues, ElementsAre("whole"));
    EXPECT_FALSE(preview.snapshot()->groupingOn(1));
    EXPECT_EQ(why(1, 5, 5), "Absent, because its grouping is off: the switch village is whole, and it needs ruined.");

    ASSERT_TRUE(preview.setSwitch("village", "ruined"));
    pass(400ms);
    EXPECT_TRUE(statistics().switching);
    EXPECT_THAT(why(0, 5, 5), HasSubstr("It stays until what the switch brings in has loaded."));
    EXPECT_THAT(why(1, 5, 5), HasSubstr("has loaded and waits for the other sets that the switch brings in"));
    for (int frame = 0; frame < 100; ++frame) {
        ASSERT_TRUE((shown(0) == 9 && shown(1) == 0) || (shown(0) == 0 && shown(1) == 9)) << frame;
        pass(16ms);
    }
    EXPECT_EQ(shown(1), 9);
    EXPECT_THAT(preview.snapshot()->groupingsOff, ElementsAre(0));
    EXPECT_THAT(preview.setSwitch("village", "burnt").error().message, HasSubstr("burnt"));
}

TEST_F(ControlPreview, ASwitchThatWasSetOutlastsEditsRenamesAndRestarts) {
    startVillage();
    ASSERT_TRUE(preview.setSwitch("village", "ruined"));
    world.budget.loads = 2;
    setWorld();
    pass(1s);
    EXPECT_EQ(shown(1), 9);

    world.switches[0].name = world.groupings[0].when[0].name = world.groupings[1].when[0].name = "town";
    setWorld();
    world.switches[0].values[1] = world.groupings[1].when[0].values[0] = "burnt";
    setWorld();
    pass(1s);
    EXPECT_THAT(preview.snapshot()->switchValues, ElementsAre("burnt"));

    preview.restart();
    pass(1s);
    EXPECT_EQ(shown(1), 9);
    EXPECT_EQ(statistics().loads, 9) << "the houses are never loaded";

    preview.enterScenario(scenario);
    EXPECT_THAT(preview.snapshot()->switchValues, ElementsAre("whole"));
}

TEST_F(ControlPreview, AChangedStartValueReplacesTheUsersChoice) {
    startVillage();
    ASSERT_TRUE(preview.setSwitch("village", "whole"));
    world.switches[0].start = "ruined";
    setWorld();
    pass(1s);
    EXPECT_THAT(preview.snapshot()->switchValues, ElementsAre("ruined"));
    preview.restart();
    pass(1s);
    EXPECT_THAT(preview.snapshot()->switchValues, ElementsAre("ruined"));
}

TEST_F(ControlPreview, SaysOnceWhyAStepStoppedTheScenario) {
    start({"name: land, lods: [{bytes: 1}]"}, "endless: [rows, columns]\nblueprints: [{name: far, ranges: [5000]}]");
    preview.enterScenario(
        scenarioFrom("steps: [spawn_player: {name: q, blueprints: {land: far}}, set_range_scale: 100, settle]"));
    preview.step();
    preview.step();
    EXPECT_TRUE(preview.overran());
    EXPECT_THAT(warnings,
                ElementsAre(HasSubstr("the scenario has stopped: with a range scale of 100, blueprint 'far'")));
}

TEST_F(ControlPreview, ATriggerShowsInTheSnapshotAndInWhy) {
    startInn();
    EXPECT_THAT(preview.snapshot()->occupiedTriggers, IsEmpty());
    moveHero(10, 10);
    const std::shared_ptr<const PreviewSnapshot> inside = preview.snapshot();
    EXPECT_THAT(inside->occupiedTriggers, ElementsAre(1));
    EXPECT_THAT(hero().triggers, ElementsAre(1));
    EXPECT_EQ(inside->regionState("inn"), RegionState::loaded);
    EXPECT_EQ(inside->regionState("cellar"), RegionState::preloaded);
    EXPECT_EQ(std::ranges::count(inside->states->unusedSets, UnusedSet::Kind::preloaded, &UnusedSet::kind), 2);
    EXPECT_THAT(why(0, 15, 15), HasSubstr("The trigger door loads region inn while a player is inside."));
    EXPECT_THAT(why(0, 10, 11), HasSubstr("The trigger door gives hero the blueprint indoors."));
    EXPECT_THAT(why(0, 18, 17), HasSubstr("Its LOD 1 set is preloaded for region cellar, by the trigger door"));
    EXPECT_EQ(preview.explain({0, {18, 17}}).history.back().second, "LOD 1 preload started");

    // What the trigger loaded was not the user's choice, so a restart does not keep it.
    preview.restart();
    moveHero(5, 5);
    EXPECT_THAT(preview.snapshot()->loadedRegions, IsEmpty());
    EXPECT_THAT(preview.snapshot()->preloadedRegions, IsEmpty());
}

TEST_F(ControlPreview, APreloadedRegionOutlastsARestartAndIsShownWithoutALoad) {
    startInn();
    preview.setRegionState("cellar", RegionState::preloaded);
    world.regions[1].name = world.triggers[1].preload[0] = "vault";
    setWorld();
    preview.restart();
    pass(1s);
    EXPECT_EQ(statistics().preloaded, 2);
    EXPECT_EQ(shown(0), 9);
    EXPECT_EQ(preview.timeline().samples().back().memory.preloaded, Bytes{2} << 20);

    preview.setRegionLoaded("vault", true);
    pass(1s);
    EXPECT_EQ(shown(0), 11);
    EXPECT_EQ(statistics().loads, 11);
    EXPECT_THAT(preview.snapshot()->states->unusedSets, IsEmpty());
}

TEST_F(ControlPreview, WhyNamesTheGroupingThatASetIsShownAfter) {
    preview.setLiveStorage(Storage{.throughput = Bytes{1} << 20});
    start({"name: props, after: [collision], priority: 1, lods: [{bytes: 1 KiB}]",
           "name: collision, lods: [{bytes: 4 MiB}]"},
          R"(
blueprints: [{name: stand, rings: [0]}]
players: [{name: hero, position: [450, 0, 450], blueprints: {props: stand, collision: stand}}]
)");
    std::set<std::string> said;
    for (int frame = 0; frame < 300; ++frame) {
        pass(16ms);
        said.insert(why(0, 5, 5));
    }
    EXPECT_THAT(said, ::testing::Contains(HasSubstr("waits for 1 set of collision, which must be shown first")));
    EXPECT_EQ(why(0, 5, 5), "LOD 1, because hero asks for it.");
}

TEST_F(ControlPreview, WhySaysThatAFallbackStandsIn) {
    useSlowStorage();
    start({"name: land, fallback: true, lods: [{bytes: 4 MiB}, {bytes: 1 MiB}]"}, R"(
budget: {loads: 1}
blueprints: [{name: stand, rings: [0]}]
players: [{name: hero, position: [450, 0, 450], blueprints: {land: stand}}]
)");
    pass(500ms);
    EXPECT_EQ(
        why(0, 5, 5),
        "Late: hero asks for a better LOD, but the grouping's fallback comes first. That is LOD 2, which is loading.");
    pass(1s);
    ASSERT_EQ(shown(0, 2), 1);
    EXPECT_THAT(why(0, 5, 5), HasSubstr("LOD 2 stands in, as the grouping's fallback."));
    pass(1s);
    EXPECT_EQ(why(0, 5, 5), "LOD 1, because hero asks for it.");
}

TEST_F(ControlPreview, ASetThatWaitsToBeReleasedIsNotCalledHeld) {
    world.budget.releases = 1;
    setWorld();
    pass(1s);
    world.players[0].blueprints.clear();
    setWorld();
    const std::shared_ptr<const PreviewSnapshot> snapshot = preview.snapshot();
    ASSERT_EQ(snapshot->statistics.releasing, 8);
    EXPECT_THAT(preview.explain(snapshot->states->cells.at(0).address).sentence, HasSubstr("limits the releases"));
    pass(1s);
    EXPECT_EQ(shown(0), 0);
}

TEST_F(ControlPreview, FreePlayUpdatesAtTheTickThatItIsGiven) {
    world.budget = {.loads = 16, .attaches = 1};
    preview.setLiveTick(100ms);
    setWorld();
    pass(550ms);
    EXPECT_THAT(shown(0), AllOf(::testing::Ge(4), ::testing::Le(5)));
    const Time before = preview.now();
    preview.step();
    EXPECT_EQ(preview.time(), before + 100ms);
}

} // namespace
} // namespace farfield::testing
