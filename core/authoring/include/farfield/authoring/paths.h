#pragma once

#include "farfield/world/definition.h"

#include <filesystem>

namespace farfield {

enum class AbsolutePaths : std::uint8_t { keep, makeRelative };

/// Converts a path that is relative to the folder `from` into one that is relative to the folder `to`.
std::string rebasedPath(const std::string& path, const std::filesystem::path& from, const std::filesystem::path& to,
                        AbsolutePaths absolute = AbsolutePaths::keep);

/// Keeps the world's paths pointing at the same files when it moves from one folder to another.
void rebasePaths(World& world, const std::filesystem::path& from, const std::filesystem::path& to,
                 AbsolutePaths absolute = AbsolutePaths::keep);

} // namespace farfield
