#pragma once

#include "farfield/world/result.h"

#include <filesystem>
#include <functional>
#include <string_view>

namespace farfield {

inline constexpr std::size_t largestFile = std::size_t{32} << 20;

inline constexpr std::size_t largestExport = std::size_t{512} << 20;

constexpr std::size_t sizeLimit(bool isExport) {
    return isExport ? largestExport : largestFile;
}

/// Whether the text starts like an export, which may be larger than other files.
bool looksLikeExport(std::string_view bytes);

/// Passes the file to `take` in blocks of 64 KiB, until it ends or `take` returns false.
Status readBlocks(const std::filesystem::path& path, const std::function<bool(std::string_view)>& take);

/// Reads a whole file. It stops soon after `sizeLimit`, so check the size of the result.
Result<std::string> readFile(const std::filesystem::path& path);

/// The file's first 64 KiB, which is enough to tell its kind. Empty if it cannot be read.
std::string readFileStart(const std::filesystem::path& path);

} // namespace farfield
