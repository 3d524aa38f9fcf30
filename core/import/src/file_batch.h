#pragma once

#include "farfield/writing/safe_file.h"

#include <vector>

namespace farfield {

/// Several files that are written together. Unless `commit` succeeds, the disk is left as it was, and the folders that
/// were made for them go again. An error reads `path: error: cause`.
class FileBatch {
public:
    FileBatch() = default;
    FileBatch(const FileBatch&) = delete;
    FileBatch& operator=(const FileBatch&) = delete;
    ~FileBatch();

    Status makeFolder(const std::filesystem::path& folder);
    /// Writes a file at once. It must be new, and nothing may refer to it yet.
    Status addNew(const std::filesystem::path& path, std::string_view bytes);
    /// Adds a file that replaces `path` on `commit`, in the order of these calls.
    Status add(const std::filesystem::path& path, SafeFile file);
    Status commit();

private:
    std::vector<std::filesystem::path> made_;
    std::vector<std::pair<std::filesystem::path, SafeFile>> waiting_;
};

} // namespace farfield
