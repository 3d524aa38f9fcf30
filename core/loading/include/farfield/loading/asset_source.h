#pragma once

#include "farfield/loading/chunk_source.h"
#include "farfield/world/definition.h"
#include "farfield/world/file_reader.h"

#include <filesystem>

namespace farfield {

/// Says which asset to load or free.
struct AssetRequest {
    /// Names this copy of the asset, from its `loadAsset` event to its `freeAsset` event.
    SetId ticket{};
    /// Its index for `Engine::asset` when the load started.
    int index = 0;
    /// Its name, sizes and file. The assets that it needs get requests of their own.
    Asset asset{};
    /// Those of the set that started its load, as in a ChunkRequest.
    bool urgent = false;
    int priority = 0;
};

/// Reads and frees a world's assets. A loaded asset is a Chunk, whose `bytes` may give its real size.
class AssetSource {
public:
    virtual ~AssetSource() = default;

    /// Loads one asset. It runs on worker threads, several at once, so an asset may load before those that it needs.
    /// An exception counts as an error.
    virtual Result<std::unique_ptr<Chunk>> load(const AssetRequest& request, Cancellation& cancellation) = 0;
    /// Takes back an asset, once for each that `load` returned. It runs on the thread that updates the streamer.
    virtual void free(const AssetRequest& /*request*/, std::unique_ptr<Chunk> /*asset*/) {}
};

/// The built-in source. It reads an asset's `model`, which is relative to `folder`, into a FileChunk. An asset without
/// a file is a FileChunk without a path. The sizes that the world declares stay, whatever the files' are. A null
/// reader means the disk.
std::shared_ptr<AssetSource> openAssetSource(const std::filesystem::path& folder,
                                             MissingFile missing = MissingFile::error,
                                             std::shared_ptr<FileReader> reader = {});

} // namespace farfield
