#include "import_dialog.h"

#include "common/qt_text.h"
#include "crop_picture.h"
#include "document/world_document.h"
#include "farfield/editing/lod_proposal.h"
#include "farfield/editing/measure.h"
#include "farfield/editing/player_view.h"
#include "farfield/formats/values.h"
#include "farfield/world/limits.h"
#include "farfield/world/ranges.h"
#include "farfield/world/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>

namespace farfield {
namespace {

const HeightmapOption* optionNamed(std::string_view name) {
    return &*std::ranges::find(heightmapOptions(), name, &HeightmapOption::name);
}

QString cropText(const Crop& crop) {
    const bool isLarge = std::max(crop.width, crop.depth) >= 2000;
    QStringList parts;
    for (const double metres : {crop.west, crop.south, crop.width, crop.depth}) {
        parts << QString::number(isLarge ? metres / 1000 : metres, 'g', 7) + (isLarge ? " km" : " m");
    }
    return parts.join(", ");
}

/// Says so if ground of that size, from the world's origin, would leave whole cells of the level in the air.
QStringList misfitOf(const World& level, double width, double depth) {
    for (const Grouping& grouping : level.groupings) {
        const std::optional<Grid> grid =
            grouping.source.kind == SourceKind::objects ? gridOf(level, grouping.grid) : std::nullopt;
        const Vec3 corner = grid ? grid->bounds(grid->all()).max - level.origin : Vec3{};
        if (grid && std::max(corner.x - width, corner.z - depth) > grid->columns().smallestCell()) {
            return {ImportDialog::tr("The level reaches %1 east and %2 north, well past this ground; set the spacing.")
                        .arg(toQt(distanceText(corner.x)), toQt(distanceText(corner.z)))};
        }
    }
    return {};
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent, const QStringList& files, const WorldDocument* level)
    : ImportForm(parent), level_(level), picture_(new CropPicture), facts_(new QLabel), warnings_(new QLabel) {
    const QFileInfo first(files.value(0));
    setWindowTitle(files.size() == 1 ? tr("Import %1").arg(first.fileName()) : tr("Import %1 Tiles").arg(files.size()));
    std::transform(files.begin(), files.end(), std::back_inserter(files_), toPath);
    addFileFields();
    addWorldFields();
    addTarget(first.dir().filePath(toQt(terrainNameOf(files_.front())) + "-world"));

    facts_->setAccessibleName(tr("What was read"));
    facts_->setAlignment(Qt::AlignTop);
    facts_->setMinimumHeight(fontMetrics().height() * 5);
    warnings_->setAccessibleName(tr("What was assumed"));
    warnings_->setObjectName("warning");
    form().setVerticalSpacing(5);
    layOut(picture_, 60, {facts_, warnings_});
    preview();
}

QString ImportDialog::inDialogWords(const std::string& message) const {
    return toQt(message)
        .replace(QRegularExpression("^.*?([^/]*): error: "), "\\1: ")
        .replace(", or replace it with --force", "")
        .replace("--size WxH", "the size")
        .replace("--byte-order", "the byte order")
        .replace("--height-range", "the height range")
        .replace("--height-unit", "the height unit")
        .replace("--south-first", "the first row to southern")
        .replace("--signed", "the samples to signed")
        .replace("--void none", "the void value to none")
        .replace("--void", "the void value")
        .replace("other --packing", "other colours")
        .replace("--packing ", "the colours to ")
        .replace("--packing", "the colours")
        .replace("--", "the ");
}

QLineEdit* ImportDialog::addOption(std::string_view option, const QString& name, const QString& placeholder) {
    QLineEdit* field = addField(name, toQt(std::string(optionNamed(option)->purpose)));
    field->setPlaceholderText(placeholder);
    options_.emplace_back(optionNamed(option), field);
    connect(field, &QLineEdit::textEdited, this, &ImportDialog::preview);
    return field;
}

QComboBox* ImportDialog::addChoice(std::string_view option, const QString& name,
                                   const QList<std::pair<QString, QString>>& choices) {
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    for (const auto& [label, text] : choices) {
        box->addItem(label, text);
    }
    form().addRow(name, box);
    if (!option.empty()) {
        box->setToolTip(toQt(std::string(optionNamed(option)->purpose)));
        options_.emplace_back(optionNamed(option), box);
    }
    connect(box, &QComboBox::activated, this, &ImportDialog::preview);
    return box;
}

void ImportDialog::addFileFields() {
    const bool headerless = isHeaderless(files_.front());
    if (headerless) {
        QLineEdit* size = addOption("--size", tr("Size"), {});
        QComboBox* order =
            addChoice("--byte-order", tr("Byte order"), {{tr("Little-endian"), "little"}, {tr("Big-endian"), "big"}});
        if (const std::optional<RawLayout> guess = guessLayout(files_.front())) {
            size->setText(QString("%1x%2").arg(guess->width).arg(guess->height));
            order->setCurrentIndex(static_cast<int>(guess->byteOrder));
        }
    } else {
        addChoice("--packing", tr("Colours"),
                  {{tr("Grey, or none"), ""}, {tr("Mapbox Terrain-RGB"), "mapbox"}, {tr("Terrarium"), "terrarium"}});
    }
    firstRow_ = addChoice({}, tr("First row"),
                          {{headerless ? tr("Northern") : tr("As in the file"), ""}, {tr("Southern"), ""}});
    signed_ = new QCheckBox(tr("Signed"));
    signed_->setToolTip(tr("The upper half of the samples stand for heights below 0"));
    form().addRow(tr("Samples"), signed_);
    connect(signed_, &QCheckBox::clicked, this, &ImportDialog::preview);
    if (files_.size() > 1) {
        addOption("--overlap", tr("Overlap"), tr("as the tiles agree"));
    }
    addOption("--void", tr("Void value"), tr("as in the file; or such as -9999"));
    addChoice("--height-unit", tr("Height unit"),
              {{tr("As in the file"), ""},
               {tr("Metres"), "m"},
               {tr("Feet"), "ft"},
               {tr("US survey feet"), "us-ft"},
               {tr("Centimetres"), "cm"},
               {tr("Millimetres"), "mm"},
               {tr("Kilometres"), "km"}});
    heightRange_ = addOption("--height-range", tr("Height range"), tr("as in the file; or such as 0..600"));
    addOption("--vertical-scale", tr("Vertical scale"), "1");
}

void ImportDialog::addWorldFields() {
    spacing_ = addField(tr("Spacing"), tr("Metres between samples, as one figure"));
    QLineEdit* crop = addOption("--crop", tr("Crop"), tr("drag on the picture; or west, south, width, depth"));
    connect(picture_, &CropPicture::dragged, this, [this, crop](const std::optional<Crop>& area, bool isFinal) {
        crop->setText(area ? cropText(*area) : QString());
        if (isFinal) {
            preview();
        }
    });
    cellSize_ = addField(tr("Cell size"), tr("The metres along a cell's side"));
    viewDistance_ =
        addField(tr("View distance"), tr("How far the player sees, as in 40 km. The LODs are proposed for it"));
    resolutions_ = addField(tr("Quads per LOD"), tr("The quads along a set's side for each LOD, with commas between"));
    for (QLineEdit* field : {spacing_, cellSize_, viewDistance_, resolutions_}) {
        connect(field, &QLineEdit::textEdited, this, &ImportDialog::preview);
    }
}

bool ImportDialog::joinsLevel() const {
    return level_ != nullptr && toPath(folder_->text()) == level_->folder();
}

void ImportDialog::addTarget(const QString& ownFolder) {
    const QString levelFolder = level_ != nullptr ? toQtPath(level_->folder()) : QString();
    QComboBox* target =
        levelFolder.isEmpty()
            ? nullptr
            : addChoice({}, tr("Import as"),
                        {{tr("The ground of the open world"), levelFolder}, {tr("A new world"), ownFolder}});
    folder_ = addFolderField(tr("Where world.yaml and its pack are written"));
    folder_->setText(target != nullptr ? levelFolder : ownFolder);
    if (target != nullptr) {
        connect(target, &QComboBox::currentIndexChanged, this,
                [this, target] { folder_->setText(target->currentData().toString()); });
    }
}

Result<ImportRequest> ImportDialog::request() {
    ImportRequest result{.files = files_, .folder = toPath(folder_->text())};
    std::optional<Error> fault;
    const auto read = [&fault](const QWidget* field, const auto& take) {
        const auto* box = qobject_cast<const QComboBox*>(field);
        QString text = (box != nullptr ? box->currentData() : field->property("text")).toString().trimmed();
        if (!text.isEmpty() && !take(text.remove(QRegularExpression("(?<=\\d)\\s*m$")).toStdString())) {
            fault = {(field->accessibleName() + tr(" could not be read. ") + field->toolTip() + ".").toStdString()};
        }
    };
    const auto metresInto = [](std::optional<double>& value) {
        return [&value](const std::string& text) {
            const Result<double> number = parseNumber(text);
            return number && fields::inRange(value.emplace(*number), fields::cellSize);
        };
    };
    for (const auto& each : options_) {
        read(each.second, [&](const std::string& text) { return each.first->take(text, result); });
    }
    read(spacing_, metresInto(result.spacing));
    read(cellSize_, metresInto(result.cellSize));
    read(resolutions_, [&](const std::string& text) {
        for (const QString& word : toQt(text).split(',')) {
            result.resolutions.push_back(word.toInt());
        }
        return std::ssize(result.resolutions) <= limits::lods &&
               std::all_of(result.resolutions.begin(), result.resolutions.end(),
                           [](int quads) { return fields::inRange(std::int64_t{quads}, fields::lodResolution); });
    });
    const Result<std::optional<double>> viewDistance = viewDistanceIn(*viewDistance_);
    if (!viewDistance) {
        return viewDistance.error();
    }
    result.viewDistance = *viewDistance;
    result.signedSamples = signed_->isChecked();
    result.southFirst = firstRow_->currentIndex() == 1;
    return fault ? *fault : Result(std::move(result));
}

template <class Work, class Finish>
void ImportDialog::startRequest(JobKind kind, Work work, Finish finish) {
    if (isImporting()) {
        return;
    }
    const Result<ImportRequest> asked = request();
    if (!asked) {
        refuse(asked.error());
        return;
    }
    picture_->setCrop(asked->crop);
    const auto run = [work, asked = *asked](ProgressSink progress) {
        ImportRequest input = asked;
        input.progress = std::move(progress);
        return work(input);
    };
    start(kind, run, [finish](const auto& result) {
        if (result) {
            finish(*result);
        }
    });
}

void ImportDialog::preview() {
    startRequest(
        JobKind::preview, [](const ImportRequest& input) { return previewImport(input, CropPicture::side); },
        [this](const ImportPreview& found) { showPreview(found); });
}

void ImportDialog::showPreview(const ImportPreview& preview) {
    const ImportResult& found = preview.result;
    picture_->display(preview);
    const double width = (found.width - 1) * found.spacingX;
    const double depth = (found.height - 1) * found.spacingZ;
    QStringList lines{tr("%1 by %2 samples over %3 by %4, from %5 to %6 m, with %7. The grid gets %8 by %9 cells.")
                          .arg(found.width)
                          .arg(found.height)
                          .arg(toQt(distanceText(width)), toQt(distanceText(depth)))
                          .arg(found.stats.range.min, 0, 'g', 4)
                          .arg(found.stats.range.max, 0, 'g', 5)
                          .arg(found.stats.voids == 1 ? tr("1 void") : tr("%1 voids").arg(found.stats.voids))
                          .arg(std::clamp(std::round(width / found.cellSize), 1.0, 65'536.0))
                          .arg(std::clamp(std::round(depth / found.cellSize), 1.0, 65'536.0))};
    World alone = found.proposed;
    const Bytes more = joinsLevel() ? std::exchange(alone.budget.memory, std::nullopt).value_or(0) : 0;
    for (const std::string& line : describeView(alone)) {
        lines << capitalised(line) + ".";
    }
    QStringList assumed;
    if (joinsLevel()) {
        if (const std::optional<Bytes> budget = level_->world().budget.memory) {
            lines << tr("The memory budget rises from %1 to %2, to hold the ground too.")
                         .arg(toQt(text::bytes(*budget)), toQt(text::bytes(*budget + more)));
        }
        assumed = misfitOf(level_->world(), width, depth);
    }
    for (const std::string& assumption : found.assumptions) {
        assumed << capitalised(inDialogWords(assumption).toStdString()) + ".";
    }
    warnings_->setText(assumed.join('\n'));
    heightRange_->setEnabled(preview.takesHeightRange);
    if (!preview.takesHeightRange) {
        heightRange_->setPlaceholderText(tr("the file has heights already"));
    }
    facts_->setText(lines.join('\n'));
    spacing_->setPlaceholderText(found.spacingX == found.spacingZ ? tr("%1 m").arg(found.spacingX, 0, 'g', 4)
                                                                  : tr("as in the file"));
    cellSize_->setPlaceholderText(tr("%1 m").arg(found.cellSize, 0, 'f', found.cellSize < 100 ? 1 : 0));
    const World& world = found.proposed;
    viewDistance_->setPlaceholderText(
        toQt(distanceText(viewDistanceOf(world.blueprints.front(), Grid(world, world.groupings.front().grid)))));
    QStringList quads;
    for (const LodGroup& lod : found.proposed.groupings.front().lods) {
        quads << QString::number(lod.resolution);
    }
    resolutions_->setPlaceholderText(quads.join(", "));
}

void ImportDialog::accept() {
    if (folder_->text().isEmpty() && !isImporting()) {
        refuse({"Choose a folder for the world."});
        return;
    }
    startRequest(JobKind::import, importTerrain, [this](const ImportResult& result) {
        imported_ = toQtPath(result.world);
        QDialog::accept();
    });
}

} // namespace farfield
