#pragma once

#include "farfield/preview/asset_usage.h"

#include <QAbstractTableModel>
#include <QCoreApplication>

namespace farfield {

/// The table of the Assets panel, filtered and sorted.
class AssetRows : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(AssetRows)

public:
    enum Column : std::uint8_t { nameColumn, bytesColumn, cellsColumn, needsColumn, stateColumn, columns };
    enum class State : std::uint8_t { failed, loading, waiting, loaded, copied, absent };
    /// A row's bytes as a share of the largest row's.
    static constexpr int shareRole = Qt::UserRole;

    struct Row {
        int asset = 0;
        Bytes bytes = 0;
        int cells = 0;
        State state = State::absent;

        bool operator==(const Row&) const = default;
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// A name without its folders. Names are often paths, which are too long for a list.
    static QString shortName(const QString& name);

    /// Shows those of the rows whose names hold all the words of the filter.
    void assign(const std::shared_ptr<const AssetCatalog>& catalog, std::vector<Row> rows, const QString& filter);
    const std::vector<Row>& rows() const { return rows_; }
    const std::string& nameAt(int row) const { return (*catalog_)[rows_[row].asset].name; }

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex&) const override { return columns; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// It takes effect at the next `assign`.
    void sort(int column, Qt::SortOrder order) override;

private:
    QString textOf(const Row& row, int column) const;
    void rankNames();
    void sortRows(std::vector<Row>& rows) const;

    std::shared_ptr<const AssetCatalog> catalog_;
    /// Each asset's name, and its position in alphabetical order.
    QStringList names_;
    std::vector<int> ranks_;
    std::vector<Row> rows_;
    Bytes largest_ = 1;
    int sortColumn_ = bytesColumn;
    Qt::SortOrder sortOrder_ = Qt::DescendingOrder;
};

} // namespace farfield
