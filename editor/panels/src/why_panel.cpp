#include "panels/why_panel.h"

#include "common/qt_text.h"
#include "scrolling_column.h"

#include <QLabel>
#include <QVBoxLayout>

namespace farfield {

WhyPanel::WhyPanel(Workbench& workbench)
    : Panel(workbench, tr("Why")), title_(new QLabel), sentence_(new QLabel), details_(new QLabel) {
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
    column->addStretch();
    connect(&bench, &Workbench::focusChanged, this, [this] { markStale(); });
    connect(&bench.preview(), &QtPreview::changed, this, [this] { markStale(); });
}

void WhyPanel::refresh() {
    const Preview& preview = bench.preview();
    const std::optional<CellAddress>& address = bench.focus().cell;
    const Explanation why =
        address && preview.hasRun()
            ? preview.explain(*address)
            : Explanation{
                  tr("No cell is selected").toStdString(),
                  tr("Click any cell, in the viewport or on the map, to learn why it is loaded, or why it is not.")
                      .toStdString()};
    title_->setText(toQt(why.title));
    sentence_->setText(toQt(why.sentence));
    QString rows;
    for (const auto& [heading, facts] :
         {std::pair{QString(), why.facts}, {tr("Users"), why.users}, {tr("History"), why.history}}) {
        rows += heading.isEmpty() || facts.empty() ? ""
                                                   : "<tr><td colspan=2 style='padding-top:8px'><b>" + heading + "</b>";
        for (const auto& [name, value] : facts) {
            rows += QString("<tr><td style='color:%1; white-space:nowrap; padding-right:10px'>%2<td>%3")
                        .arg(palette().placeholderText().color().name(), toQt(name).toHtmlEscaped(),
                             toQt(value).toHtmlEscaped().replace('\n', "<br>"));
        }
    }
    details_->setText("<table cellspacing=2>" + rows + "</table>");
}

} // namespace farfield
