#include "panels/timeline_panel.h"

#include "common/qt_text.h"
#include "farfield/editing/labels.h"
#include "farfield/preview/labels.h"
#include "farfield/simulation/figures.h"
#include "farfield/world/tables.h"
#include "farfield/world/text.h"
#include "panels/timeline_graph.h"
#include "style/theme.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace farfield {
namespace {

QString formatValue(std::int64_t count) {
    return QString::number(count);
}
QString formatValue(Bytes bytes) {
    return toQt(text::bytes(bytes));
}
QString formatValue(Time time) {
    return toQt(secondsLabel(time));
}

QString figureCell(const QColor& ink, const QString& name, const QString& value, bool over) {
    return QString("<td style='color:%1; white-space:nowrap; padding:0 4px'>%2<td align=right "
                   "style='white-space:nowrap; padding-right:4px%3'>%4")
        .arg(ink.name(), name, over ? "; font-weight:bold; color:" + alarmColour().name() : QString(), value);
}

bool hasHoles(const Preview& preview) {
    return preview.hasRun() && !preview.timeline().holes().empty();
}

/// What the figures come from, and how the run stands.
QString headingOf(const Preview& preview, bool isOverLimits) {
    const QString source = preview.inRecording() ? TimelinePanel::tr("Recording")
                           : preview.storage()   ? TimelinePanel::tr("Modelled")
                                                 : TimelinePanel::tr("Real disk");
    const QString state = preview.overran()                ? TimelinePanel::tr(", stopped by an error")
                          : isOverLimits                   ? TimelinePanel::tr(", over its limits")
                          : preview.hasEnded()             ? TimelinePanel::tr(", ended")
                          : preview.recordingIsOpenEnded() ? TimelinePanel::tr(", following")
                                                           : "";
    return "<b>" + source + "</b>" + state;
}

} // namespace

TimelinePanel::TimelinePanel(Workbench& workbench)
    : Panel(workbench, tr("Timeline")),
      graph_(new TimelineGraph(workbench.preview())),
      summary_(new QLabel),
      nextHole_(new QPushButton(tr("Next Hole"))),
      keep_(new QPushButton(tr("Verify It..."))),
      back_(new QPushButton(tr("Back to Now"))) {
    QFont smallFont = font();
    smallFont.setPointSizeF(smallFont.pointSizeF() * 0.9);
    setFont(smallFont);
    summary_->setAccessibleName(tr("Summary of the run"));
    summary_->setTextFormat(Qt::RichText);
    summary_->setAlignment(Qt::AlignTop);
    summary_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    summary_->setFixedWidth(fontMetrics().horizontalAdvance("Asset loads 99999  Time too coarse 999.9 MiB") + 44);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 6, 4);
    grid->addWidget(graph_, 0, 0, 2, 1);
    grid->addWidget(summary_, 0, 1, 1, 3);
    grid->addWidget(nextHole_, 1, 1);
    grid->addWidget(keep_, 1, 2);
    grid->addWidget(back_, 1, 3);
    keep_->setToolTip(tr("Save the recording as a scenario, so that the verdict checks each edit on the same play"));
    connect(keep_, &QPushButton::clicked, this, &TimelinePanel::scenarioAsked);
    grid->setColumnStretch(0, 1);
    nextHole_->setToolTip(tr("Go to the next moment at which a player stood on nothing, and explain that cell"));
    connect(nextHole_, &QPushButton::clicked, this, &TimelinePanel::showNextHole);
    grid->setRowStretch(0, 1);
    connect(back_, &QPushButton::clicked, this, [this] { bench.preview().showPast(nullptr); });
    connect(&bench.preview(), &QtPreview::changed, this, [this] { markStale(); });
    connect(&bench.preview(), &QtPreview::modeChanged, this, [this] { refreshNow(); });
}

void TimelinePanel::showNextHole() {
    Preview& preview = bench.preview();
    if (!hasHoles(preview)) { // the button stays for a moment after a new run has begun
        return;
    }
    const std::vector<Timeline::Hole>& holes = preview.timeline().holes();
    const auto later = std::ranges::find_if(holes, [&preview](const Timeline::Hole& hole) {
        return preview.showsPast() && hole.snapshot->time > preview.snapshot()->time;
    });
    const Timeline::Hole hole = later != holes.end() ? *later : holes.front();
    preview.showPast(hole.snapshot);
    bench.reveal(hole.cell);
    bench.selectCell(hole.cell);
    emit bench.statusMessage(
        tr("%1 stands on nothing at %2.").arg(toQt(hole.player), toQt(secondsLabel(hole.snapshot->time))));
}

void TimelinePanel::refresh() {
    const Preview& preview = bench.preview();
    graph_->update();
    back_->setVisible(preview.showsPast());
    keep_->setVisible(preview.inRecording());
    nextHole_->setVisible(hasHoles(preview));
    if (!preview.hasRun()) {
        summary_->clear();
        return;
    }
    const Report* report = preview.report();
    const Statistics totals = preview.presentSnapshot()->statistics;
    Summary summary = report != nullptr ? report->summary : Summary{totals.loads,  totals.poolHits, totals.cancelled,
                                                                    totals.failed, totals.unloads,  totals.peakBytes};
    if (report == nullptr && hasAssets(*preview.runningScene()->world)) {
        summary.assetLoads = totals.assetLoads;
    }
    const std::vector<BrokenLimit> broken = report != nullptr ? report->brokenLimits : std::vector<BrokenLimit>();
    const QColor ink = palette().placeholderText().color();
    QStringList cells;
    QStringList zeros;
    bool frameOver = false;
    const std::optional<Bytes> budget = preview.presentSnapshot()->budget.memory;
    const bool isOverBudget = budget && summary.peakBytes > *budget;
    forEachFigure(summary, [&](const fields::Field& field, auto figure) {
        const bool over = std::ranges::count(broken, field.key, &BrokenLimit::figure) > 0 ||
                          (field.key == "peak_bytes" && isOverBudget);
        // Free play does not measure the players' waits and void time.
        const bool measured =
            report != nullptr || !std::is_same_v<std::remove_cvref_t<decltype(figure(summary))>, Time>;
        const QString key = toQt(field.key);
        if (key == "worst_frame_time") { // in milliseconds, and in free play too
            frameOver = over;
        } else if (measured && (key != "degraded_time" || over || summary.degradedTime > Time{0})) {
            cells << figureCell(ink, toQt(labelOfFigure(field.key)), formatValue(figure(summary)), over);
            if (formatValue(figure(summary)) == "0") {
                zeros << cells.back();
            }
        }
    });
    if (const Timeline& timeline = preview.timeline(); timeline.worstFrameTime() > Time{0}) {
        cells << figureCell(ink, tr("Worst frame"), toQt(millisecondsLabel(timeline.worstFrameTime())), frameOver);
        if (timeline.hitches() > 0) {
            cells << figureCell(ink, tr("Hitches"), formatValue(timeline.hitches()), true);
        }
    }
    const qsizetype room = qsizetype{2} * (summary_->height() / fontMetrics().lineSpacing() - 2);
    while (cells.size() > room && !zeros.isEmpty()) {
        cells.removeOne(zeros.takeLast());
    }
    QString rows = "<tr><td colspan=4 style='padding:4px'>" + headingOf(preview, !broken.empty());
    const qsizetype half = (cells.size() + 1) / 2;
    for (qsizetype row = 0; row < half; ++row) {
        rows += "<tr>" + cells[row] + cells.value(row + half);
    }
    summary_->setText("<table>" + rows + "</table>");
}

} // namespace farfield
