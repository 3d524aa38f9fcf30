#pragma once

#include "panels/panel.h"

class QTreeWidget;
class QTreeWidgetItem;

namespace farfield {

/// Each LOD group's pool, with its sets and how often it spares a load.
class PoolPanel : public Panel {
    Q_OBJECT

public:
    enum Column : std::uint8_t {
        nameColumn,
        stateColumn,
        bytesColumn,
        ageColumn,
        distanceColumn,
        sweepColumn,
        hitColumn
    };

    explicit PoolPanel(Workbench& workbench);

private:
    void refresh() override;
    void fill(QTreeWidgetItem& row, int grouping, int lod, std::span<const PooledSet> sets);

    QTreeWidget* tree_;
    /// For each row of a set.
    std::map<const QTreeWidgetItem*, Place> places_;
    bool filling_ = false;
};

} // namespace farfield
