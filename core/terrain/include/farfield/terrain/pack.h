#pragma once

#include "farfield/terrain/raster.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace farfield {

/// Writes a raster without voids as a terrain pack. With `wholeMetres` heights are rounded to the metre, and otherwise
/// to 1/65,535 of their range. `progress` is told the share that is done, and cancels by returning false.
Status writePack(const Raster& raster, bool wholeMetres, const std::filesystem::path& path,
                 const std::function<bool(double)>& progress = {});

/// A heightmap on disk, in tiles and levels of its own that know nothing of any streaming grid. Its first sample lies
/// at x = 0, z = 0, and its edges go on beyond its ends.
class TerrainPack final : public Heightfield {
public:
    /// Reads the header and the index, and no tile.
    static Result<std::shared_ptr<TerrainPack>> open(const std::filesystem::path& path);
    ~TerrainPack() override;

    /// Reads the tiles that it needs, from the coarsest level that is as fine as the lattice.
    Result<Samples> sample(const Lattice& lattice) const override;
    HeightRange range() const override;
    double finestDetail() const override;

    /// What `sample` would read from the disk.
    Bytes storedSize(const Lattice& lattice) const;
    /// Reads every tile, and reports the first that is damaged.
    Status verify() const;

private:
    struct File;
    explicit TerrainPack(std::unique_ptr<File> file);

    std::unique_ptr<File> file_;
};

} // namespace farfield
