#pragma once

#include "analysis/live_analysis.h"
#include "workbench/workbench.h"

#include <QTimer>
#include <QWidget>

namespace farfield {

/// What the views' colours, marks and lines mean. It takes as many rows as its width needs.
class Legend : public QWidget {
    Q_OBJECT

public:
    Legend(Workbench& bench, const LiveAnalysis& analysis);

    QStringList names() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Entry {
        QString name;
        QString meaning;
        QColor colour;
        /// The icon, or nullopt to draw a line.
        std::optional<Mark> mark;
        bool dashed = false;
        /// Other than `Qt::NoBrush`, it draws a square of that pattern.
        Qt::BrushStyle pattern = Qt::NoBrush;
        QRect rect;
    };

    void rebuild();
    void addHeatScale();
    void addSwatches();
    void addBoxColours();
    void addWithheldMarks();
    /// Looks for preloads and a hard budget in the preview, where a step or the user can bring them in.
    void watchPreview();
    void layOut();

    Workbench& bench_;
    const LiveAnalysis& analysis_;
    std::vector<Entry> entries_;
    bool sawPreload_ = false;
    bool sawHardBudget_ = false;
    QTimer timer_;
};

} // namespace farfield
