#include "motion.h"

#include "farfield/simulation/rng.h"
#include "farfield/world/grid.h"
#include "farfield/world/limits.h"

namespace farfield {
namespace {

/// Where a crowd may walk: inside the first grid that it streams, and flat along an axis that this grid lacks.
Bounds areaOf(const World& world, const steps::SpawnCrowd& crowd) {
    const auto streamed =
        std::find_if(world.groupings.begin(), world.groupings.end(), [&crowd](const Grouping& grouping) {
            return std::ranges::count(crowd.blueprints, grouping.name, &BlueprintChoice::grouping) > 0;
        });
    const Grid grid(world, (streamed != world.groupings.end() ? *streamed : world.groupings.front()).grid);
    Bounds area{crowd.position, crowd.position};
    const Bounds whole = grid.bounds(grid.all());
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const int along = grid.component(dimension);
        const bool free = crowd.radius && grid.axis(dimension).endless();
        const double lowest = free ? -limits::position : std::max(whole.min[along], -limits::position);
        const double highest = free ? limits::position : std::min(whole.max[along], limits::position);
        const double reach = crowd.radius.value_or(2 * limits::position);
        area.min[along] = std::clamp(crowd.position[along] - reach, lowest, highest);
        area.max[along] = std::clamp(crowd.position[along] + reach, lowest, highest);
    }
    return area;
}

class RandomWalk {
public:
    RandomWalk(const Bounds& area, const steps::SpawnCrowd& crowd, int number)
        : area_(area),
          speed_(crowd.speed),
          duration_(crowd.duration),
          rng_(mixHash(mixHash(0, crowd.seed), number)),
          leg_(legFrom(randomPoint())) {}

    Route::State operator()(Time elapsed) {
        Route::State state = leg_.at(std::min(elapsed, duration_) - legStart_);
        if (state.arrived) { // at most one turn per update, however small the area is
            leg_ = legFrom(state.position);
            legStart_ = std::min(elapsed, duration_);
        }
        state.arrived = elapsed >= duration_;
        state.velocity = state.arrived ? Vec3{} : state.velocity;
        return state;
    }

private:
    Vec3 randomPoint() {
        Vec3 point;
        for (int axis = 0; axis < 3; ++axis) {
            point[axis] = area_.min[axis] + area_.size()[axis] * rng_.next();
        }
        return point;
    }
    Route legFrom(const Vec3& start) { return {start, {randomPoint()}, speed_}; }

    Bounds area_;
    double speed_;
    Time duration_;
    Rng rng_;
    Route leg_;
    Time legStart_{0};
};

/// It turns the short way round.
std::optional<double> headingBetween(const TracePoint& from, const TracePoint& to, Time time) {
    if (!from.heading || !to.heading) {
        return std::nullopt;
    }
    const double share = toSeconds(time - from.time) / toSeconds(to.time - from.time);
    return *from.heading + std::remainder(*to.heading - *from.heading, 360) * share;
}

} // namespace

Motion motionAlong(Route route) {
    const double seconds = route.seconds();
    return {[route = std::move(route)](Time elapsed) mutable { return route.at(elapsed); }, seconds};
}

Motion motionAlong(const LoadedTrace& trace) {
    const auto at = [all = trace.points, next = std::size_t{0}](Time elapsed) mutable {
        const std::vector<TracePoint>& points = *all;
        Route::State state;
        for (; next < points.size() && points[next].time <= elapsed; ++next) {
            state.jumped = state.jumped || points[next].jump;
        }
        const TracePoint& passed = points[next - 1];
        state.arrived = next == points.size();
        if (!state.arrived && !points[next].jump) {
            state.velocity =
                (points[next].position - passed.position) * (1 / toSeconds(points[next].time - passed.time));
        }
        state.position = passed.position + state.velocity * toSeconds(elapsed - passed.time);
        state.heading =
            state.arrived || points[next].jump ? passed.heading : headingBetween(passed, points[next], elapsed);
        return state;
    };
    return {at, toSeconds(trace.points->back().time)};
}

std::vector<Motion> crowdMotions(const steps::SpawnCrowd& crowd, const World& world) {
    const Bounds area = areaOf(world, crowd);
    std::vector<Motion> motions;
    for (int number = 1; number <= crowd.count; ++number) {
        motions.push_back({RandomWalk(area, crowd, number), toSeconds(crowd.duration)});
    }
    return motions;
}

} // namespace farfield
