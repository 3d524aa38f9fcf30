#include "streaming/game_host.h"
#include "support/files.h"

namespace farfield::testing {
namespace {

World savedWorld() {
    return worldOf({"name: land, lods: [{}]", "name: ruins, when: {village: ruined}, lods: [{}]"}, R"(
switches: [{name: village, values: [whole, ruined]}]
blueprints: [{name: walk, rings: [0], cushion: 30}]
regions:
  - {name: inn, load_at_start: true, cells: [{grouping: land, rows: 50, columns: 1}]}
  - {name: mine, cells: [{grouping: land, rows: 60, columns: 1}]}
  - {name: film, cells: [{grouping: land, rows: 70, columns: 1}]}
)");
}

/// A game that has changed all that it can, and is saved while it loads.
class SavedGame : public ::testing::Test {
protected:
    void SetUp() override {
        Engine& engine = game.engine;
        ASSERT_TRUE(engine.setRangeScale(0.5));
        const PlayerId hero = *engine.addPlayer({"hero", middleOf(1, 1), {{"land", "walk"}}});
        ASSERT_TRUE(engine.setFloatingOrigin(FloatingOrigin{hero, 100, 64}));
        game.update();
        engine.movePlayer(hero, {120, 0, 50}); // in cell 1,2, but within the cushion of 1,1
        ASSERT_TRUE(engine.addKeepAlive({"fire", "land", 1, middleOf(5, 5)}));
        engine.addUsers({1, 1, only(7, 7), 2, 3});
        engine.unloadRegion("inn");
        engine.loadRegion("mine");
        engine.preloadRegion("film");
        ASSERT_TRUE(engine.setSwitch("village", "ruined"));
        game.update();
        saved = engine.save();
    }

    GameHost game{savedWorld()};
    std::vector<std::uint8_t> saved;
};

TEST_F(SavedGame, SettlesToTheSameCellsInANewEngine) {
    GameHost host(savedWorld());
    const Result<Restored> restored = host.engine.restore(saved);
    ASSERT_TRUE(restored);
    host.settle();
    game.settle();
    EXPECT_THAT(host.showing(), ElementsAre("land 1,1", "land 5,5", "land 60,1", "ruins 7,7"));
    EXPECT_EQ(host.showing(), game.showing());
    EXPECT_THAT(restored->skipped, IsEmpty());
    EXPECT_EQ(host.engine.regionState("film"), RegionState::preloaded);
    EXPECT_EQ(host.engine.rangeScale(), 0.5);
    EXPECT_EQ(host.engine.users(1, {7, 7}).at(0).count, 2);
    EXPECT_EQ(host.engine.users(1, {7, 7}).at(0).priority, 3);
    EXPECT_NE(game.engine.origin(), Vec3{});
    EXPECT_EQ(host.engine.origin(), game.engine.origin());

    EXPECT_TRUE(host.engine.removePlayer(restored->players.at(0).id));
    EXPECT_TRUE(host.engine.removeKeepAlive(restored->keepAlives.at(0).id));
    host.settle();
    EXPECT_THAT(host.showing(), ElementsAre("land 60,1", "ruins 7,7"));
}

TEST_F(SavedGame, OfVersion1StillRestores) {
    const std::string stored = readFile(sourceFolder() / "tests/released/saved-game-1.bin");
    GameHost host(savedWorld());
    const Result<Restored> restored = host.engine.restore(std::vector<std::uint8_t>(stored.begin(), stored.end()));
    ASSERT_TRUE(restored) << restored.error().message;
    host.settle();
    EXPECT_THAT(host.showing(), ElementsAre("land 1,1", "land 5,5", "land 60,1", "ruins 7,7"));
    EXPECT_EQ(host.engine.regionState("film"), RegionState::preloaded);
    EXPECT_EQ(host.engine.origin(), game.engine.origin());
}

TEST_F(SavedGame, ReplacesTheDemandOfARunningEngineButNotItsBudget) {
    GameHost host(savedWorld());
    const PlayerId earlier = *host.engine.addPlayer({"other", middleOf(9, 9), {{"land", "walk"}}});
    host.addUsers(1, only(8, 8));
    host.capMemory(1'000'000'000);
    ASSERT_TRUE(host.engine.restore(saved));
    EXPECT_FALSE(host.engine.hasPlayer(earlier));
    host.settle();
    EXPECT_THAT(host.showing(), ElementsAre("land 1,1", "land 5,5", "land 60,1", "ruins 7,7"));
    EXPECT_TRUE(host.engine.world().budget.hard);
}

TEST_F(SavedGame, FindsThingsByName) {
    World world = savedWorld();
    std::ranges::reverse(world.groupings);
    std::ranges::reverse(world.regions);
    world.switches[0].values = {"ruined", "haunted", "whole"};
    world.switches[0].start = "whole";
    GameHost host(world);
    ASSERT_TRUE(host.engine.restore(saved));
    host.settle();
    EXPECT_THAT(host.showing(), ElementsAre("ruins 7,7", "land 1,1", "land 5,5", "land 60,1"));
}

TEST_F(SavedGame, SkipsAndReportsWhatAChangedWorldNoLongerHas) {
    World world = savedWorld();
    world.groupings.pop_back();
    world.switches.clear();
    world.blueprints[0].name = "run";
    world.regions.erase(world.regions.begin() + 1);
    GameHost host(world);
    const Result<Restored> restored = host.engine.restore(saved);
    ASSERT_TRUE(restored);
    EXPECT_THAT(restored->skipped,
                UnorderedElementsAre(HasSubstr("ruins"), HasSubstr("village"), HasSubstr("walk"), HasSubstr("mine")));
    EXPECT_EQ(restored->players.size(), 1U);
    host.settle();
    EXPECT_THAT(host.showing(), ElementsAre("land 5,5"));
}

TEST_F(SavedGame, IsRefusedIfAnyByteIsMissingOrChanged) {
    GameHost host(savedWorld());
    const std::vector<std::uint8_t> before = host.engine.save();
    for (std::size_t at = 0; at < saved.size(); ++at) {
        std::vector<std::uint8_t> damaged = saved;
        damaged[at] ^= 0x40U;
        EXPECT_FALSE(host.engine.restore(damaged)) << at;
        EXPECT_FALSE(host.engine.restore(std::span(saved).first(at))) << at;
    }
    EXPECT_EQ(host.engine.save(), before);
}

TEST(SavedAnchor, MovesAsItWouldHaveWithoutTheSave) {
    const World world = landWith("[{bytes: 10}]", playerWith("cells: [{rows: 0, columns: -1..1}]", "[190, 0, 50]") +
                                                      "budget: {memory: 20, hard: true}");
    GameHost game(world);
    game.settle();
    EXPECT_EQ(game.row(3), ".11");
    ASSERT_TRUE(game.engine.setRangeScale(2)); // it chooses the key cell afresh
    GameHost host(world);
    ASSERT_TRUE(host.engine.restore(game.engine.save()));
    game.settle();
    host.settle();
    EXPECT_EQ(host.row(3), game.row(3));
}

} // namespace
} // namespace farfield::testing
