#pragma once

#include "farfield/world/result.h"

#include <filesystem>
#include <string_view>

namespace farfield {

inline constexpr std::size_t largestFile = std::size_t{32} << 20;

inline constexpr std::size_t largestExport = std::size_t{512} << 20;

/// Whether it starts like an export, which may be larger than other files.
bool looksLikeExport(std::string_view bytes);

/// Stops soon after the largest size that such a file may have.
Result<std::string> readFile(const std::filesystem::path& path);

} // namespace farfield
