#include "panels/status_bar.h"

#include "common/qt_text.h"
#include "farfield/preview/labels.h"
#include "farfield/world/block_grid.h"
#include "farfield/world/tables.h"
#include "farfield/world/text.h"

#include <QLabel>
#include <QProgressBar>
#include <QStyle>

namespace farfield {

StatusBar::StatusBar(Workbench& bench, ToolHost& host)
    : bench_(bench),
      host_(host),
      point_(new QLabel),
      exceptions_(new QLabel),
      counts_(new QLabel),
      assets_(new QLabel),
      memory_(new QLabel),
      gauge_(new QProgressBar) {
    setSizeGripEnabled(false);
    point_->setAccessibleName(tr("Under the mouse"));
    exceptions_->setAccessibleName(tr("Degraded, preloaded and waiting"));
    exceptions_->setToolTip(tr("What a hard budget grants less than it asks for, the sets that are preloaded or wait "
                               "to be released, and whether a switch waits for its loads"));
    exceptions_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    exceptions_->hide();
    counts_->setAccessibleName(tr("Cells and sets"));
    memory_->setAccessibleName(tr("Memory"));
    assets_->setAccessibleName(tr("Memory of sets and assets"));
    assets_->setToolTip(tr("A shared asset counts once, however many sets need it"));
    assets_->setFixedWidth(fontMetrics().horizontalAdvance(tr("  sets 999.9 MiB + 9999 assets 999.9 MiB")));
    assets_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    assets_->setObjectName("muted");
    gauge_->setAccessibleName(tr("Share of the memory budget"));
    counts_->setToolTip(tr("The cells and blocks that are shown or wanted, and the chunk sets that are not shown"));
    memory_->setToolTip(
        tr("Shown, loading, preloaded and pooled chunk sets and their assets, at the sizes that the world declares"));
    gauge_->setTextVisible(false);
    gauge_->setFixedSize(90, 8);
    // Fixed widths: otherwise each new figure would lay the whole window out again.
    counts_->setFixedWidth(
        fontMetrics().horizontalAdvance(tr("99999 blocks     9999 queued     999 loading     9999 pooled")));
    memory_->setFixedWidth(fontMetrics().horizontalAdvance(tr("  1000.0 MiB of 1000.0 MiB")));
    point_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    point_->setIndent(8);
    counts_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    memory_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    addWidget(point_, 1);
    addPermanentWidget(exceptions_);
    addPermanentWidget(counts_);
    addPermanentWidget(assets_);
    addPermanentWidget(memory_);
    addPermanentWidget(gauge_);
    setContentsMargins(0, 0, 10, 0);
    timer_.setSingleShot(true);
    timer_.setInterval(120);
    connect(&timer_, &QTimer::timeout, this, [this] {
        showTotals();
        showPoint();
    });
    const auto later = [this] {
        if (!timer_.isActive()) {
            timer_.start();
        }
    };
    connect(&bench.preview(), &QtPreview::changed, this, later);
    connect(&host, &ToolHost::hoverMoved, this, later);
    connect(&bench, &Workbench::statusMessage, this, [this](const QString& message) { showMessage(message, 6000); });
}

void StatusBar::showTotals() {
    const std::shared_ptr<const PreviewSnapshot> held = bench_.preview().snapshot();
    const PreviewSnapshot* snapshot = held.get();
    const Statistics totals = snapshot != nullptr ? snapshot->statistics : Statistics{};
    const bool hasBlocks = snapshot != nullptr && snapshot->states->largestSpan > 1;
    const QString one = hasBlocks ? tr("1 block") : tr("1 cell");
    const QString many = hasBlocks ? tr("%1 blocks") : tr("%1 cells");
    const QString cells = totals.worldCells == 1 ? one : many.arg(totals.worldCells);
    counts_->setText(cells + tr("     %1 queued     %2 loading     %3 pooled")
                                 .arg(totals.queued)
                                 .arg(totals.running + totals.ready)
                                 .arg(totals.pooled));
    assets_->setVisible(hasAssets(bench_.world()));
    assets_->setText((totals.assets == 1 ? tr("sets %1 + %2 asset %3") : tr("sets %1 + %2 assets %3"))
                         .arg(toQt(text::bytes(totals.bytes - totals.assetBytes)), QString::number(totals.assets),
                              toQt(text::bytes(totals.assetBytes))));
    const std::optional<Bytes> budget = snapshot != nullptr ? snapshot->budget.memory : bench_.world().budget.memory;
    showExceptions(totals);
    const QString used = QString::fromStdString(text::bytes(totals.bytes));
    memory_->setText(budget ? tr("%1 of %2").arg(used, QString::fromStdString(text::bytes(*budget))) : used);
    gauge_->setVisible(budget.has_value());
    const bool isOver = budget && totals.bytes > *budget;
    for (QWidget* widget : std::initializer_list<QWidget*>{memory_, gauge_}) {
        if (widget->property("over").toBool() != isOver) {
            widget->setProperty("over", isOver);
            style()->polish(widget);
            widget->update();
        }
    }
    if (budget) {
        const double share = static_cast<double>(totals.bytes) / static_cast<double>(std::max<Bytes>(*budget, 1));
        gauge_->setValue(static_cast<int>(std::min(share, 1.0) * 100));
    }
}

void StatusBar::showExceptions(const Statistics& totals) {
    QStringList parts;
    if (totals.switching) {
        parts << tr("switching");
    }
    for (const auto& [count, form] : {std::pair{totals.degraded, tr("%1 degraded")},
                                      {totals.preloaded, tr("%1 preloaded")},
                                      {totals.releasing, tr("%1 releasing")}}) {
        if (count > 0) {
            parts << form.arg(count);
        }
    }
    exceptions_->setText(parts.join("     "));
    exceptions_->setFixedWidth(static_cast<int>(parts.size()) *
                               fontMetrics().horizontalAdvance(tr("  9999 preloaded")));
    exceptions_->setVisible(!parts.isEmpty());
}

void StatusBar::showPoint() {
    const std::shared_ptr<const PreviewSnapshot> snapshot = bench_.preview().snapshot();
    const std::optional<Vec3>& point = host_.hoveredPoint();
    const std::optional<EndlessCell> cell = bench_.cellAt(point);
    if (snapshot == nullptr || !point || !cell) {
        point_->clear();
        return;
    }
    const int grouping = host_.options().activeGrouping(*snapshot->scene);
    const CellView* view = snapshot->states->find({grouping, *cell});
    const bool degraded = snapshot->states->findDegraded({grouping, *cell}) != nullptr;
    const bool preloaded = std::ranges::any_of(snapshot->states->unusedSets, [&](const UnusedSet& set) {
        return set.kind == UnusedSet::Kind::preloaded &&
               set.address == CellAddress{grouping, lowestCell(*cell, set.span)};
    });
    const QString state = view != nullptr && view->shownLod != 0
                              ? (degraded ? tr("LOD %1, degraded") : tr("LOD %1")).arg(view->shownLod)
                          : degraded                                           ? tr("refused")
                          : preloaded                                          ? tr("preloaded")
                          : !snapshot->groupingOn(grouping)                    ? tr("switched off")
                          : snapshot->scene->grids[grouping].hasContent(*cell) ? tr("not loaded")
                                                                               : tr("no content");
    const QString block = view != nullptr && view->span > 1
                              ? tr(", a block of %1").arg(toQt(spanLabel(snapshot->scene->grids[grouping], view->span)))
                              : "";
    point_->setText(toQt(cellLabel(*bench_.grid(), *cell)) + tr("     %1     x %2   y %3   z %4 m")
                                                                 .arg(state + block)
                                                                 .arg(point->x, 0, 'f', 0)
                                                                 .arg(point->y, 0, 'f', 0)
                                                                 .arg(point->z, 0, 'f', 0));
}

} // namespace farfield
