#pragma once

#include "farfield/preview/camera_player.h"
#include "farfield/preview/explanation.h"
#include "farfield/preview/journal.h"
#include "farfield/preview/object_address.h"
#include "farfield/preview/opened_world.h"
#include "farfield/preview/pool_snapshot.h"
#include "farfield/preview/preview_mode.h"
#include "farfield/preview/timeline.h"
#include "farfield/simulation/report.h"

namespace farfield {

class FreePlayDriver;
class OpenRecording;
class Run;

/// What a Preview needs from the program around it. Every member must be set.
struct PreviewHost {
    /// Reads a steady clock.
    std::function<Time()> realTime;
    /// Asks for a call of `Preview::advance` after a delay. It replaces any earlier request.
    std::function<void(Time delay)> scheduleAdvance;
    /// Called on a worker thread when a real load has finished. It must get `Preview::wake` called on the main thread.
    std::function<void()> onLoadEnded;
    ModelReader readModel = nullptr;

    /// There may be a new snapshot.
    std::function<void()> onChanged;
    /// A new run has begun, with an empty journal and timeline.
    std::function<void()> onRestarted;
    /// The mode, the scenario, the speed, the storage or the camera has changed.
    std::function<void()> onModeChanged;
    /// The engine or a source has a warning. A failed load gives its cell.
    std::function<void(const std::string& message, const std::optional<CellAddress>& cell)> onWarning;
};

/// Runs a world in free play or in a scenario, or shows a recording, on a clock that can pause, step and run at any
/// speed. It updates only when something is due. It gives out plain values and never the engine.
class Preview {
public:
    explicit Preview(PreviewHost host);
    Preview(const Preview&) = delete;
    Preview& operator=(const Preview&) = delete;
    ~Preview();

    /// Runs the updates that are due, for a few milliseconds at most, and schedules the next call.
    void advance();
    /// Schedules an update, because something has changed outside the engine.
    void wake();

    /// Stops the run. Nothing runs until the next `setWorld`.
    void clear();
    /// Sets a world without errors. Free play follows the edit: one that only moves or turns actors is cheap, and moves
    /// in quick succession give a player a velocity. A scenario that is playing restarts as `scenario` and
    /// fast-forwards to where it was; pass null to go back to free play.
    void setWorld(const World& world, const std::filesystem::path& folder, const Scenario* scenario);
    /// The world that was set, also while a recording is shown.
    const OpenedWorld& openedWorld() const { return opened_; }
    /// The world that is running, or null without a run.
    std::shared_ptr<const SceneData> runningScene() const;
    /// Starts a scenario, paused.
    void enterScenario(const Scenario& scenario);
    /// Fast-forwards the scenario that is playing.
    void skipTo(Time time);
    /// Pauses the scenario that is playing when it reaches a time, once.
    void pauseAt(Time time) { pauseAt_ = time; }
    /// Goes back to free play, if a scenario or a recording is playing.
    void leaveScenario();
    bool inScenario() const { return scenario_.has_value(); }
    /// Shows a recording at its end, and follows it while it grows, until the next edit or scenario. Play and step go
    /// on from the moment that the timeline shows. After an error nothing has changed.
    Status openRecording(const std::filesystem::path& file);
    bool inRecording() const { return recording_ != nullptr; }
    std::optional<std::filesystem::path> recordingFile() const;
    /// True while the recording may still grow: its game runs, or has crashed.
    bool recordingIsOpenEnded() const;
    /// Opens the terrain packs and chunk folders again, and restarts.
    void reopenSources();
    /// Starts a new run, with nothing loaded and the clock at 0. A recording goes back to its start.
    void restart();

    PreviewMode mode() const { return mode_; }
    bool isPaused() const { return mode_ != PreviewMode::running; }
    bool hasEnded() const { return mode_ == PreviewMode::ended; }
    void setPaused(bool paused);
    /// Pauses, and runs one update.
    void step();
    double speed() const { return speed_; }
    void setSpeed(double speed);

    /// The modelled storage of free play, or nullopt for the real disk.
    const std::optional<Storage>& liveStorage() const { return liveStorage_; }
    void setLiveStorage(const std::optional<Storage>& storage);
    /// Sets the time between the updates of free play. Pass nullopt for the usual one.
    void setLiveTick(std::optional<Time> tick);
    /// Whether scenarios read the real disk instead of their own modelled storage.
    bool scenarioOnDisk() const { return scenarioOnDisk_; }
    void setScenarioOnDisk(bool onDisk);
    /// The modelled storage of the current run, or nullopt for the real disk.
    std::optional<Storage> storage() const;

