#pragma once

#include "farfield/loading/built_in_sources.h"
#include "farfield/loading/file_source.h"
#include "farfield/world/set_catalog.h"

#include <map>
#include <mutex>

namespace farfield {

/// Stands between a source of terrain or models and those who load from it, so that a view can draw the very chunks
/// that a streamer has read, and read the others itself: modelled storage reads none, and a past moment's are gone.
class MeshStore final : public ChunkSource {
public:
    /// A set of models has a mesh but no heights. One that is no model, or is empty, has neither.
    using Shared = std::shared_ptr<const PaintedChunk>;

    explicit MeshStore(std::shared_ptr<TerrainSource> source) : field_(&source->field()), source_(std::move(source)) {}
    MeshStore(std::shared_ptr<FileSource> source, const Grouping& grouping, const Grid& grid)
        : source_(std::move(source)), models_({grid, {grouping, grid}}) {}

    bool hasField() const { return field_ != nullptr; }
    const Heightfield& field() const { return *field_; }

    /// Always reads, as a game would.
    Result<std::unique_ptr<Chunk>> load(const ChunkRequest& request, Cancellation& cancellation) override;
    std::optional<Bytes> storedSize(int lod, const GridCell& cell, int chunks) const override {
        return source_->storedSize(lod, cell, chunks);
    }
    bool lacks(int lod, const GridCell& cell, int chunks) const override { return source_->lacks(lod, cell, chunks); }

    /// Null unless someone holds it.
    Shared find(int lod, const GridCell& cell) const;
    /// On any thread.
    Result<Shared> read(int lod, const GridCell& cell, Cancellation& cancellation);
    /// Why some picture is blurred, once for each cause.
    std::vector<std::string> takePictureFaults();

private:
    struct Models {
        Grid grid;
        SetCatalog catalog;
    };

    Result<std::unique_ptr<Chunk>> readModels(const Models& models, int lod, const GridCell& cell,
                                              Cancellation& cancellation) const;

    const Heightfield* field_ = nullptr;
    std::shared_ptr<ChunkSource> source_;
    std::optional<Models> models_;
    mutable std::mutex mutex_;
    std::map<std::pair<int, GridCell>, std::weak_ptr<const PaintedChunk>> held_;
    std::size_t nextPurge_ = 0;
    /// Whether each has been taken.
    std::map<std::string, bool> pictureFaults_;
};

} // namespace farfield
