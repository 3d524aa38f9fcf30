#include "document/live_tables.h"

#include "common/qt_text.h"
#include "farfield/editing/cell_size.h"

#include <QFileInfo>

namespace farfield {

LiveTables::LiveTables(std::function<void()> onRead) : onRead_(std::move(onRead)) {
    reader_.setMaxThreadCount(1);
    debounce_.setSingleShot(true);
    debounce_.setInterval(250); // an exporter writes in many steps, and often several tables
    QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, &debounce_, qOverload<>(&QTimer::start));
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &debounce_, [this] {
        if (!debounce_.isActive()) { // other files of a busy folder must not put it off for ever
            debounce_.start();
        }
    });
    QObject::connect(&debounce_, &QTimer::timeout, &debounce_, [this] { readAhead(); });
}

void LiveTables::attach(World& world, const std::filesystem::path& folder) {
    problems_ = cache_.attach(world, folder);
    std::vector<std::filesystem::path> files = tableFiles(world, folder);
    world_ = {.origin = world.origin, .assetTable = world.assetTable};
    if (!files.empty()) {
        world_.assets = world.assets;
        world_.groupings = world.groupings;
    }
    folder_ = folder;
    if (files != files_) {
        files_ = std::move(files);
        watch();
    }
}

void LiveTables::watch() {
    // A file that is replaced or missing cannot be watched, so the nearest folder that exists is watched too.
    QStringList wanted;
    for (const std::filesystem::path& file : files_) {
        std::error_code ignored;
        std::filesystem::path folder = file.parent_path();
        while (folder.has_relative_path() && !std::filesystem::exists(folder, ignored)) {
            folder = folder.parent_path();
        }
        wanted << toQtPath(file) << toQtPath(folder);
    }
    wanted.removeDuplicates();
    const QStringList watched = watcher_.files() + watcher_.directories();
    for (const QString& path : watched) {
        if (!wanted.contains(path)) {
            watcher_.removePath(path);
        }
    }
    for (const QString& path : wanted) {
        if (!watched.contains(path) && QFileInfo::exists(path)) {
            watcher_.addPath(path);
        }
    }
}

void LiveTables::readAhead() {
    watch();
    reader_.clear();
    reader_.start([this, world = world_, folder = folder_]() mutable {
        cache_.attach(world, folder);
        // The call holds on to the sorted objects until the window has taken them up.
        QMetaObject::invokeMethod(&debounce_, [this, sorted = sortObjects(world)] { onRead_(); }, Qt::QueuedConnection);
    });
}

} // namespace farfield
