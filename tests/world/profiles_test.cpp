#include "farfield/world/profiles.h"

#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

TEST(Profiles, ScaleRangesExactlyAndRoundRingsUp) {
    using ::testing::ElementsAre;
    EXPECT_THAT(scaled({.ranges = {200, std::nullopt, 901}}, 0.75).ranges, ElementsAre(150, std::nullopt, 675.75));
    EXPECT_THAT(scaled({.rings = {0, 1, std::nullopt, 4, 5}}, 0.75).rings, ElementsAre(0, 1, std::nullopt, 3, 4));
    EXPECT_THAT(scaled({.rings = {INT32_MAX}}, 1000).rings, ElementsAre(INT32_MAX));
    for (int percent = 1; percent <= 300; ++percent) {
        for (int ring = 0; ring <= 100; ++ring) {
            ASSERT_EQ(scaled({.rings = {ring}}, percent / 100.0).rings[0], (ring * percent + 99) / 100)
                << percent << "% of " << ring;
        }
    }
    const Blueprint painted{.cells = {{{{-3, 3}, {-3, 3}}}}, .cushion = 8};
    EXPECT_EQ(scaled(painted, 0.5), painted);
}

TEST(Profiles, ReplaceTheBudgetKeyByKey) {
    const World world = landWith("[{}]", R"(budget: {memory: 9 MiB, hard: true, loads: 3, releases: 5}
blueprints: [{name: walk, rings: [4]}]
profiles: [{name: console, budget: {memory: 2 MiB, attaches: 7}, range_scale: 0.5}, {name: pc, budget: {hard: false}}]
)");
    const World console = *withProfile(world, "console");
    EXPECT_EQ(console.budget, (Budget{.memory = 2 << 20, .loads = 3, .attaches = 7, .hard = true, .releases = 5}));
    EXPECT_EQ(console.blueprints[0].rings[0], 2);
    EXPECT_TRUE(console.profiles.empty());
    const World pc = *withProfile(world, "pc");
    EXPECT_EQ(pc.budget, (Budget{.memory = 9 << 20, .loads = 3, .releases = 5}));
    EXPECT_EQ(pc.blueprints, world.blueprints);
    EXPECT_EQ(withProfile(world, "consol").error().message,
              "there is no profile named 'consol'; did you mean 'console'?");
}

} // namespace
} // namespace farfield::testing
