#pragma once

#include "farfield/import/import.h"
#include "farfield/world/definition.h"

namespace farfield {

/// The world that an import finds in its folder.
struct FolderWorld {
    std::string text;
    /// Its tables have not been read.
    World world;
};
/// Fails with the file's errors, if it has any.
Result<FolderWorld> readFolderWorld(const std::filesystem::path& file);

/// The text of a level's world with a terrain added, or with the one that it has kept. `starter` is the text of the
/// world that the terrain would get alone. Its pack is named `packName`, or that with an ending.
Result<std::string> withTerrain(const FolderWorld& level, const std::string& starter, const std::string& packName);

} // namespace farfield
