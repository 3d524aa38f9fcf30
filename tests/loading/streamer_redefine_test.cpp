#include "loading/streamer_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

/// Groupings `trees` and `grass`, each with a source of its own and one cell shown.
class Redefine : public ::testing::Test {
protected:
    static World treesAndGrass() {
        World world = landWith("[{}]");
        world.groupings.push_back(world.groupings[0]);
        world.groupings[0].name = "trees";
        world.groupings[1].name = "grass";
        world.keepAlives = {{.name = "a", .grouping = "trees"}, {.name = "b", .grouping = "grass"}};
        return world;
    }

    void SetUp() override { host.settle(); }
    void renameTreesToRocks() { world.groupings[0].name = world.keepAlives[0].grouping = "rocks"; }

    /// Settles, and gives the number of chunks that each source has loaded and freed.
    std::vector<std::pair<int, int>> loadedAndFreed() {
        host.settle();
        EXPECT_EQ(host.totals().shown, 2);
        return {{trees->loaded, trees->freed}, {grass->loaded, grass->freed}, {other->loaded, other->freed}};
    }

    using Counts = std::vector<std::pair<int, int>>;
    const Counts nothingReloaded{{1, 0}, {1, 0}, {0, 0}};
    const Counts treesReplaced{{1, 1}, {1, 0}, {1, 0}};
    std::shared_ptr<TestSource> trees = std::make_shared<TestSource>();
    std::shared_ptr<TestSource> grass = std::make_shared<TestSource>();
    std::shared_ptr<TestSource> other = std::make_shared<TestSource>();
    World world = treesAndGrass();
    TestHost host{world, {trees, grass}};
};

TEST_F(Redefine, KeepsTheSetsOfGroupingsThatMoveWithTheirSources) {
    std::swap(world.groupings[0], world.groupings[1]);
    ASSERT_TRUE(host.streamer.redefine(world, {grass, trees}));
    EXPECT_EQ(loadedAndFreed(), nothingReloaded);
}

TEST_F(Redefine, LoadsFromAnotherSourceObject) {
    std::swap(world.groupings[0], world.groupings[1]);
    ASSERT_TRUE(host.streamer.redefine(world, {grass, other}));
    EXPECT_EQ(loadedAndFreed(), treesReplaced);
}

TEST_F(Redefine, DropsALoadThatTheOldSourceWasStillRunning) {
    trees->blocked = true;
    host.streamer.engine().reload(0);
    host.update();
    waitUntil([this] { return trees->entered == 2; });
    ASSERT_TRUE(host.streamer.redefine(world, {other, grass}));
    trees->blocked = false;
    EXPECT_EQ(loadedAndFreed(), (Counts{{2, 2}, {1, 0}, {1, 0}}));
}

TEST_F(Redefine, KeepsTheSetsOfAReplacedSourceIfAskedTo) {
    ASSERT_TRUE(host.streamer.redefine(world, {other, grass}, {}, ReplacedSource::keepSets));
    EXPECT_EQ(loadedAndFreed(), nothingReloaded);
}

TEST_F(Redefine, TakesAnotherNameForOtherContent) {
    renameTreesToRocks();
    ASSERT_TRUE(host.streamer.redefine(world, {trees, grass}));
    EXPECT_EQ(loadedAndFreed(), (Counts{{2, 1}, {1, 0}, {0, 0}}));
}

TEST_F(Redefine, KeepsTheSetsOfAStatedRenameUnlessItsSourceChangesToo) {
    renameTreesToRocks();
    ASSERT_TRUE(host.streamer.redefine(world, {trees, grass}, {.groupings = {{"trees", "rocks"}}}));
    EXPECT_EQ(loadedAndFreed(), nothingReloaded);
    ASSERT_TRUE(host.streamer.redefine(treesAndGrass(), {other, grass}, {.groupings = {{"rocks", "trees"}}}));
    EXPECT_EQ(loadedAndFreed(), treesReplaced);
}

TEST_F(Redefine, ChangesNothingWhenItIsRefused) {
    EXPECT_THAT(host.streamer.redefine(world, {other, other}, {.groupings = {{"bushes", "trees"}}}).error().message,
                HasSubstr("cannot rename the grouping 'bushes'"));
    EXPECT_FALSE(host.streamer.redefine(world, {other}));
    world.groupings[0].lods.clear();
    EXPECT_FALSE(host.streamer.redefine(world, {other, other}));
    host.streamer.engine().reload(1);
    EXPECT_EQ(loadedAndFreed(), (Counts{{1, 0}, {2, 1}, {0, 0}}));
}

} // namespace
} // namespace farfield::testing
