#include "panels/outline.h"

#include "common/qt_text.h"
#include "farfield/editing/measure.h"
#include "farfield/editing/structure.h"
#include "farfield/world/name_index.h"
#include "farfield/world/text.h"
#include "style/theme.h"
#include "tools/placing.h"

#include <QDropEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QScopedValueRollback>
#include <QToolButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace farfield {
namespace {

/// Whether rows of this kind use the second column.
bool hasDetail(ItemKind kind) {
    return kind == ItemKind::region || kind == ItemKind::asset || kind == ItemKind::worldSwitch ||
           kind == ItemKind::profile;
}

/// Sections that most worlds leave empty are hidden until they have something.
bool hidesWhenEmpty(ItemKind kind) {
    return kind == ItemKind::object || kind == ItemKind::trigger || (hasDetail(kind) && kind != ItemKind::region);
}

} // namespace

/// A row that stores only its Item, and reads the rest from the design when it is drawn.
class Outline::Row : public QTreeWidgetItem {
public:
    Row(Outline& outline, const Item& shown) : item(shown), outline_(outline), bench_(outline.bench) {
        const bool isChecked = item.kind == ItemKind::grouping || item.kind == ItemKind::region;
        setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled | Qt::ItemIsDropEnabled |
                 (item.kind != ItemKind::step ? Qt::ItemIsEditable : Qt::NoItemFlags) |
                 (isChecked ? Qt::ItemIsUserCheckable : Qt::NoItemFlags));
    }

    QVariant data(int column, int role) const override {
        if (!exists(bench_.design(), item)) {
            return {};
        }
        const std::string name = nameOf(bench_.design(), item);
        if (column == 1) {
            return role == Qt::DisplayRole         ? detail()
                   : role == Qt::ForegroundRole    ? QVariant(outline_.palette().placeholderText())
                   : role == Qt::TextAlignmentRole ? QVariant(int{Qt::AlignRight | Qt::AlignVCenter})
                                                   : QVariant();
        }
        switch (role) {
        case Qt::EditRole:
            return toQt(name);
        case Qt::DisplayRole:
            return toQt(item.kind == ItemKind::lod                     ? text::join("LOD ", item.part + 1, " ", name)
                        : name.empty() && item.kind == ItemKind::world ? "World"
                                                                       : name)
                       .trimmed() +
                   stateAfterName();
        case Qt::ForegroundRole:
            return isSwitchedOff() ? QVariant(outline_.palette().placeholderText()) : QVariant();
        case Qt::ToolTipRole:
            return plainTip((item.kind == ItemKind::step ? toQt(name) : capitalised(describe(bench_.design(), item))) +
                            (isSwitchedOff() ? Outline::tr(", which a switch has off") : "") +
                            (item.kind == ItemKind::region
                                 ? Outline::tr(": %1.\nTick it to load it in the preview.").arg(detail())
                             : item.kind == ItemKind::grouping ? Outline::tr("\nUntick it to hide it in the views.")
                                                               : ""));
        case Qt::DecorationRole:
            return icon();
        case Qt::CheckStateRole:
            return flags().testFlag(Qt::ItemIsUserCheckable) ? QVariant(isOn(name) ? Qt::Checked : Qt::Unchecked)
                                                             : QVariant();
        default:
            return {};
        }
    }

    void setData(int, int role, const QVariant& value) override {
        const std::string name = exists(bench_.design(), item) ? nameOf(bench_.design(), item) : "";
        if (role == Qt::EditRole && exists(bench_.design(), item)) {
            bench_.edit(Outline::tr("Rename"), [&](Design& design) {
                return renameItem(design, item, value.toString().trimmed().toStdString());
            });
        } else if (role == Qt::CheckStateRole && item.kind == ItemKind::region) {
            bench_.preview().setRegionLoaded(name, value == Qt::Checked);
        } else if (role == Qt::CheckStateRole) {
            bench_.changeFocus([&](Focus& focus) {
                if (value == Qt::Checked) {
                    focus.view.hidden.erase(name);
                } else {
                    focus.view.hidden.insert(name);
                }
            });
        }
        emitDataChanged();
    }

    bool matches(const QStringList& words) const {
        return std::ranges::all_of(words,
                                   [this](const QString& word) { return text(0).contains(word, Qt::CaseInsensitive); });
    }

    const Item item;

