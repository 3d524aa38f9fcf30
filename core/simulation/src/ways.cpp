#include "ways.h"

#include "dice.h"
#include "farfield/world/grid.h"
#include "farfield/world/limits.h"

namespace farfield {
namespace {

/// Within the first grid that the crowd streams, and flat where that has no axis.
Bounds groundOf(const World& world, const steps::SpawnCrowd& crowd) {
    const auto streamed =
        std::find_if(world.groupings.begin(), world.groupings.end(), [&crowd](const Grouping& grouping) {
            return std::ranges::count(crowd.blueprints, grouping.name, &BlueprintChoice::grouping) > 0;
        });
    const Grid grid(world, (streamed != world.groupings.end() ? *streamed : world.groupings.front()).grid);
    Bounds ground{crowd.position, crowd.position};
    const Bounds whole = grid.bounds(grid.all());
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const int along = grid.component(dimension);
        const bool free = crowd.radius && grid.axis(dimension).endless();
        const double lowest = free ? -limits::position : std::max(whole.min[along], -limits::position);
        const double highest = free ? limits::position : std::min(whole.max[along], limits::position);
        const double reach = crowd.radius.value_or(2 * limits::position);
        ground.min[along] = std::clamp(crowd.position[along] - reach, lowest, highest);
        ground.max[along] = std::clamp(crowd.position[along] + reach, lowest, highest);
    }
    return ground;
}

class Wanderer {
public:
    Wanderer(const Bounds& ground, const steps::SpawnCrowd& crowd, int number)
        : ground_(ground),
          speed_(crowd.speed),
          duration_(crowd.duration),
          dice_(mix(mix(0, crowd.seed), number)),
          leg_(legFrom(anywhere())) {}

    Route::Moment operator()(Time elapsed) {
        Route::Moment moment = leg_.at(std::min(elapsed, duration_) - legStart_);
        if (moment.arrived) { // at most one turn in an update, however small the ground is
            leg_ = legFrom(moment.position);
            legStart_ = std::min(elapsed, duration_);
        }
        moment.arrived = elapsed >= duration_;
        moment.velocity = moment.arrived ? Vec3{} : moment.velocity;
        return moment;
    }

private:
    Vec3 anywhere() {
        Vec3 point;
        for (int axis = 0; axis < 3; ++axis) {
            point[axis] = ground_.min[axis] + ground_.size()[axis] * dice_.share();
        }
        return point;
    }
    Route legFrom(const Vec3& start) { return {start, {anywhere()}, speed_}; }

    Bounds ground_;
    double speed_;
    Time duration_;
    Dice dice_;
    Route leg_;
    Time legStart_{0};
};

} // namespace

Way wayAlong(Route route) {
    const double seconds = route.seconds();
    return {[route = std::move(route)](Time elapsed) mutable { return route.at(elapsed); }, seconds};
}

Way wayAlong(const LoadedTrace& trace) {
    const auto at = [all = trace.points, next = std::size_t{0}](Time elapsed) mutable {
        const std::vector<TracePoint>& points = *all;
        Route::Moment moment;
        for (; next < points.size() && points[next].time <= elapsed; ++next) {
            moment.jumped = moment.jumped || points[next].jump;
        }
        const TracePoint& passed = points[next - 1];
        moment.arrived = next == points.size();
        if (!moment.arrived && !points[next].jump) {
            moment.velocity =
                (points[next].position - passed.position) * (1 / toSeconds(points[next].time - passed.time));
        }
        moment.position = passed.position + moment.velocity * toSeconds(elapsed - passed.time);
        return moment;
    };
    return {at, toSeconds(trace.points->back().time)};
}

std::vector<Way> waysOf(const steps::SpawnCrowd& crowd, const World& world) {
    const Bounds ground = groundOf(world, crowd);
    std::vector<Way> ways;
    for (int number = 1; number <= crowd.count; ++number) {
        ways.push_back({Wanderer(ground, crowd, number), toSeconds(crowd.duration)});
    }
    return ways;
}

} // namespace farfield
