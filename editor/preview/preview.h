#pragma once

#include "farfield/loading/project.h"
#include "farfield/loading/streamer.h"
#include "farfield/viewport/viewport.h"

#include <QElapsedTimer>
#include <QTimer>

#include <set>

namespace farfield {

/// Streams one world into the viewport. It updates only when something has happened, so an idle editor sleeps.
class Preview : public QObject, private Listener {
    Q_OBJECT

public:
    /// The project's world must be valid.
    Preview(const Project& project, Viewport& viewport);
    ~Preview() override;

    const Engine& engine() const { return streamer_.engine(); }
    /// The world's players, then its keep-alives.
    const std::vector<Actor>& actors() const { return actors_; }
    void moveActor(int actor, const Vec3& position);
    void retryFailed();
    /// Nothing is loading, and no update is due before a sweep.
    bool isSettled() const;

signals:
    /// The cells, the pools or the statistics may have changed.
    void changed();
    void warned(const QString& message);

private:
    void prepare(SetId set, int lod, std::span<const std::unique_ptr<Chunk>> chunks) override;
    StreamerOptions workerOptions();
    void scheduleUpdate();
    void update();
    void beginFrame();

    Viewport& viewport_;
    QTimer soon_;
    QTimer deadline_;
    QElapsedTimer clock_;
    Streamer streamer_;
    std::vector<Actor> actors_;
    std::vector<PlayerId> players_;
    /// How many more sets may get their scene objects before the next frame.
    std::size_t allowance_;
    std::set<std::string> knownFaults_;
};

} // namespace farfield
