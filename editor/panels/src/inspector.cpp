#include "panels/inspector.h"

#include "common/qt_text.h"
#include "farfield/editing/structure.h"
#include "farfield/world/text.h"
#include "panels/pattern_picture.h"
#include "panels/property_form.h"
#include "scrolling_column.h"

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace farfield {

Inspector::Inspector(Workbench& workbench)
    : Panel(workbench, tr("Inspector")),
      title_(new QLabel),
      summary_(new QLabel),
      pattern_(new PatternPicture(workbench)),
      loaded_(new QCheckBox(tr("Loaded in the preview"))),
      form_(new PropertyForm),
      brush_(new QWidget),
      brushForm_(new PropertyForm) {
    title_->setObjectName("title");
    summary_->setObjectName("muted");
    summary_->setAccessibleName(tr("Summary of the selection"));
    for (QLabel* label : {title_, summary_}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
        label->setMinimumWidth(1);
    }
    auto* heading = new QLabel(tr("Brush for heavy cells"));
    heading->setObjectName("heading");
    heading->setIndent(0);
    auto* paintButton = new QPushButton(tr("Paint Heavy Cells"));
    auto* brushRows = new QVBoxLayout(brush_);
    brushRows->setContentsMargins({});
    brushForm_->setObjectName("brush");
    for (QWidget* widget : std::initializer_list<QWidget*>{heading, brushForm_, paintButton}) {
        brushRows->addWidget(widget);
    }

    QVBoxLayout* column = addScrollingColumn(*this);
    for (QWidget* widget : std::initializer_list<QWidget*>{title_, pattern_, summary_, loaded_, form_, brush_}) {
        column->addWidget(widget);
    }
    column->addStretch();

    connect(paintButton, &QPushButton::clicked, this,
            [this] { bench.changeFocus([](Focus& focus) { focus.tool = Tool::brush; }); });
    connect(loaded_, &QCheckBox::clicked, this, [this](bool loaded) {
        bench.preview().setRegionLoaded(nameOf(bench.design(), bench.focus().item), loaded);
    });
    connect(&bench, &Workbench::focusChanged, this,
            [this] { bench.document().isInGesture() ? markStale() : refreshNow(); });
    connect(&bench.preview(), &QtPreview::changed, this, &Inspector::showLoaded);
}

void Inspector::showLoaded() {
    const Item& item = bench.focus().item;
    const std::shared_ptr<const PreviewSnapshot> snapshot =
        item.kind == ItemKind::region && exists(bench.design(), item) ? bench.preview().presentSnapshot() : nullptr;
    loaded_->setChecked(snapshot != nullptr && snapshot->regionLoaded(nameOf(bench.design(), item)));
}

QString Inspector::summaryOf(const Item& item) {
    const World& world = bench.world();
    if (item.kind == ItemKind::region) {
        return toQt(weigh(bench.worldWithFileSizes(), world.regions[item.index]).text());
    }
    if (item.kind == ItemKind::blueprint) {
        return pattern_->display(item.index);
    }
    if (const std::optional<Grid> grid =
            item.kind == ItemKind::grouping ? gridOf(world, world.groupings[item.index].grid) : std::nullopt) {
        return tr("%1 cells over %2 by %3 km. A brush paints its cells disabled.")
            .arg(toQt(text::number(grid->all().cellCount())))
            .arg(grid->columns().length() / 1000, 0, 'g', 4)
            .arg(grid->rows().length() / 1000, 0, 'g', 4);
    }
    return item.kind == ItemKind::scenario
               ? tr("Its steps are in the outline. The route tool draws them, and Play plays them.")
               : QString();
}

void Inspector::refresh() {
    const Item item = bench.focus().item;
    title_->setText(capitalised(describe(bench.design(), item)));
    summary_->setText(summaryOf(item));
    summary_->setVisible(!summary_->text().isEmpty());
    pattern_->setVisible(item.kind == ItemKind::blueprint);
    loaded_->setVisible(item.kind == ItemKind::region);
    brush_->setVisible(item.kind == ItemKind::lod);
    showLoaded();

    Design copy = bench.design();
    form_->setFolder(toQtPath(bench.document().folder()));
    form_->display(QString("%1 %2 %3").arg(static_cast<int>(item.kind)).arg(item.index).arg(item.part),
                   propertiesOf(copy, item), [this, item](const Property& property, const std::string& text) -> Status {
                       const QString step = property.kind == Property::Kind::table ? tr("Add to %1")
                                            : property.kind == Property::Kind::row ? tr("Remove Entry %1")
                                                                                   : tr("Set %1");
                       refreshNow();
                       return bench.document().edit(step.arg(toQt(property.label)), [&](Design& design) {
                           return exists(design, item) ? assignProperty(design, item, property.id, text)
                                                       : Error{"it is gone"};
                       });
                   });
    Override figures = bench.focus().heavyCell;
    brushForm_->display({}, figuresOf(figures), [this](const Property& property, const std::string& text) {
        Override changed = bench.focus().heavyCell;
        Status status = findProperty(figuresOf(changed), property.id)->set(text);
        bench.changeFocus([&changed](Focus& focus) { focus.heavyCell = changed; });
        return status;
    });
}

} // namespace farfield
