#include "level_dialog.h"

#include "common/qt_text.h"
#include "document/world_document.h"
#include "farfield/authoring/paths.h"
#include "farfield/editing/lod_proposal.h"
#include "farfield/editing/player_view.h"
#include "farfield/formats/values.h"
#include "farfield/world/ranges.h"
#include "level_picture.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>

namespace farfield {
namespace {

constexpr int levelPictureSide = 320;

QString inLevelDialogWords(const std::string& message) {
    return toQt(message)
        .section('\n', 0, 2)
        .replace(QRegularExpression("^.*?([^/\n]*): error: ", QRegularExpression::MultilineOption), "\\1: ")
        .replace(QRegularExpression(", or (replace it|start afresh) with --force"), "")
        .replace("--assets table", "assets table")
        .replace("--assets", "an assets table")
        .replace("--axes right-handed-z-up", "the axes to right-handed, z up")
        .replace("a larger --cell-size", "a larger cell size")
        .replace("--cell-size", "the cell size")
        .replace("--view-distance", "the view distance");
}

/// The table of one of these names in a folder, or an empty text.
QString tableIn(const QDir& folder, const QStringList& names) {
    for (const QString& name : names) {
        if (const QStringList found = folder.entryList({name + ".csv", name + ".csv.gz"}, QDir::Files);
            !found.isEmpty()) {
            return folder.filePath(found.front());
        }
    }
    return {};
}

/// The folder of the first imported level that the world streams.
std::optional<std::filesystem::path> importedFolder(const WorldDocument& document) {
    for (const Grouping& grouping : document.world().groupings) {
        const std::filesystem::path file = pathFromUtf8(grouping.source.file);
        if (grouping.source.kind == SourceKind::objects && file.filename() == objectsFileName &&
            !document.path().empty()) {
            return (document.folder() / file).lexically_normal().parent_path();
        }
    }
    return std::nullopt;
}

/// How far any player sees in these groupings.
double furthestReach(const World& world, const std::vector<const Grouping*>& groupings) {
    double furthest = 0;
    for (const Grouping* grouping : groupings) {
        for (const Blueprint& blueprint : world.blueprints) {
            const auto usesIt = [&](const Player& player) {
                return std::ranges::count(player.blueprints, BlueprintChoice{grouping->name, blueprint.name}) > 0;
            };
            if (std::ranges::any_of(world.players, usesIt)) {
                furthest = std::max(furthest, viewDistanceOf(blueprint, Grid(world, grouping->grid)));
            }
        }
    }
    return furthest;
}

} // namespace

/// A preview or an import. It holds copies, and so runs on any thread.
struct LevelDialog::Job {
    LevelRequest request;
    /// The open design, unless a new world is wanted.
    std::optional<Design> design;
    /// The request's folder, relative to the world's.
    std::string tableFolder;
    std::filesystem::path worldFolder{};

