#include "panels/asset_panel.h"

#include "asset_rows.h"
#include "common/qt_text.h"
#include "farfield/preview/labels.h"
#include "farfield/world/tables.h"
#include "farfield/world/text.h"
#include "tools/tool_host.h"

#include <QComboBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSplitter>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QTextBrowser>
#include <QVBoxLayout>

#include <numeric>

namespace farfield {
namespace {

/// The most names or cells that the details list under one heading.
constexpr std::size_t maxLinks = 40;

/// Draws a bar behind an asset's name, whose length shows its bytes.
class ShareBar : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QRectF bar = QRectF(option.rect).adjusted(0, 1, 0, -1);
        bar.setWidth(bar.width() * index.data(AssetRows::shareRole).toDouble());
        painter->fillRect(bar, withAlpha(assetColour(), 60));
        QStyledItemDelegate::paint(painter, option, index);
    }
};

QString countOf(std::size_t assets, Bytes bytes) {
    return (assets == 1 ? AssetPanel::tr("1 asset") : AssetPanel::tr("%1 assets").arg(assets)) + " (" +
           toQt(text::bytes(bytes)) + ")";
}

/// As in "3 cells and 1 block".
QString countOf(const std::vector<BlockAddress>& blocks) {
    const auto cells = std::ranges::count(blocks, 1, &BlockAddress::span);
    const auto larger = std::ssize(blocks) - cells;
    QStringList parts;
    if (cells > 0) {
        parts << (cells == 1 ? AssetPanel::tr("1 cell") : AssetPanel::tr("%1 cells").arg(cells));
    }
    if (larger > 0) {
        parts << (larger == 1 ? AssetPanel::tr("1 block") : AssetPanel::tr("%1 blocks").arg(larger));
    }
    return parts.join(AssetPanel::tr(" and "));
}

AssetRows::Row rowOf(const AssetUsage& usage, const Journal& journal, int asset) {
    using State = AssetRows::State;
    const AssetCatalog& catalog = *usage.catalog();
    const AssetView* view = usage.snapshot().assets->find(asset);
    const State state = view != nullptr ? view->loaded ? State::loaded : State::loading
                        : journal.failedAssets().contains(catalog[asset].name) ? State::failed
                        : usage.cellCount(asset) > 0                           ? State::waiting
                        : usage.copyCount(asset) > 0                           ? State::copied
                                                                               : State::absent;
    return {asset, view != nullptr ? view->bytes : catalog.bytes(asset),
            usage.cellCount(asset) + usage.copyCount(asset), state};
}

QString labelOf(const SceneData& scene, const BlockAddress& block) {
    const CellAddress& address = block.address;
    return toQt(scene.world->groupings[address.grouping].name + ", " +
                blockLabel(scene.grids[address.grouping], address.cell, block.span));
}

QString sentenceAbout(const AssetUsage& usage, const BlockAddress& block, const AssetUsage::CellAssets& assets) {
    const QString cell = labelOf(*usage.snapshot().scene, block);
    const QString needed = countOf(assets.needed.size(), usage.bytesOf(assets.needed));
    const QString alone =
        assets.alone.empty() ? AssetPanel::tr("none") : countOf(assets.alone.size(), usage.bytesOf(assets.alone));
    return assets.needed.empty() ? AssetPanel::tr("%1 needs no asset.").arg(cell)
           : assets.hasSets
               ? AssetPanel::tr("%1 needs %2, and alone adds %3.").arg(cell, needed, alone)
               : AssetPanel::tr("%1 is not loaded. It needs %2, and would add %3.").arg(cell, needed, alone);
}

