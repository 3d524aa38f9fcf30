#pragma once

#include "farfield/world/space.h"

#include <QStatusBar>

#include <optional>

class QLabel;
class QProgressBar;

namespace farfield {

class Engine;

/// The cell under the mouse, the counts of cells and sets, and memory against the budget.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(QWidget* parent = nullptr);

    void showTotals(const Engine& engine);
    void showPoint(const Engine& engine, const std::optional<Vec3>& point);

private:
    QLabel* point_;
    QLabel* counts_;
    QLabel* memory_;
    QProgressBar* gauge_;
};

} // namespace farfield
