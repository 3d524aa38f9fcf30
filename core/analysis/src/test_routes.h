#pragma once

#include "analysis_input.h"

#include <random>

namespace farfield {

/// The player arrives at `start`, waits until all has loaded, and then takes the legs.
struct TestRoute {
    struct Leg {
        Vec3 to;
        /// A share of the top speed, or 0 for a teleport.
        double speed = 1;
        /// Whether the player waits at its end until all has loaded.
        bool rests = false;
        /// It happens as the leg begins.
        std::optional<steps::SetSwitch> flip{};
    };

    Vec3 start;
    std::vector<Leg> legs{};
    double heading = 0;
};

/// Makes the routes that try a place. They stay inside the player's grids, and never go faster than its top speed.
class TestRoutes {
public:
    TestRoutes(const AnalysisInput& input, double topSpeed, Time tick);

    /// Short ways out and back through the place, to see whether it deserves more.
    std::vector<TestRoute> probes(const Vec3& place) const;
    /// Standing all over its cell, long straight runs, reversals, sudden starts and random bends.
    std::vector<TestRoute> around(const Vec3& place);
    /// The route with a small random change.
    TestRoute varied(TestRoute route);
    std::vector<Step> stepsOf(const TestRoute& route) const;

private:
    /// The point that is some cells from a place, or the nearest one inside the grids.
    Vec3 offset(const Vec3& place, const Vec3& cells) const;
    std::vector<Vec3> directions() const;
    Vec3 randomCells(double radius);
    TestRoute::Leg randomLeg(const Vec3& place, double radius);
    std::optional<steps::SetSwitch> randomFlip();
    /// The standard's distributions differ between systems.
    std::size_t below(std::size_t count) { return random_() % count; }

    const AnalysisInput& input_;
    double topSpeed_;
    /// Those of x, y and z that a grid uses.
    std::vector<int> axes_;
    Vec3 cell_;
    /// In cells: how far the patterns reach, and the longest leg that is not too long to play.
    double reach_ = 2;
    double longestLeg_ = 0;
    bool hasView_;
    std::vector<steps::SetSwitch> flips_;
    std::mt19937 random_{1};
};

/// Whether any grouping depends on the switch.
bool matters(const World& world, const Switch& item);

} // namespace farfield
