#pragma once

#include "panels/panel.h"

#include <QPersistentModelIndex>

class QLineEdit;
class QMenu;
class QTreeWidget;
class QTreeWidgetItem;

namespace farfield {

/// Everything that the design holds, as a tree.
class Outline : public Panel {
    Q_OBJECT

public:
    explicit Outline(Workbench& workbench);

    /// Sets the Add menu and the context menu of items.
    void setMenus(QMenu* add, QMenu* item);
    void renameSelected();
    void startSearch();
    /// The item's row, or null if it has none.
    QTreeWidgetItem* rowOf(const Item& item) const;

private:
    class Row;
    class Tree;

    void refresh() override;
    void takeSelection();
    void showSelection();
    /// Hides the rows that have neither all the words nor such a row below them. Returns whether this one is shown.
    bool showMatches(QTreeWidgetItem& row, const QStringList& words);
    void selectFirstMatch();
    void fit(QTreeWidgetItem& parent, Item item);
    /// Lists the inline objects of all groupings in one section.
    void fitObjects();

    Tree* tree_;
    QLineEdit* search_;
    bool isFiltered_ = false;
    QList<QPersistentModelIndex> openedBySearch_;
    std::map<ItemKind, QTreeWidgetItem*> sections_;
    /// The size texts of regions by index, cached until the next edit.
    std::map<int, QString> weights_;
    /// The items of the section of objects, in order.
    std::vector<Item> objects_;
    bool following_ = false;
};

} // namespace farfield
