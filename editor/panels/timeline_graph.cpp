#include "panels/timeline_graph.h"

#include "document/qt_text.h"
#include "farfield/viewport/visual_language.h"
#include "farfield/world/text.h"
#include "preview/explanation.h"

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
    const Timeline& timeline = preview_.run()->timeline();
    return std::max(timeline.samples().empty() ? 0 : timeline.samples().back().along + timeline.sampleWidth(), 5.0);
}

double TimelineGraph::endOf(std::size_t sample, Lasting lasting) const {
    const Timeline& timeline = preview_.run()->timeline();
    const std::vector<Timeline::Sample>& samples = timeline.samples();
    const bool lasts =
        lasting == Lasting::untilTheNext || (lasting == Lasting::whileLoading && !samples[sample].settled);
    return lasts && sample + 1 < samples.size() ? samples[sample + 1].along
                                                : samples[sample].along + timeline.sampleWidth();
}

double TimelineGraph::drawBand(QPainter& painter, const QRectF& band, const std::vector<Series>& series, double least,
                               Lasting lasting) const {
    const std::vector<Timeline::Sample>& samples = preview_.run()->timeline().samples();
    double top = least;
    for (const Timeline::Sample& sample : samples) {
        top = std::max(top,
                       std::accumulate(series.begin(), series.end(), 0.0,
                                       [&sample](double sum, const Series& item) { return sum + item.value(sample); }));
    }
    painter.fillRect(band, palette().base());
    for (std::size_t place = 0; place < samples.size(); ++place) {
        const double end = endOf(place, lasting);
        const double left = std::floor(xOf(samples[place].along));
        double bottom = band.bottom();
        for (const Series& item : series) {
            const double height = band.height() * item.value(samples[place]) / top;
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
    if (preview_.run() == nullptr) {
        return;
    }
    using Sample = Timeline::Sample;
    const Timeline& timeline = preview_.run()->timeline();
    const std::array<std::vector<Series>, 3> bands{
        {{{tr("shown"), QColor(0x3B, 0x82, 0xD0), [](const Sample& item) { return item.memory.shown; }},
          {tr("loading"), QColor(0xF0, 0xA8, 0x1E), [](const Sample& item) { return item.memory.loading; }},
          {tr("pooled"), QColor(0x1F, 0xB8, 0x8C), [](const Sample& item) { return item.memory.pooled; }}},
         {{tr("queue"), QColor(0xCC, 0x79, 0xA7), [](const Sample& item) { return item.queued; }}},
         {{tr("loads"), QColor(0x8B, 0x94, 0xA3), [](const Sample& item) { return item.loads; }},
          {tr("pool hits"), QColor(0x7A, 0xC9, 0x43), [](const Sample& item) { return item.poolHits; }}}}};
    const QRectF area = plot();
    const int line = fontMetrics().height();
    const auto budget = static_cast<double>(preview_.engine()->world().budget.memory.value_or(0));
    QPointF key(area.left(), 3);
    const auto addKey = [&](const QString& name, const QColor& colour) {
        painter.fillRect(QRectF(key + QPointF(0, line / 2.0 - 4), QSizeF(8, 8)), colour);
        painter.drawText(key + QPointF(12, fontMetrics().ascent()), name);
        key.rx() += fontMetrics().horizontalAdvance(name) + 22;
    };
    painter.setPen(palette().placeholderText().color());
    QRectF band(area.topLeft(), QSizeF(area.width(), area.height() * 0.54));
    for (const std::vector<Series>& series : bands) {
        const bool isMemory = &series == bands.data();
        const double top = drawBand(painter, band, series, isMemory ? std::max(budget * 1.08, 1.0) : 1,
                                    static_cast<Lasting>(&series - bands.data()));
        const double level = isMemory && budget > 0 ? budget : top;
        const double y = band.bottom() - band.height() * level / top;
        painter.drawText(QRectF(0, std::min(y, band.bottom() - line) - 2, area.left() - 6, line), Qt::AlignRight,
                         isMemory ? toQt(text::bytes(static_cast<Bytes>(level)))
                                  : (&series == &bands.back() ? tr("%1 sets") : tr("%1 queued")).arg(level));
        for (int x = 0; isMemory && budget > 0 && x < band.width() - 5; x += 8) {
            painter.fillRect(QRectF(band.left() + x, y, 5, 1), palette().windowText());
        }
        for (const Series& item : series) {
            addKey(item.name, item.colour);
        }
        band = {band.bottomLeft() + QPointF(0, 2), QSizeF(area.width(), area.height() * 0.23 - 2)};
    }
    addKey(tr("on nothing"), blankColour());
    double nextLabel = 0;
    double skipped = 0;
    for (const Sample& sample : timeline.samples()) {
        const double x = xOf(sample.along);
        if (const double before = std::exchange(skipped, toSeconds(sample.time) - sample.along);
            skipped > before + 1) { // a rest was cut short
            painter.fillRect(QRectF(x - 5, area.top(), 4, area.height()), palette().window());
        }
        if (sample.blank) {
            painter.fillRect(
                QRectF(x, area.top() - 3,
                       std::max(xOf(endOf(&sample - timeline.samples().data(), Lasting::whileLoading)) - x, 2.0), 6),
                blankColour());
        }
        if (x >= nextLabel && x < width() - 60) {
            painter.drawText(QPointF(x, area.bottom() + line - 1),
                             QString::number(toSeconds(sample.time), 'f', span() < 20 ? 1 : 0) + " s");
            nextLabel = x + 90;
        }
    }
    for (const Timeline::Kept& kept : timeline.moments()) {
        if (preview_.showsPast() && kept.moment == preview_.moment()) {
            painter.fillRect(QRectF(xOf(kept.along) - 1, area.top() - 3, 2, area.height() + 3), palette().windowText());
        }
    }
}

void TimelineGraph::mouseMoveEvent(QMouseEvent* event) {
    if (preview_.run() != nullptr) {
        const Timeline& timeline = preview_.run()->timeline();
        const double along = (event->position().x() - plot().left()) / plot().width() * span();
        const Timeline::Kept* kept = timeline.nearest(along);
        preview_.showPast(kept != nullptr && along <= timeline.samples().back().along + timeline.sampleWidth()
                              ? kept->moment
                              : nullptr);
    }
}

void TimelineGraph::keyPressEvent(QKeyEvent* event) {
    const int step = event->key() == Qt::Key_Left ? -1 : event->key() == Qt::Key_Right ? 1 : 0;
    if (step == 0 || preview_.run() == nullptr) {
        QWidget::keyPressEvent(event);
        return;
    }
    const std::vector<Timeline::Kept>& kept = preview_.run()->timeline().moments();
    const auto shown = std::find_if(kept.begin(), kept.end(), [this](const Timeline::Kept& item) {
        return preview_.showsPast() && item.moment == preview_.moment();
    });
    const std::ptrdiff_t place = std::max<std::ptrdiff_t>(shown - kept.begin() + step, 0);
    preview_.showPast(place < std::ssize(kept) ? kept[place].moment : nullptr);
}

} // namespace farfield
