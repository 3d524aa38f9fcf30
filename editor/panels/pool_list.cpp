#include "panels/pool_list.h"

#include "farfield/streaming/engine.h"
#include "farfield/viewport/visual_language.h"
#include "farfield/world/text.h"

#include <QHeaderView>

namespace farfield {
namespace {

enum Column : std::uint8_t { nameColumn, stateColumn, sizeColumn };

/// More would slow a drag, and nobody reads them.
constexpr int mostRows = 200;

QString ruleOf(const PoolDefinition& pool) {
    const QString capacity = pool.capacity ? PoolList::tr("At most %1 sets.").arg(*pool.capacity) : QString();
    if (pool.kind == PoolKind::lru) {
        return PoolList::tr("Keeps the sets that were released last. ") + capacity;
    }
    return PoolList::tr("Keeps sets within %1 cells of a tracked player, and sweeps the others every %2 s. ")
               .arg(pool.distance.value_or(0))
               .arg(toSeconds(pool.interval)) +
           capacity;
}

QIcon iconOf(Mark mark, int lod) {
    return {QPixmap::fromImage(markImage(mark, lod, 2))};
}

void setRow(QTreeWidgetItem& item, const QString& state, Bytes bytes) {
    item.setText(stateColumn, state);
    item.setText(sizeColumn, QString::fromStdString(text::bytes(bytes)));
    item.setTextAlignment(sizeColumn, Qt::AlignRight | Qt::AlignVCenter);
}

void fill(QTreeWidgetItem& pool, std::span<const PooledSet> sets) {
    Bytes bytes = 0;
    for (const PooledSet& set : sets) {
        bytes += set.bytes;
    }
    setRow(pool,
           sets.empty()       ? PoolList::tr("empty")
           : sets.size() == 1 ? PoolList::tr("1 set")
                              : PoolList::tr("%1 sets").arg(sets.size()),
           bytes);

    const int rows = std::min(static_cast<int>(sets.size()), mostRows);
    while (pool.childCount() > rows) {
        delete pool.child(pool.childCount() - 1);
    }
    for (int row = 0; row < rows; ++row) {
        const PooledSet& set = sets[row];
        QTreeWidgetItem* item = row < pool.childCount() ? pool.child(row) : new QTreeWidgetItem(&pool);
        const QString state = set.marked ? PoolList::tr("marked") : PoolList::tr("kept");
        if (item->text(stateColumn) != state) {
            item->setIcon(nameColumn, iconOf(set.marked ? Mark::marked : Mark::pooled, set.lod));
        }
        item->setText(nameColumn,
                      QString::fromStdString(text::cell({set.gridCell.row, set.gridCell.column, set.gridCell.layer})));
        setRow(*item, state, set.bytes);
    }
}

} // namespace

PoolList::PoolList(QWidget* parent) : QTreeWidget(parent) {
    setAccessibleName(tr("Pools"));
    setHeaderLabels({tr("Pool and grid cell"), tr("State"), tr("Memory")});
    headerItem()->setTextAlignment(sizeColumn, Qt::AlignRight | Qt::AlignVCenter);
    setUniformRowHeights(true);
    setIndentation(12);
    setFrameShape(QFrame::NoFrame);
    setSelectionMode(NoSelection);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(nameColumn, QHeaderView::Stretch);
    setColumnWidth(stateColumn, fontMetrics().horizontalAdvance(tr("999 sets")) + 12);
    setColumnWidth(sizeColumn, fontMetrics().horizontalAdvance("999.9 MiB") + 14);
}

void PoolList::setEngine(const Engine& engine) {
    clear();
    pools_.clear();
    const std::vector<Grouping>& groupings = engine.world().groupings;
    for (int grouping = 0; grouping < std::ssize(groupings); ++grouping) {
        for (int lod = 1; lod <= std::ssize(groupings[grouping].lods); ++lod) {
            const PoolDefinition& pool = groupings[grouping].lods[lod - 1].pool;
            auto* item =
                new QTreeWidgetItem(this, {QString::fromStdString(groupings[grouping].name) + tr(", LOD %1").arg(lod)});
            item->setIcon(nameColumn, iconOf(Mark::shown, lod));
            if (pool.kind == PoolKind::none) {
                item->setText(stateColumn, tr("no pool"));
                item->setForeground(stateColumn, palette().placeholderText());
                item->setToolTip(nameColumn, tr("Sets are freed as soon as they are released."));
            } else {
                item->setToolTip(nameColumn, ruleOf(pool));
                item->setExpanded(true);
                pools_[{grouping, lod}] = item;
            }
        }
    }
    refresh(engine);
}

void PoolList::refresh(const Engine& engine) {
    const std::vector<PooledSet> sets = engine.pooledSets();
    auto first = sets.begin();
    for (const auto& entry : pools_) {
        const auto last = std::find_if(first, sets.end(), [&entry](const PooledSet& set) {
            return std::pair(set.grouping, set.lod) != entry.first;
        });
        fill(*entry.second, {first, last});
        first = last;
    }
}

} // namespace farfield
