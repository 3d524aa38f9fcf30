#pragma once

#include "loader.h"
#include "run_driver.h"

namespace farfield {

/// Plays a scenario at its own tick, exactly as `farfield simulate` does.
class ScenarioDriver final : public RunDriver {
public:
    /// The loader's engine must be new, and the scenario valid for its world. `onStopped` is told, once, why a step
    /// has stopped the run.
    ScenarioDriver(std::unique_ptr<Loader> loader, const Scenario& scenario,
                   std::function<void(const std::string&)> onStopped);

    const Engine& engine() const override { return loader_->engine(); }
    Time time() const override { return time_; }
    std::optional<Time> dueUpdate(Time clock) const override;
    std::optional<Time> nextDeadline() const override { return time_ + tick_; }
    std::optional<Step> update(Time now) override;
    bool isSettled() const override { return false; }
    void retryFailed() override { loader_->engine().retryFailed(); }
    Status setBudget(const Budget& budget) override { return loader_->engine().setBudget(budget); }

    std::vector<ActorState> actors() const override { return playback_.actors(); }
    const Report* report() override { return &playback_.report(); }
    bool overran() const override { return playback_.overrun().has_value(); }

private:
    std::unique_ptr<Loader> loader_;
    Playback playback_;
    Time tick_;
    std::function<void(const std::string&)> onStopped_;
    Time time_{0};
};

} // namespace farfield
