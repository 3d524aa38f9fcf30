#pragma once

#include "farfield/loading/chunk_source.h"
#include "farfield/terrain/geometry.h"

#include <filesystem>

// What the built-in sources load. A grouping's `source.kind` says which of these its chunks are.
namespace farfield {

/// An empty chunk, in place of content that has not been made yet.
class PlaceholderChunk final : public Chunk {};

/// The first chunk of a terrain cell's set. Any further chunks are placeholders.
class TerrainChunk : public Chunk {
public:
    CellHeights heights;
    Mesh mesh;
};

/// The bytes of one chunk file. If the file is missing and the source says `missing: empty`, `content` is empty.
class FileChunk final : public Chunk {
public:
    std::filesystem::path path;
    std::string content;
};

} // namespace farfield
