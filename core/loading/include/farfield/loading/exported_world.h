#pragma once

#include "farfield/loading/chunk_source.h"
#include "farfield/world/definition.h"

#include <filesystem>

namespace farfield {

/// A file from `farfield export`, once read. Give `world` to `Engine::create`, or to `Engine::addRegions`.
struct ExportedWorld {
    World world{};
    /// The folder that the paths of its terrain packs, chunk files and assets are relative to.
    std::filesystem::path folder{};
};

/// Reads an export in JSON or YAML, and the index of its objects file if it has one. That file stays open while a copy
/// of the world lives. An error has a line for each problem, in the form `path:line:column: error: ...`.
Result<ExportedWorld> readExport(const std::filesystem::path& path);
/// Reads an export from memory. Paths in it are relative to `folder`.
Result<ExportedWorld> parseExport(std::string bytes, const std::filesystem::path& folder);

/// Opens the built-in source of the grouping with this index. See chunks.h for what it loads.
Result<std::shared_ptr<ChunkSource>> openSource(const World& world, const std::filesystem::path& folder, int grouping);
/// Opens the built-in sources of all groupings, for a `Streamer`.
Result<Sources> openSources(const ExportedWorld& exported);

} // namespace farfield