private:
    bool isOn(const std::string& name) const {
        if (item.kind == ItemKind::grouping) {
            return !bench_.focus().view.hidden.contains(name);
        }
        const std::shared_ptr<const PreviewSnapshot> snapshot = bench_.preview().presentSnapshot();
        return snapshot != nullptr && snapshot->regionLoaded(name);
    }

    /// Whether the preview has the grouping off that this row is, or is a LOD of.
    bool isSwitchedOff() const {
        if (item.kind != ItemKind::grouping && item.kind != ItemKind::lod) {
            return false;
        }
        const std::shared_ptr<const PreviewSnapshot> snapshot = bench_.preview().snapshot();
        const std::optional<int> index =
            snapshot != nullptr ? indexOf(snapshot->scene->world->groupings, bench_.world().groupings[item.index].name)
                                : std::nullopt;
        return index && !snapshot->groupingOn(*index);
    }

    QString stateAfterName() const {
        if (item.kind == ItemKind::grouping && isSwitchedOff()) {
            return Outline::tr(" (off)");
        }
        const std::shared_ptr<const PreviewSnapshot> snapshot =
            item.kind == ItemKind::trigger ? bench_.preview().snapshot() : nullptr;
        const QStringList inside =
            snapshot != nullptr ? playersInside(*snapshot, nameOf(bench_.design(), item)) : QStringList();
        return inside.isEmpty() ? QString() : Outline::tr(" (%1 inside)").arg(inside.join(", "));
    }

    QString valueInPreview() const {
        const std::shared_ptr<const PreviewSnapshot> snapshot = bench_.preview().snapshot();
        const std::optional<int> index = snapshot != nullptr
                                             ? indexOf(snapshot->scene->world->switches, nameOf(bench_.design(), item))
                                             : std::nullopt;
        return index && *index < std::ssize(snapshot->switchValues) ? toQt(snapshot->switchValues[*index]) : QString();
    }

    QString detail() const {
        if (item.kind == ItemKind::worldSwitch) {
            return valueInPreview();
        }
        if (item.kind == ItemKind::profile) {
            const Profile* chosen = bench_.profile();
            return chosen != nullptr && chosen->name == nameOf(bench_.design(), item) ? Outline::tr("chosen") : "";
        }
        if (item.kind == ItemKind::asset) {
            return toQt(text::bytes(bench_.world().assets[item.index].bytes));
        }
        if (item.kind != ItemKind::region) {
            return {};
        }
        QString& weight = outline_.weights_[item.index];
        return weight = weight.isEmpty()
                            ? toQt(weightLabel(bench_.worldWithFileSizes(), bench_.world().regions[item.index]))
                            : weight;
    }

    QVariant icon() const {
        const std::vector<Problem>& problems = bench_.problems();
        if (std::any_of(problems.begin(), problems.end(), [this](const Problem& problem) {
                return problem.severity == Severity::error && itemAt(problem.path) == item;
            })) {
            return severityIcon(Severity::error);
        }
        if (item.kind == ItemKind::lod) {
            return markIcon(Mark::shown, item.part + 1);
        }
        constexpr std::array names{"world", "", "",      "blueprint", "",        "player", "keep-alive",
                                   "route", "", "asset", "object",    "profile", "switch", "trigger"};
        const QString name = names[static_cast<std::size_t>(item.kind)];
        return name.isEmpty() ? QVariant() : themedIcon(name);
    }

    Outline& outline_;
    Workbench& bench_;
};

/// Turns a drop into a move within the item's own list.
class Outline::Tree : public QTreeWidget {
public:
    explicit Tree(Workbench& bench) : bench_(bench) {}

protected:
    void dropEvent(QDropEvent* event) override {
        const auto* from = dynamic_cast<const Row*>(currentItem());
        const auto* to = dynamic_cast<const Row*>(itemAt(event->position().toPoint()));
        if (from != nullptr && to != nullptr && from->parent() == to->parent() &&
            (!from->item.isPart() || from->item.index == to->item.index)) {
            const Item target = to->item;
            bench_.edit(Outline::tr("Reorder"),
                        [&](Design& design) { moveItem(design, from->item, target.listIndex()); });
            bench_.select(target);
        }
        event->setDropAction(Qt::IgnoreAction); // or the view would remove the row
        stopAutoScroll();
        setState(NoState);
    }

private:
    Workbench& bench_;
};