    Result<Outcome> run(bool writes) const {
        if (writes && !design) {
            const Result<LevelResult> imported = importLevel(request);
            return imported ? Result(Outcome{toQtPath(imported->worldFile)}) : imported.error();
        }
        const Result<Level> level = readLevel(request, writes ? LevelModels::make : LevelModels::skip);
        Outcome outcome{.design = design.value_or(Design{})};
        const World& world = outcome.design.world;
        const auto notes = level ? addLevel(outcome.design, *level, tableFolder, request.cellSize, request.viewDistance)
                                 : level.error();
        if (!notes) {
            return notes.error();
        }
        if (writes) {
            const Status written = writeLevelTables(*level, request, design->world, worldFolder);
            return written ? Result(std::move(outcome)) : written.error();
        }
        const std::vector<const Grouping*> groupings = levelGroupings(world, tableFolder);
        outcome.picture = levelPicture(*level, world, groupings, levelPictureSide);
        outcome.cellSize = groupings.front()->grid.columns.size;
        outcome.viewDistance = furthestReach(world, groupings);
        for (const std::vector<std::string>& lines :
             {describeLevel(*level, world, tableFolder), describeView(world), level->warnings, *notes}) {
            for (const std::string& line : lines) {
                outcome.facts << capitalised(inLevelDialogWords(line).toStdString()) + ".";
            }
        }
        std::error_code ignored;
        if (design && !levelGroupings(design->world, tableFolder).empty()) {
            outcome.facts << tr("The open world's tables are replaced. Undo does not bring them back.");
        } else if (!design && std::filesystem::exists(request.folder / "world.yaml", ignored)) {
            outcome.facts << tr(
                "That folder has a world already. Its design is kept, and any level in it is replaced.");
        }
        return outcome;
    }
};

QString LevelDialog::levelAmong(const QStringList& paths) {
    if (const QFileInfo first(paths.value(0)); first.isDir()) {
        return tableIn(QDir(first.filePath()), {"objects"});
    }
    QStringList levels = paths;
    levels.removeIf([](const QString& path) { return !isLevel(toPath(path)); });
    const QRegularExpression otherTable("^(assets|needs|dependencies)\\.csv",
                                        QRegularExpression::CaseInsensitiveOption);
    const auto objects = std::ranges::find_if(
        levels, [&](const QString& path) { return !QFileInfo(path).fileName().contains(otherTable); });
    return objects != levels.end() ? *objects : levels.value(0);
}

LevelDialog::LevelDialog(QWidget* parent, const QString& file, const WorldDocument& document,
                         std::function<bool()> mayLeave)
    : ImportForm(parent),
      file_(file),
      document_(document),
      mayLeave_(std::move(mayLeave)),
      picture_(new QLabel),
      facts_(new QLabel) {
    setWindowTitle(tr("Import %1").arg(QFileInfo(file).fileName()));
    addOptions();

    picture_->setAccessibleName(tr("Picture"));
    picture_->setFixedSize(levelPictureSide, levelPictureSide);
    facts_->setAccessibleName(tr("What was read"));
    facts_->setAlignment(Qt::AlignTop);
    facts_->setMinimumHeight(fontMetrics().height() * 14);
    layOut(picture_, 64, {facts_});

    proposeFolder();
    for (QLineEdit* field : {assets_, needs_, cellSize_, viewDistance_, folder_}) {
        connect(field, &QLineEdit::textChanged, this, [this] { startJob(JobKind::preview); });
    }
    connect(axes_, &QComboBox::currentIndexChanged, this, [this] { startJob(JobKind::preview); });
    connect(target_, &QComboBox::currentIndexChanged, this, [this] {
        proposeFolder();
        startJob(JobKind::preview);
    });
    startJob(JobKind::preview);
}

QString LevelDialog::inDialogWords(const std::string& message) const {
    return inLevelDialogWords(message);
}

void LevelDialog::addOptions() {
    const auto addChoice = [this](const QString& name, const QStringList& words) {
        auto* choice = new QComboBox;
        choice->setAccessibleName(name);
        choice->addItems(words);
        form().addRow(name, choice);
        return choice;
    };
    const auto chooseTable = [this] {
        return QFileDialog::getOpenFileName(this, tr("Choose a Table"), QFileInfo(file_).path(),
                                            tr("Tables (*.csv *.tsv *.gz);;All files (*)"));
    };
    assets_ = addPathField(tr("Assets table"), tr("A row for each asset, with its bytes"), chooseTable);
    needs_ = addPathField(tr("Needs table"), tr("A row for each asset and one that it needs"), chooseTable);
    axes_ =
        addChoice(tr("Axes"), {tr("Farfield and Unity: x east, y up, z north"), tr("Right-handed, y up: Godot, Maya"),
                               tr("Right-handed, z up: Blender, 3ds Max"), tr("Unreal: centimetres, x forward, z up")});
    const bool isTable = !isGltf(toPath(file_));
    for (QWidget* option : std::initializer_list<QWidget*>{assets_, needs_, axes_}) {
        form().setRowVisible(option, isTable);
    }
    if (isTable) {
        assets_->setText(tableIn(QFileInfo(file_).dir(), {"assets"}));
        needs_->setText(assets_->text().isEmpty() ? QString()
                                                  : tableIn(QFileInfo(file_).dir(), {"dependencies", "needs"}));
    }
    cellSize_ = addField(tr("Cell size"),
                         tr("The metres along a cell's side for the smallest objects. Larger ones get larger cells."));
    viewDistance_ = addField(tr("View distance"),
                             tr("How far the player sees the largest objects, as in 4 km. Smaller ones go sooner."));
    target_ = addChoice(tr("Import as"), {tr("A new world"), tr("A part of the open world")});
    if (importedFolder(document_)) {
        target_->addItem(tr("A newer version of the open world's level"));
    }
    folder_ = addFolderField(tr("Where the tables are written, and a new world's world.yaml"));
}

void LevelDialog::joinOpenWorld() {
    target_->setCurrentIndex(openWorld);
}

void LevelDialog::proposeFolder() {
    const QString name = toQt(levelName(toPath(file_)));
    const QDir beside = QFileInfo(file_).dir();
    QString folder = beside.filePath(name + "-world");
    if (target_->currentIndex() == openLevel) {
        folder = toQtPath(importedFolder(document_).value_or(document_.folder()));
    } else if (target_->currentIndex() == openWorld) {
        const QString wanted = document_.path().empty() ? beside.filePath(name + "-tables")
                                                        : QDir(toQtPath(document_.folder())).filePath(name);
        folder = wanted;
        for (int number = 2; QFileInfo::exists(folder); ++number) {
            folder = wanted + "-" + QString::number(number);
        }
    }
    folder_->setText(folder);
    folder_->setEnabled(target_->currentIndex() != openLevel);
    cellSize_->setEnabled(target_->currentIndex() != openLevel);
    viewDistance_->setEnabled(target_->currentIndex() != openLevel);
}

Result<LevelDialog::Job> LevelDialog::job() const {
    Job result{{.file = toPath(file_),
                .assets = toPath(assets_->text()),
                .needs = toPath(needs_->text()),
                .folder = toPath(folder_->text())}};
    if (!isGltf(result.request.file)) {
        result.request.axes = static_cast<LevelAxes>(axes_->currentIndex());
    }
    if (const QString text = cellSize_->text().trimmed().remove(QRegularExpression("\\s*m$"));
        !text.isEmpty() && cellSize_->isEnabled()) {
        const Result<double> size = parseNumber(text.toStdString());
        if (!size || !fields::inRange(*size, fields::cellSize)) {
            return Error{"The cell size must be a number of metres, as in 64."};
        }
        result.request.cellSize = *size;
    }
    const Result<std::optional<double>> viewDistance = viewDistanceIn(*viewDistance_);
    if (!viewDistance) {
        return viewDistance.error();
    }
    result.request.viewDistance = *viewDistance;
    if (folder_->text().isEmpty()) {
        return Error{"Choose a folder for the tables."};
    }
    if (target_->currentIndex() != newWorld) {
        result.design = document_.design();
        result.worldFolder = document_.folder();
        const std::string objects =
            rebasedPath(std::string(objectsFileName), result.request.folder, document_.folder());
        result.tableFolder = toUtf8(pathFromUtf8(objects).parent_path());
    }
    return result;
}

void LevelDialog::startJob(JobKind kind) {
    if (isImporting()) {
        return;
    }
    Result<Job> wanted = job();
    if (!wanted) {
        refuse(wanted.error());
        return;
    }
    const bool writes = kind == JobKind::import;
    const auto run = [writes, input = std::make_shared<Job>(std::move(*wanted))](ProgressSink progress) {
        input->request.progress = std::move(progress);
        return input->run(writes);
    };
    start(kind, run, [this, writes](const Result<Outcome>& result) {
        if (!writes) {
            showPreview(result);
        } else if (result) {
            outcome_ = *result;
            QDialog::accept();
        }
    });
}

void LevelDialog::showPreview(const Result<Outcome>& result) {
    picture_->setPixmap(QPixmap::fromImage(result ? result->picture : QImage()));
    facts_->setText(result ? result->facts.join('\n') : QString());
    cellSize_->setPlaceholderText(result ? tr("%1 m").arg(result->cellSize) : QString());
    viewDistance_->setPlaceholderText(result ? toQt(distanceText(result->viewDistance)) : QString());
}

void LevelDialog::accept() {
    if (!isImporting() && (target_->currentIndex() != newWorld || mayLeave_())) {
        startJob(JobKind::import);
    }
}

} // namespace farfield
