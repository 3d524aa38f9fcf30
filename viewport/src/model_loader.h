#pragma once

#include "farfield/preview/models.h"

#include <QFileSystemWatcher>
#include <QThreadPool>
#include <QTimer>

namespace farfield {

/// Reads assets' models on workers as they are asked for, and again when their files change.
class ModelLoader {
public:
    struct Listener {
        /// A model has been read, or has turned out to be broken.
        std::function<void()> onArrival;
        std::function<void(const std::string&)> onWarning;
    };

    explicit ModelLoader(Listener listener);
    ModelLoader(const ModelLoader&) = delete;
    ModelLoader& operator=(const ModelLoader&) = delete;
    ~ModelLoader();

    /// Sets where the models go, which may be null. If that is new, all that was read is forgotten.
    void use(const std::shared_ptr<AssetModels>& models);
    /// The model; null if it is broken; or nullopt while it is being read for the first time.
    std::optional<std::shared_ptr<const AssetModel>> find(const std::string& name);
    /// Gives the warnings about broken models again.
    void repeatWarnings();
    bool isReading() const { return reading_ > 0 || debounce_.isActive(); }
    /// Rises whenever `find` may have a new answer.
    std::uint64_t version() const { return version_; }

private:
    /// A file, with its size and time when it was read.
    struct Stamp {
        std::filesystem::path path;
        std::uintmax_t size = 0;
        std::filesystem::file_time_type time;

        static Stamp of(const std::filesystem::path& path);
        bool operator==(const Stamp&) const = default;
    };
    struct Entry {
        /// Empty until the first read has ended.
        std::vector<Stamp> files;
        std::string fault;
        bool reading = false;
    };

    void read(const std::string& name);
    void finish(const std::string& name, std::vector<Stamp> files, std::string fault);
    void warn(const std::string& fault);
    void watch(const std::filesystem::path& file);
    void rereadChanged();

    Listener listener_;
    std::shared_ptr<AssetModels> models_;
    std::map<std::string, Entry> entries_;
    std::uint64_t version_ = 0;
    int reading_ = 0;
    int warnings_ = 0;
    QFileSystemWatcher watcher_;
    QTimer debounce_;
    QThreadPool readers_;
};

} // namespace farfield
