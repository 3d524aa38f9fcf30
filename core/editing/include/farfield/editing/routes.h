#pragma once

#include "farfield/editing/design.h"

#include <span>

// A route is the travel, teleport and move steps that a scenario has for one player or keep-alive. Travel does not
// block, so these edits also keep the waits that let each leg end before the next begins.
namespace farfield {

struct Waypoint {
    Vec3 position;
    /// Of the way there, in metres a second. None for a jump.
    std::optional<double> speed;
    /// The step that holds it, and its place in that step's `through`.
    int step = 0;
    int point = 0;
};

struct RoutePlan {
    std::string name;
    Vec3 start;
    std::vector<Waypoint> waypoints;
};

/// One for each that moves, in the order of their names.
std::vector<RoutePlan> routesOf(const World& world, const Scenario& scenario);

/// Adds a waypoint at the end. Without a speed it is a teleport.
void extendRoute(const World& world, Scenario& scenario, const std::string& name, const Vec3& position,
                 std::optional<double> speed);
void moveWaypoint(const World& world, Scenario& scenario, const Waypoint& waypoint, const Vec3& position);
void removeWaypoint(const World& world, Scenario& scenario, const Waypoint& waypoint);
/// With no step, removes it. Legs that followed on from it without a pause still do.
void replaceStep(const World& world, Scenario& scenario, int place, const std::optional<Step>& step);

struct TimedPoint {
    Time time{0};
    Vec3 position;
};

/// Replaces a route by a recorded way, to within `tolerance` metres and at about its speeds.
void recordRoute(const World& world, Scenario& scenario, const std::string& name, std::span<const TimedPoint> way,
                 double tolerance);

} // namespace farfield