/// The rich text about one asset. Its links are `asset:INDEX`, and `cell:INDEX` into `cells`.
QString detailsOf(const AssetUsage& usage, int asset, const std::vector<BlockAddress>& cells, const QPalette& palette) {
    const AssetCatalog& catalog = *usage.catalog();
    const QString muted = palette.placeholderText().color().name();
    const auto link = [colour = blend(assetColour(), palette.text().color(), 0.5).name()](const QString& target,
                                                                                          const QString& label) {
        return QString("<a href='%1' style='color:%2; text-decoration:none'>%3</a>")
            .arg(target, colour, label.toHtmlEscaped());
    };
    QString rows;
    const auto addRow = [&](const QString& name, const QString& value) {
        rows += QString("<div style='color:%1; margin-top:5px'>%2</div><div>%3</div>").arg(muted, name, value);
    };
    const auto addList = [&](const QString& name, std::size_t count, const auto& linkAt) {
        QStringList links;
        for (std::size_t index = 0; index < std::min(count, maxLinks); ++index) {
            links << linkAt(index);
        }
        if (count > maxLinks) {
            links << AssetPanel::tr("and %1 more").arg(count - maxLinks);
        }
        if (count > 0) {
            addRow(name, links.join("<br>"));
        }
    };
    const auto addAssets = [&](const QString& name, std::vector<int> assets) {
        std::stable_sort(assets.begin(), assets.end(),
                         [&](int a, int b) { return catalog.bytes(a) > catalog.bytes(b); });
        addList(name, assets.size(), [&](std::size_t index) {
            return link(QString("asset:%1").arg(assets[index]),
                        AssetRows::shortName(toQt(catalog[assets[index]].name))) +
                   QString(" <span style='color:%1'>%2</span>")
                       .arg(muted, toQt(text::bytes(catalog.bytes(assets[index]))).replace(' ', "&nbsp;"));
        });
    };
    const std::vector<int> all = catalog.withNeeds(std::span(&asset, 1));
    rows += "<br>" + toQt(text::bytes(catalog.bytes(asset))) +
            (all.size() > 1 ? AssetPanel::tr("; %1 with all that it needs").arg(toQt(text::bytes(usage.bytesOf(all))))
                            : "");
    addAssets(AssetPanel::tr("Needs"), {catalog.needs(asset).begin(), catalog.needs(asset).end()});
    if (const int simpler = catalog.simplified(asset, 1); simpler != asset) {
        addAssets(AssetPanel::tr("Simpler"), {simpler});
    }
    std::vector<int> users;
    for (int other = 0; other < catalog.size(); ++other) {
        if (std::ranges::count(catalog.needs(other), asset) > 0) {
            users.push_back(other);
        }
    }
    addAssets(AssetPanel::tr("Needed by"), users);
    addList(countOf(cells), cells.size(), [&](std::size_t index) {
        return link(QString("cell:%1").arg(index), labelOf(*usage.snapshot().scene, cells[index]));
    });
    if (cells.empty()) {
        addRow(AssetPanel::tr("Cells"), AssetPanel::tr("none that is loaded"));
    }
    return "<b>" + toQt(catalog[asset].name).toHtmlEscaped() + "</b>" + rows;
}

} // namespace

