#pragma once

#include "tools/tool_host.h"

#include <QStatusBar>

class QLabel;
class QProgressBar;

namespace farfield {

/// Shows the cell under the mouse, and the totals of the current snapshot.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(Workbench& bench, ToolHost& host);

    bool isUpToDate() const { return !timer_.isActive(); }

private:
    void showTotals();
    void showExceptions(const Statistics& totals);
    void showPoint();

    Workbench& bench_;
    ToolHost& host_;
    QLabel* point_;
    QLabel* exceptions_;
    QLabel* counts_;
    QLabel* assets_;
    QLabel* memory_;
    QProgressBar* gauge_;
    QTimer timer_;
};

} // namespace farfield
