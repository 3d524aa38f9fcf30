#pragma once

#include <QTreeWidget>

namespace farfield {

class Engine;

/// Each LOD group's pool, with the sets that it holds.
class PoolList : public QTreeWidget {
    Q_OBJECT

public:
    explicit PoolList(QWidget* parent = nullptr);

    /// For a newly opened world.
    void setEngine(const Engine& engine);
    void refresh(const Engine& engine);

private:
    /// By grouping and LOD. LOD groups without a pool have none.
    std::map<std::pair<int, int>, QTreeWidgetItem*> pools_;
};

} // namespace farfield
