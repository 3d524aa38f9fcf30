#pragma once

#include "farfield/loading/built_in_sources.h"

#include <map>
#include <mutex>

namespace farfield {

/// Stands between a terrain source and those who load from it, so that a view can draw the very chunks that a streamer
/// has read, and read the others itself: modelled storage reads none, and a past moment's are gone.
class TerrainStore final : public ChunkSource {
public:
    using Shared = std::shared_ptr<const TerrainChunk>;

    explicit TerrainStore(std::shared_ptr<TerrainSource> source) : source_(std::move(source)) {}

    const Heightfield& field() const { return source_->field(); }

    /// Always reads, as a game would.
    Result<std::unique_ptr<Chunk>> load(const ChunkRequest& request, Cancellation& cancellation) override;
    std::optional<Bytes> storedSize(int lod, const GridCell& cell) const override {
        return source_->storedSize(lod, cell);
    }

    /// Null unless someone holds it.
    Shared find(int lod, const GridCell& cell) const;
    /// On any thread.
    Result<Shared> read(int lod, const GridCell& cell, Cancellation& cancellation);
    /// Why some picture is blurred, once for each cause.
    std::vector<std::string> takePictureFaults();

private:
    std::shared_ptr<TerrainSource> source_;
    mutable std::mutex mutex_;
    std::map<std::pair<int, GridCell>, std::weak_ptr<const TerrainChunk>> held_;
    std::size_t nextPurge_ = 0;
    /// Whether each has been taken.
    std::map<std::string, bool> pictureFaults_;
};

} // namespace farfield
