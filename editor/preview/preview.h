#pragma once

#include "preview/run.h"

#include <QElapsedTimer>
#include <QTimer>

namespace farfield {

/// Gives the engine a clock that can pause, step and run at any speed. It is either live, following the world's own
/// players, or in a scenario. It updates only when something is due, so an idle editor sleeps.
class Preview : public QObject {
    Q_OBJECT

public:
    Preview();
    ~Preview() override;

    /// Until the next `setWorld`, nothing runs.
    void clear();
    /// It must have no errors. A scenario that is playing starts again as `scenario`, and hurries to where it was;
    /// without one, the preview is live again.
    void setWorld(const World& world, const std::filesystem::path& folder, const Scenario* scenario);
    const Staging& staging() const { return staging_; }

    /// Paused at its start.
    void enterScenario(const Scenario& scenario);
    void leaveScenario();
    bool inScenario() const { return scenario_.has_value(); }
    bool hasEnded() const { return ended_; }
    /// Reads the terrain packs again, and restarts.
    void reopenSources();
    /// With an empty memory, and the clock at 0.
    void restart();

    bool isPaused() const { return paused_; }
    void setPaused(bool paused);
    /// One update. It pauses.
    void step();
    double speed() const { return speed_; }
    void setSpeed(double speed);

    /// None is the real disk. A scenario has its own storage, unless it is put on the real disk.
    const std::optional<Storage>& liveStorage() const { return liveStorage_; }
    void setLiveStorage(const std::optional<Storage>& storage);
    bool scenarioOnDisk() const { return scenarioOnDisk_; }
    void setScenarioOnDisk(bool onDisk);

    const std::optional<CameraPlayer>& camera() const { return camera_; }
    void setCamera(const std::optional<CameraPlayer>& camera);
    void moveCamera(const Vec3& position);
    void setRegionLoaded(const std::string& name, bool loaded);
    void retryFailed();

    /// Null while nothing runs.
    Run* run() const { return run_.get(); }
    const Engine* engine() const { return run_ != nullptr ? &run_->engine() : nullptr; }
    /// It goes on between updates.
    Time now() const;
    /// The present, or the past that is being looked at. Null while nothing runs.
    std::shared_ptr<const Moment> moment() const;
    /// The same, or null if it would have to be read afresh.
    std::shared_ptr<const Moment> knownMoment() const {
        return past_ != nullptr || run_ == nullptr ? past_ : run_->knownMoment();
    }
    /// Shows a past moment, and pauses. Null goes back to the present.
    void showPast(std::shared_ptr<const Moment> past);
    bool showsPast() const { return past_ != nullptr; }
    /// Nothing is loading or playing, and no update is due before a sweep.
    bool isSettled() const;

signals:
    /// There is a new moment.
    void changed();
    void restarted();
    /// Paused, resumed, ended, or on other storage.
    void modeChanged();
    void warned(const QString& message, const std::optional<farfield::Place>& place);

private:
    void wake();
    void advance();
    void advanceLive(Time goal);
    void advanceScenario(Time goal);
    void rest();
    void setClock(Time time);
    void announce();

    Staging staging_;
    /// The last that was set. The staging's can have its actors elsewhere.
    World world_;
    std::optional<Scenario> scenario_;
    std::optional<Storage> liveStorage_;
    bool scenarioOnDisk_ = false;
    std::optional<CameraPlayer> camera_;
    std::shared_ptr<const Moment> past_;

    bool paused_ = false;
    /// By a look at the past, and so only until that ends.
    bool pausedByPast_ = false;
    bool ended_ = false;
    /// The live engine has changes that no update has taken in.
    bool stirred_ = false;
    double speed_ = 1;
    Time clockBase_{0};
    QElapsedTimer sinceBase_;
    Time catchUpTo_{0};
    QTimer timer_;
    std::unique_ptr<Run> run_;
};

} // namespace farfield
