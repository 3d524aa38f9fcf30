#pragma once

#include "workbench/workbench.h"

#include <QTimer>
#include <QWidget>

namespace farfield {

/// The base of the dock panels. It refreshes at most a few times a second while things change, and not at all while
/// hidden.
class Panel : public QWidget {
public:
    bool isUpToDate() const { return !timer_.isActive() || ticking_; }
    /// Schedules a refresh without delay.
    void refreshNow() { schedule(0); }

protected:
    Panel(Workbench& workbench, const QString& name) : bench(workbench) {
        setAccessibleName(name);
        timer_.setSingleShot(true);
        connect(&timer_, &QTimer::timeout, this, [this] {
            ticking_ = false;
            if (isOnScreen()) {
                refresh();
            }
        });
    }

    virtual void refresh() = 0;

    /// Schedules a refresh, which is delayed while a gesture or the preview keeps changing things.
    void markStale() { schedule(bench.document().isInGesture() || !bench.preview().isSettled() ? 200 : 0); }
    /// Schedules another refresh in half a second, for a panel that shows a running time.
    void tickAgain() {
        if (!timer_.isActive() && !bench.preview().isPaused()) {
            timer_.start(500);
            ticking_ = true;
        }
    }

    /// Makes the panel refresh even while it is hidden.
    void refreshWhenHidden() { whenHidden_ = true; }

    Workbench& bench;

private:
    /// A dock behind another tab counts as visible, but is moved out of the window.
    bool isOnScreen() const {
        return whenHidden_ || (isVisible() && window()->rect().intersects({mapTo(window(), QPoint()), size()}));
    }

    void schedule(int milliseconds) {
        if (!timer_.isActive() || timer_.remainingTime() > milliseconds) {
            timer_.start(milliseconds);
        }
        ticking_ = false;
    }

    QTimer timer_;

    bool ticking_ = false;
    bool whenHidden_ = false;
};

} // namespace farfield
