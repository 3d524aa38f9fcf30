#include "preview/preview.h"

#include "document/qt_text.h"

namespace farfield {
namespace {

using namespace std::chrono_literals;

/// A game's frame, which live play on modelled storage goes by.
constexpr Time liveTick = 16ms;
/// The longest that updates may keep the window waiting, in milliseconds. A run that cannot keep up slows down.
constexpr qint64 longestBurst = 12;

bool differsOnlyInPositions(World world, const World& other) {
    const auto align = [](auto& actors, const auto& others) {
        for (std::size_t place = 0; place < std::min(actors.size(), others.size()); ++place) {
            actors[place].position = others[place].position;
        }
    };
    align(world.players, other.players);
    align(world.keepAlives, other.keepAlives);
    return world == other;
}

} // namespace

Preview::Preview() {
    timer_.setSingleShot(true);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &Preview::advance);
    sinceBase_.start();
}

Preview::~Preview() = default;

void Preview::clear() {
    run_.reset();
    staging_ = {};
    scenario_.reset();
    camera_.reset();
    past_.reset();
    timer_.stop();
    paused_ = pausedByPast_ = ended_ = false;
    emit restarted();
    emit modeChanged();
    emit changed();
}

void Preview::setWorld(const World& world, const std::filesystem::path& folder, const Scenario* scenario) {
    const bool same = run_ != nullptr && folder == staging_.folder && world == world_;
    if (same && (scenario != nullptr ? scenario_ == *scenario : !scenario_)) {
        return;
    }
    showPast(nullptr);
    const bool onlyMoves =
        run_ != nullptr && folder == staging_.folder && !scenario_ && differsOnlyInPositions(world, world_);
    world_ = world;
    if (onlyMoves) {
        run_->moveActors(world);
    } else if (run_ != nullptr && !scenario_) {
        staging_ = stage(world, folder, staging_);
        run_->redefine(staging_, camera_);
    } else {
        const Time reached = scenario != nullptr && !scenarioOnDisk_ ? std::max(run_->time(), catchUpTo_) : Time{0};
        staging_.folder = folder;
        scenario_ = scenario != nullptr ? std::optional(*scenario) : std::nullopt;
        paused_ = paused_ && scenario_;
        restart();
        catchUpTo_ = reached;
    }
    wake();
    emit changed();
}

void Preview::enterScenario(const Scenario& scenario) {
    scenario_ = scenario;
    paused_ = true;
    restart();
}

void Preview::leaveScenario() {
    if (scenario_) {
        scenario_.reset();
        paused_ = false;
        restart();
    }
}

void Preview::reopenSources() {
    staging_.recipes.clear();
    restart();
}

void Preview::restart() {
    if (world_.groupings.empty() || (run_ == nullptr && staging_.folder.empty())) {
        return;
    }
    std::vector<std::pair<std::string, bool>> switches;
    for (const Region& region :
         run_ != nullptr && run_->playback() == nullptr && !scenario_ ? world_.regions : std::vector<Region>()) {
        switches.emplace_back(region.name, run_->engine().regionLoaded(region.name));
    }
    run_.reset();
    past_.reset();
    staging_ = stage(world_, staging_.folder, staging_);
    const std::optional<Storage> storage = !scenario_        ? liveStorage_
                                           : scenarioOnDisk_ ? std::nullopt
                                                             : std::optional(scenario_->storage);
    run_ = std::make_unique<Run>(staging_, storage, scenario_ ? &*scenario_ : nullptr, [this] {
        QMetaObject::invokeMethod(
            this,
            [this] {
                if (!scenario_) {
                    wake();
                }
            },
            Qt::QueuedConnection);
    });
    run_->onWarning = [this](const Warning& warning) {
        emit warned(toQt(warning.message), warning.code == WarningCode::loadFailed
                                               ? std::optional(Place{warning.grouping, warning.cell})
                                               : std::nullopt);
    };
    ended_ = pausedByPast_ = false;
    catchUpTo_ = {};
    setClock({});
    emit restarted();
    for (const auto& [name, loaded] : switches) {
        loaded ? run_->engine().loadRegion(name) : run_->engine().unloadRegion(name);
    }
    if (camera_ && !scenario_) {
        run_->redefine(staging_, camera_);
    }
    wake();
    emit modeChanged();
    emit changed();
}

void Preview::setClock(Time time) {
    clockBase_ = time;
    sinceBase_.restart();
}

Time Preview::now() const {
    return clockBase_ + Time{paused_ ? 0 : std::llround(static_cast<double>(sinceBase_.nsecsElapsed()) * speed_)};
}

void Preview::setPaused(bool paused) {
    setClock(scenario_ && run_ != nullptr ? run_->time() : now());
    paused_ = paused;
    pausedByPast_ = false;
    if (!paused && std::exchange(past_, nullptr) != nullptr) {
        emit changed();
    }
    wake();
    emit modeChanged();
}

void Preview::step() {
    if (run_ != nullptr) {
        past_.reset();
        setPaused(true);
        ended_ = !run_->update(std::max(now(), run_->time()) + liveTick);
        setClock(run_->time());
        announce();
        emit modeChanged();
    }
}

void Preview::setSpeed(double speed) {
    setClock(now());
    speed_ = speed;
    wake();
    emit modeChanged();
}

