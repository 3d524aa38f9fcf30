#include "panels/timeline_graph.h"

#include "common/qt_text.h"
#include "farfield/preview/labels.h"
#include "farfield/viewport/view_style.h"
#include "farfield/world/tables.h"
#include "farfield/world/text.h"
#include "tools/tool_host.h"

#include <QMouseEvent>
#include <QPainter>
#include <numeric>

namespace farfield {

TimelineGraph::TimelineGraph(Preview& preview) : preview_(preview) {
    setAccessibleName(tr("Timeline"));
    setToolTip(tr("Drag to see the world as it was. Rests of more than a second are cut short."));
    setCursor(Qt::SizeHorCursor);
    setFocusPolicy(Qt::ClickFocus);
    setMinimumSize(200, 90);
}

QRectF TimelineGraph::plot() const {
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("9999 queued") + 8, fontMetrics().height() + 6, -8,
                                   -fontMetrics().height() - 2);
}

double TimelineGraph::span() const {
    const Timeline& timeline = preview_.timeline();
    return std::max(timeline.samples().empty() ? 0 : timeline.samples().back().graphTime + timeline.sampleWidth(), 5.0);
}

double TimelineGraph::endOf(std::size_t sample, Extent extent) const {
    const Timeline& timeline = preview_.timeline();
    const std::vector<Timeline::Sample>& samples = timeline.samples();
    const bool lasts =
        extent == Extent::untilNextSample || (extent == Extent::whileLoading && !samples[sample].settled);
    return lasts && sample + 1 < samples.size() ? samples[sample + 1].graphTime
                                                : samples[sample].graphTime + timeline.sampleWidth();
}

double TimelineGraph::drawBand(QPainter& painter, const QRectF& band, const std::vector<Series>& series, double least,
                               Extent extent) const {
    const std::vector<Timeline::Sample>& samples = preview_.timeline().samples();
    double top = least;
    for (const Timeline::Sample& sample : samples) {
        top = std::max(top,
                       std::accumulate(series.begin(), series.end(), 0.0,
                                       [&sample](double sum, const Series& item) { return sum + item.value(sample); }));
    }
    painter.fillRect(band, palette().base());
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const double end = endOf(index, extent);
        const double left = std::floor(xOf(samples[index].graphTime));
        double bottom = band.bottom();
        for (const Series& item : series) {
            const double height = band.height() * item.value(samples[index]) / top;
            if (height > 0) {
                painter.fillRect(
                    QRectF(left, bottom - height, std::max(std::floor(xOf(end)) - left, 1.0), std::max(height, 1.0)),
                    item.colour);
            }
            bottom -= height;
        }
    }
    return top;
}

void TimelineGraph::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    if (!preview_.hasRun()) {
        return;
    }
    using Sample = Timeline::Sample;
    const Timeline& timeline = preview_.timeline();
    std::array<std::vector<Series>, 3> bands{
        {{{tr("shown"), QColor(0x3B, 0x82, 0xD0), [](const Sample& item) { return item.memory.shown; }},
          {tr("loading"), QColor(0xF0, 0xA8, 0x1E), [](const Sample& item) { return item.memory.loading; }},
          {tr("pooled"), QColor(0x1F, 0xB8, 0x8C), [](const Sample& item) { return item.memory.pooled; }}},
         {{tr("queue"), QColor(0xCC, 0x79, 0xA7), [](const Sample& item) { return item.queued; }}},
         {{tr("loads"), QColor(0x8B, 0x94, 0xA3), [](const Sample& item) { return item.loads; }},
          {tr("pool hits"), QColor(0x7A, 0xC9, 0x43), [](const Sample& item) { return item.poolHits; }}}}};
    if (hasAssets(*preview_.openedWorld().scene->world) ||
        std::ranges::any_of(timeline.samples(), [](const Sample& item) { return item.memory.assets > 0; })) {
        bands.front().insert(bands.front().begin(),
                             {tr("assets"), assetColour(), [](const Sample& item) { return item.memory.assets; }});
        bands.back().push_back({{}, assetColour(), [](const Sample& item) { return item.assetLoads; }});
    }
    const QRectF area = plot();
    const int line = fontMetrics().height();
    const auto budget = static_cast<double>(preview_.openedWorld().scene->world->budget.memory.value_or(0));
    QPointF key(bands.back().size() > 2 ? 8 : area.left(), 3);
    const auto addKey = [&](const QString& name, const QColor& colour) {
        if (name.isEmpty()) { // assets have one key for their memory and their loads
            return;
        }
        painter.fillRect(QRectF(key + QPointF(0, line / 2.0 - 4), QSizeF(8, 8)), colour);
        painter.drawText(key + QPointF(12, fontMetrics().ascent()), name);
        key.rx() += fontMetrics().horizontalAdvance(name) + 22;
    };
    painter.setPen(palette().placeholderText().color());
    QRectF band(area.topLeft(), QSizeF(area.width(), area.height() * 0.54));
    for (const std::vector<Series>& series : bands) {
        const bool isMemory = &series == bands.data();
        const double top = drawBand(painter, band, series, isMemory ? std::max(budget * 1.08, 1.0) : 1,
                                    static_cast<Extent>(&series - bands.data()));
        const double level = isMemory && budget > 0 ? budget : top;
        const double y = band.bottom() - band.height() * level / top;
        painter.drawText(QRectF(0, std::min(y, band.bottom() - line) - 2, area.left() - 6, line), Qt::AlignRight,
                         isMemory ? toQt(text::bytes(static_cast<Bytes>(level)))
                                  : (&series == &bands.back() ? (series.size() > 2 ? tr("%1 loads") : tr("%1 sets"))
                                                              : tr("%1 queued"))
                                        .arg(level));
        for (int x = 0; isMemory && budget > 0 && x < band.width() - 5; x += 8) {
            painter.fillRect(QRectF(band.left() + x, y, 5, 1), palette().windowText());
        }
        for (const Series& item : series) {
            addKey(item.name, item.colour);
        }
        band = {band.bottomLeft() + QPointF(0, 2), QSizeF(area.width(), area.height() * 0.23 - 2)};
    }
    addKey(tr("on nothing"), blankColour());
    drawTimeAxis(painter);
}

