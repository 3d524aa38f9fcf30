#pragma once

#include "panels/panel.h"

class QTreeWidget;
class QTreeWidgetItem;

namespace farfield {

/// Each LOD group's pool, with its sets and its hit rate.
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
    void fill(QTreeWidgetItem& row, const PoolSnapshot& pool);

    QTreeWidget* tree_;
    /// The cell or block of each row that shows a set.
    std::map<const QTreeWidgetItem*, BlockAddress> addresses_;
    bool filling_ = false;
};

} // namespace farfield
