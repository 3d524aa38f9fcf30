#pragma once

#include "farfield/world/result.h"

#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

// Which existing files a command may replace. A slip in a file name must not cost the user a file.
namespace farfield {

struct OutputOptions {
    /// Also replace a file of another kind.
    bool force = false;
    /// The files that the command reads. They are never replaced, under any name.
    std::vector<std::filesystem::path> inputs;
    /// False for a program without `--force`, so that errors do not suggest it.
    bool hasForceOption = true;
};

struct OutputKind {
    /// For messages, such as "an export".
    std::string_view name;
    /// Whether an existing file is of this kind. It is called only for a regular file that is not empty.
    std::function<bool(const std::filesystem::path&)> matches;
};

/// Succeeds if the path is free, a pipe or a device, an empty file, or a file of the same kind.
Status checkOutput(const std::filesystem::path& path, const OutputKind& kind, const OutputOptions& options);

/// Whether two paths name one existing file, also through links.
bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

} // namespace farfield