AssetPanel::AssetPanel(Workbench& workbench)
    : Panel(workbench, tr("Assets")),
      rows_(new AssetRows(this)),
      table_(new QTableView),
      scope_(new QComboBox),
      filter_(new QLineEdit),
      totals_(new QLabel),
      cell_(new QLabel),
      details_(new QTextBrowser),
      place_(new QPushButton(tr("Place"))) {
    scope_->addItems({tr("In memory"), tr("Needed by the cell"), tr("Added by the cell alone"), tr("All assets")});
    scope_->setAccessibleName(tr("Which assets"));
    filter_->setAccessibleName(tr("Search the assets"));
    filter_->setPlaceholderText(tr("Search by name"));
    filter_->setClearButtonEnabled(true);
    totals_->setAccessibleName(tr("Listed assets"));
    totals_->setObjectName("muted");
    cell_->setAccessibleName(tr("What the cell adds"));
    cell_->setTextFormat(Qt::PlainText);
    cell_->setObjectName("sentence");
    cell_->setWordWrap(true);
    cell_->setMinimumWidth(1);
    totals_->setMinimumWidth(1);
    totals_->setIndent(2);
    place_->setToolTip(tr("Place an object of the chosen asset, by a click in either view"));
    details_->setAccessibleName(tr("The chosen asset"));
    details_->setOpenLinks(false);
    details_->setFrameShape(QFrame::NoFrame);
    details_->setMinimumHeight(1);
    details_->setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    setUpTable();

    auto* head = new QGridLayout;
    head->setContentsMargins(6, 4, 6, 4);
    head->setSpacing(4);
    head->addWidget(scope_, 0, 0, 1, 2);
    head->addWidget(filter_, 1, 0, 1, 2);
    head->addWidget(cell_, 2, 0, 1, 2);
    head->addWidget(totals_, 3, 0);
    head->addWidget(place_, 3, 1);
    head->setColumnStretch(0, 1);
    auto* halves = new QSplitter(Qt::Vertical);
    halves->addWidget(table_);
    halves->addWidget(details_);
    halves->setSizes({6200, 3800});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(head);
    column->addWidget(halves, 1);

    const auto fromTheTop = [this] {
        table_->scrollToTop();
        refreshNow();
    };
    connect(scope_, &QComboBox::currentIndexChanged, this, fromTheTop);
    connect(filter_, &QLineEdit::textChanged, this, fromTheTop);
    connect(table_->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, fromTheTop);
    connect(&bench.preview(), &QtPreview::changed, this, [this] { markStale(); });
    connect(&bench, &Workbench::focusChanged, this,
            [this] { bench.document().isInGesture() ? markStale() : refreshNow(); });
    connect(details_, &QTextBrowser::anchorClicked, this, &AssetPanel::follow);
    connect(place_, &QPushButton::clicked, this, [this] {
        bench.changeFocus([](Focus& focus) {
            focus.placedAsset = focus.asset;
            focus.tool = Tool::object;
        });
    });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (const QModelIndex row = table_->selectionModel()->selectedRows().value(0); !filling_) {
            bench.changeFocus([&](Focus& focus) { focus.asset = row.isValid() ? rows_->nameAt(row.row()) : ""; });
        }
    });
}

void AssetPanel::setUpTable() {
    table_->setAccessibleName(tr("Assets"));
    table_->setModel(rows_);
    table_->setItemDelegateForColumn(AssetRows::nameColumn, new ShareBar(this));
    table_->setFrameShape(QFrame::NoFrame);
    table_->setShowGrid(false);
    table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table_->setWordWrap(false);
    table_->setTextElideMode(Qt::ElideMiddle);
    table_->setMinimumHeight(1);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setTabKeyNavigation(false);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setMinimumSectionSize(1);
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->horizontalHeader()->setSectionResizeMode(AssetRows::nameColumn, QHeaderView::Stretch);
    int column = AssetRows::bytesColumn;
    for (const int digits : {9, 7, 8, 11}) {
        table_->setColumnWidth(column++, fontMetrics().horizontalAdvance('0') * digits);
    }
    table_->sortByColumn(AssetRows::bytesColumn, Qt::DescendingOrder);
    table_->setSortingEnabled(true);
    table_->horizontalHeader()->setSortIndicatorShown(false); // it would cover the text, which has its own arrow
}

void AssetPanel::resizeEvent(QResizeEvent*) {
    // In a narrow dock the names need the room, and an icon gives the state.
    for (const int column : {AssetRows::needsColumn, AssetRows::stateColumn}) {
        table_->setColumnHidden(column, width() < fontMetrics().horizontalAdvance('0') * 64);
    }
}

void AssetPanel::follow(const QUrl& link) {
    const int index = link.path().toInt();
    const AssetUsage* usage = bench.assetUsage();
    if (link.scheme() == "cell" && index < std::ssize(linkedCells_)) {
        bench.reveal(BlockAddress(linkedCells_[index]));
    } else if (link.scheme() == "asset" && usage != nullptr && index < usage->catalog()->size()) {
        bench.changeFocus([name = (*usage->catalog())[index].name](Focus& focus) { focus.asset = name; });
    }
}

