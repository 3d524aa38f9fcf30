#pragma once

#include "app/file_guard.h"
#include "document/workbench.h"
#include "farfield/authoring/export.h"

class QMenu;

namespace farfield {

class MainWindow;

/// The File menu.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(MainWindow& window, Workbench& bench);

    void addTo(QMenu& menu);
    FileGuard& guard() { return guard_; }

    // These ask nothing. After an error, the open design is as it was.
    Status openWorld(const QString& path);
    /// As a copy, by its folder in projects/.
    Status openSample(const QString& name = "highlands");
    Status openScenario(const QString& path);

    /// A world or a scenario, with every question and message.
    void openAny(const QString& path);
    /// The same, or heightmaps, or a folder of those or of chunk files.
    void openDropped(const QStringList& paths);
    /// Offers to save changes. False if the user wants to stay.
    bool mayDiscard();
    bool save();
    bool saveAs();

    /// The latest first.
    static QStringList recentFiles();

private:
    void newWorld();
    void choose(bool scenario);
    QStringList chooseHeightmaps();
    void importHeights(const QStringList& files);
    void importFolder(const QString& folder);
    void exportWorld();
    void exportAgain();
    void noteExport(const ExportRequest& request);
    void noteRecent();
    bool finishSave(const Result<QStringList>& saved);
    void report(const QString& what, const Status& status);

    MainWindow& window_;
    Workbench& bench_;
    FileGuard guard_;
    std::optional<ExportRequest> lastExport_;
};

} // namespace farfield
