#pragma once

#include "farfield/editing/measure.h"
#include "workbench/workbench.h"

#include <QWidget>

namespace farfield {

/// A blueprint's pattern around its key cell. Painting in it makes the pattern one of `cells`.
class PatternPicture : public QWidget {
    Q_OBJECT

public:
    explicit PatternPicture(Workbench& bench);

    /// Shows a blueprint's pattern, and returns a caption for it.
    QString display(int blueprint);
    /// The middle of the cell at an offset from the key cell.
    QPoint pixelOf(std::int64_t row, std::int64_t column) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    double cellSide() const { return std::min(width(), height()) / static_cast<double>(2 * radius_ + 1); }
    QRectF rectOf(const CellBlock& block) const;

    Workbench& bench_;
    int blueprint_ = 0;
    std::vector<LodBlock> blocks_;
    std::int64_t radius_ = 4;
    std::optional<CellSet> stroke_;
    bool erases_ = false;
};

} // namespace farfield
