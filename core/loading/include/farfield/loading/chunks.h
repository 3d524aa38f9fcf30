#pragma once

#include "farfield/loading/chunk_source.h"
#include "farfield/terrain/geometry.h"
#include "farfield/world/placed_object.h"

#include <filesystem>

// What the built-in sources load. A grouping's `source.kind` says which of these its chunks are.
namespace farfield {

struct Asset;
class AssetCatalog;

/// An empty chunk, in place of content that has not been made yet.
class PlaceholderChunk final : public Chunk {};

/// The first chunk of a set of terrain. Any further chunks are placeholders.
class TerrainChunk : public Chunk {
public:
    CellHeights heights;
    Mesh mesh;
};

/// The bytes of a chunk's or an asset's file. If the file is missing and the source allows that, `content` is empty.
class FileChunk final : public Chunk {
public:
    std::filesystem::path path;
    std::string content;
};

/// The first chunk of a set of objects. Any further chunks are placeholders.
class ObjectChunk final : public Chunk {
public:
    explicit ObjectChunk(std::shared_ptr<const AssetCatalog> catalog) : catalog_(std::move(catalog)) {}

    bool positioned() const override { return true; }
    /// The asset of one of `objects`. Unlike its index, this stays right after `Streamer::redefine`.
    const Asset& assetOf(const PlacedObject& object) const;

    /// Those of the table, and then those of the world file. Both go cell by cell, and keep their order within a cell.
    std::vector<PlacedObject> objects;
    /// The names of the user's own columns. Each object has a value for each, which may be empty.
    std::vector<std::string> columns;

private:
    std::shared_ptr<const AssetCatalog> catalog_;
};

} // namespace farfield