Outline::Outline(Workbench& workbench)
    : Panel(workbench, tr("Outline")), tree_(new Tree(workbench)), search_(new QLineEdit) {
    search_->setAccessibleName(tr("Search the outline"));
    search_->setPlaceholderText(tr("Search"));
    search_->setClearButtonEnabled(true);
    search_->addAction(themedIcon("search"), QLineEdit::LeadingPosition);
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->setAccessibleName(tr("Outline"));
    tree_->setColumnCount(2);
    tree_->setHeaderHidden(true);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    tree_->setColumnWidth(1, fontMetrics().horizontalAdvance("9,999 cells, 999.9 MiB") + 8);
    tree_->setUniformRowHeights(true);
    tree_->setIndentation(12);
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->setDragDropMode(QAbstractItemView::InternalMove);
    tree_->setEditTriggers(QAbstractItemView::SelectedClicked);
    tree_->setExpandsOnDoubleClick(false);
    tree_->setContextMenuPolicy(Qt::CustomContextMenu);
    tree_->addTopLevelItem(new Row(*this, {}));
    tree_->topLevelItem(0)->setFirstColumnSpanned(true);
    for (const auto& [kind, name] : {std::pair{ItemKind::grouping, tr("Groupings")},
                                     {ItemKind::blueprint, tr("Blueprints")},
                                     {ItemKind::player, tr("Players")},
                                     {ItemKind::keepAlive, tr("Keep-alives")},
                                     {ItemKind::profile, tr("Profiles")},
                                     {ItemKind::worldSwitch, tr("Switches")},
                                     {ItemKind::scenario, tr("Scenarios")},
                                     {ItemKind::region, tr("Regions")},
                                     {ItemKind::trigger, tr("Triggers")},
                                     {ItemKind::object, tr("Objects")},
                                     {ItemKind::asset, tr("Assets")}}) {
        QTreeWidgetItem* section = sections_[kind] = new QTreeWidgetItem(tree_, {name});
        QFont bold = font();
        bold.setBold(true);
        section->setFont(0, bold);
        section->setFlags(Qt::ItemIsEnabled | Qt::ItemIsDropEnabled);
        section->setFirstColumnSpanned(true);
        section->setExpanded(true);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(tree_);
    setFocusProxy(tree_);

    connect(tree_, &QTreeWidget::itemSelectionChanged, this, &Outline::takeSelection);
    connect(search_, &QLineEdit::textChanged, this, [this] { refreshNow(); });
    connect(search_, &QLineEdit::returnPressed, this, &Outline::selectFirstMatch);
    connect(tree_, &QTreeWidget::itemDoubleClicked, this, [this] { goToItem(bench, bench.focus().item); });
    connect(&bench.document(), &WorldDocument::changed, this, [this] { weights_.clear(); });
    connect(&bench.document(), &WorldDocument::started, this,
            [this] { // or the new world's rows would open as the old did
                const QScopedValueRollback guard(following_, true);
                for (const ItemKind kind : {ItemKind::grouping, ItemKind::scenario}) {
                    qDeleteAll(sections_[kind]->takeChildren());
                }
                search_->clear();
            });
    connect(&bench, &Workbench::focusChanged, this,
            [this] { bench.document().isInGesture() ? markStale() : refreshNow(); });
    connect(&bench.preview(), &QtPreview::changed, this, [this] {
        if (const World& world = bench.world();
            !world.regions.empty() || !world.switches.empty() || !world.triggers.empty()) {
            markStale();
        }
    });
    connect(&bench, &Workbench::profileChanged, this, [this] { markStale(); });
}

void Outline::setMenus(QMenu* add, QMenu* item) {
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 2, 4, 2);
    bar->setSpacing(0);
    auto* addButton = new QToolButton;
    addButton->setText(tr("Add"));
    addButton->setIcon(themedIcon("add"));
    addButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addButton->setPopupMode(QToolButton::InstantPopup);
    addButton->setMenu(add);
    bar->addWidget(addButton);
    bar->addWidget(search_, 1);
    for (QAction* action : item->actions()) {
        if (action->objectName() == "duplicate" || action->objectName() == "delete") {
            auto* button = new QToolButton;
            button->setDefaultAction(action);
            bar->addWidget(button);
        }
    }
    static_cast<QVBoxLayout*>(layout())->insertLayout(0, bar);
    connect(tree_, &QWidget::customContextMenuRequested, this, [this, add, item](QPoint at) {
        (dynamic_cast<const Row*>(tree_->itemAt(at)) != nullptr ? item : add)
            ->popup(tree_->viewport()->mapToGlobal(at));
    });
}

QTreeWidgetItem* Outline::rowOf(const Item& item) const {
    if (item.kind == ItemKind::world) {
        return tree_->topLevelItem(0);
    }
    if (item.kind == ItemKind::object) {
        return sections_.at(item.kind)->child(static_cast<int>(std::ranges::find(objects_, item) - objects_.begin()));
    }
    QTreeWidgetItem* row = sections_.at(item.isPart() ? item.owner().kind : item.kind)->child(item.index);
    return item.isPart() && row != nullptr ? row->child(item.part) : row;
}

void Outline::startSearch() {
    search_->setFocus();
    search_->selectAll();
}

void Outline::takeSelection() {
    std::vector<Item> items;
    for (const QTreeWidgetItem* selected : following_ ? QList<QTreeWidgetItem*>() : tree_->selectedItems()) {
        const auto* row = dynamic_cast<const Row*>(selected);
        if (row != nullptr && !row->isHidden() && exists(bench.design(), row->item)) {
            items.insert(row == tree_->currentItem() ? items.begin() : items.end(), row->item);
        }
    }
    if (items.size() > 1) {
        std::erase(items, Item{});
    }
    if (!items.empty()) {
        bench.select(items.front(), items);
    }
}

