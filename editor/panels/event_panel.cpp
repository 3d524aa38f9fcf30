#include "panels/event_panel.h"

#include "document/qt_text.h"
#include "preview/explanation.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>
#include <QVBoxLayout>

namespace farfield {
namespace {

/// The place in the panel's list of kinds.
int familyOf(const Journal::Entry& entry) {
    constexpr std::array families{1, 2, 2, 3, 3, 4, 4, 5, 6, 6};
    return entry.kind ? families[static_cast<std::size_t>(*entry.kind)] : 7;
}

} // namespace

class EventPanel::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void assign(std::vector<Journal::Entry> shown, std::shared_ptr<const Setting> of) {
        beginResetModel();
        entries = std::move(shown);
        setting = std::move(of);
        endResetModel();
    }

    static QString textOf(const Setting& setting, const Journal::Entry& entry, int column) {
        const bool placed = entry.place.grouping >= 0 && entry.place.grouping < std::ssize(setting.grids);
        switch (column) {
        case 0:
            return spellSeconds(entry.time);
        case 1:
            return placed ? toQt(setting.world->groupings[entry.place.grouping].name) : "";
        case 2:
            return placed ? spellCell(setting.grids[entry.place.grouping], entry.place.cell) : "";
        case 3:
            return entry.lod != 0 ? EventPanel::tr("LOD %1").arg(entry.lod) : "";
        default:
            return entry.wording();
        }
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(entries.size());
    }
    int columnCount(const QModelIndex&) const override { return 5; }
    QVariant data(const QModelIndex& index, int role) const override {
        return role == Qt::DisplayRole ? textOf(*setting, entries[index.row()], index.column()) : QVariant();
    }

    std::vector<Journal::Entry> entries;
    std::shared_ptr<const Setting> setting;
};

EventPanel::EventPanel(Workbench& workbench)
    : Panel(workbench, tr("Events")),
      model_(new Model(this)),
      table_(new QTableView),
      kind_(new QComboBox),
      words_(new QLineEdit),
      count_(new QLabel) {
    kind_->addItems({tr("All events"), tr("Loads"), tr("Cancelled loads"), tr("Shown and hidden"), tr("Pools"),
                     tr("Frees"), tr("Players"), tr("Warnings")});
    kind_->setAccessibleName(tr("Kind of event"));
    words_->setAccessibleName(tr("Filter"));
    words_->setPlaceholderText(tr("Filter, as in: row 12, column 9"));
    words_->setClearButtonEnabled(true);
    count_->setObjectName("muted");
    table_->setAccessibleName(tr("Events"));
    table_->setModel(model_);
    table_->setFrameShape(QFrame::NoFrame);
    table_->setShowGrid(false);
    table_->setWordWrap(false);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    table_->horizontalHeader()->hide();
    table_->horizontalHeader()->setStretchLastSection(true);
    int column = 0;
    for (const int digits : {10, 14, 34, 8}) {
        table_->setColumnWidth(column++, fontMetrics().horizontalAdvance('0') * digits);
    }
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(6, 4, 8, 4);
    bar->setSpacing(6);
    bar->addWidget(kind_);
    bar->addWidget(words_, 1);
    bar->addWidget(count_);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(0);
    rows->addLayout(bar);
    rows->addWidget(table_);

    const auto filter = [this] {
        table_->scrollToTop();
        refreshNow();
    };
    connect(kind_, &QComboBox::currentIndexChanged, this, filter);
    connect(words_, &QLineEdit::textChanged, this, filter);
    connect(&bench.preview(), &Preview::restarted, this, filter);
    connect(&bench.preview(), &Preview::changed, this, [this] { markStale(); });
    connect(table_->verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        if (value == 0) {
            markStale();
        }
    });
    connect(table_, &QTableView::clicked, this,
            [this](const QModelIndex& index) { bench.reveal(Place(model_->entries[index.row()].place)); });
}

void EventPanel::refresh() {
    Run* run = bench.preview().run();
    if (table_->verticalScrollBar()->value() > 0) { // rows must not run away from their reader
        count_->setText(tr("held while scrolled"));
        return;
    }
    std::vector<Journal::Entry> shown;
    const std::shared_ptr<const Setting> setting = run != nullptr ? run->setting() : nullptr;
    const QString words = words_->text().simplified();
    const auto matches = [&](const Journal::Entry& entry) {
        QString line;
        for (int column = 1; column < 5 && !words.isEmpty(); ++column) {
            line += Model::textOf(*setting, entry, column) + ' ';
        }
        const qsizetype at = line.indexOf(words, 0, Qt::CaseInsensitive);
        // "column 1" is not the start of "column 12".
        const bool whole =
            at >= 0 && (words.isEmpty() || !words.back().isDigit() || !line[at + words.size()].isDigit());
        return whole && (kind_->currentIndex() == 0 || kind_->currentIndex() == familyOf(entry));
    };
    if (run != nullptr) {
        const Journal& journal = run->journal();
        std::copy_if(journal.entries().rbegin(), journal.entries().rend(), std::back_inserter(shown), matches);
        count_->setText((journal.dropped() > 0 ? tr("%1 of the last %2") : tr("%1 of %2"))
                            .arg(shown.size())
                            .arg(journal.entries().size()));
    }
    model_->assign(std::move(shown), setting);
}

} // namespace farfield
