#include "panels/pool_panel.h"

#include "document/qt_text.h"
#include "farfield/world/text.h"
#include "look/theme.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace farfield {
namespace {

/// More would slow a drag, and nobody reads them.
constexpr int mostSetRows = 200;

QString ruleOf(const PoolDefinition& pool) {
    const QString capacity = pool.capacity ? PoolPanel::tr("At most %1 sets.").arg(*pool.capacity) : QString();
    if (pool.kind != PoolKind::distance) {
        return pool.kind == PoolKind::lru ? PoolPanel::tr("Keeps the sets that were released last. ") + capacity
                                          : PoolPanel::tr("Sets are freed as soon as they are released.");
    }
    return PoolPanel::tr("Keeps sets within %1 cells of a tracked player, and sweeps the others every %2 s. ")
               .arg(pool.distance.value_or(0))
               .arg(toSeconds(pool.interval)) +
           capacity;
}

QString tenths(Time time) {
    return QString::number(toSeconds(std::max(time, Time{0})), 'f', 1) + " s";
}

void resizeRows(QTreeWidgetItem& parent, int count) {
    while (parent.childCount() > count) {
        delete parent.child(parent.childCount() - 1);
    }
    while (parent.childCount() < count) {
        auto* row = new QTreeWidgetItem;
        for (int column = PoolPanel::bytesColumn; column <= PoolPanel::hitColumn; ++column) {
            row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
        parent.addChild(row);
        row->setExpanded(true);
    }
}

} // namespace

PoolPanel::PoolPanel(Workbench& workbench) : Panel(workbench, tr("Pools")), tree_(new QTreeWidget) {
    tree_->setAccessibleName(tr("Pools"));
    tree_->setHeaderLabels({tr("Pool and grid cell"), tr("State"), tr("Memory"), tr("Age"), tr("Distance"),
                            tr("Sweep in"), tr("Hit rate")});
    tree_->headerItem()->setToolTip(distanceColumn, tr("Cells to the nearest tracked player"));
    tree_->headerItem()->setToolTip(hitColumn,
                                    tr("The share of this LOD's sets that came from the pool, and not from a load"));
    tree_->setUniformRowHeights(true);
    tree_->setIndentation(12);
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(nameColumn, QHeaderView::Stretch);
    for (int column = stateColumn; column <= hitColumn; ++column) {
        tree_->setColumnWidth(
            column, fontMetrics().horizontalAdvance(column == hitColumn ? "100 % of 99999" : "999.9 MiB") + 16);
        tree_->headerItem()->setTextAlignment(column, (column == stateColumn ? Qt::AlignLeft : Qt::AlignRight) |
                                                          Qt::AlignVCenter);
    }
    (new QVBoxLayout(this))->addWidget(tree_);
    layout()->setContentsMargins({});
    connect(&bench.preview(), &Preview::changed, this, [this] { markStale(); });
    connect(tree_, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (const auto found = places_.find(tree_->selectedItems().value(0)); found != places_.end() && !filling_) {
            bench.reveal(Place(found->second));
        }
    });
}

void PoolPanel::fill(QTreeWidgetItem& row, int grouping, int lod, std::span<const PooledSet> sets) {
    const Run& run = *bench.preview().run();
    const Time now = bench.preview().inScenario() ? run.time() : bench.preview().now();
    const Grouping& definition = run.engine().world().groupings[grouping];
    const PoolDefinition& pool = definition.lods[lod - 1].pool;
    const Journal::Tally tally = run.journal().tally(grouping, lod);
    const std::optional<Time> sweep = run.engine().nextSweep(grouping, lod);
    const auto setCells = [](QTreeWidgetItem& item, const QStringList& texts, Mark mark, int level) {
        if (item.text(nameColumn) != texts[nameColumn] || item.text(stateColumn) != texts[stateColumn]) {
            item.setIcon(nameColumn, markIcon(mark, level));
        }
        for (int column = 0; column < texts.size(); ++column) {
            item.setText(column, texts[column]);
        }
    };
    Bytes bytes = 0;
    for (const PooledSet& set : sets) {
        bytes += set.bytes;
    }
    const std::int64_t served = tally.hits + tally.loads;
    const bool keeps = pool.kind != PoolKind::none;
    setCells(row,
             {toQt(definition.name) + tr(", LOD %1").arg(lod),
              !keeps             ? tr("no pool")
              : sets.empty()     ? tr("empty")
              : sets.size() == 1 ? tr("1 set")
                                 : tr("%1 sets").arg(sets.size()),
              sets.empty() ? "" : toQt(text::bytes(bytes)), "", "", sweep ? tenths(*sweep - now) : "",
              keeps && served > 0 ? tr("%1 % of %2").arg(100 * tally.hits / served).arg(served) : ""},
             Mark::shown, lod);
    row.setToolTip(nameColumn, ruleOf(pool));

    resizeRows(row, std::min(static_cast<int>(sets.size()), mostSetRows));
    for (int place = 0; place < row.childCount(); ++place) {
        const PooledSet& set = sets[place];
        const std::optional<std::int64_t> distance = run.engine().poolDistance(grouping, lod, set.gridCell);
        setCells(*row.child(place),
                 {toQt(text::cell(firstPlaceOf(set.gridCell))), set.marked ? tr("marked") : tr("kept"),
                  toQt(text::bytes(set.bytes)), tenths(now - run.journal().pooledSince(set.set).value_or(now)),
                  distance ? QString::number(*distance) : "", set.marked && sweep ? tenths(*sweep - now) : ""},
                 set.marked ? Mark::marked : Mark::pooled, lod);
        places_[row.child(place)] = {grouping, set.cell};
        row.child(place)->setSelected(bench.focus().cell == Place{grouping, set.cell});
    }
}

void PoolPanel::refresh() {
    const QScopedValueRollback guard(filling_, true);
    const Engine* engine = bench.preview().engine();
    places_.clear();
    tree_->headerItem()->setText(nameColumn, bench.preview().showsPast() ? tr("Pool and grid cell, as they are now")
                                                                         : tr("Pool and grid cell"));
    std::vector<std::pair<int, int>> pools;
    for (int grouping = 0; engine != nullptr && grouping < std::ssize(engine->world().groupings); ++grouping) {
        for (int lod = 1; lod <= std::ssize(engine->world().groupings[grouping].lods); ++lod) {
            pools.emplace_back(grouping, lod);
        }
    }
    resizeRows(*tree_->invisibleRootItem(), static_cast<int>(pools.size()));
    const std::vector<PooledSet> sets = engine != nullptr ? engine->pooledSets() : std::vector<PooledSet>();
    auto first = sets.begin();
    for (int place = 0; place < std::ssize(pools); ++place) {
        const auto last = std::find_if(
            first, sets.end(), [&](const PooledSet& set) { return std::pair(set.grouping, set.lod) != pools[place]; });
        fill(*tree_->topLevelItem(place), pools[place].first, pools[place].second, {first, last});
        first = last;
    }
    if (!sets.empty()) {
        tickAgain();
    }
}

} // namespace farfield
