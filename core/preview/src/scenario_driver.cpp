#include "scenario_driver.h"

#include <utility>

namespace farfield {

ScenarioDriver::ScenarioDriver(std::unique_ptr<Loader> loader, const Scenario& scenario,
                               std::function<void(const std::string&)> onStopped)
    : loader_(std::move(loader)),
      playback_(loader_->engine(), scenario, [this](Time now) { return loader_->update(now); }),
      tick_(scenario.tick),
      onStopped_(std::move(onStopped)) {}

std::optional<Time> ScenarioDriver::dueUpdate(Time clock) const {
    return time_ + tick_ <= clock ? nextDeadline() : std::nullopt;
}

std::optional<RunDriver::Step> ScenarioDriver::update(Time) {
    const std::optional<Update> update = playback_.advance();
    if (!update) {
        if (const std::optional<Problem>& problem = playback_.overrun(); problem && onStopped_) {
            std::exchange(onStopped_, {})("the scenario has stopped: " + problem->message);
        }
        return std::nullopt;
    }
    time_ = playback_.time();
    return Step{*update, true};
}

} // namespace farfield
