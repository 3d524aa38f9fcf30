#include "asset_rows.h"

#include "common/qt_text.h"
#include "farfield/world/text.h"
#include "style/theme.h"

#include <QGuiApplication>
#include <QPalette>

#include <numeric>

namespace farfield {
namespace {

QVariant alignmentOf(int column) {
    const bool isText = column == AssetRows::nameColumn || column == AssetRows::stateColumn;
    return static_cast<int>((isText ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
}

} // namespace

QString AssetRows::shortName(const QString& name) {
    const QString last = name.mid(std::max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
    return last.isEmpty() ? name : last;
}

void AssetRows::rankNames() {
    names_.clear();
    QStringList shown;
    for (int asset = 0; catalog_ != nullptr && asset < catalog_->size(); ++asset) {
        names_ << toQt((*catalog_)[asset].name);
        shown << shortName(names_.back());
    }
    std::vector<int> order(names_.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&shown](int a, int b) { return shown.at(a).compare(shown.at(b), Qt::CaseInsensitive) < 0; });
    ranks_.resize(order.size());
    for (int rank = 0; rank < std::ssize(order); ++rank) {
        ranks_[order[rank]] = rank;
    }
}

void AssetRows::sortRows(std::vector<Row>& rows) const {
    const auto keyOf = [this](const Row& row) -> std::uint64_t {
        switch (sortColumn_) {
        case bytesColumn:
            return row.bytes;
        case cellsColumn:
            return row.cells;
        case needsColumn:
            return catalog_->needs(row.asset).size();
        case stateColumn:
            return static_cast<std::uint64_t>(row.state);
        default:
            return ranks_[row.asset];
        }
    };
    std::sort(rows.begin(), rows.end(), [&](const Row& a, const Row& b) {
        const std::uint64_t first = keyOf(a);
        const std::uint64_t second = keyOf(b);
        return first == second ? ranks_[a.asset] < ranks_[b.asset]
                               : (first < second) == (sortOrder_ == Qt::AscendingOrder);
    });
}

void AssetRows::assign(const std::shared_ptr<const AssetCatalog>& catalog, std::vector<Row> rows,
                       const QString& filter) {
    const bool sameCatalog = std::exchange(catalog_, catalog) == catalog;
    if (!sameCatalog) {
        rankNames();
    }
    for (const QString& word : filter.split(' ', Qt::SkipEmptyParts)) {
        std::erase_if(rows, [&](const Row& row) { return !names_.at(row.asset).contains(word, Qt::CaseInsensitive); });
    }
    sortRows(rows);
    if (sameCatalog && rows == rows_) {
        return;
    }
    beginResetModel();
    rows_ = std::move(rows);
    largest_ = 1;
    for (const Row& row : rows_) {
        largest_ = std::max(largest_, row.bytes);
    }
    endResetModel();
}

void AssetRows::sort(int column, Qt::SortOrder order) {
    sortColumn_ = column;
    sortOrder_ = order;
    emit headerDataChanged(Qt::Horizontal, 0, columns - 1);
}

int AssetRows::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

QString AssetRows::textOf(const Row& row, int column) const {
    const auto count = [](std::size_t number) { return number > 0 ? QString::number(number) : QString(); };
    switch (column) {
    case nameColumn:
        return shortName(names_.at(row.asset));
    case bytesColumn:
        return toQt(text::bytes(row.bytes));
    case cellsColumn:
        return count(row.cells);
    case needsColumn:
        return count(catalog_->needs(row.asset).size());
    default:
        return std::array{tr("failed"), tr("loading"), tr("queued"), tr("loaded"), tr("in each set"), tr("not loaded")}
            [static_cast<std::size_t>(row.state)];
    }
}

QVariant AssetRows::data(const QModelIndex& index, int role) const {
    const Row& row = rows_[index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return textOf(row, index.column());
    case Qt::ToolTipRole:
        return index.column() == nameColumn ? plainTip(names_.at(row.asset) + "\n" + textOf(row, stateColumn))
                                            : QVariant();
    case Qt::DecorationRole:
        return index.column() == nameColumn && row.state < State::loaded
                   ? markIcon(
                         std::array{Mark::failed, Mark::loading, Mark::queued}[static_cast<std::size_t>(row.state)], 0)
                   : QVariant();
    case Qt::TextAlignmentRole:
        return alignmentOf(index.column());
    case Qt::ForegroundRole:
        return row.state == State::failed ? QVariant(alarmColour())
               : row.state == State::absent || (row.state == State::loaded && index.column() == stateColumn)
                   ? QVariant(QGuiApplication::palette().placeholderText())
                   : QVariant();
    case shareRole:
        return static_cast<double>(row.bytes) / static_cast<double>(largest_);
    default:
        return {};
    }
}

QVariant AssetRows::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) {
        return {};
    }
    if (role == Qt::InitialSortOrderRole) {
        return section == nameColumn || section == stateColumn ? Qt::AscendingOrder : Qt::DescendingOrder;
    }
    const std::array<std::pair<QString, QString>, columns> headers{
        {{tr("Asset"), tr("Click a heading to sort by it")},
         {tr("Memory"), tr("The asset alone, without those that it needs")},
         {tr("Cells"), tr("The cells and blocks whose shown, loading or pooled sets need it")},
         {tr("Needs"), tr("The other assets that it names")},
         {tr("State"), tr("'In each set' means a grouping that does not share its assets")}}};
    const QString arrow =
        section != sortColumn_ ? QString() : QChar(sortOrder_ == Qt::AscendingOrder ? 0x25B4 : 0x25BE);
    return role == Qt::DisplayRole         ? headers[section].first + arrow
           : role == Qt::ToolTipRole       ? headers[section].second
           : role == Qt::TextAlignmentRole ? alignmentOf(section)
                                           : QVariant();
}

} // namespace farfield
