#include "streaming/game_host.h"

namespace farfield::testing {
namespace {

/// Ends all loads and updates until the engine has settled. Returns the attaches, detaches and microseconds of each
/// update that had any, as in "+2 -1 700".
std::vector<std::string> framesOf(Engine& engine, Time now = 1s) {
    std::vector<std::string> frames;
    for (int left = 100; left == 100 || (left > 0 && !engine.statistics().settled()); --left) {
        const Update update = engine.update(now);
        const auto attaches = std::ranges::count(update.events, EventKind::attach, &Event::kind);
        const auto detaches = std::ranges::count(update.events, EventKind::detach, &Event::kind);
        if (attaches + detaches > 0) {
            frames.push_back(text::join("+", attaches, " -", detaches, " ", update.frameTime / 1us));
        }
        for (const Event& event : std::vector(update.events.begin(), update.events.end())) {
            if (event.kind == EventKind::load || event.kind == EventKind::loadAsset) {
                engine.finishLoad(event.set);
            }
        }
    }
    return frames;
}

TEST(Frames, AttachAndDetachOnlyAsMuchAsFits) {
    GameHost host(landWith("[{attach_time: 1 ms, detach_time: 0.6 ms}]", "budget: {loads: 9, frame_time: 2 ms}"));
    host.addUsers(1, columns(1, 5));
    EXPECT_THAT(framesOf(host.engine), ElementsAre("+2 -0 2000", "+2 -0 2000", "+1 -0 1000"));
    host.removeUsers(1, columns(1, 5));
    EXPECT_THAT(framesOf(host.engine), ElementsAre("+0 -3 1800", "+0 -2 1200"));
}

TEST(Frames, AlwaysHaveOneReleaseAndOneAttach) {
    GameHost host(landWith("[{attach_time: 5 ms, detach_time: 3 ms}]", "budget: {loads: 9, frame_time: 2 ms}"));
    host.addUsers(1, columns(1, 3));
    framesOf(host.engine);
    host.removeUsers(1, columns(1, 3));
    host.addUsers(1, columns(11, 13));
    EXPECT_THAT(framesOf(host.engine), ElementsAre("+0 -1 3000", "+1 -1 8000", "+1 -1 8000", "+1 -0 5000"));
}

TEST(Frames, CountOverridesAndObjects) {
    GameHost host(worldOf({R"(name: props, source: {kind: objects, objects: [{asset: oak, position: [10, 0, 10]},
        {asset: oak, position: [20, 0, 10]}, {asset: oak, position: [110, 0, 10]}]},
      lods: [{attach_time: 1 ms, object_time: 0.1 ms,
              overrides: [{rows: 1, columns: 2, attach_time: 3 ms, detach_time: 2 ms}]}])"},
                          "assets: [{name: oak, bytes: 1}]"));
    host.addUsers(1, columns(1, 2));
    EXPECT_THAT(framesOf(host.engine), ElementsAre("+2 -0 4300"));
    host.removeUsers(1, columns(1, 2));
    EXPECT_THAT(framesOf(host.engine), ElementsAre("+0 -2 2000"));
}

TEST(Frames, KeepASwapWholeAndAlone) {
    GameHost host(landWith("[{attach_time: 1 ms}, {span: 2, detach_time: 0.5 ms}]",
                           "budget: {loads: 9, frame_time: 2 ms, releases: 1}"));
    host.addUsers(2, columns(1, 4));
    framesOf(host.engine);
    host.addUsers(1, columns(2, 3));
    EXPECT_THAT(framesOf(host.engine), ElementsAre("+4 -1 4500", "+4 -1 4500"));
    host.removeUsers(1, columns(2, 3));
    EXPECT_THAT(framesOf(host.engine), ElementsAre("+2 -8 0")); // sets with a successor are no releases
}

TEST(Frames, LeaveAWaitingReleaseShownAndUnsettled) {
    GameHost host(landWith("[{}]", "budget: {releases: 2}"));
    host.addUsers(1, columns(1, 5));
    host.settle();
    host.removeUsers(1, columns(1, 5));
    host.update();
    EXPECT_EQ(host.showing().size(), 3U);
    EXPECT_EQ(host.engine.statistics().releasing, 3);
    EXPECT_FALSE(host.engine.statistics().settled());
    EXPECT_LE(host.engine.nextDeadline().value_or(1h), host.now + 1ns);

    // Those that are wanted again just stay.
    host.addUsers(1, columns(1, 5));
    host.settle();
    EXPECT_EQ(host.row(5), "11111");
    EXPECT_EQ(host.engine.statistics().loads, 7);
}

