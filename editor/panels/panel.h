#pragma once

#include "document/workbench.h"

#include <QTimer>
#include <QWidget>

namespace farfield {

/// A panel that catches up a few times a second, however often things change, and not at all while it is hidden.
class Panel : public QWidget {
public:
    bool isUpToDate() const { return !timer_.isActive() || ticking_; }
    /// Also for when it comes into view.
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

    /// At once, unless a gesture or the preview keeps things changing.
    void markStale() { schedule(bench.document().isInGesture() || !bench.preview().isSettled() ? 200 : 0); }
    /// For a panel that shows a clock.
    void tickAgain() {
        if (!timer_.isActive() && !bench.preview().isPaused()) {
            timer_.start(500);
            ticking_ = true;
        }
    }

    /// It is kept up to date even behind another tab.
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
