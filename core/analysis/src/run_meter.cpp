#include "run_meter.h"

namespace farfield {

void RunMeter::measure(const Engine& engine, const Update& update, const Playback& playback) {
    const Statistics totals = engine.statistics();
    if (update.events.empty() && totals.degraded == 0 && !totals.switching &&
        toSeconds(playback.playerSummary().voidTime) == voidTime.value) {
        return; // as in most updates
    }
    const Vec3 position = playback.positionOf(input_->player.name);
    const auto raise = [&position](Peak& peak, double value) {
        if (value > peak.value) {
            peak = {value, position};
        }
    };
    raise(peakBytes, static_cast<double>(totals.peakBytes));
    raise(voidTime, toSeconds(playback.playerSummary().voidTime));
    raise(frameTime, toSeconds(update.frameTime));
    if (totals.degraded > 0 && standsOnDegradedGround(engine, playback, position)) {
        raise(degradedGround, degradedGround.value + tick_);
    }
    mostDegraded = std::max(mostDegraded, totals.degraded);

    if (hasArrived_ && !switchedAt_) {
        measurePopIn(update, position);
    }
    hasArrived_ = hasArrived_ || totals.settled();
    switchedAt_ = totals.switching ? std::optional(switchedAt_.value_or(position)) : std::nullopt;
    farthestInASwitch = std::max(farthestInASwitch, length(position - switchedAt_.value_or(position)));
}

bool RunMeter::standsOnDegradedGround(const Engine& engine, const Playback& playback, const Vec3& position) {
    if (!player_) {
        const std::vector<ActorState> actors = playback.actors();
        player_ = std::ranges::find(actors, input_->player.name, &ActorState::name)->player;
    }
    if (const Ground ground = engine.ground(player_); !ground.blank && !ground.coarse) {
        return false;
    }
    return std::ranges::any_of(engine.degradedCells(), [&](const DegradedCell& degraded) {
        const Grid& grid = engine.grid(degraded.grouping);
        return grid.blockAt(degraded.cell, degraded.span).contains(grid.cellAt(position));
    });
}

void RunMeter::measurePopIn(const Update& update, const Vec3& position) {
    for (const Event& event : update.events) {
        if (event.kind != EventKind::attach || input_->groupings[event.grouping].blueprint == nullptr) {
            continue;
        }
        const Grid& grid = input_->groupings[event.grouping].grid;
        Vec3 gap;
        for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
            const int axis = grid.component(dimension);
            gap[axis] =
                std::max({event.bounds.min[axis] - position[axis], position[axis] - event.bounds.max[axis], 0.0});
        }
        const auto isReplaced = [&](const Event& other) {
            return other.kind == EventKind::detach && other.grouping == event.grouping &&
                   !grid.blockAt(other.cell, other.span).within(grid.blockAt(event.cell, event.span)).empty();
        };
        if (length(gap) < nearestPopIn && std::ranges::none_of(update.events, isReplaced)) {
            nearestPopIn = length(gap);
        }
    }
}

} // namespace farfield