void AssetPanel::refresh() {
    const QScopedValueRollback guard(filling_, true);
    const AssetUsage* usage = bench.assetUsage();
    const auto scope = static_cast<Scope>(scope_->currentIndex());
    const std::optional<CellAddress>& cell = bench.focus().cell;
    std::vector<AssetRows::Row> rows;
    cell_->setText(tr("Click a cell, in either view, to see what it alone adds."));
    if (usage != nullptr) {
        const bool hasCell = cell && cell->grouping < std::ssize(usage->snapshot().scene->grids);
        const AssetUsage::CellAssets ofCell =
            cell && hasCell ? usage->assetsOf(*cell, bench.focus().span) : AssetUsage::CellAssets{};
        std::vector<int> assets = scope == Scope::neededByCell ? ofCell.needed : ofCell.alone;
        if (scope == Scope::resident || scope == Scope::all) {
            assets.resize(usage->catalog()->size());
            std::iota(assets.begin(), assets.end(), 0);
        }
        for (const int asset : assets) {
            if (const AssetRows::Row row = rowOf(*usage, bench.preview().journal(), asset);
                scope != Scope::resident ||
                (row.state != AssetRows::State::absent && row.state != AssetRows::State::waiting)) {
                rows.push_back(row);
            }
        }
        if (cell && hasCell) {
            cell_->setText(sentenceAbout(*usage, usage->snapshot().states->blockAt(*cell, bench.focus().span), ofCell));
        }
    }
    cell_->setEnabled(cell.has_value());
    const int scrolled = table_->verticalScrollBar()->value();
    rows_->assign(usage != nullptr ? usage->catalog() : nullptr, std::move(rows), filter_->text());
    Bytes total = 0;
    for (const AssetRows::Row& row : rows_->rows()) {
        total += row.bytes;
    }
    totals_->setText((usage != nullptr && bench.preview().showsPast()
                          ? tr("At %1: ").arg(toQt(secondsLabel(usage->snapshot().time)))
                          : QString()) +
                     countOf(rows_->rows().size(), total));
    table_->verticalScrollBar()->setValue(scrolled);
    showChosen(usage);
}

void AssetPanel::showChosen(const AssetUsage* usage) {
    const std::optional<int> chosen = usage != nullptr ? usage->catalog()->find(bench.focus().asset) : std::nullopt;
    linkedCells_ = chosen && usage != nullptr ? usage->cellsOf(*chosen) : std::vector<BlockAddress>();
    const QString text =
        chosen && usage != nullptr
            ? detailsOf(*usage, *chosen, linkedCells_, palette())
            : QString("<span style='color:%1'>%2</span>")
                  .arg(palette().placeholderText().color().name(),
                       hasAssets(bench.world())
                           ? tr("Choose an asset to see what it needs. The views then show the cells that need it.")
                           : tr("This world has no assets: models and textures that cells share. Import a level, "
                                "place an object, or choose World &gt; Add an Asset."));
    const bool isAnother = text.section("</b>", 0, 0) != detailsText_.section("</b>", 0, 0);
    if (std::exchange(detailsText_, text) != text) {
        const int scrolled = isAnother ? 0 : details_->verticalScrollBar()->value();
        details_->setHtml(text);
        details_->verticalScrollBar()->setValue(scrolled);
    }
    place_->setEnabled(chosen.has_value());

    const std::vector<AssetRows::Row>& rows = rows_->rows();
    const auto row = std::ranges::find(rows, chosen.value_or(-1), &AssetRows::Row::asset);
    const QModelIndex index = row != rows.end() ? rows_->index(static_cast<int>(row - rows.begin()), 0) : QModelIndex();
    if (table_->selectionModel()->selectedRows().value(0) != index) {
        table_->setAutoScroll(isAnother); // or each refresh would pull the list back to it
        index.isValid() ? table_->setCurrentIndex(index) : table_->clearSelection();
        table_->setAutoScroll(true);
    }
}

} // namespace farfield
