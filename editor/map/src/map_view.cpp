#include "map/map_view.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

namespace farfield {
namespace {

/// With more of its largest blocks along a side, a whole grid is too vast to watch them in.
constexpr std::int64_t mostFramedBlocks = 64;

/// The box around what the first player of a grouping asks for. It is empty if there is none.
CellBlock firstPatternIn(const PreviewSnapshot& snapshot, int grouping) {
    for (const Actor& actor : snapshot.actors) {
        if (const auto pattern = std::ranges::find(actor.patterns, grouping, &PlayerPattern::grouping);
            pattern != actor.patterns.end()) {
            std::vector<CellBlock> boxes;
            std::ranges::transform(pattern->blocks, std::back_inserter(boxes), &LodBlock::cells);
            return CellSet(boxes).bounds();
        }
    }
    return CellSet().bounds();
}

} // namespace

MapView::MapView(Workbench& bench, ToolHost& host, QWidget* parent)
    : QWidget(parent), bench_(bench), host_(host), headers_(bench, frame_), legend_(new ObjectLegend(this)) {
    setAccessibleName(tr("Map"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(100, 60);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    QFont smallFont = font();
    smallFont.setPointSizeF(smallFont.pointSizeF() * 0.85);
    setFont(smallFont);
    repaintTimer_.setSingleShot(true);
    repaintTimer_.setInterval(70);
    connect(&repaintTimer_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    connect(&host, &ToolHost::changed, this, &MapView::refresh);
    connect(&painter_.tiles(), &TerrainTiles::arrived, this, &MapView::refresh);
    connect(&painter_.objects().weigher(), &CellWeigher::arrived, this, &MapView::refresh);
    legend_->hide();
    connect(&legend_->chooser(), &QComboBox::currentIndexChanged, this, [this](int index) {
        painter_.objects().choose(static_cast<ObjectMap>(index));
        refresh();
    });
}

MapView::~MapView() = default;

void MapView::placeLegend() {
    const int tall = legend_->sizeHint().height();
    legend_->setGeometry(0, height() - tall, width(), tall);
    legend_->setVisible(!compact_ && hasSource(bench_.world(), SourceKind::objects));
}

void MapView::setCompact(bool compact) {
    compact_ = compact;
    placeLegend();
    update();
}

void MapView::addOnScreen(OnScreen& seen) const {
    if (const std::shared_ptr<const PreviewSnapshot> snapshot = host_.snapshot()) {
        seen.add(*this, frame_.area, *snapshot, host_.overlay(), host_.options());
    }
    if (const ObjectScale& scale = legend_->scale(); compact_ && !scale.colours.empty()) {
        seen.objectColours = {scale.colours.front(), scale.colours.back()};
        seen.objectScale = legend_->accessibleDescription();
    }
}

void MapView::refresh() {
    placeLegend();
    if (underMouse() || button_ != Qt::NoButton) {
        update();
    } else if (!repaintTimer_.isActive()) {
        repaintTimer_.start();
    }
}

void MapView::reset() {
    cancelGesture();
    framing_ = true;
    horizon_.reset();
    update();
}

void MapView::fit(const Bounds& bounds) {
    frame_.centre = bounds.centre();
    const double needed =
        std::max(bounds.size().x / frame_.area.width(), bounds.size()[frame_.upward] / frame_.area.height());
    frame_.metresPerPixel = std::max(needed * (compact_ ? 1.02 : 1.08), limits::smallestCell / 100);
}

void MapView::frame(const Bounds& bounds) {
    framing_ = false;
    fit(bounds);
    update();
}

void MapView::keepInView(const Vec3& point) {
    if (!frame_.area.adjusted(24, 24, -24, -24).contains(frame_.pixelOf(point)) && button_ == Qt::NoButton) {
        framing_ = false;
        frame_.centre = point;
        update();
    }
}

void MapView::layOut() {
    const Grid* grid = bench_.grid();
    if (grid != nullptr && std::exchange(frame_.upward, grid->component(0)) != frame_.upward) {
        framing_ = true;
    }
    if (button_ == Qt::NoButton) {
        frame_.area = compact_ ? rect()
                               : rect().adjusted(headers_.widthFor(fontMetrics()), fontMetrics().height() + 6, 0,
                                                 legend_->isHidden() ? 0 : -legend_->height());
    }
    if (framing_ && grid != nullptr) {
        Bounds bounds = grid->bounds(grid->all());
        const std::shared_ptr<const PreviewSnapshot> snapshot =
            button_ == Qt::NoButton && grid->repeats() ? host_.snapshot() : nullptr;
        for (int dimension = 0; dimension < 2; ++dimension) {
            if (const Axis& axis = grid->axis(dimension);
                axis.endless()) { // the first player's repeat, and some of the next
                const int along = grid->component(dimension);
                const double at = snapshot != nullptr && !snapshot->actors.empty()
                                      ? snapshot->actors.front().position[along]
                                  : button_ == Qt::NoButton ? bounds.min[along]
                                                            : frame_.centre[along];
                const double shift = std::floor((at - bounds.min[along]) / axis.length()) * axis.length();
                bounds.min[along] += shift - axis.length() / 6;
                bounds.max[along] += shift + axis.length() / 6;
            }
        }
        fitHorizon(*grid, bounds);
        fit(bounds);
    }
}

void MapView::fitHorizon(const Grid& grid, Bounds& bounds) {
    const Grouping& grouping = bench_.world().groupings[bench_.grouping()];
    const int span = usableSpan(grouping, static_cast<int>(grouping.lods.size()));
    if (span == 1) {
        return;
    }
    if (const std::shared_ptr<const PreviewSnapshot> snapshot = button_ == Qt::NoButton ? host_.snapshot() : nullptr) {
        const CellBlock asked = firstPatternIn(*snapshot, bench_.grouping());
        if (asked.empty()) {
            horizon_.reset();
        } else if (const CellBlock roomy{asked.movedBy({-span, -span, 0}).min, asked.movedBy({span, span, 0}).max};
                   !horizon_ || horizon_->within(asked) != asked || horizon_->extent(1) > 2 * roomy.extent(1)) {
            horizon_ = roomy;
        }
    }
    const std::int64_t blocksAcross = std::max(grid.rows().count(), grid.columns().count()) / span;
    for (int dimension = 0; horizon_ && dimension < 2; ++dimension) {
        const Axis& axis = grid.axis(dimension);
        if (blocksAcross > mostFramedBlocks ||
            (axis.endless() && horizon_->extent(dimension) > static_cast<double>(axis.count()))) {
            bounds.min[grid.component(dimension)] = axis.lowerEdge(horizon_->min[dimension]);
            bounds.max[grid.component(dimension)] = axis.lowerEdge(horizon_->max[dimension] + 1);
        }
    }
}

std::optional<Vec3> MapView::pointAt(QPointF pixel, const std::optional<Vec3>& plane) const {
    const Grid* grid = bench_.grid();
    return frame_.pointAt(
        pixel,
        plane.value_or(grid != nullptr ? grid->bounds(EndlessCell{1, 1, bench_.focus().view.layer}).centre() : Vec3{}));
}

bool MapView::includes(const BlockAddress& block) const {
    const std::shared_ptr<const PreviewSnapshot> snapshot = host_.snapshot();
    const std::int64_t layer = layerShown(*snapshot->scene, host_.options(), block.address.grouping);
    return layer >= block.address.cell.layer && layer < block.address.cell.layer + block.span;
}

void MapView::resizeEvent(QResizeEvent*) {
    placeLegend();
    layOut();
}

void MapView::paintEvent(QPaintEvent*) {
    layOut();
    if (std::exchange(painted_, frame_) != frame_) {
        emit moved();
    }
    QPainter painter(this);
    painter.fillRect(rect(), backdropColour());
    const std::shared_ptr<const PreviewSnapshot> snapshot = host_.snapshot();
    if (snapshot) {
        painter_.drawWorld(painter, frame_, *snapshot, host_.options());
        legend_->setScale(painter_.objects().scale());
        drawOver(painter_, *this, *snapshot, host_.overlay(), host_.options());
    } else {
        painter.setPen(palette().windowText().color());
        painter.drawText(frame_.area.adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("The preview starts when the errors under Problems are mended."));
    }
    if (!compact_) {
        headers_.draw(painter, palette(), host_.hoveredPoint());
    }
    if (snapshot) {
        painter.setClipRect(frame_.area);
        drawScaleBar(painter_, frame_.metresPerPixel);
    }
}

bool MapView::event(QEvent* event) {
    if (button_ != Qt::NoButton && (event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress)) {
        if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            cancelGesture();
        }
        event->accept(); // no shortcut may run in the middle of a gesture
        return true;
    }
    return QWidget::event(event);
}

void MapView::cancelGesture() {
    if (const std::unique_ptr<Gesture> gesture = std::move(gesture_)) {
        gesture->cancel();
    } else if (button_ != Qt::NoButton) {
        frame_.centre = centreAtPress_;
    }
    button_ = Qt::NoButton;
    update();
}

void MapView::mousePressEvent(QMouseEvent* event) {
    if (button_ != Qt::NoButton) {
        return;
    }
    setFocus();
    button_ = event->button();
    pressedAt_ = event->position();
    centreAtPress_ = frame_.centre;
    moved_ = false;
    if (button_ == Qt::LeftButton && isOnHeaders(pressedAt_)) {
        gesture_ = headers_.press(pressedAt_);
        framing_ = false;
    } else if (button_ == Qt::LeftButton) {
        gesture_ = host_.press({*this, pressedAt_, event->modifiers()});
    }
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    const Pointer pointer{*this, event->position(), event->modifiers()};
    if (button_ == Qt::NoButton) {
        const bool inside = !isOnHeaders(pointer.pixel);
        const Qt::CursorShape shape = host_.hover(inside ? &pointer : nullptr);
        setCursor(inside ? shape : headers_.cursorAt(pointer.pixel));
        return;
    }
    moved_ = moved_ || (pointer.pixel - pressedAt_).manhattanLength() >= dragThreshold;
    if (moved_ && gesture_ != nullptr) {
        gesture_->move(pointer);
    } else if (moved_) {
        framing_ = false;
        frame_.centre = centreAtPress_;
        frame_.centre = frame_.pointAt(frame_.area.center() + pressedAt_ - pointer.pixel);
        update();
    }
}

void MapView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != button_) {
        return;
    }
    const Qt::MouseButton button = std::exchange(button_, Qt::NoButton);
    const Pointer pointer{*this, event->position(), event->modifiers()};
    const bool inside = !isOnHeaders(pressedAt_);
    if (const std::unique_ptr<Gesture> gesture = std::move(gesture_)) {
        gesture->finish();
    } else if (!moved_ && inside && button != Qt::MiddleButton) {
        button == Qt::LeftButton ? host_.click(pointer) : host_.showMenu(pointer, event->globalPosition().toPoint());
    } else if (!moved_ && button == Qt::RightButton) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        headers_.fillMenu(*menu, pressedAt_);
        menu->isEmpty() ? menu->deleteLater() : menu->popup(event->globalPosition().toPoint());
    }
    update();
}

void MapView::wheelEvent(QWheelEvent* event) {
    const Vec3 anchor = frame_.pointAt(event->position());
    frame_.metresPerPixel = std::clamp(frame_.metresPerPixel * std::pow(0.998, event->angleDelta().y()),
                                       limits::smallestCell / 100, limits::position / 1000);
    frame_.centre = frame_.centre + (anchor - frame_.pointAt(event->position()));
    framing_ = false;
    update();
}

void MapView::leaveEvent(QEvent*) {
    host_.hover(nullptr);
}

} // namespace farfield
