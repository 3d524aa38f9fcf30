#include "new_world_dialog.h"

#include "common/qt_text.h"
#include "document/design_files.h"
#include "farfield/editing/properties.h"

#include "farfield/world/limits.h"
#include "farfield/world/text.h"

#include <QDialogButtonBox>

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

#include <QPushButton>

namespace farfield {
namespace {

struct Template {
    const char* folder;
    const char* name;
    const char* about;
};

constexpr std::array worldTemplates{
    Template{"open-terrain", QT_TR_NOOP("Open terrain"),
             QT_TR_NOOP("A square of generated landscape with three LODs, and a player in its middle.")},
    Template{"endless-runner", QT_TR_NOOP("Endless runner"),
             QT_TR_NOOP("A strip that repeats for ever to the east, and a player that loads ahead of itself.")},
    Template{"side-on", QT_TR_NOOP("Side-on 2D"), QT_TR_NOOP("An upright grid of screens, as in a platform game.")},
    Template{"layered", QT_TR_NOOP("Layered 3D"), QT_TR_NOOP("Cubes in layers, for caves, towers or space.")},
    Template{
        "", QT_TR_NOOP("From a heightmap"),
        QT_TR_NOOP(
            "Imports a heightmap, or a set of tiles, into a folder, as a terrain pack and a world that streams it.")}};

/// Read as the inspector reads a size, with or without its unit.
Result<double> metresIn(Design design, const QString& typed) {
    const Status set = assignProperty(design, {ItemKind::grouping}, "grid/columns/size", typed.toStdString());
    const AxisSizes& sizes = design.world.groupings.front().grid.columns;
    return !set                  ? set.error()
           : !sizes.each.empty() ? Error{"write one figure, with a point for decimals"}
                                 : Result(sizes.size);
}

} // namespace

NewWorldDialog::NewWorldDialog(QWidget* parent)
    : QDialog(parent),
      templates_(new QListWidget),
      about_(new QLabel),
      form_(new QFormLayout),
      name_(new QLineEdit),
      width_(new QLineEdit),
      cell_(new QLineEdit),

      errorLabel_(new QLabel) {
    setWindowTitle(tr("New World"));
    templates_->setAccessibleName(tr("Templates"));
    templates_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 22);
    templates_->setSpacing(3);
    for (const Template& item : worldTemplates) {
        templates_->addItem(tr(item.name));
    }
    about_->setObjectName("muted");
    errorLabel_->setObjectName("error");
    for (QLabel* label : {about_, errorLabel_}) {
        label->setWordWrap(true);
        label->setTextFormat(Qt::PlainText);
    }
    form_->addRow(about_);
    for (const auto& [label, field] : {std::pair{tr("Name"), name_}, {tr("Width"), width_}, {tr("Cell size"), cell_}}) {
        field->setAccessibleName(label);
        form_->addRow(label, field);
    }
    form_->addRow(errorLabel_);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Create"));
    connect(buttons, &QDialogButtonBox::accepted, this, &NewWorldDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* grid = new QGridLayout(this);
    grid->setSpacing(12);
    grid->addWidget(templates_, 0, 0);
    grid->addLayout(form_, 0, 1);
    grid->addWidget(buttons, 1, 0, 1, 2);
    resize(fontMetrics().horizontalAdvance('0') * 72, fontMetrics().height() * 17);
    connect(templates_, &QListWidget::currentRowChanged, this, &NewWorldDialog::showTemplate);
    templates_->setCurrentRow(0);
}

void NewWorldDialog::showTemplate() {
    const Template& chosen = worldTemplates[std::max(templates_->currentRow(), 0)];
    const Result<Design> design = loadBuiltIn(std::string("templates/") + chosen.folder);
    about_->setText(tr(chosen.about));
    errorLabel_->clear();
    for (QLineEdit* field : {name_, width_, cell_}) {
        form_->setRowVisible(field, static_cast<bool>(design));
    }
    if (design) {
        design_ = *design;
        const AxisSizes& columns = design_.world.groupings.front().grid.columns;
        name_->setText(name_->isModified() ? name_->text() : toQt(design_.world.name));
        name_->setModified(name_->text() != toQt(design_.world.name));
        width_->setText(toQt(text::join(columns.size * static_cast<double>(columns.count), " m")));
        cell_->setText(toQt(text::join(columns.size, " m")));
    }
}

QString NewWorldDialog::makeDesign() {
    const Result<double> width = metresIn(design_, width_->text());
    const Result<double> cell = metresIn(design_, cell_->text());
    if (!width || !cell) {
        return !width ? tr("Width: %1.").arg(toQt(width.error().message))
                      : tr("Cell size: %1.").arg(toQt(cell.error().message));
    }
    const double count = std::ceil(*width / *cell);
    if (count > limits::cellsPerAxis) {
        return tr("That is %1 cells across, past the limit of 65,536.").arg(count, 0, 'f', 0);
    }
    Design made = design_;
    World& world = made.world;
    GridDefinition& grid = world.groupings.front().grid;
    const double scale = *cell / grid.columns.size;
    const bool isSquare = grid.rows.count == grid.columns.count;
    world.name = name_->text().trimmed().toStdString();
    grid.columns = {static_cast<std::int64_t>(count), *cell};
    grid.rows = {isSquare ? grid.columns.count : grid.rows.count, *cell};
    grid.layers = grid.layers ? std::optional(AxisSizes{grid.layers->count, *cell}) : std::nullopt;
    for (Blueprint& blueprint : world.blueprints) {
        blueprint.cushion *= scale;
    }
    const Grid sized(world, grid);
    world.players.front().position = sized.bounds(sized.cellAt(sized.bounds(sized.all()).centre())).centre();
    // Parse it again, so that later saves patch the edited template and not the original.
    const Result<Design> reread = parseWorld(bytesOf(made), {});
    made_ = reread ? *reread : made;
    return {};
}

void NewWorldDialog::accept() {
    errorLabel_->setText(name_->isVisibleTo(this) ? makeDesign() : "");
    if (errorLabel_->text().isEmpty()) {
        QDialog::accept();
    }
}

} // namespace farfield
