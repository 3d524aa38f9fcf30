#pragma once

#include "farfield/loading/chunks.h"
#include "farfield/terrain/mesh.h"
#include "farfield/terrain/picture.h"
#include "farfield/world/grid.h"
#include "farfield/world/validation.h"

#include <filesystem>

namespace farfield {

/// What a TerrainSource loads.
class PaintedChunk final : public TerrainChunk {
public:
    /// Empty unless the source was opened with pictures.
    Picture picture;
    /// Why the picture is only as fine as the mesh, if that is so.
    std::optional<Error> pictureFault;
};

class TerrainSource final : public ChunkSource {
public:
    TerrainSource(std::shared_ptr<const Heightfield> field, Grid grid, const Grouping& grouping, bool pictures);

    const Heightfield& field() const { return *field_; }

    Result<std::unique_ptr<Chunk>> load(const ChunkRequest& request, Cancellation& cancellation) override;
    std::optional<Bytes> storedSize(int lod, const GridCell& cell, int chunks) const override;

private:
    Lattice latticeOf(int lod, const GridCell& cell) const {
        return {grid_.contentBounds(cell), resolutions_[lod - 1]};
    }

    std::shared_ptr<const Heightfield> field_;
    Grid grid_;
    std::vector<int> resolutions_;
    bool pictures_;
};

struct SourceOptions {
    /// Paint each terrain chunk a picture of its ground, for a preview.
    bool pictures = false;
    /// Read every tile of each pack, to find damage now.
    bool verify = false;
};

/// The sources that a valid world names, with paths from `folder`. One that cannot be opened adds an error, and gives
/// placeholders.
Sources openSources(const World& world, const std::filesystem::path& folder, const SourceOptions& options,
                    std::vector<Problem>& problems);

} // namespace farfield
