#pragma once

#include "farfield/editing/measure.h"
#include "workbench/workbench.h"

#include <QWidget>

namespace farfield {

/// A blueprint's pattern around its key cell. Painting in it makes the pattern one of `cells`.
///
/// With spans it shows the blocks that a player gets. If its cells would be too small to see, close-ups follow. With
/// a view cone, the player faces north.
class PatternPicture : public QWidget {
    Q_OBJECT

public:
    explicit PatternPicture(Workbench& bench);

    /// Shows a blueprint's pattern, and returns a caption for it.
    QString display(int blueprint);
    /// The middle of the cell at an offset from the key cell, in the closest view that has it.
    QPoint pixelOf(std::int64_t row, std::int64_t column) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// A part of the widget that shows the pattern at one scale.
    struct View {
        QRectF area;
        double cellSide = 1;

        QRectF rectOf(const CellBlock& block) const;
    };

    QString displayCells(const World& world, const Blueprint& blueprint, const Grouping* grouping);
    QString displayBlocks(const World& world, const Blueprint& blueprint, const Grouping& grouping);
    /// Chooses the views, so that the first shows all of the pattern.
    void fit();
    View viewAt(std::size_t index) const;
    void drawCells(QPainter& painter, const View& view) const;
    void drawBlocks(QPainter& painter, const View& view) const;
    void drawCone(QPainter& painter, const View& view) const;
    /// Draws a view's width, and the frame of the next close-up.
    void drawScale(QPainter& painter, std::size_t index) const;

    Workbench& bench_;
    int blueprint_ = 0;
    std::vector<LodBlock> blocks_;
    /// With spans: what the player asks for, with content or not, and each LOD's span. Otherwise both are empty.
    std::vector<LodBlock> claims_;
    std::vector<int> spans_;
    double metresPerCell_ = 1;
    /// The direction of the view cone's right edge in the picture, if there is a cone.
    std::optional<QPointF> coneEdge_;
    /// How many cells each view reaches from the key cell.
    std::vector<std::int64_t> radii_{4};
    /// The view that the stroke began in.
    View strokeView_;
    std::optional<CellSet> stroke_;
    bool erases_ = false;
};

} // namespace farfield
