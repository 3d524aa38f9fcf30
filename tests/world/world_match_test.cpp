#include "farfield/world/world_match.h"

#include <gmock/gmock.h>

namespace farfield {
namespace {

World withGroupings(const std::vector<std::string>& names) {
    World world;
    for (const std::string& name : names) {
        world.groupings.push_back({.name = name, .lods = {{}}});
    }
    return world;
}

TEST(WorldMatch, MatchesByNameBeforeItGuessesInOrder) {
    const World before = withGroupings({"a", "b"});
    const World after = withGroupings({"c", "a"});
    EXPECT_EQ(guessRenames(before, after), (Renames{.groupings = {{"b", "c"}}}));
    EXPECT_EQ(matchWorlds(before, after, guessRenames(before, after))->groupings, (IndexMatch{1, 0}));
    EXPECT_EQ(matchWorlds(before, after, {})->groupings, (IndexMatch{1, std::nullopt}));
    EXPECT_EQ(guessRenames(before, withGroupings({"c"})), Renames{});
}

TEST(WorldMatch, LetsStatedRenamesSwapNamesOrTakeOne) {
    const World world = withGroupings({"a", "b"});
    EXPECT_EQ(matchWorlds(world, world, {.groupings = {{"a", "b"}, {"b", "a"}}})->groupings, (IndexMatch{1, 0}));
    EXPECT_EQ(matchWorlds(world, world, {.groupings = {{"a", "b"}}})->groupings, (IndexMatch{1, std::nullopt}));
}

TEST(WorldMatch, RefusesRenamesThatCannotBeRight) {
    const World world = withGroupings({"a", "b"});
    const auto refusal = [&world](const Renames& renames) {
        return matchWorlds(world, world, renames).error().message;
    };
    EXPECT_THAT(refusal({.groupings = {{"x", "a"}}}), ::testing::HasSubstr("the old world has none"));
    EXPECT_THAT(refusal({.groupings = {{"a", "x"}}}), ::testing::HasSubstr("the new world has none"));
    EXPECT_THAT(refusal({.groupings = {{"a", "b"}, {"b", "b"}}}), ::testing::HasSubstr("another rename"));
    EXPECT_THAT(refusal({.regions = {{"a", "b"}}}), ::testing::HasSubstr("the region 'a'"));
}

TEST(WorldMatch, ReusesASourceUnlessItsChunksWouldDiffer) {
    World before = withGroupings({"land"});
    before.groupings[0].source.kind = SourceKind::noise;
    const auto reusedAfter = [&before](void (*edit)(World&)) {
        World after = before;
        edit(after);
        return canReuseSource(before, before.groupings[0], after, after.groupings[0]);
    };
    EXPECT_TRUE(reusedAfter([](World& world) { world.groupings[0].name = "ground"; }));
    EXPECT_TRUE(reusedAfter([](World& world) { world.groupings[0].lods[0].bytes = 5; }));
    EXPECT_FALSE(reusedAfter([](World& world) { world.groupings[0].source.seed = 9; }));
    EXPECT_FALSE(reusedAfter([](World& world) { world.groupings[0].lods[0].resolution = 8; }));
    EXPECT_FALSE(reusedAfter([](World& world) { world.groupings[0].grid.rows.size = 8; }));
    EXPECT_FALSE(reusedAfter([](World& world) { world.endless.rows = true; }));
}

} // namespace
} // namespace farfield
