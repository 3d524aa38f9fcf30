#include "model_loader.h"

#include "farfield/platform/platform.h"
#include "farfield/viewport/model.h"
#include "farfield/world/utf8_path.h"

namespace farfield {

ModelLoader::Stamp ModelLoader::Stamp::of(const std::filesystem::path& path) {
    std::error_code error; // a missing file has a stamp too
    return {path, std::filesystem::file_size(path, error), std::filesystem::last_write_time(path, error)};
}

ModelLoader::ModelLoader(Listener listener) : listener_(std::move(listener)) {
    debounce_.setSingleShot(true);
    debounce_.setInterval(200); // other programs write in several steps
    QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, &debounce_, qOverload<>(&QTimer::start));
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &debounce_, qOverload<>(&QTimer::start));
    QObject::connect(&debounce_, &QTimer::timeout, &debounce_, [this] { rereadChanged(); });
}

ModelLoader::~ModelLoader() {
    readers_.clear();
    readers_.waitForDone();
}

void ModelLoader::use(const std::shared_ptr<AssetModels>& models) {
    if (models == models_) {
        return;
    }
    models_ = models;
    readers_.clear();
    entries_.clear();
    reading_ = warnings_ = 0;
    ++version_;
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
}

std::optional<std::shared_ptr<const AssetModel>> ModelLoader::find(const std::string& name) {
    if (name.empty() || models_ == nullptr) {
        return nullptr;
    }
    const auto [entry, added] = entries_.try_emplace(name);
    if (added) {
        read(name);
    }
    return entry->second.files.empty() ? std::nullopt : std::optional(models_->find(name));
}

void ModelLoader::read(const std::string& name) {
    entries_[name].reading = true;
    ++reading_;
    readers_.start([this, name, models = models_] {
        platform::lowerThreadPriority();
        const std::filesystem::path path = (models->folder() / pathFromUtf8(name)).lexically_normal();
        std::vector<Stamp> files{Stamp::of(path)};
        std::vector<std::filesystem::path> others;
        Result<AssetModel> model = readAssetModel(path, others);
        for (const std::filesystem::path& other : others) {
            if (other != path) {
                files.push_back(Stamp::of(other));
            }
        }
        const std::string fault = model ? "" : model.error().message;
        const auto shared = model ? std::make_shared<const AssetModel>(std::move(*model)) : nullptr;
        QMetaObject::invokeMethod(
            &debounce_,
            [this, name, models, files, fault, shared] {
                if (const auto entry = entries_.find(name);
                    models == models_ && entry != entries_.end() && entry->second.reading) {
                    models->set(name, shared);
                    finish(name, files, fault);
                }
            },
            Qt::QueuedConnection);
    });
}

void ModelLoader::finish(const std::string& name, std::vector<Stamp> files, std::string fault) {
    for (const Stamp& file : files) {
        watch(file.path);
        if (Stamp::of(file.path) != file) { // while it was being read
            debounce_.start();
        }
    }
    if (fault != entries_[name].fault) {
        warn(fault);
    }
    entries_[name] = {std::move(files), std::move(fault)};
    --reading_;
    ++version_;
    listener_.onArrival();
}

void ModelLoader::warn(const std::string& fault) {
    constexpr int maxWarnings = 10;
    if (!fault.empty() && ++warnings_ <= maxWarnings + 1) {
        listener_.onWarning(warnings_ <= maxWarnings ? fault + "; its objects are drawn as boxes"
                                                     : "more models cannot be read; their objects are drawn as boxes");
    }
}

void ModelLoader::repeatWarnings() {
    warnings_ = 0;
    for (const auto& [name, entry] : entries_) {
        warn(entry.fault);
    }
}

/// A file that is missing or replaced cannot be watched, so the nearest folder is watched too.
void ModelLoader::watch(const std::filesystem::path& file) {
    std::error_code error;
    std::filesystem::path folder = file.parent_path();
    while (folder.has_relative_path() && !std::filesystem::is_directory(folder, error)) {
        folder = folder.parent_path();
    }
    for (const std::filesystem::path& path : {file, folder}) {
        if (std::filesystem::exists(path, error)) {
            watcher_.addPath(QString::fromStdString(toUtf8(path)));
        }
    }
}

void ModelLoader::rereadChanged() {
    for (const auto& [name, entry] : entries_) {
        bool changed = false;
        for (const Stamp& file : entry.files) {
            const Stamp now = Stamp::of(file.path);
            changed = changed || now != file;
            if (!entry.fault.empty()) { // its folder may have appeared
                watch(file.path);
            }
        }
        if (changed && !entry.reading) {
            read(name);
        }
    }
}

} // namespace farfield
