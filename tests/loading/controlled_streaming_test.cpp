#include "farfield/loading/chunks.h"
#include "loading/job_host.h"

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;

TEST(StreamerRequests, GiveTheDeclaredBytesAndTheUrgency) {
    struct Assets final : AssetSource {
        Result<std::unique_ptr<Chunk>> load(const AssetRequest& request, Cancellation& /*cancellation*/) override {
            last = request;
            return {std::make_unique<PlaceholderChunk>()};
        }
        AssetRequest last;
    };
    const auto assets = std::make_shared<Assets>();
    JobHost host(landWith("[{bytes: 10, assets: [grass], overrides: [{rows: 5, columns: 5, bytes: 70}]}]",
                          "assets: [{name: grass, bytes: 3}]\nblueprints: [{name: near, rings: [1]}]"),
                 {.assets = assets});
    std::vector<ChunkRequest> requests;
    host.source->onLoad = [&](const ChunkRequest& request) { requests.push_back(request); };
    ASSERT_TRUE(host.engine().addPlayer(
        {.name = "a", .position = middleOf(5, 5), .blueprints = {{"land", "near"}}, .priority = 4}));
    host.settle();
    ASSERT_EQ(requests.size(), 9U);
    for (const ChunkRequest& request : requests) {
        const bool underfoot = request.cell == EndlessCell{5, 5};
        EXPECT_EQ(std::tie(request.bytes, request.urgent, request.priority),
                  std::tuple(underfoot ? 70U : 10U, underfoot, 4));
    }
    EXPECT_EQ(std::tie(assets->last.urgent, assets->last.priority), std::tuple(true, 4));
    EXPECT_EQ(std::tie(host.started.at(0).kind, host.started.at(0).bytes), std::tuple(EventKind::loadAsset, 3U));
}

TEST(StreamerListeners, AreToldWhereASetBelongsEvenAfterARedefinition) {
    World world = landWith("[{}]");
    JobHost host(world);
    host.engine().addUsers({0, 1, only(2, 3)});
    host.update();
    world.groupings.insert(world.groupings.begin(), Grouping(world.groupings[0]))->name = "sea";
    ASSERT_TRUE(host.streamer->redefine(world, {host.source, host.source}));
    host.settle();
    ASSERT_EQ(host.prepared.size(), 1U);
    EXPECT_EQ(host.prepared[0].grouping, 1);
    EXPECT_EQ(host.prepared[0].cell, (EndlessCell{2, 3}));
    EXPECT_EQ(host.prepared[0].bounds, host.engine().grid(1).bounds(EndlessCell{2, 3}));
}

TEST(ControlledStreamer, KeepsAPreloadedSetsChunksWhileItIsHidden) {
    JobHost host(landWith("[{bytes: 10}]", "regions: [{name: inn, cells: [{grouping: land, rows: 1, columns: 1}]}]"));
    host.engine().preloadRegion("inn");
    host.settle();
    const SetId set = host.prepared.at(0).set;
    const Chunk* chunk = host.streamer->chunk(set);
    EXPECT_EQ(host.prepared[0].bounds, host.engine().grid(0).bounds(EndlessCell{1, 1}));
    host.engine().loadRegion("inn");
    host.settle();
    host.engine().preloadRegion("inn");
    host.settle();
    EXPECT_TRUE(chunk != nullptr && host.streamer->chunk(set) == chunk);
    host.engine().unloadRegion("inn");
    host.settle();
    EXPECT_THAT(host.kinds, ElementsAre(EventKind::load, EventKind::attach, EventKind::detach, EventKind::free));
    EXPECT_EQ(host.prepared.size(), 1U);
    EXPECT_EQ(host.source->held, 0U);
}

TEST(ControlledStreamer, StopsAPreloadThatIsCancelled) {
    JobHost host(landWith("[{}]", "regions: [{name: inn, cells: [{grouping: land, rows: 1, columns: 1}]}]"));
    host.engine().preloadRegion("inn");
    host.update();
    host.engine().unloadRegion("inn");
    host.update();
    host.settle();
    EXPECT_THAT(host.kinds, ElementsAre(EventKind::load, EventKind::cancel, EventKind::free));
    EXPECT_EQ(host.source->loads, 0);
}

