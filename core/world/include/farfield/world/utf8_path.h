#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// All text in Farfield is UTF-8. On Windows, path(std::string) and path::string() use another encoding, so use these.
namespace farfield {

inline std::filesystem::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// With forward slashes on every system, so that files and reports are the same everywhere.
inline std::string toUtf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

} // namespace farfield
