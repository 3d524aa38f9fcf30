#include "panels/why_panel.h"

#include "common/qt_text.h"
#include "scrolling_column.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace farfield {
namespace {

/// Lets a long name, such as an asset's path, wrap after its underscores too. Otherwise it would be cut off.
QString breakable(const QString& text) {
    QStringList words = text.split(' ');
    for (QString& word : words) {
        if (word.size() > 24) {
            word.replace('_', QString('_') + QChar(0x200B));
        }
    }
    return words.join(' ');
}

} // namespace

WhyPanel::WhyPanel(Workbench& workbench)
    : Panel(workbench, tr("Why")),
      title_(new QLabel),
      sentence_(new QLabel),
      details_(new QLabel),
      buttons_(new QWidget) {
    title_->setObjectName("title");
    sentence_->setObjectName("sentence");
    sentence_->setAccessibleName(tr("Why the cell is as it is"));
    details_->setAccessibleName(tr("The cell's details"));
    QVBoxLayout* column = addScrollingColumn(*this);
    for (QLabel* label : {title_, sentence_, details_}) {
        label->setTextFormat(label == details_ ? Qt::RichText : Qt::PlainText);
        label->setWordWrap(true);
        label->setMinimumWidth(1);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        column->addWidget(label);
    }
    auto* asset = new QPushButton(tr("Its Asset"));
    asset->setToolTip(tr("Show what the asset needs, and the cells that need it"));
    auto* cell = new QPushButton(tr("Its Cell"));
    cell->setToolTip(tr("Explain the object's cell, or the block that shows it"));
    auto* row = new QHBoxLayout(buttons_);
    row->setContentsMargins({});
    row->addWidget(asset);
    row->addWidget(cell);
    row->addStretch();
    column->insertWidget(column->indexOf(details_), buttons_);
    column->addStretch();
    connect(asset, &QPushButton::clicked, this, [this] {
        bench.changeFocus([this](Focus& focus) { focus.asset = asset_; });
        emit assetChosen();
    });
    connect(cell, &QPushButton::clicked, this,
            [this] { bench.selectCell(bench.focus().cell.value_or(CellAddress{})); });
    connect(&bench, &Workbench::focusChanged, this, [this] { markStale(); });
    connect(&bench.preview(), &QtPreview::changed, this, [this] { markStale(); });
}

void WhyPanel::refresh() {
    const Preview& preview = bench.preview();
    const std::optional<CellAddress>& address = bench.focus().cell;
    const std::optional<ObjectAddress>& object = bench.focus().object;
    const std::optional<Explanation> ofObject =
        object && preview.hasRun() ? preview.explainObject(*object) : std::nullopt;
    buttons_->setVisible(ofObject.has_value());
    const Explanation why = ofObject ? *ofObject
                            : address && preview.hasRun()
                                ? preview.explain(*address, bench.focus().span)
                                : Explanation{tr("No cell is selected").toStdString(),
                                              tr("Click any cell or object, in the viewport or on the map, to learn "
                                                 "why it is loaded, or why it is not.")
                                                  .toStdString()};
    title_->setText(breakable(toQt(why.title)));
    asset_ = why.title;
    sentence_->setText(breakable(toQt(why.sentence)));
    QString rows;
    for (const auto& [heading, facts] : {std::pair{QString(), why.facts},
                                         {tr("Its own columns"), why.columns},
                                         {tr("Users"), why.users},
                                         {tr("History"), why.history}}) {
        rows += heading.isEmpty() || facts.empty() ? ""
                                                   : "<tr><td colspan=2 style='padding-top:8px'><b>" + heading + "</b>";
        for (const auto& [name, value] : facts) {
            rows += QString("<tr><td style='color:%1; white-space:nowrap; padding-right:10px'>%2<td>%3")
                        .arg(palette().placeholderText().color().name(), toQt(name).toHtmlEscaped(),
                             breakable(toQt(value)).toHtmlEscaped().replace('\n', "<br>"));
        }
    }
    details_->setText("<table cellspacing=2>" + rows + "</table>");
}

} // namespace farfield