/// A region of 100,000 cells, two small ones of other priorities, and one of 160,000.
class HugeRegion : public ::testing::Test {
protected:
    /// Updates once. Returns the loads that started, which it has ended.
    std::vector<Event> step() {
        const Update update = engine.update(now += 10us);
        EXPECT_LE(std::ranges::count(update.events, EventKind::attach, &Event::kind), 64);
        EXPECT_LE(std::ranges::count(update.events, EventKind::detach, &Event::kind), 64);
        std::vector<Event> loads;
        std::ranges::copy_if(update.events, std::back_inserter(loads),
                             [](const Event& event) { return event.kind == EventKind::load; });
        for (const Event& load : loads) {
            engine.finishLoad(load.set);
        }
        return loads;
    }

    /// Returns the number of updates that it took.
    int settle() {
        int updates = 0;
        for (; updates < 5000 && !engine.statistics().settled(); ++updates) {
            step();
        }
        return updates;
    }

    Engine engine = std::move(*Engine::create(worldFrom(R"(
budget: {loads: 64, attaches: 64, releases: 64}
groupings: [{name: land, grid: {rows: {count: 500, size: 10}, columns: {count: 500, size: 10}}, lods: [{}]}]
regions:
  - {name: huge, load_at_start: true, cells: [{grouping: land, rows: 1..250, columns: 1..400}]}
  - {name: sooner, priority: 1, cells: [{grouping: land, rows: 243..250, columns: 393..400}]}
  - {name: later, priority: -1, cells: [{grouping: land, rows: 251, columns: 1..32}]}
  - {name: vast, cells: [{grouping: land, rows: 101..500, columns: 1..400}]}
)")));
    Time now{0};
};

TEST_F(HugeRegion, LoadsInOrderOfPriorityAndCountsAllThatIsQueued) {
    engine.loadRegion("later");
    step();
    EXPECT_EQ(engine.statistics().queued, 100'032 - 64);
    EXPECT_EQ(engine.cell(0, {250, 400}).value_or(WorldCell{}).progress, Progress::queued);
    EXPECT_EQ(engine.regionProgress("huge").total, 100'000);

    engine.loadRegion("sooner");
    const std::vector<Event> sooner = step();
    EXPECT_EQ(std::ranges::count(sooner, 1, &Event::priority), 64);
    step();
    EXPECT_TRUE(engine.regionReady("sooner"));
    EXPECT_FALSE(engine.regionReady("huge"));
    EXPECT_EQ(engine.regionProgress("huge").done, 128);

    std::vector<Event> last;
    for (int left = 100'032 / 64 - 3; left > 0; --left) {
        last = step();
    }
    EXPECT_EQ(std::ranges::count(last, -1, &Event::priority), 32);
    EXPECT_EQ(settle(), 1);
    EXPECT_TRUE(engine.regionReady("huge"));
    EXPECT_EQ(engine.statistics().shown, 100'032);
    EXPECT_EQ(engine.statistics().loads, 100'032);
}

TEST_F(HugeRegion, UnloadsAtItsLimitAndKeepsWhatIsWantedAgain) {
    settle();
    engine.unloadRegion("huge");
    step();
    EXPECT_EQ(engine.statistics().releasing, 100'000 - 64);
    engine.loadRegion("sooner");
    EXPECT_LE(settle(), 100'000 / 64 + 1);
    EXPECT_EQ(engine.statistics().shown, 64);
    EXPECT_EQ(engine.statistics().worldCells, 64);
    EXPECT_TRUE(engine.regionReady("sooner"));
}

TEST_F(HugeRegion, CanBeUnloadedBeforeMostOfItHasStarted) {
    step();
    step();
    engine.unloadRegion("huge");
    EXPECT_THAT(step(), IsEmpty());
    EXPECT_EQ(engine.statistics().queued, 0);
    EXPECT_LE(settle(), 2);
    EXPECT_EQ(engine.statistics().worldCells, 0);
    EXPECT_EQ(engine.statistics().loads, 128);
}

// Its users come and go over several updates.
TEST_F(HugeRegion, AStillLargerOneCanChangeItsStateAtAnyMoment) {
    engine.unloadRegion("huge");
    for (const auto call : {&Engine::loadRegion, &Engine::preloadRegion, &Engine::unloadRegion, &Engine::loadRegion}) {
        (engine.*call)("vast");
        step();
        EXPECT_FALSE(engine.regionReady("vast"));
        EXPECT_LT(engine.regionProgress("vast").fraction(), 1);
    }
    ASSERT_TRUE(engine.restore(engine.save()));
    settle();
    EXPECT_TRUE(engine.regionReady("vast"));
    EXPECT_EQ(engine.statistics().shown, 160'000);
    EXPECT_EQ(engine.statistics().preloaded, 0);
    engine.shutDown();
    settle();
    EXPECT_EQ(engine.statistics().bytes, 0U);
    EXPECT_EQ(engine.statistics().worldCells, 0);
}

} // namespace
} // namespace farfield::testing
