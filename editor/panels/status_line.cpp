#include "panels/status_line.h"

#include "farfield/streaming/engine.h"
#include "farfield/world/text.h"

#include <QLabel>
#include <QProgressBar>

namespace farfield {
namespace {

QString describe(const Engine& engine, const Vec3& point) {
    const std::vector<Grouping>& groupings = engine.world().groupings;
    const auto terrain =
        std::find_if(groupings.begin(), groupings.end(), [](const Grouping& item) { return item.hasTerrain(); });
    const int grouping = terrain == groupings.end() ? 0 : static_cast<int>(terrain - groupings.begin());
    const Grid& grid = engine.grid(grouping);
    const EndlessCell cell = grid.cellAt(point);
    const GridCell content = grid.gridCell(cell);

    QString result = QString::fromStdString(text::cell(cell));
    if (grid.repeats() && grid.hasContent(cell)) {
        result += StatusLine::tr(" (grid %1, %2)").arg(content.row).arg(content.column);
    }
    const std::optional<WorldCell> worldCell = engine.cell(grouping, cell);
    const QString state = worldCell && worldCell->shownLod != 0 ? StatusLine::tr("LOD %1").arg(worldCell->shownLod)
                          : grid.hasContent(cell)               ? StatusLine::tr("not loaded")
                                                                : StatusLine::tr("no content");
    return result + StatusLine::tr("     %1     x %2   y %3   z %4 m")
                        .arg(state)
                        .arg(point.x, 0, 'f', 0)
                        .arg(point.y, 0, 'f', 0)
                        .arg(point.z, 0, 'f', 0);
}

} // namespace

StatusLine::StatusLine(QWidget* parent)
    : QStatusBar(parent), point_(new QLabel), counts_(new QLabel), memory_(new QLabel), gauge_(new QProgressBar) {
    setSizeGripEnabled(false);
    point_->setAccessibleName(tr("Under the mouse"));
    counts_->setAccessibleName(tr("Cells and sets"));
    memory_->setAccessibleName(tr("Memory"));
    gauge_->setAccessibleName(tr("Share of the memory budget"));
    counts_->setToolTip(tr("World cells, and the chunk sets that are not shown"));
    memory_->setToolTip(tr("Shown, loading and pooled chunk sets, at the sizes that the world declares"));
    gauge_->setTextVisible(false);
    gauge_->setFixedSize(90, 8);
    // Fixed widths: otherwise each new figure would lay the whole window out again.
    counts_->setFixedWidth(
        fontMetrics().horizontalAdvance(tr("99999 cells     9999 queued     999 loading     9999 pooled")));
    memory_->setFixedWidth(fontMetrics().horizontalAdvance(tr("  1000.0 MiB of 1000.0 MiB")));
    point_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    point_->setIndent(8);
    counts_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    memory_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    addWidget(point_, 1);
    addPermanentWidget(counts_);
    addPermanentWidget(memory_);
    addPermanentWidget(gauge_);
    setContentsMargins(0, 0, 10, 0);
}

void StatusLine::showTotals(const Engine& engine) {
    const Statistics totals = engine.statistics();
    const QString cells = totals.worldCells == 1 ? tr("1 cell") : tr("%1 cells").arg(totals.worldCells);
    counts_->setText(cells + tr("     %1 queued     %2 loading     %3 pooled")
                                 .arg(totals.queued)
                                 .arg(totals.running + totals.ready)
                                 .arg(totals.pooled));
    const std::optional<Bytes> budget = engine.world().budget.memory;
    const QString used = QString::fromStdString(text::bytes(totals.bytes));
    memory_->setText(budget ? tr("%1 of %2").arg(used, QString::fromStdString(text::bytes(*budget))) : used);
    gauge_->setVisible(budget.has_value());
    if (budget) {
        const double share = static_cast<double>(totals.bytes) / static_cast<double>(std::max<Bytes>(*budget, 1));
        gauge_->setValue(static_cast<int>(std::min(share, 1.0) * 100));
    }
}

void StatusLine::showPoint(const Engine& engine, const std::optional<Vec3>& point) {
    point_->setText(point ? describe(engine, *point) : QString());
}

} // namespace farfield
