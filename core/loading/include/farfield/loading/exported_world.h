#pragma once

#include "farfield/loading/chunk_source.h"
#include "farfield/world/definition.h"

#include <filesystem>

namespace farfield {

/// What `farfield export` wrote. Give `world` to `Engine::create`, or to `Engine::addRegions`.
struct ExportedWorld {
    World world;
    /// What the paths of its packs and chunk files start from.
    std::filesystem::path folder;
};

/// Reads JSON or YAML, and no other file. An error has a line for each fault: `path:line:column: error: ...`.
Result<ExportedWorld> readExport(const std::filesystem::path& path);
/// The same, for an export that is in memory.
Result<ExportedWorld> parseExport(std::string bytes, const std::filesystem::path& folder);

/// The built-in source of one grouping, by its place in the world. See chunks.h for what it loads.
Result<std::shared_ptr<ChunkSource>> openSource(const World& world, const std::filesystem::path& folder, int grouping);
/// Those of all groupings, for a `Streamer`.
Result<Sources> openSources(const ExportedWorld& exported);

} // namespace farfield
