#include "preview/preview.h"

#include <QThread>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace farfield {
namespace {

/// Making and uploading a set's scene objects is the main thread's share of a load.
constexpr std::size_t setsPerFrame = 12;

/// A software renderer shares the cores with the workers, and a frame must not wait for a load.
void giveWayToRendering() {
#ifdef Q_OS_LINUX
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), 10);
#endif
}

} // namespace

Preview::Preview(const Project& project, Viewport& viewport)
    : viewport_(viewport),
      streamer_(std::move(*Engine::create(project.world)), project.sources, workerOptions()),
      allowance_(setsPerFrame) {
    for (const Player& player : project.world.players) {
        players_.push_back(*streamer_.engine().addPlayer(player));
        actors_.push_back({QString::fromStdString(player.name), player.position, true});
    }
    for (const KeepAlive& keepAlive : project.world.keepAlives) {
        actors_.push_back({QString::fromStdString(keepAlive.name), keepAlive.position, false});
    }
    for (QTimer* timer : {&soon_, &deadline_}) {
        timer->setSingleShot(true);
        timer->setTimerType(Qt::PreciseTimer);
        connect(timer, &QTimer::timeout, this, &Preview::update);
    }
    connect(&viewport, &Viewport::actorDragged, this, &Preview::moveActor);
    connect(&viewport, &Viewport::frameEnded, this, &Preview::beginFrame);
    streamer_.addListener(*this);
    viewport.follow(&streamer_, project.sources);
    viewport.setActors(actors_);
    clock_.start();
    scheduleUpdate();
}

Preview::~Preview() {
    viewport_.follow(nullptr, {});
    streamer_.removeListener(*this);
}

void Preview::prepare(SetId, int, std::span<const std::unique_ptr<Chunk>> chunks) {
    --allowance_;
    const auto* terrain = dynamic_cast<const TerrainChunk*>(chunks.front().get());
    if (terrain != nullptr && terrain->pictureFault && knownFaults_.insert(terrain->pictureFault->message).second) {
        emit warned(QString::fromStdString(terrain->pictureFault->message +
                                           "; cells over it are drawn blurred, and fail at a finer LOD"));
    }
}

StreamerOptions Preview::workerOptions() {
    return {.threads = std::clamp(QThread::idealThreadCount(), 1, 8),
            .onWorkerStart = giveWayToRendering,
            .onLoadEnded = [this] { QMetaObject::invokeMethod(this, &Preview::scheduleUpdate, Qt::QueuedConnection); }};
}

void Preview::moveActor(int actor, const Vec3& position) {
    Engine& engine = streamer_.engine();
    const bool moved =
        actors_[actor].isPlayer
            ? engine.movePlayer(players_[actor], position)
            : engine.moveKeepAlive(engine.findKeepAlive(engine.world().keepAlives[actor - players_.size()].name),
                                   position);
    if (moved) {
        actors_[actor].position = position;
        viewport_.setActors(actors_);
        scheduleUpdate();
    }
}

void Preview::retryFailed() {
    streamer_.engine().retryFailed();
    scheduleUpdate();
}

bool Preview::isSettled() const {
    return !soon_.isActive() && engine().statistics().settled();
}

void Preview::scheduleUpdate() {
    if (!soon_.isActive()) {
        soon_.start(0);
    }
}

void Preview::beginFrame() {
    allowance_ = setsPerFrame;
    if (streamer_.hasArrivals()) {
        scheduleUpdate();
    }
}

void Preview::update() {
    const Time now{clock_.nsecsElapsed()};
    const std::int64_t visitsBefore = engine().statistics().cellVisits;
    const Update result = streamer_.update(now, allowance_);
    if (const std::optional<Time> deadline = engine().nextDeadline()) {
        using namespace std::chrono;
        deadline_.start(std::clamp<milliseconds>(ceil<milliseconds>(*deadline - now), 0ms, 1h));
    } else {
        deadline_.stop();
    }
    for (const Warning& warning : result.warnings) {
        emit warned(QString::fromStdString(warning.message));
    }
    // A sweep that finds nothing, or a move within a cell, is no reason to draw.
    if (!result.events.empty() || !result.warnings.empty() || engine().statistics().cellVisits != visitsBefore) {
        viewport_.refresh();
    }
    emit changed();
}

} // namespace farfield
