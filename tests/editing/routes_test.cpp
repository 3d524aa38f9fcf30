#include "farfield/editing/routes.h"

#include "farfield/simulation/modelled_storage.h"
#include "farfield/simulation/playback.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

class Routes : public ::testing::Test {
protected:
    /// When each waypoint of a player's route is reached, in seconds.
    std::vector<double> arrivals(const std::string& name) const {
        const std::vector<RoutePlan> routes = routesOf(world, scenario);
        const std::size_t index = name == "a" ? 0 : 1;
        Result<Engine> engine = Engine::create(world);
        ModelledStorage storage({});
        Playback playback(*engine, scenario, [&](Time now) { return storage.update(*engine, now); });
        std::vector<double> times;
        while (playback.advance() && times.size() < routes.at(index).waypoints.size()) {
            if (length(playback.actors()[index].position - routes[index].waypoints[times.size()].position) < 0.01) {
                times.push_back(std::round(toSeconds(playback.time())));
            }
        }
        return times;
    }

    World world = landWith("[{}]", "players: [{name: a}, {name: b}]");
    Scenario scenario = scenarioFrom("tick: 10 ms\nsteps: [settle]");
};

TEST_F(Routes, RunSideBySideAndKeepTheirOrderWhenALegChanges) {
    extendRoute(world, scenario, "a", {100, 0, 0}, 10);
    extendRoute(world, scenario, "a", {5000, 0, 0}, std::nullopt);
    extendRoute(world, scenario, "a", {5100, 0, 0}, 50);
    extendRoute(world, scenario, "b", {0, 0, 30}, 10);
    extendRoute(world, scenario, "b", {0, 0, 50}, 1);
    EXPECT_THAT(arrivals("a"), ::testing::ElementsAre(10, 10, 12));
    EXPECT_THAT(arrivals("b"), ::testing::ElementsAre(3, 23));

    moveWaypoint(world, scenario, routesOf(world, scenario)[0].waypoints[0], {20, 0, 0});
    EXPECT_THAT(arrivals("a"), ::testing::ElementsAre(2, 2, 4));
    removeWaypoint(world, scenario, routesOf(world, scenario)[0].waypoints[1]);
    EXPECT_THAT(arrivals("a"), ::testing::ElementsAre(2, 104));
    EXPECT_THAT(arrivals("b"), ::testing::ElementsAre(3, 23));
}

TEST_F(Routes, ARecordingKeepsItsCornersAndSpeeds) {
    std::vector<TimedPoint> path;
    for (int step = 0; step <= 200; ++step) {
        path.push_back({std::chrono::milliseconds(step * 50),
                        {std::min(step, 100) * 1.0, 0, std::max(step - 100, 0) * 5.0 + step % 2 * 0.1}});
    }
    recordRoute(world, scenario, "a", path, 2);
    const std::vector<Waypoint> waypoints = routesOf(world, scenario).at(0).waypoints;
    ASSERT_EQ(waypoints.size(), 2U);
    EXPECT_EQ(waypoints[0].speed, 20);
    EXPECT_EQ(waypoints[1].speed, 100);
    EXPECT_THAT(arrivals("a"), ::testing::ElementsAre(5, 10));
}

} // namespace
} // namespace farfield::testing
