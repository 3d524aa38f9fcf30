#include "farfield/level/table_cache.h"

#include "farfield/level/table_reader.h"
#include "farfield/world/tables.h"
#include "farfield/world/utf8_path.h"
#include "table_file.h"

#include <list>
#include <utility>

namespace farfield {

namespace fs = std::filesystem;

namespace detail {

/// Tells whether a file's content has changed.
class FileWatch {
public:
    /// Returns the file's bytes, or why it cannot be read, unless they are what they were the last time.
    std::optional<Result<std::string>> readIfChanged(const fs::path& folder, const std::string& file) {
        std::error_code ignored;
        const fs::path path = folder / pathFromUtf8(file);
        const Stamp stamp{fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
        if (trusted_ == stamp) {
            return std::nullopt;
        }
        // File times are coarse, so a file that has only just been written may change again under the same stamp.
        constexpr std::chrono::seconds coarsest(2);
        const fs::file_time_type now = fs::file_time_type::clock::now();
        const bool settled = stamp.first < now - coarsest || stamp.first > now + coarsest;
        Result<std::string> bytes = readTableFile(folder, file);
        trusted_ = settled && bytes ? std::optional(stamp) : std::nullopt;
        const std::size_t hash = std::hash<std::string>()(bytes ? *bytes : bytes.error().message);
        return std::exchange(hash_, hash) == hash ? std::nullopt : std::optional(std::move(bytes));
    }

private:
    using Stamp = std::pair<fs::file_time_type, std::uintmax_t>;

    std::optional<Stamp> trusted_;
    std::optional<std::size_t> hash_;
};

struct CachedObjects {
    fs::path folder;
    std::string files;
    FileWatch watch{};
    std::shared_ptr<const ObjectTable> table{};
    std::string error{};

    void refresh() {
        if (std::optional<Result<std::string>> bytes = watch.readIfChanged(folder, files)) {
            Result<ObjectTable> read = *bytes ? parseObjectTable(std::move(**bytes), files) : bytes->error();
            table = read ? std::make_shared<const ObjectTable>(std::move(*read)) : nullptr;
            error = read ? "" : read.error().message;
        }
    }
};

struct CachedAssets {
    fs::path folder;
    AssetTableFiles files;
    FileWatch assetsWatch{};
    FileWatch needsWatch{};
    std::shared_ptr<const AssetTable> table{};
    std::string error{};

    void refresh() {
        const bool assetsChanged = assetsWatch.readIfChanged(folder, files.file).has_value();
        const bool needsChanged = !files.needs.empty() && needsWatch.readIfChanged(folder, files.needs);
        if (assetsChanged || needsChanged) {
            Result<AssetTable> read = readAssetTable(folder, files);
            table = read ? std::make_shared<const AssetTable>(std::move(*read)) : nullptr;
            error = read ? "" : read.error().message;
        }
    }
};

} // namespace detail

namespace {

using detail::CachedAssets;
using detail::CachedObjects;

/// Tables that the last world does not name are kept for an undo, or for a comparison with another world.
constexpr std::size_t maxSpareTables = 2;

/// The entry for these files, up to date and at the front of its list.
template <class Entry, class Files>
const Entry& refreshed(std::list<Entry>& entries, const fs::path& folder, const Files& files) {
    const auto found =
        std::ranges::find_if(entries, [&](const Entry& each) { return each.folder == folder && each.files == files; });
    if (found == entries.end()) {
        entries.push_front({folder, files});
    } else {
        entries.splice(entries.begin(), entries, found);
    }
    entries.front().refresh();
    return entries.front();
}

template <class Entry>
void keepFirst(std::list<Entry>& entries, std::size_t count) {
    while (entries.size() > count) {
        entries.pop_back();
    }
}

bool namesObjectTable(const Grouping& grouping) {
    return grouping.source.kind == SourceKind::objects && !grouping.source.file.empty();
}

} // namespace

std::vector<fs::path> tableFiles(const World& world, const fs::path& folder) {
    std::vector<fs::path> files;
    const auto add = [&](const std::string& file) {
        if (fs::path path = folder / pathFromUtf8(file);
            !file.empty() && std::ranges::find(files, path) == files.end()) {
            files.push_back(std::move(path));
        }
    };
    if (world.assetTable) {
        add(world.assetTable->file);
        add(world.assetTable->needs);
    }
    for (const Grouping& grouping : world.groupings) {
        if (namesObjectTable(grouping)) {
            add(grouping.source.file);
        }
    }
    return files;
}

struct TableCache::State {
    std::mutex mutex;
    // The most recently used come first.
    std::list<CachedAssets> assets;
    std::list<CachedObjects> objects;
    std::list<std::shared_ptr<const Tables>> attached;
};

TableCache::TableCache() : state_(std::make_unique<State>()) {}

TableCache::~TableCache() = default;

std::vector<Problem> TableCache::attach(World& world, const fs::path& folder) {
    const std::lock_guard lock(state_->mutex);
    std::vector<Problem> problems;
    const auto tables = std::make_shared<Tables>();
    if (world.assetTable && !world.assetTable->file.empty()) {
        const AssetTableFiles& files = *world.assetTable;
        const CachedAssets& entry = refreshed(state_->assets, folder, files);
        tables->assets = entry.table;
        if (entry.table == nullptr) {
            const bool inNeeds = !entry.error.starts_with(files.file + ":");
            problems.push_back({Severity::error, {"asset_table", inNeeds ? "needs" : "file"}, entry.error});
        }
    }
    std::vector<std::string_view> named;
    for (std::size_t index = 0; index < world.groupings.size(); ++index) {
        const std::string& file = world.groupings[index].source.file;
        if (!namesObjectTable(world.groupings[index]) || std::ranges::find(named, file) != named.end()) {
            continue;
        }
        named.emplace_back(file);
        if (const CachedObjects& entry = refreshed(state_->objects, folder, file); entry.table != nullptr) {
            tables->objects.emplace(file, entry.table);
        } else {
            problems.push_back({Severity::error, {"groupings", std::to_string(index), "source", "file"}, entry.error});
        }
    }

    std::list<std::shared_ptr<const Tables>>& attached = state_->attached;
    const auto same = std::ranges::find_if(attached, [&](const std::shared_ptr<const Tables>& each) {
        return each->assets == tables->assets && each->objects == tables->objects;
    });
    if (same == attached.end()) {
        attached.push_front(tables);
    } else {
        attached.splice(attached.begin(), attached, same);
    }
    world.tables = {attached.front()};
    keepFirst(attached, 2);
    keepFirst(state_->assets, 1 + maxSpareTables);
    keepFirst(state_->objects, named.size() + maxSpareTables);
    return problems;
}

} // namespace farfield
