#pragma once

#include "streaming/model/control_checker.h"

#include <random>

namespace farfield::model {

/// Does to an engine, and to a ControlModel, the random things that a shipping game might, and checks every update. It
/// knows less than a Trial of what must be loaded when, and so can mix in every rule. Use it inside a RapidCheck
/// property. Set FARFIELD_TRACE to print the events.
class GameTrial {
public:
    /// The world comes from `randomControlledWorld`.
    explicit GameTrial(const World& world);

    Engine& engine() { return run_->engine; }
    const World& world() const { return model_.world(); }
    bool sizesAreAsDeclared() const { return !realSizes_; }

    /// Makes some calls, and ends some loads.
    void change();
    /// Changes something and updates.
    void act();
    void redefine();
    void reload();
    /// Gives a LOD a TestManager, or its own pool again.
    void changeManager();
    void setBudget(const Budget& budget);
    // Each saves the game, and goes on from that.
    void restoreInPlace();
    void restoreIntoNewEngine();

    /// Settles while some content cannot be loaded, then with all of it, and then with room to spare. Checks each time
    /// that nothing happens any more, and that the result is right.
    void comeToRest();
    /// Updates, with loads that succeed, until the engine has settled.
    void settle();
    /// Shuts down, and checks that nothing is left.
    void finish();

private:
    /// An engine, with all that is known of it.
    struct Run {
        explicit Run(const ControlModel& model);

        Engine engine;
        Ledger ledger;
        ControlChecker checker;
        Time now{0};
    };

    // In game_trial.cpp
    /// Returns the events of sets.
    std::vector<Ledger::Step> update(Time tick);
    void endLoad(const Event& load, Ending ending);
    void endSomeLoads();
    void updateUntilSettled();
    void checkStillness();
    void checkReadiness() const;
    void migrate(const WorldChange& change);
    void restore(const std::vector<std::uint8_t>& saved);
    // In game_trial_calls.cpp
    void spawnPlayer(int id);
    void changePlayer();
    void swapBlueprint(int id);
    Vec3 interestingPosition() const;
    void changeKeepAlive();
    void changeRegion();
    void changeScriptUsers();
    void changeSwitch();
    void changeSettings();
    void actAsHost();

    ControlModel model_;
    std::unique_ptr<Run> run_;
    std::mt19937 rng_;
    std::map<int, PlayerId> players_;
    std::map<int, KeepAliveId> keepAlives_;
    /// Also those that have been replaced.
    std::vector<std::shared_ptr<TestManager>> managers_;
    /// Some content has a real size that is not the declared one.
    bool realSizes_;
    /// Some content fails at every attempt.
    bool damaged_;
    /// The model must be tallied before the next update.
    bool changed_ = true;
    int lastName_ = 100;
};

/// The value of a call that must work.
template <class T>
T accepted(Result<T> result) {
    if (!result) {
        throw std::logic_error(result.error().message);
    }
    return std::move(*result);
}

} // namespace farfield::model