World tightWorld() {
    return landWith("[{bytes: 1000, pool: {kind: lru, capacity: 5}}, {bytes: 100}]",
                    "budget: {memory: 6000, hard: true, releases: 3}\nblueprints: [{name: walk, rings: [1, 3]}]\n"
                    "regions: [{name: inn, cells: [{grouping: land, rows: 9..10, columns: 12..13}]}]");
}

TEST(ControlledStreamer, NeverHoldsMoreThanAHardBudget) {
    for (const bool atOnce : {true, false}) {
        JobHost host(tightWorld());
        if (atOnce) {
            host.start = [](const JobHost::Job& job) { job(); };
        }
        Bytes peak = 0;
        host.source->onLoad = [&](const ChunkRequest& request) {
            peak = std::max(peak, host.source->held + request.bytes);
        };
        const PlayerId player = *host.engine().addPlayer({"a", middleOf(9, 9), {{"land", "walk"}}});
        host.engine().preloadRegion("inn");
        for (int step = 0; step < 200; ++step) {
            host.engine().movePlayer(player, middleOf(9, step % 50 < 40 ? 9 + step % 50 / 6 : 60));
            host.update();
            ASSERT_LE(host.source->held, host.totals().bytes);
            if (step % 3 == 0) {
                host.runJobs();
            }
        }
        host.settle();
        EXPECT_EQ(host.source->held, host.totals().bytes);
        EXPECT_LE(peak, 6000U);
        EXPECT_GT(peak, 5000U);
    }
}

TEST(ControlledStreamer, ComesToRestWithinAHardBudgetWhenRealSizesAreLarger) {
    JobHost host(tightWorld());
    host.source->extra = 150;
    const PlayerId player = *host.engine().addPlayer({"a", middleOf(9, 9), {{"land", "walk"}}});
    host.settle();
    const int loads = host.source->loads;
    for (int step = 0; step < 300; ++step) {
        host.runJobs();
        host.update();
    }
    EXPECT_EQ(host.source->loads, loads);
    EXPECT_EQ(host.source->held, host.totals().bytes);
    EXPECT_LE(host.source->held, 6000U);
    EXPECT_FALSE(host.engine().ground(player).blank);
}

World limitedWorld() {
    return landWith("[{bytes: 10, attach_time: 1 ms, detach_time: 1 ms}]", "budget: {releases: 1, frame_time: 1 ms}");
}

TEST(ControlledStreamer, SettlesOnWakeUpsAlone) {
    JobHost host(limitedWorld());
    for (const auto change : {&Engine::addUsers, &Engine::removeUsers}) {
        (host.engine().*change)({0, 1, {{1, 1}, {3, 3}}});
        int updates = 0;
        do {
            host.streamer->update(host.now);
            host.runJobs();
            host.now = std::max(host.now, host.engine().nextDeadline().value_or(host.now));
            ASSERT_LT(++updates, 100);
        } while (host.streamer->hasArrivals() || host.engine().nextDeadline());
        EXPECT_GE(updates, 9);
        EXPECT_TRUE(host.totals().settled());
        EXPECT_EQ(host.source->held, change == &Engine::addUsers ? 90U : 0U);
    }
}

TEST(ControlledStreamer, ClosingFreesEverySetWhateverTheLimits) {
    World world = limitedWorld();
    world.switches = {{"village", {"whole", "ruined"}}};
    world.groupings.push_back(world.groupings[0]);
    world.groupings[0].when = {{"village", {"whole"}}};
    world.groupings[1].when = {{"village", {"ruined"}}};
    world.groupings[1].name = "ruins";
    world.regions =
        landWith("[{}]", "regions: [{name: inn, cells: [{grouping: land, rows: 9, columns: 1..2}]}]").regions;
    JobHost host(world);
    host.engine().addUsers({0, 1, {{1, 1}, {3, 3}}});
    host.engine().addUsers({1, 1, {{1, 1}, {3, 3}}});
    host.engine().preloadRegion("inn");
    host.settle();
    for (const WorldCell& cell : host.engine().cells()) {
        host.engine().requireFreeConfirmation(cell.set);
    }
    ASSERT_TRUE(host.engine().setSwitch("village", "ruined"));
    host.update();
    host.runJobs();
    host.update();
    ASSERT_TRUE(host.totals().switching);
    host.streamer->close();
    EXPECT_EQ(host.source->held, 0U);
    EXPECT_EQ(std::ranges::count(host.kinds, EventKind::free), std::ranges::count(host.kinds, EventKind::load));
}

} // namespace
} // namespace farfield::testing
