#include "command_palette.h"

#include "app/main_window.h"
#include "common/qt_text.h"
#include "panels/outline.h"
#include "tools/placing.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QTreeWidget>

namespace farfield {

CommandPalette::CommandPalette(MainWindow& window) : QDialog(&window), search_(new QLineEdit), list_(new QTreeWidget) {
    setWindowTitle(tr("Find a Command"));
    for (const QAction* action : window.menuBar()->actions()) {
        addMenu(*action->menu(), action->iconText());
    }
    addItems(window);
    search_->setAccessibleName(tr("Command"));
    search_->setPlaceholderText(tr("Type a command, or a name to go to"));
    list_->setAccessibleName(tr("Matches"));
    list_->setColumnCount(3);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* column = new QVBoxLayout(this);
    column->addWidget(search_);
    column->addWidget(list_);
    resize(fontMetrics().horizontalAdvance('0') * 76, fontMetrics().height() * 24);
    connect(search_, &QLineEdit::textChanged, this, &CommandPalette::listMatches);
    connect(search_, &QLineEdit::returnPressed, this, &QDialog::accept);
    connect(list_, &QTreeWidget::itemClicked, this, &QDialog::accept);
    listMatches();
}

void CommandPalette::addMenu(const QMenu& menu, const QString& path) {
    for (QAction* action : menu.actions()) {
        if (action->isSeparator() || !action->isEnabled() || action->objectName() == "command-palette") {
            continue;
        }
        if (action->menu() != nullptr) {
            addMenu(*action->menu(), path + " > " + action->iconText());
        } else {
            entries_.push_back({action->iconText(), path, action->shortcut().toString(QKeySequence::NativeText),
                                [action] { action->trigger(); }});
        }
    }
}

void CommandPalette::addItems(MainWindow& window) {
    Workbench& bench = window.bench();
    for (const ItemKind kind :
         {ItemKind::player, ItemKind::region, ItemKind::grouping, ItemKind::blueprint, ItemKind::scenario,
          ItemKind::keepAlive, ItemKind::trigger, ItemKind::profile, ItemKind::worldSwitch, ItemKind::asset}) {
        for (Item item{kind}; exists(bench.design(), item); ++item.index) {
            entries_.push_back({toQt(nameOf(bench.design(), item)),
                                tr("Go to the %1").arg(toQt(nounFor(kind))),
                                {},
                                [&window, &bench, item] {
                                    bench.select(item);
                                    window.outline().setFocus();
                                    goToItem(bench, item);
                                }});
        }
    }
}

void CommandPalette::listMatches() {
    constexpr std::size_t mostListed = 200;
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    const auto hasWords = [&words](const QString& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    std::vector<std::pair<int, std::size_t>> matches;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        if (const Entry& entry = entries_[index]; hasWords(entry.place + " " + entry.name)) {
            const bool starts = entry.name.startsWith(search_->text().trimmed(), Qt::CaseInsensitive);
            matches.emplace_back(starts ? 0 : hasWords(entry.name) ? 1 : 2, index);
        }
    }
    std::ranges::sort(matches);
    matches.resize(std::min(matches.size(), mostListed));
    list_->clear();
    for (const auto& [rank, index] : matches) {
        auto* row = new QTreeWidgetItem(list_, {entries_[index].name, entries_[index].place, entries_[index].shortcut});
        row->setForeground(1, palette().placeholderText());
        row->setData(0, Qt::UserRole, static_cast<qulonglong>(index));
    }
    list_->setCurrentItem(list_->topLevelItem(0));
}

void CommandPalette::keyPressEvent(QKeyEvent* event) {
    const int step = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
    if (step == 0) {
        QDialog::keyPressEvent(event);
    } else if (QTreeWidgetItem* row = list_->topLevelItem(list_->currentIndex().row() + step)) {
        list_->setCurrentItem(row);
    }
}

void CommandPalette::runChosen() const {
    if (const QTreeWidgetItem* row = list_->currentItem()) {
        entries_[row->data(0, Qt::UserRole).toULongLong()].run();
    }
}

} // namespace farfield
