#pragma once

#include "farfield/preview/preview.h"

#include <QWidget>

namespace farfield {

/// Memory, the queue, loads and pool hits over time. Dragging in it shows the past.
class TimelineGraph : public QWidget {
    Q_OBJECT

public:
    explicit TimelineGraph(Preview& preview);

    static QColor blankColour() { return {0xFF, 0x5C, 0x5C}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Series {
        QString name;
        QColor colour;
        std::function<double(const Timeline::Sample&)> value;
    };

    /// How far to the right a sample's value is drawn.
    enum class Extent : std::uint8_t { untilNextSample, whileLoading, no };

    QRectF plot() const;
    /// The times, the gaps where idle time was cut, the marks of void time, and the moment that is shown.
    void drawTimeAxis(QPainter& painter) const;
    double endOf(std::size_t sample, Extent extent) const;
    /// The graph time that the plot's width covers, in seconds.
    double span() const;
    double xOf(double graphTime) const { return plot().left() + plot().width() * graphTime / span(); }
    /// Stacks the series, and returns the value that the band's top stands for.
    double drawBand(QPainter& painter, const QRectF& band, const std::vector<Series>& series, double least,
                    Extent extent) const;

    Preview& preview_;
};

} // namespace farfield