void Outline::showSelection() {
    std::set<QTreeWidgetItem*> rows;
    for (const Item& item : bench.selection()) {
        rows.insert(rowOf(item));
    }
    const QList<QTreeWidgetItem*> selected = tree_->selectedItems();
    if (!rows.contains(nullptr) && rows != std::set(selected.begin(), selected.end())) {
        tree_->setCurrentItem(rowOf(bench.focus().item), 0,
                              QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        for (QTreeWidgetItem* row : rows) {
            row->setSelected(true);
        }
    }
}

bool Outline::showMatches(QTreeWidgetItem& row, const QStringList& words) {
    const auto* own = dynamic_cast<const Row*>(&row);
    bool isShown = own != nullptr && own->matches(words);
    for (int child = 0; child < row.childCount(); ++child) {
        if (showMatches(*row.child(child), words)) {
            isShown = true;
            if (!words.isEmpty() && !row.isExpanded()) {
                row.setExpanded(true);
                openedBySearch_ << tree_->indexFromItem(&row);
            }
        }
    }
    if (row.isHidden() == isShown) {
        row.setHidden(!isShown);
    }
    return isShown;
}

void Outline::selectFirstMatch() {
    refresh();
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    for (QTreeWidgetItemIterator each(tree_, QTreeWidgetItemIterator::NotHidden); *each != nullptr; ++each) {
        if (const auto* row = dynamic_cast<const Row*>(*each); row != nullptr && row->matches(words)) {
            bench.select(row->item);
            tree_->setFocus();
            return;
        }
    }
}

void Outline::renameSelected() {
    search_->clear();
    refresh();
    tree_->editItem(rowOf(bench.focus().item));
}

void Outline::fit(QTreeWidgetItem& parent, Item item) {
    const int count = siblingCount(bench.design(), item);
    const int before = parent.childCount();
    while (parent.childCount() > count) {
        delete parent.takeChild(parent.childCount() - 1);
    }
    QList<QTreeWidgetItem*> rows;
    for (item.listIndex() = before; item.listIndex() < count; ++item.listIndex()) {
        rows << new Row(*this, item);
    }
    parent.addChildren(rows);
    for (QTreeWidgetItem* row : hasDetail(item.kind) ? QList<QTreeWidgetItem*>() : rows) {
        row->setFirstColumnSpanned(true);
        row->setExpanded(item.kind == ItemKind::grouping && count == 1); // or LODs would fill the panel
    }
    for (int index = 0; index < count && (item.kind == ItemKind::grouping || item.kind == ItemKind::scenario);
         ++index) {
        fit(*parent.child(index), {item.kind == ItemKind::grouping ? ItemKind::lod : ItemKind::step, index});
    }
}

void Outline::fitObjects() {
    std::vector<Item> objects;
    for (Item item{ItemKind::object}; item.index < std::ssize(bench.world().groupings); ++item.index) {
        for (item.part = 0; item.part < siblingCount(bench.design(), item); ++item.part) {
            objects.push_back(item);
        }
    }
    QTreeWidgetItem& section = *sections_.at(ItemKind::object);
    const auto firstNew = std::ranges::mismatch(objects, objects_).in1;
    while (section.childCount() > firstNew - objects.begin()) {
        delete section.takeChild(section.childCount() - 1);
    }
    for (auto item = firstNew; item != objects.end(); ++item) {
        auto* row = new Row(*this, *item);
        section.addChild(row);
        row->setFirstColumnSpanned(true);
    }
    objects_ = std::move(objects);
}

void Outline::refresh() {
    const QScopedValueRollback guard(following_, true);
    for (const auto& [kind, section] : sections_) {
        kind == ItemKind::object ? fitObjects() : fit(*section, {kind});
    }
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    const bool wasFiltered = std::exchange(isFiltered_, !words.isEmpty());
    for (const QPersistentModelIndex& row : std::exchange(openedBySearch_, {})) {
        tree_->collapse(row);
    }
    if (wasFiltered || isFiltered_) {
        for (int index = 0; index < tree_->topLevelItemCount(); ++index) {
            showMatches(*tree_->topLevelItem(index), words);
        }
    }
    for (const auto& [kind, section] : sections_) {
        if (!isFiltered_) {
            section->setHidden(hidesWhenEmpty(kind) && section->childCount() == 0);
        }
    }
    showSelection();
    if (wasFiltered && !isFiltered_) {
        tree_->scrollToItem(tree_->currentItem());
    }
    tree_->viewport()->update();
}

} // namespace farfield
