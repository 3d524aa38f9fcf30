#pragma once

#include "panels/panel.h"

class QMenu;
class QTreeWidget;
class QTreeWidgetItem;

namespace farfield {

/// Everything that the design holds, as a tree.
class Outline : public Panel {
    Q_OBJECT

public:
    explicit Outline(Workbench& workbench);

    /// The Add menu, and those of the selected item.
    void setMenus(QMenu* add, QMenu* item);
    void renameSelected();
    /// Null if it has none.
    QTreeWidgetItem* rowOf(const Item& item) const;

private:
    class Row;
    class Tree;

    void refresh() override;
    void fit(QTreeWidgetItem& parent, Item item);

    Tree* tree_;
    std::map<ItemKind, QTreeWidgetItem*> sections_;
    /// Of the regions that have been in view since the last edit.
    std::map<int, QString> weights_;
    bool following_ = false;
};

} // namespace farfield
