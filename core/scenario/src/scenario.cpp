#include "farfield/scenario/scenario.h"

namespace farfield {

Step blankStep(std::size_t kind) {
    return [kind]<std::size_t... indices>(std::index_sequence<indices...>) {
        return std::array{Step(std::in_place_index<indices>)...}[kind];
    }(std::make_index_sequence<std::variant_size_v<Step>>{});
}

Scenario withProfile(Scenario scenario, const Profile& profile) {
    scenario.storage = profile.storage.value_or(scenario.storage);
    scenario.tick = profile.tick.value_or(scenario.tick);
    return scenario;
}

Scenario spedUp(Scenario scenario, double factor) {
    const auto shorten = [factor](Time& time) {
        time = Time{std::llround(static_cast<double>(time.count()) / factor)};
    };
    for (Step& step : scenario.steps) {
        if (auto* travel = std::get_if<steps::Travel>(&step)) {
            travel->speed *= factor;
        } else if (auto* wait = std::get_if<steps::Wait>(&step)) {
            shorten(wait->time);
        } else if (auto* crowd = std::get_if<steps::SpawnCrowd>(&step)) {
            crowd->speed *= factor;
            shorten(crowd->duration);
        } else if (auto* replay = std::get_if<steps::Replay>(&step); replay != nullptr && replay->trace.points) {
            std::vector<TracePoint> points = *replay->trace.points;
            std::ranges::for_each(points, shorten, &TracePoint::time);
            replay->trace.points = std::make_shared<const std::vector<TracePoint>>(std::move(points));
        }
    }
    return scenario;
}

Storage slowedDown(Storage storage, double factor) {
    const StorageFigures figures = storage.figures();
    const auto longer = [factor](Time time) { return Time{std::llround(static_cast<double>(time.count()) * factor)}; };
    storage.latency = longer(figures.latency);
    storage.seek = longer(figures.seek);
    if (figures.throughput) {
        storage.throughput = static_cast<Bytes>(std::max(static_cast<double>(*figures.throughput) / factor, 1.0));
    }
    return storage;
}

} // namespace farfield
