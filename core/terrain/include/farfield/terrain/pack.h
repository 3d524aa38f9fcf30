#pragma once

#include "farfield/terrain/raster.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace farfield {

struct PackShape {
    int width = 0;
    int height = 0;
    double spacingX = 1;
    double spacingZ = 1;
    HeightRange range;
    /// Heights are rounded to the metre, and otherwise to 1/65,535 of their range.
    bool wholeMetres = false;
};

/// Fills in a row, by its number from the south. It must have no voids. An error ends the work.
using RowReader = std::function<Status(int row, std::span<float> heights)>;

/// Asks for each row once, in order, and holds only some 130 of them.
Status writePack(const PackShape& shape, const RowReader& rows, const std::filesystem::path& path);
Status writePack(const Raster& raster, bool wholeMetres, const std::filesystem::path& path);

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

    std::optional<Bytes> storedSize(const Lattice& lattice) const override;

    PackShape shape() const;
    /// The samples themselves, in the row of tiles that holds that row.
    Result<Raster> rowsAround(int row) const;
    /// Reads every tile, and reports the first that is damaged.
    Status verify() const;

private:
    struct File;
    explicit TerrainPack(std::unique_ptr<File> file);

    std::unique_ptr<File> file_;
};

} // namespace farfield
