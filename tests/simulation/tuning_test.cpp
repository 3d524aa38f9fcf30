#include "farfield/simulation/simulation.h"
#include "farfield/tuning/tuning.h"

#include "dash.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

TEST(Tuning, TakesAWorldThatBreaksItsLimitsToOneThatKeepsThem) {
    World world = strip("[1]");
    world.budget.loads = 16;
    ASSERT_FALSE(std::get<Report>(simulate(world, dash())).brokenLimits.empty());
    double done = 0;
    Work work([&done](double share) { return std::exchange(done, share) <= share; }, 1);
    const Tuning tuning = *tune(world, {}, {{"dash", dash()}}, 7, work);
    EXPECT_TRUE(tuning.keepsLimits());
    EXPECT_GT(done, 0.5);

    tuning.applyTo(world);
    const Report after = std::get<Report>(simulate(world, dash()));
    EXPECT_TRUE(after.brokenLimits.empty());
    EXPECT_TRUE(after.summary == tuning.outcomes[0].after.report.summary);
    EXPECT_EQ(world.blueprints[0].rings, strip("[1]").blueprints[0].rings);
}

TEST(Tuning, CanBeCancelled) {
    Work work([asked = 0](double) mutable { return ++asked < 100; });
    EXPECT_THAT(tune(strip("[1]"), {}, {{"dash", dash()}}, 1, work).error().message, HasSubstr("cancelled"));
}

} // namespace
} // namespace farfield::testing
