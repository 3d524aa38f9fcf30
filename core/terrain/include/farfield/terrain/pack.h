#pragma once

#include "farfield/terrain/heightfield.h"
#include "farfield/world/file_reader.h"

#include <filesystem>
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

/// A heightmap on disk, in tiles and mip levels that do not depend on any streaming grid. Its first sample is at
/// x = 0, z = 0, and sampling outside it clamps to the edge.
class TerrainPack final : public Heightfield {
public:
    /// Reads the header and the index, and no tile. A null reader means the disk.
    static Result<std::shared_ptr<TerrainPack>> open(const std::filesystem::path& path,
                                                     std::shared_ptr<FileReader> reader = {});
    ~TerrainPack() override;

    /// Reads the tiles that it needs, from the coarsest level that is as fine as the lattice.
    Result<Samples> sample(const Lattice& lattice) const override;
    HeightRange range() const override;
    double finestDetail() const override;

    std::optional<Bytes> storedSize(const Lattice& lattice) const override;

    PackShape shape() const;
    /// The heights of the band of up to 64 full-width rows that contains `row`, the southern row first.
    Result<std::vector<float>> rowsAround(int row) const;
    /// Reads every tile, and reports the first that is damaged.
    Status verify() const;

private:
    struct File;
    explicit TerrainPack(std::unique_ptr<File> file);

    std::unique_ptr<File> file_;
};

} // namespace farfield