void TimelineGraph::drawTimeAxis(QPainter& painter) const {
    const Timeline& timeline = preview_.timeline();
    const QRectF area = plot();
    const int line = fontMetrics().height();
    double nextLabel = 0;
    double skipped = 0;
    for (const Timeline::Sample& sample : timeline.samples()) {
        const double x = xOf(sample.graphTime);
        if (const double before = std::exchange(skipped, toSeconds(sample.time) - sample.graphTime);
            skipped > before + 1) { // an idle period was shortened
            painter.fillRect(QRectF(x - 5, area.top(), 4, area.height()), palette().window());
        }
        if (sample.blank) {
            painter.fillRect(
                QRectF(x, area.top() - 3,
                       std::max(xOf(endOf(&sample - timeline.samples().data(), Extent::whileLoading)) - x, 2.0), 6),
                blankColour());
        }
        if (x >= nextLabel && x < width() - 60) {
            painter.drawText(QPointF(x, area.bottom() + line - 1),
                             QString::number(toSeconds(sample.time), 'f', span() < 20 ? 1 : 0) + " s");
            nextLabel = x + 90;
        }
    }
    for (const Timeline::Keyframe& keyframe : timeline.keyframes()) {
        if (preview_.showsPast() && keyframe.snapshot == preview_.snapshot()) {
            painter.fillRect(QRectF(xOf(keyframe.graphTime) - 1, area.top() - 3, 2, area.height() + 3),
                             palette().windowText());
        }
    }
}

void TimelineGraph::mouseMoveEvent(QMouseEvent* event) {
    if (preview_.hasRun()) {
        const Timeline& timeline = preview_.timeline();
        const double graphTime = (event->position().x() - plot().left()) / plot().width() * span();
        const Timeline::Keyframe* keyframe = timeline.nearest(graphTime);
        preview_.showPast(keyframe != nullptr &&
                                  graphTime <= timeline.samples().back().graphTime + timeline.sampleWidth()
                              ? keyframe->snapshot
                              : nullptr);
    }
}

void TimelineGraph::keyPressEvent(QKeyEvent* event) {
    const int step = event->key() == Qt::Key_Left ? -1 : event->key() == Qt::Key_Right ? 1 : 0;
    if (step == 0 || !preview_.hasRun()) {
        QWidget::keyPressEvent(event);
        return;
    }
    const std::vector<Timeline::Keyframe>& keyframes = preview_.timeline().keyframes();
    const auto shown = std::find_if(keyframes.begin(), keyframes.end(), [this](const Timeline::Keyframe& item) {
        return preview_.showsPast() && item.snapshot == preview_.snapshot();
    });
    const std::ptrdiff_t index = std::max<std::ptrdiff_t>(shown - keyframes.begin() + step, 0);
    preview_.showPast(index < std::ssize(keyframes) ? keyframes[index].snapshot : nullptr);
}

} // namespace farfield
