#include "file_batch.h"

#include "elevation_file.h"

namespace farfield {

namespace fs = std::filesystem;

FileBatch::~FileBatch() {
    waiting_.clear();
    std::error_code ignored;
    std::for_each(made_.rbegin(), made_.rend(), [&ignored](const fs::path& path) { fs::remove(path, ignored); });
}

Status FileBatch::makeFolder(const fs::path& folder) {
    std::error_code error;
    const auto first = std::ssize(made_);
    for (fs::path each = folder; each.has_relative_path() && !fs::exists(fs::symlink_status(each, error));
         each = each.parent_path()) {
        made_.insert(made_.begin() + first, each);
    }
    fs::create_directories(folder, error);
    return error ? errorIn(folder, "cannot make the folder: " + error.message()) : Status(Done{});
}

Status FileBatch::addNew(const fs::path& path, std::string_view bytes) {
    if (const Status written = writeAtomically(path, bytes); !written) {
        return errorIn(path, written.error().message);
    }
    made_.push_back(path);
    return Done{};
}

Status FileBatch::add(const fs::path& path, SafeFile file) {
    if (const Status flushed = file.flush(); !flushed) {
        return errorIn(path, flushed.error().message);
    }
    waiting_.emplace_back(path, std::move(file));
    return Done{};
}

Status FileBatch::commit() {
    // A rename can fail, as on Windows while a spreadsheet has the file open. So each old file first gets a second
    // name.
    std::vector<std::pair<fs::path, fs::path>> backups;
    std::error_code error;
    Status status = Done{};
    for (auto& [path, file] : waiting_) {
        const bool existed = fs::exists(path, error);
        const fs::path target = platform::followLinks(path, error);
        const fs::path backup = fs::path(file.temporaryPath()).replace_extension(".old.part");
        if (existed) {
            fs::create_hard_link(target, backup, error);
            if (error) {
                fs::copy_file(target, backup, error);
            }
        }
        if (status = file.commit(); !status) {
            fs::remove(backup, error);
            status = errorIn(path, status.error().message);
            break;
        }
        existed ? (void)backups.emplace_back(backup, target) : made_.push_back(target);
    }
    for (const auto& [backup, target] : backups) {
        status ? (void)fs::remove(backup, error) : fs::rename(backup, target, error);
    }
    if (status) {
        made_.clear();
    }
    return status;
}

} // namespace farfield
