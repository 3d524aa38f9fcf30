#pragma once

#include "farfield/loading/chunk_source.h"
#include "farfield/terrain/geometry.h"

#include <filesystem>

// What the built-in sources load. A grouping's `source.kind` says which of these its chunks are.
namespace farfield {

/// Stands for content that does not exist yet.
class PlaceholderChunk final : public Chunk {};

/// The first chunk of a terrain cell's set. Any further chunks are placeholders.
class TerrainChunk : public Chunk {
public:
    CellHeights heights;
    Mesh mesh;
};

/// One of the user's own files, whatever it holds. That of a file which may be missing, and is, is empty.
class FileChunk final : public Chunk {
public:
    std::filesystem::path path;
    std::string content;
};

} // namespace farfield
