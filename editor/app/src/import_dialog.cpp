#include "import_dialog.h"

#include "common/qt_text.h"
#include "farfield/editing/lod_proposal.h"
#include "farfield/editing/player_view.h"
#include "farfield/formats/values.h"
#include "farfield/terrain/picture.h"
#include "farfield/world/limits.h"
#include "farfield/world/ranges.h"
#include "farfield/world/text.h"
#include "style/theme.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QRegularExpression>

namespace farfield {
namespace {

constexpr int pictureSide = 320;

QImage shadedPicture(const Raster& raster, const HeightRange& range) {
    const Vec3 extent{raster.width * raster.spacingX, 0, raster.height * raster.spacingZ};
    Samples samples({{{}, extent}, pictureSide});
    const auto onto = [](int line, int count) {
        return std::clamp(line * (count - 1.0) / pictureSide, 0.0, count - 1.0);
    };
    for (int row = -1; row <= pictureSide + 1; ++row) {
        for (int column = -1; column <= pictureSide + 1; ++column) {
            const double x = onto(column, raster.width);
            const double z = onto(row, raster.height);
            const auto along = [&](double line) {
                return std::lerp<double>(raster.at(static_cast<int>(x), static_cast<int>(line)),
                                         raster.at(static_cast<int>(std::ceil(x)), static_cast<int>(line)),
                                         x - std::floor(x));
            };
            samples.at(column, row) = static_cast<float>(std::lerp(along(z), along(std::ceil(z)), z - std::floor(z)));
        }
    }
    const Picture picture = paintTerrain(samples, range);
    const QSize size =
        QSizeF(extent.x, extent.z).scaled(pictureSide, pictureSide, Qt::KeepAspectRatio).toSize().expandedTo({1, 1});
    return QImage(picture.pixels.data(), picture.side, picture.side, QImage::Format_RGBX8888)
        .mirrored()
        .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

/// The importer's messages name the command line's options.
QString inDialogWords(const std::string& message) {
    return toQt(message)
        .replace(QRegularExpression("^.*?([^/]*): error: "), "\\1: ")
        .replace(", or replace it with --force", "")
        .replace("--size WxH", "the size")
        .replace("--byte-order", "the byte order")
        .replace("--height-range", "the heights")
        .replace("--", "the ");
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent, const QStringList& files)
    : QDialog(parent),
      form_(new QFormLayout),
      picture_(new QLabel),
      facts_(new QLabel),
      errorLabel_(new QLabel),
      progress_(new QProgressBar),
      size_(addField(tr("Size"), tr("The columns and rows of each file, as in 1025x513"))),
      byteOrder_(new QComboBox),
      firstRow_(new QComboBox) {
    const QFileInfo first(files.value(0));
    setWindowTitle(files.size() == 1 ? tr("Import %1").arg(first.fileName()) : tr("Import %1 Tiles").arg(files.size()));
    std::transform(files.begin(), files.end(), std::back_inserter(files_), toPath);
    byteOrder_->setAccessibleName(tr("Byte order"));
    byteOrder_->addItems({tr("Little-endian"), tr("Big-endian")});
    form_->addRow(tr("Byte order"), byteOrder_);
    firstRow_->setAccessibleName(tr("First row"));
    firstRow_->addItems({tr("Northern"), tr("Southern")});
    form_->addRow(tr("First row"), firstRow_);
    heights_ = addField(tr("Heights"),
                        tr("The metres that the lowest and the highest possible sample stand for, as in 0..600"));
    heights_->setPlaceholderText(tr("as in the file; or such as 0..600"));
    spacing_ = addField(tr("Spacing"), tr("Metres between samples, as one figure"));
    cellSize_ = addField(tr("Cell size"), tr("The metres along a cell's side"));
    viewDistance_ =
        addField(tr("View distance"), tr("How far the player sees, as in 40 km. The LODs are proposed for it"));
    resolutions_ = addField(tr("LODs"), tr("The quads along a set's side for each LOD, with commas between"));
    folder_ = addField(tr("Into folder"), tr("Where world.yaml and its pack are written"));
    folder_->setText(first.dir().filePath(
        first.completeBaseName().remove(QRegularExpression("_x\\d+_y\\d+", QRegularExpression::CaseInsensitiveOption)) +
        "-world"));
    connect(folder_->addAction(themedIcon("open"), QLineEdit::TrailingPosition), &QAction::triggered, this, [this] {
        const QString path = QFileDialog::getExistingDirectory(this, tr("Choose a Folder"));
        if (!path.isEmpty()) {
            folder_->setText(path);
        }
    });
    const bool headerless = isHeaderless(toPath(first.filePath()));
    form_->setRowVisible(size_, headerless);
    form_->setRowVisible(byteOrder_, headerless);
    form_->setRowVisible(firstRow_, headerless);
    if (const std::optional<RawLayout> guess = headerless ? guessLayout(files_.front()) : std::nullopt) {
        size_->setText(QString("%1x%2").arg(guess->width).arg(guess->height));
        byteOrder_->setCurrentIndex(static_cast<int>(guess->byteOrder));
    }

    picture_->setAccessibleName(tr("Picture"));
    picture_->setFixedSize(pictureSide, pictureSide);
    picture_->setAlignment(Qt::AlignCenter);
    facts_->setAccessibleName(tr("What was read"));
    errorLabel_->setObjectName("error");
    for (QLabel* label : {facts_, errorLabel_}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
    }
    form_->addRow(errorLabel_);
    facts_->setAlignment(Qt::AlignTop);
    facts_->setMinimumHeight(fontMetrics().height() * 9);
    progress_->setTextVisible(false);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    import_ = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    auto* grid = new QGridLayout(this);
    grid->setSpacing(12);
    grid->addWidget(picture_, 0, 0, Qt::AlignTop);
    grid->addLayout(form_, 0, 1);
    grid->addWidget(facts_, 1, 0, 1, 2);
    grid->addWidget(progress_, 2, 0);
    grid->addWidget(buttons, 2, 1);
    grid->setColumnMinimumWidth(1, fontMetrics().horizontalAdvance('0') * 60);

    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ImportDialog::reject);
    connect(byteOrder_, &QComboBox::activated, this, &ImportDialog::preview);
    connect(firstRow_, &QComboBox::activated, this, &ImportDialog::preview);
    for (QLineEdit* field : {size_, heights_, spacing_, cellSize_, viewDistance_, resolutions_}) {
        connect(field, &QLineEdit::textEdited, this, &ImportDialog::preview);
    }
    worker_.setMaxThreadCount(1);
    preview();
}

ImportDialog::~ImportDialog() {
    ++job_;
    worker_.waitForDone();
}

QLineEdit* ImportDialog::addField(const QString& name, const QString& help) {
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setToolTip(help);
    form_->addRow(name, field);
    return field;
}

Result<ImportRequest> ImportDialog::request() {
    ImportRequest result{.files = files_, .folder = toPath(folder_->text())};
    std::optional<Error> fault;
    const auto read = [&fault](const QLineEdit* field, const auto& take) {
        QString text = field->text().trimmed();
        if (!text.isEmpty() && !take(text.remove(QRegularExpression("\\s*m$")).toStdString())) {
            fault = {(field->accessibleName() + tr(" could not be read. ") + field->toolTip() + ".").toStdString()};
        }
    };
    const auto metresInto = [](std::optional<double>& value) {
        return [&value](const std::string& text) {
            const Result<double> number = parseNumber(text);
            return number && fields::inRange(value.emplace(*number), fields::cellSize);
        };
    };
    read(size_, [&](const std::string& text) { return (result.size = parseColumnsAndRows(text)).has_value(); });
    read(heights_, [&](const std::string& text) {
        const std::optional<std::array<double, 2>> range = parseInterval(text);
        result.heightRange = range ? std::optional(HeightRange{(*range)[0], (*range)[1]}) : std::nullopt;
        return range.has_value();
    });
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
    if (const std::string typed = viewDistance_->text().trimmed().toStdString(); !typed.empty()) {
        const Result<double> metres = parseViewDistance(typed);
        if (!metres) {
            return Error{"View distance: " + metres.error().message + "."};
        }
        result.viewDistance = *metres;
    }
    result.byteOrder = static_cast<ByteOrder>(byteOrder_->currentIndex());
    result.southFirst = firstRow_->currentIndex() == 1;
    return fault ? *fault : Result(std::move(result));
}

void ImportDialog::reportError(const Error& error) {
    errorLabel_->setText(inDialogWords(error.message));
    progress_->reset();
}

template <class Work, class Finish>
void ImportDialog::start(Work work, Finish finish) {
    const int job = ++job_;
    Result<ImportRequest> asked = request();
    reportError(asked ? Error{} : asked.error());
    if (!asked) {
        importing_ = false;
        return;
    }
    cancelled_ = false;
    asked->progress = [this, job, shown = -1](double done) mutable {
        if (const int percent = static_cast<int>(done * 100); std::exchange(shown, percent) != percent) {
            QMetaObject::invokeMethod(
                this,
                [this, job, percent] {
                    if (job == job_) {
                        progress_->setValue(percent);
                    }
                },
                Qt::QueuedConnection);
        }
        return job == job_ && !cancelled_;
    };
    worker_.start([this, job, work, finish, input = *asked] {
        QMetaObject::invokeMethod(
            this,
            [this, job, finish, result = work(input)] {
                if (job == job_) {
                    importing_ = false;
                    import_->setEnabled(true);
                    progress_->reset();
                    result ? finish(*result) : reportError(result.error());
                }
            },
            Qt::QueuedConnection);
    });
}

void ImportDialog::preview() {
    if (!importing_) {
        start([](const ImportRequest& input) { return previewImport(input, pictureSide); },
              [this](const ImportPreview& found) { showPreview(found); });
    }
}

void ImportDialog::showPreview(const ImportPreview& preview) {
    const ImportResult& found = preview.result;
    picture_->setPixmap(QPixmap::fromImage(shadedPicture(preview.thumbnail, found.stats.range)));
    const double width = (found.width - 1) * found.spacingX;
    const double depth = (found.height - 1) * found.spacingZ;
    QStringList lines{
        tr("%1 by %2 samples over %3 by %4 km, from %5 to %6 m, with %7 voids. The grid gets %8 by %9 cells.")
            .arg(found.width)
            .arg(found.height)
            .arg(width / 1000, 0, 'g', 4)
            .arg(depth / 1000, 0, 'g', 4)
            .arg(found.stats.range.min)
            .arg(found.stats.range.max)
            .arg(found.stats.voids)
            .arg(std::clamp(std::round(width / found.cellSize), 1.0, 65'536.0))
            .arg(std::clamp(std::round(depth / found.cellSize), 1.0, 65'536.0))};
    for (const std::string& line : describeView(found.proposed)) {
        lines << capitalised(line) + ".";
    }
    for (const std::string& assumption : found.assumptions) {
        lines << capitalised(inDialogWords(assumption).toStdString()) + ".";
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
    if (folder_->text().isEmpty()) {
        reportError({"Choose a folder for the world."});
    } else if (!std::exchange(importing_, true)) {
        start(importTerrain, [this](const ImportResult& result) {
            imported_ = toQtPath(result.world);
            QDialog::accept();
        });
        import_->setEnabled(!importing_);
    }
}

void ImportDialog::reject() {
    cancelled_ = true;
    if (!importing_) {
        QDialog::reject();
    }
}

} // namespace farfield