    const std::optional<CameraPlayer>& camera() const { return camera_; }
    /// Makes the camera a player, or removes it if given nullopt. It leaves any scenario.
    void setCamera(const std::optional<CameraPlayer>& camera);
    void moveCamera(const Vec3& position);
    /// Sets the players' velocities to zero, because a drag has ended.
    void stopPlayers();
    /// Loads, preloads or unloads a region, as a game does. Triggers add to that. It leaves any scenario.
    void setRegionState(const std::string& name, RegionState state);
    void setRegionLoaded(const std::string& name, bool loaded) {
        setRegionState(name, loaded ? RegionState::loaded : RegionState::unloaded);
    }
    /// Sets a switch, and leaves any scenario. Fails if there is no such switch or value.
    Status setSwitch(const std::string& name, const std::string& value);
    /// Replaces the memory budget of the run, until the next edit or restart.
    void tryMemoryBudget(Bytes memory);
    void retryFailed();

    /// Shows a snapshot from the timeline, and pauses. Pass null to return to the present.
    void showPast(std::shared_ptr<const PreviewSnapshot> past);
    bool showsPast() const { return past_ != nullptr; }
    /// The snapshot to draw: the past one if one is shown, or else the present. Null without a run.
    std::shared_ptr<const PreviewSnapshot> snapshot() const;
    /// Like `snapshot`, but null if the present one has not been made yet.
    std::shared_ptr<const PreviewSnapshot> cachedSnapshot() const;
    /// The present snapshot, even while the past is shown. Null without a run.
    std::shared_ptr<const PreviewSnapshot> presentSnapshot() const;
    /// Every pool, with at most `maxSets` sets listed in each. Empty without a run. They are as they are now, but in a
    /// recording as they were at the moment that is shown.
    std::vector<PoolSnapshot> pools(std::size_t maxSets) const;
    /// The report so far, or null in free play.
    const Report* report() const;
    /// Whether the scenario was stopped by a limit before its end.
    bool overran() const;
    /// The time of the last update.
    Time time() const;
    /// The clock's time, which goes on between updates.
    Time now() const;
    /// Whether nothing is loading or playing, and no update is due before a sweep.
    bool isSettled() const;

    bool hasRun() const { return run_ != nullptr; }
    /// Explains a cell of the snapshot that is shown, or the block that shows it. Give a span to explain the block of
    /// that span instead. Requires `hasRun`.
    Explanation explain(const CellAddress& address, int span = 0) const;
    /// Explains an object of the snapshot that is shown, or returns nullopt if it is gone. Requires `hasRun`.
    std::optional<Explanation> explainObject(const ObjectAddress& address) const;
    /// The run's event log, in a recording up to the moment that is shown. Requires `hasRun`.
    const Journal& journal() const;
    /// The run's statistics and past snapshots. Requires `hasRun`.
    const Timeline& timeline() const;

private:
    friend struct PreviewTestAccess;

    void apply(ModeInput input);
    void setClock(Time time);
    void startRun();
    void redefineFreePlay();
    /// Leaves any scenario and the past. Returns false if there is no run.
    bool enterFreePlay();
    /// Shows what the user has just changed. Free play runs an update for it, even while paused.
    void showInput();
    void reportWarning(const Warning& warning);
    void notifyChanged() const;
    void scheduleNextAdvance();
    bool isCatchingUp() const { return catchUpTo_ > time(); }

    // preview_recordings.cpp
    /// The run that has the detail of the snapshot that is shown. Only a recording has one for the past.
    const Run& shownRun() const;
    /// Pass null for the recording's end.
    void showRecordingAt(std::shared_ptr<const PreviewSnapshot> past, bool playing);
    void playRecordingFrom(Time time, bool playing);
    void advanceRecording();

    PreviewHost host_;
    OpenedWorld opened_;
    /// The last world that was set. The one in `opened_` is not updated when actors only move.
    World world_;
    std::optional<Scenario> scenario_;
    std::optional<Storage> liveStorage_;
    std::optional<Time> liveTick_;
    bool scenarioOnDisk_ = false;
    std::optional<CameraPlayer> camera_;
    std::shared_ptr<const PreviewSnapshot> past_;

    PreviewMode mode_ = PreviewMode::running;
    double speed_ = 1;
    /// The clock read `clockBase_` at the real time `clockSetAt_`.
    Time clockBase_{0};
    Time clockSetAt_{0};
    /// The time that a restarted scenario fast-forwards to, in any mode.
    Time catchUpTo_{0};
    std::optional<Time> pauseAt_;
    /// Slow storage starves sets by the hundred, and the first says it all.
    bool reportedStarving_ = false;

    std::unique_ptr<OpenRecording> recording_;
    std::unique_ptr<Run> run_;
    /// The run's driver during free play, or else null.
    FreePlayDriver* freePlay_ = nullptr;
};

} // namespace farfield