void Preview::setLiveStorage(const std::optional<Storage>& storage) {
    if (std::exchange(liveStorage_, storage) != storage && !scenario_) {
        restart();
    }
    emit modeChanged();
}

void Preview::setScenarioOnDisk(bool onDisk) {
    if (std::exchange(scenarioOnDisk_, onDisk) != onDisk && scenario_) {
        restart();
    }
    emit modeChanged();
}

void Preview::setCamera(const std::optional<CameraPlayer>& camera) {
    camera_ = camera;
    if (run_ != nullptr && !scenario_) {
        staging_ = stage(world_, staging_.folder, staging_);
        run_->redefine(staging_, camera_);
        wake();
        emit changed();
    }
    leaveScenario();
    emit modeChanged();
}

void Preview::moveCamera(const Vec3& position) {
    if (camera_ && run_ != nullptr && !scenario_) {
        run_->moveCamera(camera_->position = position);
        wake();
    }
}

void Preview::setRegionLoaded(const std::string& name, bool loaded) {
    leaveScenario(); // which says for itself what is loaded
    if (run_ != nullptr) {
        showPast(nullptr);
        loaded ? run_->engine().loadRegion(name) : run_->engine().unloadRegion(name);
        run_->update(run_->time());
        wake();
        emit changed();
    }
}

void Preview::retryFailed() {
    if (run_ != nullptr) {
        run_->engine().retryFailed();
        wake();
    }
}

std::shared_ptr<const Moment> Preview::moment() const {
    return past_ != nullptr || run_ == nullptr ? past_ : run_->moment();
}

void Preview::showPast(std::shared_ptr<const Moment> past) {
    if (past == past_) {
        return;
    }
    if (past != nullptr && !paused_) {
        setPaused(true);
        pausedByPast_ = !scenario_;
    }
    past_ = std::move(past);
    if (past_ == nullptr && pausedByPast_) {
        setPaused(false);
    }
    emit modeChanged();
    emit changed();
}

bool Preview::isSettled() const {
    if (run_ == nullptr || scenario_) {
        return run_ == nullptr || ((paused_ || ended_) && catchUpTo_ <= run_->time());
    }
    return paused_ || (!stirred_ && run_->engine().statistics().settled());
}

void Preview::wake() {
    stirred_ = true;
    if (!timer_.isActive() || timer_.remainingTime() > 0) {
        timer_.start(0);
    }
}

void Preview::advance() {
    if (run_ == nullptr || (paused_ && catchUpTo_ <= run_->time())) {
        return;
    }
    const Time before = run_->time();
    scenario_ ? advanceScenario(std::max(now(), catchUpTo_)) : advanceLive(now());
    if (run_->time() != before || ended_) {
        announce();
    }
    rest();
}

void Preview::announce() {
    for (const std::shared_ptr<MeshStore>& store : staging_.setting->terrain) {
        for (const std::string& fault : store != nullptr ? store->takePictureFaults() : std::vector<std::string>()) {
            emit warned(toQt(fault) + tr("; cells over it are drawn blurred, and fail at a finer LOD"), std::nullopt);
        }
    }
    emit changed();
}

void Preview::advanceLive(Time goal) {
    if (!liveStorage_) {
        stirred_ = false;
        run_->update(std::max(goal, run_->time() + 1ns));
        return;
    }
    QElapsedTimer burst;
    burst.start();
    while (run_->time() + liveTick <= goal && burst.elapsed() < longestBurst) {
        // Ticks in which nothing would happen are skipped.
        const Time due = std::min(run_->nextDeadline().value_or(goal), goal);
        run_->update(std::max(due, run_->time() + liveTick));
        stirred_ = false;
    }
    if (burst.elapsed() >= longestBurst) {
        setClock(run_->time());
    }
}

void Preview::advanceScenario(Time goal) {
    QElapsedTimer burst;
    burst.start();
    const Time tick = scenario_ ? scenario_->tick : liveTick;
    const bool catchingUp = catchUpTo_ > run_->time();
    while (!ended_ && run_->time() + tick <= goal && burst.elapsed() < longestBurst * (catchingUp ? 4 : 1)) {
        ended_ = !run_->update({});
    }
    if (catchingUp || burst.elapsed() >= longestBurst) {
        setClock(run_->time());
    }
    if (ended_ || run_->time() + tick > catchUpTo_) {
        catchUpTo_ = {};
    }
    if (ended_) {
        setPaused(true);
    }
}

void Preview::rest() {
    std::optional<Time> due = run_->nextDeadline();
    const Time nextTick = run_->time() + (scenario_ ? scenario_->tick : liveTick);
    if (scenario_ || (liveStorage_ && (stirred_ || due))) {
        due = scenario_ || stirred_ ? nextTick : std::max(due.value_or(nextTick), nextTick);
    }
    if (catchUpTo_ > run_->time()) {
        timer_.start(0);
    } else if (due && !paused_) {
        const double milliseconds = std::ceil(toSeconds(*due - now()) * 1000 / speed_);
        timer_.start(static_cast<int>(std::clamp(milliseconds, scenario_ ? 4.0 : 0.0, 3.6e6)));
    }
}

} // namespace farfield
