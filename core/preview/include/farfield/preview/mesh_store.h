#pragma once

#include "farfield/loading/built_in_sources.h"
#include "farfield/preview/models.h"
#include "farfield/world/set_catalog.h"

#include <map>
#include <mutex>

namespace farfield {

/// Wraps a source of terrain or models, so that a view can share the chunks that the streamer has loaded. The view
/// reads any others itself, since modelled storage loads nothing and a past snapshot's chunks are gone.
class MeshStore final : public ChunkSource {
public:
    /// A loaded chunk. Models have a mesh but no heights; an empty file or one that is not a model has neither.
    using Shared = std::shared_ptr<const PaintedChunk>;

    explicit MeshStore(std::shared_ptr<TerrainSource> source) : field_(&source->field()), source_(std::move(source)) {}
    MeshStore(std::shared_ptr<FileSource> source, const World& world, const Grouping& grouping, const Grid& grid,
              ModelReader readModel)
        : source_(std::move(source)), models_({grid, {world, grouping, grid}, readModel}) {}

    bool hasField() const { return field_ != nullptr; }
    const Heightfield& field() const { return *field_; }

    /// Reads the chunk even if it is cached, so that timings match a game's.
    Result<std::unique_ptr<Chunk>> load(const ChunkRequest& request, Cancellation& cancellation) override;
    std::optional<Bytes> storedSize(int lod, const GridCell& cell, int chunks) const override {
        return source_->storedSize(lod, cell, chunks);
    }
    bool lacks(int lod, const GridCell& cell, int chunks) const override { return source_->lacks(lod, cell, chunks); }

    /// The chunk if it is still in memory, or else null.
    Shared find(int lod, const GridCell& cell) const;
    /// Reads a chunk and caches it for `find`. Thread-safe.
    Result<Shared> read(int lod, const GridCell& cell, Cancellation& cancellation);
    /// The height that a terrain cell's mesh would have at (x, z), in metres from its lowest corner, without making the
    /// mesh. `lattice` is that of the cell's best LOD. Nullopt if the heights cannot be read. Thread-safe.
    std::optional<double> bestHeight(const GridCell& cell, const Lattice& lattice, double x, double z);
    /// Returns the reasons why terrain or models are not drawn as they should be, each only once.
    std::vector<std::string> takeDrawingFaults();

private:
    struct Models {
        Grid grid;
        SetCatalog catalog;
        ModelReader read;
    };

    Result<std::unique_ptr<Chunk>> readModels(const Models& models, int lod, const GridCell& cell,
                                              Cancellation& cancellation) const;

    const Heightfield* field_ = nullptr;
    std::shared_ptr<ChunkSource> source_;
    std::optional<Models> models_;
    mutable std::mutex mutex_;
    std::map<std::pair<int, GridCell>, std::weak_ptr<const PaintedChunk>> held_;
    std::size_t nextPurge_ = 0;
    /// For `bestHeight`: small squares of a cell's heights, by their first column and row. Empty where a read failed.
    std::map<std::tuple<GridCell, int, int>, CellHeights> patches_;
    /// Each message, and whether `takeDrawingFaults` has returned it.
    std::map<std::string, bool> drawingFaults_;
};

} // namespace farfield
