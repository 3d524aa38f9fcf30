#pragma once

#include "analysis_input.h"

#include <random>

namespace farfield {

/// The player arrives at `start`, waits until all has loaded, and then takes the steps.
struct TestRoute {
    Vec3 start;
    std::vector<Step> steps{};
};

/// Makes the routes that try a place. They stay inside the player's grids, and never go faster than its top speed.
class TestRoutes {
public:
    TestRoutes(const AnalysisInput& input, double topSpeed, Time tick);

    /// A short way out and back through the place, to see whether it deserves more.
    TestRoute probe(const Vec3& place) const;
    /// Standing all over its cell, long straight runs, reversals, random bends, and flipping each switch.
    std::vector<TestRoute> around(const Vec3& place) const;

private:
    /// The point that is some cells from a place, or the nearest one inside the grids.
    Vec3 offset(const Vec3& place, const Vec3& cells) const;
    std::vector<Vec3> directions() const;
    void addStands(const Vec3& place, std::vector<TestRoute>& routes) const;
    void addFlips(const Vec3& place, std::vector<TestRoute>& routes) const;
    TestRoute randomWalk(const Vec3& place, double radius, std::mt19937& random) const;
    Step travel(std::vector<Vec3> through, double shareOfTopSpeed = 1) const;

    const AnalysisInput& input_;
    double topSpeed_;
    /// Those of x, y and z that a grid uses.
    std::vector<int> axes_;
    Vec3 cell_;
    /// In cells: how far the patterns reach, and the longest leg that is not too long to play.
    double reach_ = 2;
    double longestLeg_ = 0;
};

} // namespace farfield
