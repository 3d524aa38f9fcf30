#include "farfield/loading/built_in_sources.h"
#include "farfield/loading/streamer.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <thread>

namespace farfield::testing {
namespace {

/// Holds back the loads of one LOD, and then fails those that have been asked to stop.
class GatedSource final : public ChunkSource {
public:
    explicit GatedSource(const World& world) {
        std::vector<Problem> problems;
        inner_ = openSources(world, {}, {}, problems).at(0);
    }

    Result<std::unique_ptr<Chunk>> load(const ChunkRequest& request, Cancellation& cancellation) override {
        ++entered;
        while (heldLod == request.lod) {
            std::this_thread::yield();
        }
        if (cancellation.requested()) {
            ++stopped;
            return Error{"stopped"};
        }
        return inner_->load(request, cancellation);
    }

    std::atomic<int> heldLod = 0;
    std::atomic<int> entered = 0;
    std::atomic<int> stopped = 0;

private:
    std::shared_ptr<ChunkSource> inner_;
};

/// LOD 2 has span 4, and the lowest cell of its first block has no content.
class BlockLoads : public ::testing::Test {
protected:
    static World withSpan(int span) {
        World world = landWith("[{resolution: 2}, {resolution: 2}]", "budget: {loads: 1}");
        world.groupings[0].source.kind = SourceKind::noise;
        world.groupings[0].grid.disabled = {{{1, 1}, {1, 1}}};
        world.groupings[0].lods[1].span = span;
        return world;
    }
    static ScriptUsers at(int lod, int row, int column) { return {0, lod, {{row, column}, {row, column}}}; }

    Engine& engine() { return streamer.engine(); }
    void update() { streamer.update(now += std::chrono::milliseconds(10)); }
    void settle() {
        do {
            update();
            std::this_thread::yield();
        } while (!engine().statistics().settled());
    }

    void startHeldLoad(const ScriptUsers& users) {
        const int before = source->entered;
        source->heldLod = users.lod;
        engine().addUsers(users);
        update();
        while (source->entered == before) {
            std::this_thread::yield();
        }
    }
    /// Returns whether the load ran to its end.
    bool endHeldLoad() {
        update();
        source->heldLod = 0;
        while (!streamer.hasArrivals()) {
            std::this_thread::yield();
        }
        const bool finished = source->stopped == 0;
        update();
        return finished;
    }
    WorldCell shownAt(int row, int column) { return engine().cell(0, {row, column}).value_or(WorldCell{}); }

    Time now{0};
    std::shared_ptr<GatedSource> source = std::make_shared<GatedSource>(withSpan(4));
    Streamer streamer{std::move(*Engine::create(withSpan(4))), {source}};
};

TEST_F(BlockLoads, OneThatIsSplitGoesOnAndStandsIn) {
    startHeldLoad(at(2, 2, 2));
    engine().addUsers(at(1, 3, 3));
    EXPECT_TRUE(endHeldLoad());
    EXPECT_EQ(shownAt(3, 3).shownLod, 2);
}

TEST_F(BlockLoads, ACellThatIsMergedGoesOnAndStandsIn) {
    startHeldLoad(at(1, 3, 3));
    engine().removeUsers(at(1, 3, 3));
    engine().addUsers(at(2, 3, 3));
    EXPECT_TRUE(endHeldLoad());
    EXPECT_EQ(shownAt(3, 3).shownLod, 1);
}

TEST_F(BlockLoads, OneThatOverlapsAShownCellIsStopped) {
    engine().addUsers(at(1, 7, 7));
    settle();
    engine().removeUsers(at(1, 7, 7));
    startHeldLoad(at(2, 7, 7));
    engine().addUsers(at(1, 7, 7));
    EXPECT_FALSE(endHeldLoad());
}

TEST_F(BlockLoads, OneThatNobodyWantsIsStopped) {
    startHeldLoad(at(2, 2, 2));
    engine().removeUsers(at(2, 2, 2));
    EXPECT_FALSE(endHeldLoad());
}

TEST_F(BlockLoads, OneOfTheOldSpanIsNeverShownAfterARedefinition) {
    startHeldLoad(at(2, 2, 2));
    ASSERT_TRUE(
        streamer.redefine(withSpan(8), {std::make_shared<GatedSource>(withSpan(8))}, {}, ReplacedSource::keepSets));
    engine().addUsers(at(2, 2, 2)); // a script's users do not follow a LOD to another span
    EXPECT_FALSE(endHeldLoad());
    settle();
    const WorldCell block = shownAt(2, 2);
    ASSERT_EQ(std::pair(block.shownLod, block.span), std::pair(2, 8));
    EXPECT_EQ(dynamic_cast<const TerrainChunk&>(*streamer.chunk(block.set)).heights.width, 800);
}

TEST_F(BlockLoads, EachShownChunkFitsItsBoundsWhileSpansChangeUnderRunningLoads) {
    World world = withSpan(4);
    world.budget.loads = 4;
    world.blueprints = {{.name = "walk", .rings = {1, 6}}};
    ASSERT_TRUE(streamer.redefine(world, {source}));
    const PlayerId player = *engine().addPlayer({"p", middleOf(20, 20), {{"land", "walk"}}});
    int checked = 0;
    for (int step = 0; step < 60; ++step) {
        engine().movePlayer(player, middleOf(20, 20 + step / 2));
        if (step % 3 == 0) {
            world.groupings[0].lods[1].span = std::array{8, 1, 4, 2}[step / 3 % 4];
            ASSERT_TRUE(streamer.redefine(world, {std::make_shared<GatedSource>(world)}, {}, ReplacedSource::keepSets));
        }
        step % 9 == 8 ? settle() : update();
        for (const WorldCell& cell : engine().cells()) {
            if (cell.shownLod != 0) {
                ASSERT_EQ(dynamic_cast<const TerrainChunk&>(*streamer.chunk(cell.set)).heights.width,
                          cell.bounds.size().x);
                ++checked;
            }
        }
    }
    EXPECT_GT(checked, 100);
    streamer.close();
    EXPECT_EQ(engine().statistics().bytes, 0U);
}

} // namespace
} // namespace farfield::testing
