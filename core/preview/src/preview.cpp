#include "farfield/preview/preview.h"

#include "explainer.h"
#include "free_play_driver.h"
#include "object_explainer.h"
#include "open_recording.h"
#include "scenario_driver.h"

#include <cmath>

namespace farfield {
namespace {

using namespace std::chrono_literals;

/// The longest that one `advance` keeps the window waiting. A run that cannot keep up slows down.
constexpr Time longestAdvance = 12ms;
/// A drag rests when the mouse has not moved for this long, in real time.
constexpr Time dragPatience = 250ms;

bool differsOnlyInPoses(World world, const World& other) {
    const auto copyPositions = [](auto& actors, const auto& others) {
        for (std::size_t index = 0; index < std::min(actors.size(), others.size()); ++index) {
            actors[index].position = others[index].position;
        }
    };
    copyPositions(world.players, other.players);
    copyPositions(world.keepAlives, other.keepAlives);
    for (std::size_t index = 0; index < std::min(world.players.size(), other.players.size()); ++index) {
        world.players[index].heading = other.players[index].heading;
    }
    return world == other;
}

} // namespace

Preview::Preview(PreviewHost host) : host_(std::move(host)) {}

Preview::~Preview() = default;

void Preview::clear() {
    freePlay_ = nullptr;
    run_.reset();
    recording_.reset();
    opened_ = {};
    scenario_.reset();
    camera_.reset();
    past_.reset();
    mode_ = PreviewMode::running;
    speed_ = 1;
    catchUpTo_ = {};
    host_.onRestarted();
    host_.onModeChanged();
    host_.onChanged();
}

void Preview::setWorld(const World& world, const std::filesystem::path& folder, const Scenario* scenario) {
    const bool sameFiles = hasRun() && folder == opened_.folder && world.tables.get() == world_.tables.get();
    if (sameFiles && world == world_ && (scenario != nullptr ? scenario_ == *scenario : !scenario_)) {
        return;
    }
    showPast(nullptr);
    recording_.reset();
    const bool onlyMoves = sameFiles && freePlay_ != nullptr && differsOnlyInPoses(world, world_);
    world_ = world;
    reportedStarving_ = reportedStarving_ && onlyMoves;
    opened_.folder = folder;
    if (onlyMoves) {
        freePlay_->moveActors(world, now(), std::chrono::ceil<Time>(dragPatience * speed_));
        run_->invalidateSnapshot();
    } else if (freePlay_ != nullptr) {
        opened_ = openWorldSources(world, folder, opened_, host_.readModel);
        redefineFreePlay();
    } else {
        const Time reached = scenario != nullptr && !scenarioOnDisk_ ? std::max(time(), catchUpTo_) : Time{0};
        scenario_ = scenario != nullptr ? std::optional(*scenario) : std::nullopt;
        mode_ = scenario_ ? mode_ : PreviewMode::running;
        restart();
        catchUpTo_ = reached;
    }
    wake();
    host_.onChanged();
}

void Preview::skipTo(Time time) {
    catchUpTo_ = inScenario() && !scenarioOnDisk_ ? time : Time{0};
    wake();
}

void Preview::redefineFreePlay() {
    const auto warn = [this](const Warning& warning) { reportWarning(warning); };
    if (const Result<IndexMatch> match = freePlay_->redefine(opened_, camera_, warn)) {
        run_->setScene(opened_.scene, *match);
        // Even while paused, as the engine has no users until its next update. After an idle time it must be at the
        // present, or the timeline would show the edit's loads as lasting all that time.
        run_->update(isPaused() ? time() : std::max(now(), time()));
    } else {
        host_.onWarning("the preview cannot follow the edit: " + match.error().message, std::nullopt);
    }
}

void Preview::enterScenario(const Scenario& scenario) {
    recording_.reset();
    pauseAt_.reset();
    scenario_ = scenario;
    mode_ = PreviewMode::paused;
    restart();
}

void Preview::leaveScenario() {
    if (scenario_ || inRecording()) {
        recording_.reset();
        scenario_.reset();
        mode_ = PreviewMode::running;
        restart();
    }
}

void Preview::reopenSources() {
    opened_.openedFor = {};
    recording_.reset();
    restart();
}

std::optional<Storage> Preview::storage() const {
    return !scenario_ ? liveStorage_ : scenarioOnDisk_ ? std::nullopt : std::optional(scenario_->storage);
}

void Preview::startRun() {
    reportedStarving_ = false;
    // From one free play to the next, regions and switches stay as the user has set them.
    UserChoices choices = freePlay_ != nullptr ? freePlay_->choices() : UserChoices();
    freePlay_ = nullptr;
    run_.reset();
    opened_ = openWorldSources(world_, opened_.folder, opened_, host_.readModel);
    Engine engine = std::move(*Engine::create(*opened_.scene->world));
    std::unique_ptr<Loader> loader;
    if (const std::optional<Storage> model = storage()) {
        loader = std::make_unique<ModelledLoader>(std::move(engine), opened_.sharedSources(), *model);
    } else {
        loader = std::make_unique<DiskLoader>(std::move(engine), opened_.sharedSources(), host_.onLoadEnded);
    }
    std::unique_ptr<RunDriver> driver;
    if (scenario_) {
        driver = std::make_unique<ScenarioDriver>(
            std::move(loader), *scenario_, [this](const std::string& why) { host_.onWarning(why, std::nullopt); });
    } else {
        auto freePlay = std::make_unique<FreePlayDriver>(std::move(loader), std::move(choices));
        freePlay->setTick(liveTick_);
        freePlay_ = freePlay.get();
        driver = std::move(freePlay);
    }
    run_ = std::make_unique<Run>(opened_.scene, std::move(driver),
                                 [this](const Warning& warning) { reportWarning(warning); });
}

void Preview::restart() {
    if (inRecording()) {
        playRecordingFrom({}, !isPaused());
        return;
    }
    if (world_.groupings.empty() || opened_.folder.empty()) {
        return;
    }
    past_.reset();
    startRun();
    mode_ = nextMode(mode_, ModeInput::restart);
    catchUpTo_ = {};
    setClock({});
    host_.onRestarted();
    if (freePlay_ != nullptr && camera_) {
        redefineFreePlay();
    }
    wake();
    host_.onModeChanged();
    host_.onChanged();
}

void Preview::setClock(Time time) {
    clockBase_ = time;
    clockSetAt_ = host_.realTime();
}

Time Preview::now() const {
    const auto elapsed = static_cast<double>((host_.realTime() - clockSetAt_).count());
    return clockBase_ + Time{isPaused() ? 0 : std::llround(elapsed * speed_)};
}

Time Preview::time() const {
    return hasRun() ? run_->driver().time() : Time{0};
}

void Preview::apply(ModeInput input) {
    setClock(scenario_ ? time() : now());
    mode_ = nextMode(mode_, input);
}

void Preview::setPaused(bool paused) {
    if (inRecording()) {
        hasEnded() && !paused ? playRecordingFrom({}, true) : showRecordingAt(snapshot(), !paused);
        return;
    }
    apply(paused ? ModeInput::pause : ModeInput::play);
    if (!paused && std::exchange(past_, nullptr) != nullptr) {
        host_.onChanged();
    }
    wake();
    host_.onModeChanged();
}

void Preview::step() {
    if (!hasRun()) {
        return;
    }
    if (inRecording()) {
        playRecordingFrom(snapshot()->time + Time{1}, false);
        return;
    }
    past_.reset();
    apply(ModeInput::pause);
    if (!run_->update(std::max(now(), time()) + liveTick_.value_or(previewFrame))) {
        apply(ModeInput::runEnded);
    }
    setClock(time());
    notifyChanged();
    host_.onModeChanged();
}

void Preview::setSpeed(double speed) {
    setClock(now());
    speed_ = speed;
    wake();
    host_.onModeChanged();
}

void Preview::setLiveStorage(const std::optional<Storage>& storage) {
    if (std::exchange(liveStorage_, storage) != storage && !scenario_ && !inRecording()) {
        restart();
    }
    host_.onModeChanged();
}

void Preview::setLiveTick(std::optional<Time> tick) {
    if (std::exchange(liveTick_, tick) != tick && freePlay_ != nullptr) {
        freePlay_->setTick(tick);
        wake();
    }
}

void Preview::setScenarioOnDisk(bool onDisk) {
    if (std::exchange(scenarioOnDisk_, onDisk) != onDisk && scenario_) {
        restart();
    }
    host_.onModeChanged();
}

void Preview::setCamera(const std::optional<CameraPlayer>& camera) {
    camera_ = camera;
    if (freePlay_ != nullptr) {
        opened_ = openWorldSources(world_, opened_.folder, opened_, host_.readModel); // for the actors' positions
        redefineFreePlay();
        wake();
        host_.onChanged();
    }
    leaveScenario();
    host_.onModeChanged();
}

void Preview::moveCamera(const Vec3& position) {
    if (camera_ && freePlay_ != nullptr) {
        camera_->position = position;
        freePlay_->moveCamera(position);
        run_->invalidateSnapshot();
        wake();
    }
}

bool Preview::enterFreePlay() {
    leaveScenario();
    showPast(nullptr);
    return freePlay_ != nullptr;
}

void Preview::showInput() {
    if (freePlay_ != nullptr) {
        run_->update(isPaused() ? time() : std::max(now(), time()));
    }
    run_->invalidateSnapshot();
    wake();
    host_.onChanged();
}

void Preview::stopPlayers() {
    if (freePlay_ != nullptr && freePlay_->stopPlayers()) {
        showInput();
    }
}

void Preview::setRegionState(const std::string& name, RegionState state) {
    if (enterFreePlay()) {
        freePlay_->setRegionState(name, state);
        showInput();
    }
}

Status Preview::setSwitch(const std::string& name, const std::string& value) {
    if (!enterFreePlay()) {
        return Error{"no world is running"};
    }
    Status status = freePlay_->setSwitch(name, value);
    showInput();
    return status;
}

void Preview::tryMemoryBudget(Bytes memory) {
    if (!hasRun()) {
        return;
    }
    showPast(nullptr);
    Budget budget = run_->engine().world().budget;
    budget.memory = memory;
    if (const Status status = run_->driver().setBudget(budget); !status) {
        host_.onWarning(status.error().message, std::nullopt);
    }
    showInput();
}

void Preview::retryFailed() {
    if (hasRun()) {
        run_->driver().retryFailed();
        wake();
    }
}

void Preview::showPast(std::shared_ptr<const PreviewSnapshot> past) {
    if (past == past_) {
        return;
    }
    if (inRecording()) {
        showRecordingAt(std::move(past), false);
        return;
    }
    past_ = std::move(past);
    apply(past_ == nullptr ? ModeInput::returnToPresent
          : scenario_      ? ModeInput::scrubScenario
                           : ModeInput::scrubFreePlay);
    wake();
    host_.onModeChanged();
    host_.onChanged();
}

std::shared_ptr<const PreviewSnapshot> Preview::snapshot() const {
    return showsPast() ? past_ : presentSnapshot();
}

std::shared_ptr<const PreviewSnapshot> Preview::cachedSnapshot() const {
    return showsPast() || !hasRun() ? past_ : run_->cachedSnapshot();
}

std::shared_ptr<const PreviewSnapshot> Preview::presentSnapshot() const {
    return hasRun() ? run_->snapshot() : nullptr;
}

std::vector<PoolSnapshot> Preview::pools(std::size_t maxSets) const {
    return hasRun() ? shownRun().pools(freePlay_ != nullptr ? now() : shownRun().driver().time(), maxSets)
                    : std::vector<PoolSnapshot>();
}

std::shared_ptr<const SceneData> Preview::runningScene() const {
    return hasRun() ? run_->scene() : nullptr;
}

const Report* Preview::report() const {
    return hasRun() ? run_->driver().report() : nullptr;
}

bool Preview::overran() const {
    return hasRun() && run_->driver().overran();
}

Explanation Preview::explain(const CellAddress& address, int span) const {
    const std::shared_ptr<const PreviewSnapshot> shown = snapshot();
    return explainCell({shownRun(), *shown, showsPast() && !inRecording(), inRecording() ? shown->time : now()},
                       address, span);
}

std::optional<Explanation> Preview::explainObject(const ObjectAddress& address) const {
    const std::shared_ptr<const PreviewSnapshot> shown = snapshot();
    const std::optional<FoundObject> found = findObject(*shown->scene, address);
    return found ? std::optional(explainPlacedObject(*shown, address, *found, explain(found->cell))) : std::nullopt;
}

const Journal& Preview::journal() const {
    return shownRun().journal();
}

const Timeline& Preview::timeline() const {
    return run_->timeline();
}

bool Preview::isSettled() const {
    if (inRecording()) {
        return recording_->isCaughtUp && (isPaused() || !showsPast());
    }
    return !hasRun() || (!isCatchingUp() && (isPaused() || run_->driver().isSettled()));
}

void Preview::wake() {
    if (hasRun()) {
        run_->driver().requestUpdate();
        host_.scheduleAdvance(Time{0});
    }
}

void Preview::advance() {
    if (inRecording()) {
        advanceRecording();
        return;
    }
    const bool catchingUp = isCatchingUp();
    if (!hasRun() || (isPaused() && !catchingUp)) {
        return;
    }
    const Time before = time();
    const bool pauses = inScenario() && pauseAt_ && now() >= *pauseAt_;
    const Time goal = pauses ? *pauseAt_ : std::max(now(), catchUpTo_);
    const Time stopAt = host_.realTime() + longestAdvance * (catchingUp ? 4 : 1);
    std::optional<Time> due = run_->driver().dueUpdate(goal);
    bool ended = false;
    while (due) {
        ended = !run_->update(*due);
        due = run_->driver().dueUpdate(goal);
        if (ended || host_.realTime() >= stopAt) {
            break;
        }
    }
    if (catchingUp || due) { // the clock waits for a run that is behind
        setClock(time());
    }
    if (ended || !due) {
        catchUpTo_ = {};
    }
    if (ended) {
        apply(ModeInput::runEnded);
        host_.onModeChanged();
    } else if (pauses && !due) {
        pauseAt_.reset();
        setPaused(true);
        setClock(time());
    }
    if (time() != before || ended) {
        notifyChanged();
    }
    scheduleNextAdvance();
}

void Preview::scheduleNextAdvance() {
    if (isCatchingUp()) {
        host_.scheduleAdvance(Time{0});
    } else if (const std::optional<Time> due = hasRun() && !isPaused() ? run_->driver().nextDeadline() : std::nullopt) {
        // A fast scenario runs its ticks in batches, which leaves the window time to draw.
        const double seconds = std::clamp(toSeconds(*due - now()) / speed_, scenario_ ? 0.004 : 0.0, 3600.0);
        host_.scheduleAdvance(std::chrono::ceil<Time>(std::chrono::duration<double>(seconds)));
    }
}

void Preview::reportWarning(const Warning& warning) {
    if (warning.code == WarningCode::starved && std::exchange(reportedStarving_, true)) {
        return;
    }
    host_.onWarning(warning.message, warning.code == WarningCode::loadFailed && warning.grouping >= 0
                                         ? std::optional(CellAddress{warning.grouping, warning.cell})
                                         : std::nullopt);
}

void Preview::notifyChanged() const {
    for (const std::shared_ptr<MeshStore>& store : opened_.scene->meshes) {
        for (const std::string& fault : store != nullptr ? store->takeDrawingFaults() : std::vector<std::string>()) {
            host_.onWarning(fault, std::nullopt);
        }
    }
    host_.onChanged();
}

} // namespace farfield
