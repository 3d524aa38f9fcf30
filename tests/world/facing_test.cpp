#include "farfield/world/facing.h"

#include <gtest/gtest.h>

#include <numbers>
#include <random>

namespace farfield::testing {
namespace {

TEST(Facing, HeadingsRunClockwiseFromNorth) {
    EXPECT_EQ(headingOf({0, 5, 2}, Axes::xz), 0);
    EXPECT_EQ(headingOf({2, 0, 0}, Axes::xz), 90);
    EXPECT_EQ(headingOf({0, 0, -1}, Axes::xyz), 180);
    EXPECT_EQ(headingOf({-1, 1, -9}, Axes::xy), 315);
    EXPECT_EQ(headingOf({0, 1, 0}, Axes::xz), std::nullopt) << "straight up";
    for (const Axes axes : {Axes::xz, Axes::xy}) {
        for (int heading = -715; heading < 720; heading += 35) {
            const Vec3 direction = directionOf(heading, axes);
            EXPECT_NEAR(length(direction), 1, 1e-12);
            EXPECT_NEAR(headingOf(direction, axes).value_or(-1), (heading + 720) % 360, 1e-9);
        }
    }
}

TEST(Facing, TheAngleBetweenHeadingsIsTheShorterWayRound) {
    EXPECT_EQ(angleBetween(350, 10), 20);
    EXPECT_EQ(angleBetween(10, 350), 20);
    EXPECT_EQ(angleBetween(-90, 90), 180);
    EXPECT_EQ(angleBetween(725, 0), 5);
}

TEST(Facing, AConeLeavesOutABoxThatItsEdgeOnlyGrazes) {
    const Cone quarter({}, 0, 90, Axes::xz);
    EXPECT_FALSE(quarter.touches({{1, 0, 0}, {2, 0, 1}}));
    EXPECT_TRUE(quarter.touches({{1, 0, 0}, {2, 0, 1.001}}));
    EXPECT_TRUE(quarter.touches({{-1, 50, -1}, {1, 60, 1}})) << "around the apex, at any height";
    EXPECT_TRUE(Cone({}, 0, 360, Axes::xz).touches({{-1, 0, -9}, {1, 0, -8}}));
}

/// The least angle between a heading and the way to any of many points on the outline of a box.
double sampledAngle(double heading, double west, double south, double width, double depth) {
    constexpr int steps = 400;
    double least = 180;
    for (int step = 0; step <= steps; ++step) {
        const double east = west + width * step / steps;
        const double north = south + depth * step / steps;
        for (const auto& [x, z] :
             {std::pair{east, south}, {east, south + depth}, {west, north}, {west + width, north}}) {
            least = std::min(least, std::abs(std::remainder(std::atan2(x, z) * 180 / std::numbers::pi - heading, 360)));
        }
    }
    return least;
}

TEST(Facing, AConeTouchesTheBoxesThatSamplingFindsInsideIt) {
    std::mt19937 random(3);
    const auto between = [&random](double low, double high) {
        return low + (high - low) * static_cast<double>(random() % 100'000) / 1e5;
    };
    std::array<int, 2> outcomes{};
    for (int round = 0; round < 3000; ++round) {
        const double heading = round % 5 == 0 ? round % 8 * 45 : between(-400, 400);
        const double angle = between(2, 360);
        const double west = between(-30, 20);
        const double south = between(-30, 20);
        const double width = between(0, 20);
        const double depth = between(0, 20);
        const double gap = std::max({west, -west - width, south, -south - depth});
        const double least = gap < 0 ? 0 : sampledAngle(heading, west, south, width, depth);
        if (std::abs(gap) < 2 || std::abs(least - angle / 2) < 1) {
            continue; // too near for the samples to tell
        }
        const Axes axes = round % 2 == 0 ? Axes::xz : Axes::xy;
        const auto point = [axes](double east, double north) {
            return axes == Axes::xz ? Vec3{east + 500, 7, north - 900} : Vec3{east + 500, north - 900, 7};
        };
        const bool inside = least < angle / 2;
        ++outcomes[inside ? 1 : 0];
        ASSERT_EQ(
            Cone(point(0, 0), heading, angle, axes).touches({point(west, south), point(west + width, south + depth)}),
            inside)
            << "round " << round;
    }
    EXPECT_GT(std::min(outcomes[0], outcomes[1]), 500);
}

} // namespace
} // namespace farfield::testing
