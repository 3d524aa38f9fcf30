#include "app/file_commands.h"

#include "actions.h"
#include "app/main_window.h"
#include "common/qt_text.h"
#include "document/design_files.h"
#include "document/samples.h"
#include "export_dialog.h"
#include "farfield/editing/structure.h"
#include "farfield/formats/documents.h"
#include "farfield/replay/recording_files.h"
#include "folder_dialog.h"
#include "import_dialog.h"
#include "level_dialog.h"
#include "new_world_dialog.h"
#include "start_dialog.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileDialog>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QSettings>

namespace farfield {

namespace {

QString exportKey(const std::filesystem::path& world) {
    return "exports/" +
           QCryptographicHash::hash(QByteArray::fromStdString(toUtf8(world)), QCryptographicHash::Sha1).toHex();
}

/// The setting holds the file, "all" or "some", and then the names of the regions.
void rememberExport(const std::filesystem::path& world, const ExportRequest& request) {
    QStringList values{toQtPath(request.file), request.regions ? "some" : "all"};
    for (const std::string& name : request.regions.value_or(std::vector<std::string>())) {
        values << toQt(name);
    }
    if (!world.empty()) {
        QSettings().setValue(exportKey(world), values);
        QSettings().setValue(exportKey(world) + "-resolved", request.resolved);
        QSettings().setValue(exportKey(world) + "-profile", toQt(request.profile));
    }
}

std::optional<ExportRequest> recallExport(const std::filesystem::path& world) {
    const QStringList values = QSettings().value(exportKey(world)).toStringList();
    std::vector<std::string> names;
    for (const QString& name : values.mid(2)) {
        names.push_back(name.toStdString());
    }
    if (values.empty()) {
        return std::nullopt;
    }
    return ExportRequest{toPath(values[0]), values.value(1) == "some" ? std::optional(names) : std::nullopt,
                         QSettings().value(exportKey(world) + "-resolved", true).toBool(),
                         QSettings().value(exportKey(world) + "-profile").toString().toStdString()};
}

QString lastImportFolder() {
    return QSettings().value("import-folder").toString();
}

std::string chosenProfile(const Workbench& bench) {
    return bench.profile() != nullptr ? bench.profile()->name : "";
}

} // namespace

FileCommands::FileCommands(MainWindow& window, Workbench& bench)
    : window_(window), bench_(bench), guard_(window, bench.document()) {
    connect(&guard_, &FileGuard::statusMessage, &bench, &Workbench::statusMessage);
    connect(&bench.document(), &WorldDocument::started, this,
            [this] { lastExport_ = recallExport(bench_.document().path()); });
}

void FileCommands::addTo(QMenu& menu) {
    addCommand(menu, {"start", tr("&New World..."), QKeySequence::New}, [this] { askWhatToStartFrom(tr("Cancel")); });
    addCommand(menu, {"new", tr("New from a &Template...")}, [this] { newWorld(); });
    addCommand(menu, {"open", tr("&Open..."), QKeySequence::Open}, [this] { choose(false); });
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : recentFiles()) {
            recent->addAction(plainLabel(QDir::toNativeSeparators(path)), this, [this, path] { openAny(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu* samples = menu.addMenu(tr("Open a Sa&mple"));
    for (const QString& name : QDir(":/projects").entryList()) {
        addCommand(*samples, {"sample-" + name, capitalised(name.toStdString()).replace('-', ' ')}, [this, name] {
            if (confirmDiscard()) {
                report(tr("The sample could not be opened."), openSample(name));
            }
        });
    }
    addCommand(menu, {"open-scenario", tr("Open a S&cenario...")}, [this] { choose(true); });
    addRecordingCommands(menu);
    QMenu* imports = menu.addMenu(tr("&Import"));
    addCommand(*imports, {"import-level", tr("A &Level..."), Qt::CTRL | Qt::SHIFT | Qt::Key_I}, [this] {
        const QString file =
            QFileDialog::getOpenFileName(&window_, tr("Choose a Table of Objects, or a glTF Scene"), lastImportFolder(),
                                         tr("Levels (*.csv *.tsv *.gz *.gltf *.glb);;All files (*)"));
        if (!file.isEmpty()) {
            importLevelFile(file);
        }
    });
    addCommand(*imports, {"import-heightmap", tr("A &Heightmap..."), Qt::CTRL | Qt::Key_I}, [this] {
        if (confirmDiscard()) {
            importHeights(chooseHeightmaps());
        }
    });
    addCommand(*imports, {"import-folder", tr("A Folder of &Chunk Files...")}, [this] {
        const QString folder = QFileDialog::getExistingDirectory(&window_, tr("Choose a Folder of Chunk Files"),
                                                                 toQtPath(bench_.document().folder()));
        if (!folder.isEmpty()) {
            importFolder(folder);
        }
    });
    menu.addSeparator();
    addCommand(menu, {"save", tr("&Save"), QKeySequence::Save}, [this] { save(); });
    addCommand(menu, {"save-as", tr("Save &As..."), Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [this] { saveAs(); });
    addCommand(menu, {"reload", tr("Re&load"), QKeySequence::Refresh}, [this] {
        window_.commitInput();
        if (const std::filesystem::path path = bench_.document().path(); !path.empty()) {
            report(tr("The world could not be reloaded."), bench_.document().reload(path));
        }
        bench_.document().reloadTables();
        bench_.preview().reopenSources();
    });
    menu.addSeparator();
    addCommand(menu, {"export", tr("&Export..."), Qt::CTRL | Qt::SHIFT | Qt::Key_E}, [this] { exportWorld(); });
    addCommand(menu,
               {"export-again", tr("Export A&gain"), Qt::CTRL | Qt::Key_E, tr("Repeat the last export of this world")},
               [this] { exportAgain(); });
    menu.addSeparator();
    addCommand(menu, {"quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q}, [this] { window_.close(); });
}

QStringList FileCommands::recentFiles() {
    return QSettings().value("recent").toStringList();
}

void FileCommands::noteRecent() {
    QStringList paths = recentFiles();
    paths.removeAll(toQtPath(bench_.document().path()));
    paths.prepend(toQtPath(bench_.document().path()));
    QSettings().setValue("recent", QStringList(paths.mid(0, 10)));
}

void FileCommands::report(const QString& what, const Status& status) {
    if (!status) {
        askUser(window_, QMessageBox::Warning, what, toQt(status.error().message).section('\n', 0, 9), {tr("OK")});
    }
}

Status FileCommands::openWorld(const QString& path) {
    Result<Design> design = loadDesign(toPath(path));
    if (!design) {
        return design.error();
    }
    window_.commitInput();
    bench_.document().start(std::move(*design), toPath(path));
    return Done{};
}

Status FileCommands::openSample(const QString& name) {
    Result<Design> design = loadSample(name.toStdString());
    if (!design) {
        return design.error();
    }
    window_.commitInput();
    bench_.document().start(std::move(*design));
    return Done{};
}

Status FileCommands::openScenario(const QString& path) {
    const Result<int> index = bench_.document().openScenario(toPath(path));
    if (!index) {
        return index.error();
    }
    bench_.select({ItemKind::scenario, *index});
    return Done{};
}

void FileCommands::openAny(const QString& path) {
    const QString failure = tr("%1 was not opened.").arg(QFileInfo(path).fileName());
    if (isRecordingFile(toPath(path))) {
        report(failure, openRecording(path, [this] { return confirmDiscard(); }));
        return;
    }
    const Document::Kind kind = Document::open(toPath(path)).kind();
    if (kind == Document::Kind::scenario) {
        report(failure, openScenario(path));
    } else if (kind != Document::Kind::world || confirmDiscard()) {
        const Status opened = openWorld(path);
        opened ? noteRecent() : report(failure, opened);
    }
}

void FileCommands::choose(bool scenario) {
    const QString path = QFileDialog::getOpenFileName(&window_, scenario ? tr("Open a Scenario") : tr("Open a World"),
                                                      toQtPath(bench_.document().folder()),
                                                      tr("YAML files (*.yaml *.yml *.json);;All files (*)"));
    if (!path.isEmpty()) {
        openAny(path);
    }
}

void FileCommands::askWhatToStartFrom(const QString& wayOut) {
    if (StartDialog dialog(&window_, wayOut); dialog.exec() == QDialog::Accepted) {
        const QScopedValueRollback afresh(startsAfresh_, true);
        window_.runCommand(dialog.command());
    }
}

void FileCommands::openImported(const QString& world) {
    const Status opened = openWorld(world);
    report(tr("The new world was not opened."), opened);
    if (opened) {
        noteRecent();
        emit worldMade();
    }
}

void FileCommands::newWorld() {
    NewWorldDialog dialog(&window_);
    if (confirmDiscard() && dialog.exec() == QDialog::Accepted) {
        bench_.document().start(dialog.design());
        emit worldMade();
    }
}

QStringList FileCommands::chooseHeightmaps() {
    return QFileDialog::getOpenFileNames(
        &window_, tr("Choose a Heightmap, or Its Tiles"), lastImportFolder(),
        tr("Heightmaps (*.tif *.tiff *.hgt *.asc *.xyz *.png *.raw *.r16 *.r32 *.zip *.gz);;All files (*)"));
}

void FileCommands::importHeights(const QStringList& files) {
    if (files.isEmpty()) {
        return;
    }
    QSettings().setValue("import-folder", QFileInfo(files.front()).absolutePath());
    const bool joins = bench_.document().lacksGround() && !startsAfresh_;
    ImportDialog dialog(&window_, files, joins ? &bench_.document() : nullptr);
    if (dialog.exec() == QDialog::Accepted) {
        openImported(dialog.importedWorld());
    }
}

void FileCommands::importLevelFile(const QString& file) {
    window_.commitInput();
    QSettings().setValue("import-folder", QFileInfo(file).absolutePath());
    LevelDialog dialog(&window_, file, bench_.document(), [this] { return confirmDiscard(); });
    if (bench_.document().lacksLevel() && !startsAfresh_) {
        dialog.joinOpenWorld();
    }
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const LevelDialog::Outcome& outcome = dialog.outcome();
    if (!outcome.worldFile.isEmpty()) {
        openImported(outcome.worldFile);
        return;
    }
    const Item firstAdded{ItemKind::grouping, static_cast<int>(bench_.world().groupings.size())};
    bench_.edit(tr("Import Level"), [&outcome](Design& design) { design.world = outcome.design.world; });
    if (exists(bench_.design(), firstAdded)) {
        bench_.select(firstAdded);
        bench_.reveal(firstAdded);
    }
}

void FileCommands::importFolder(const QString& folder) {
    Result<FolderProposal> proposal = proposeGrouping(toPath(folder));
    if (!proposal) {
        report(tr("No chunk files were found."), proposal.error());
        return;
    }
    FolderDialog dialog(&window_, std::move(*proposal));
    const int outcome = dialog.exec();
    if (outcome == FolderDialog::newWorld && confirmDiscard()) {
        bench_.document().start({});
    } else if (outcome != FolderDialog::addToWorld) {
        return;
    }
    Design made = dialog.design();
    Grouping& grouping = made.world.groupings.front();
    grouping.source.folder =
        QDir(toQtPath(bench_.document().folder())).relativeFilePath(toQt(grouping.source.folder)).toStdString();
    const Item item{ItemKind::grouping, static_cast<int>(bench_.world().groupings.size())};
    bench_.edit(tr("Import Chunk Files"), [&](Design& design) {
        if (outcome == FolderDialog::newWorld) {
            design = made;
            return;
        }
        grouping.name = uniqueName(design, ItemKind::grouping, grouping.name);
        made.world.blueprints.front().name = uniqueName(design, ItemKind::blueprint, grouping.name);
        design.world.groupings.push_back(grouping);
        design.world.blueprints.push_back(made.world.blueprints.front());
        for (Player& player : design.world.players) {
            player.blueprints.push_back({grouping.name, design.world.blueprints.back().name});
        }
    });
    bench_.select(item);
    if (outcome == FolderDialog::newWorld) {
        emit worldMade();
    }
}

void FileCommands::openDropped(const QStringList& paths) {
    if (const QString level = LevelDialog::levelAmong(paths); !level.isEmpty()) {
        importLevelFile(level);
        return;
    }
    const QFileInfo first(paths.value(0));
    QStringList files;
    for (const QFileInfo& file : first.isDir() ? QDir(first.filePath()).entryInfoList(QDir::Files)
                                               : QFileInfoList(paths.begin(), paths.end())) {
        files << file.filePath();
    }
    const auto others = files.removeIf([](const QString& file) { return !isHeightmap(toPath(file)); });
    if (files.size() > (first.isDir() ? others : 0)) {
        if (confirmDiscard()) {
            importHeights(files);
        }
    } else {
        first.isDir() ? importFolder(first.filePath()) : openAny(first.filePath());
    }
}

void FileCommands::exportWorld() {
    window_.commitInput();
    const WorldDocument& document = bench_.document();
    const std::string stem = document.path().empty() ? "world" : toUtf8(document.path().stem());
    const std::string profile = chosenProfile(bench_);
    ExportRequest request = lastExport_.value_or(ExportRequest{});
    if (!lastExport_ || request.profile != profile) { // one platform's export must not replace another's unasked
        const QString part = profile.empty() ? "" : "." + toQt(profile).replace(QRegularExpression("[^\\w-]"), "_");
        request.file =
            (lastExport_ ? request.file.parent_path() : document.folder()) / toPath(toQt(stem) + part + ".export.json");
        request.profile = profile;
    }
    ExportDialog dialog(&window_, document, request);
    if (dialog.exec() == QDialog::Accepted) {
        noteExport(dialog.request());
    }
}

void FileCommands::exportAgain() {
    window_.commitInput();
    if (const std::optional<ExportRequest> request = lastExport_;
        request && request->profile == chosenProfile(bench_)) {
        const Status written = exportToFile(bench_.document(), *request);
        written ? noteExport(*request) : report(tr("Nothing was exported, and the last export is as it was."), written);
    } else {
        exportWorld();
    }
}

void FileCommands::noteExport(const ExportRequest& request) {
    lastExport_ = request;
    rememberExport(bench_.document().path(), request);
    emit bench_.statusMessage(tr("Exported %1.").arg(toQtPath(request.file)));
}

bool FileCommands::confirmDiscard() {
    window_.commitInput();
    if (!bench_.document().isModified()) {
        return true;
    }
    const int choice =
        askUser(window_, QMessageBox::Warning, tr("Save your changes to %1?").arg(bench_.document().title()), {},
                {tr("Save"), tr("Discard"), tr("Cancel")});
    return choice == 0 ? save() : choice == 1;
}

bool FileCommands::finishSave(const Result<QStringList>& saved) {
    if (!saved) {
        report(tr("A file could not be saved. It is unchanged, and your changes are still here."), saved.error());
        return false;
    }
    noteRecent();
    emit bench_.statusMessage(tr("Saved %1.").arg(bench_.document().title()));
    if (!saved->isEmpty()) {
        askUser(window_, QMessageBox::Information, tr("Saved %1.").arg(bench_.document().title()), saved->join('\n'),
                {tr("OK")});
    }
    return true;
}

bool FileCommands::save() {
    window_.commitInput();
    // A change from outside may not have been noticed yet, as on a network drive.
    return bench_.document().path().empty() ? saveAs() : guard_.checkOutside() && finishSave(bench_.document().save());
}

bool FileCommands::saveAs() {
    window_.commitInput();
    const WorldDocument& document = bench_.document();
    QFileDialog dialog(&window_, tr("Save the World"),
                       toQtPath(document.path().empty() ? document.folder() / "world.yaml" : document.path()),
                       tr("YAML files (*.yaml *.yml)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("yaml");
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    const std::filesystem::path path = toPath(dialog.selectedFiles().value(0));
    const World before = document.world();
    const Status copied = bench_.document().edit(tr("Copy the Sample's Level"), [&](Design& design) {
        return copySampleLevels(design, document.folder(), path.parent_path());
    });
    const bool hasNewFiles = document.world() != before;
    const Result<QStringList> saved = copied ? bench_.document().saveAs(path) : Result<QStringList>(copied.error());
    if (hasNewFiles && bench_.preview().hasRun()) { // or its peak would count both copies of each asset
        bench_.preview().restart();
    }
    return finishSave(saved);
}

} // namespace farfield
