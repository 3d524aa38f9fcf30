#include "panels/pattern_picture.h"

#include "common/qt_text.h"
#include "farfield/editing/properties.h"

#include <QMouseEvent>
#include <QPainter>

namespace farfield {

PatternPicture::PatternPicture(Workbench& bench) : bench_(bench) {
    setAccessibleName(tr("Pattern"));
    setToolTip(tr("Paint with the tool bar's LOD to make a pattern of your own. The right button erases."));
    setFixedHeight(190);
    setCursor(Qt::CrossCursor);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
}

QString PatternPicture::display(int blueprint) {
    blueprint_ = blueprint;
    const World& world = bench_.worldWithFileSizes();
    const Grouping* grouping =
        world.groupings.empty() ? nullptr : &world.groupings[groupingFor(world, world.blueprints[blueprint])];
    const std::optional<PatternShape> shape =
        grouping != nullptr ? shapeOf(world, world.blueprints[blueprint], *grouping) : std::nullopt;
    blocks_ = shape ? shape->blocks : std::vector<LodBlock>();
    if (!stroke_) { // the cells stay put under the mouse
        radius_ = 4;
        for (const LodBlock& block : blocks_) {
            radius_ = std::max({radius_, block.cells.max.row + 2, block.cells.max.column + 2, 2 - block.cells.min.row,
                                2 - block.cells.min.column});
        }
    }
    update();
    if (shape && shape->weighedAround && grouping != nullptr) {
        return tr("%1 on %2, around its fullest cell").arg(toQt(shape->weight.text()), toQt(grouping->name));
    }
    return shape && grouping != nullptr ? tr("%1 on %2").arg(toQt(shape->weight.text()), toQt(grouping->name))
                                        : tr("It has no pattern yet; see Problems.");
}

QRectF PatternPicture::rectOf(const CellBlock& block) const {
    const double side = cellSide();
    const QPointF corner(static_cast<double>(block.min.column) - 0.5, -static_cast<double>(block.max.row) - 0.5);
    return {QRectF(rect()).center() + corner * side, QSizeF(block.extent(1), block.extent(0)) * side};
}

QPoint PatternPicture::pixelOf(std::int64_t row, std::int64_t column) const {
    return rectOf({{row, column}, {row, column}}).center().toPoint();
}

void PatternPicture::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), backdropColour());
    for (const LodBlock& block : blocks_) {
        if (block.cells.min.layer <= 0 && block.cells.max.layer >= 0) {
            painter.fillRect(rectOf(block.cells), lodColour(block.lod));
        }
    }
    const QRectF key = rectOf({{0, 0}, {0, 0}});
    const int lines = cellSide() >= 4 ? static_cast<int>(width() / cellSide() / 2) + 1 : -1;
    for (int line = -lines; line <= lines; ++line) {
        painter.fillRect(QRectF(key.left() + line * cellSide(), 0, 1, height()), QColor(50, 58, 72, 150));
        painter.fillRect(QRectF(0, key.top() + line * cellSide(), width(), 1), QColor(50, 58, 72, 150));
    }
    painter.setPen(QPen(Qt::white, 2));
    painter.drawRect(key);
}

bool PatternPicture::event(QEvent* event) {
    if (stroke_ && (event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress)) {
        if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            stroke_.reset();
            bench_.document().revert();
        }
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void PatternPicture::mousePressEvent(QMouseEvent* event) {
    stroke_.emplace();
    erases_ = event->button() == Qt::RightButton || event->modifiers().testFlag(Qt::ShiftModifier);
    mouseMoveEvent(event);
}

void PatternPicture::mouseMoveEvent(QMouseEvent* event) {
    const QPointF offset = (event->position() - QRectF(rect()).center()) / cellSide();
    const EndlessCell cell{-std::llround(offset.y()), std::llround(offset.x()), 0};
    const Item item{ItemKind::blueprint, blueprint_};
    if (!stroke_ || stroke_->contains(cell) || !exists(bench_.design(), item)) {
        return;
    }
    stroke_ = *stroke_ | CellBlock{cell, cell};
    std::ignore = bench_.document().previewEdit([&, &cells = *stroke_](Design& design) {
        std::ignore = assignProperty(design, item, "kind", "cells");
        (erases_ ? erase : paint)(design.world, {item, 0, bench_.focus().lod}, cells);
    });
    display(blueprint_);
}

void PatternPicture::mouseReleaseEvent(QMouseEvent*) {
    stroke_.reset();
    bench_.document().commit(tr("Paint the Pattern"));
}

} // namespace farfield
