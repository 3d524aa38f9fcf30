#include "farfield/terrain/pack.h"
#include "farfield/world/text.h"
#include "pack_layout.h"
#include "tile_codec.h"

#include <fstream>

namespace farfield {
namespace {

using namespace pack;

/// Each sample is a 1-2-1 mean around every second one of the finer level.
Raster coarser(const Raster& fine, const Level& level) {
    Raster coarse{level.width, level.height};
    coarse.heights.reserve(static_cast<std::size_t>(level.width) * level.height);
    for (int row = 0; row < level.height; ++row) {
        for (int column = 0; column < level.width; ++column) {
            double sum = 0;
            for (int north = -1; north <= 1; ++north) {
                for (int east = -1; east <= 1; ++east) {
                    sum += (east == 0 ? 2.0 : 1.0) * (north == 0 ? 2.0 : 1.0) *
                           fine.at(std::clamp(2 * column + east, 0, fine.width - 1),
                                   std::clamp(2 * row + north, 0, fine.height - 1));
                }
            }
            coarse.heights.push_back(static_cast<float>(sum / 16));
        }
    }
    return coarse;
}

class Writer {
public:
    Writer(const Header& header, const std::filesystem::path& path) : header_(header), file_(path, std::ios::binary) {
        write(std::span(&header_, 1));
    }

    Status addLevel(const Raster& raster, const Level& level, const std::function<bool(double)>& progress) {
        const double allSamples = 4.0 / 3 * header_.width * header_.height; // with the coarser levels
        for (int up = 0; up < level.tilesUp() && file_; ++up) {
            if (progress &&
                !progress(std::min(1.0, static_cast<double>(index_.size()) * tileSide * tileSide / allSamples))) {
                return Error{"it was cancelled"};
            }
            for (int across = 0; across < level.tilesAcross(); ++across) {
                const Result<std::vector<char>> bytes =
                    encodeTile(stepsOf(raster, level, across, up), level.tileWidth(across));
                if (!bytes) {
                    return bytes.error();
                }
                index_.push_back(
                    {written_, static_cast<std::uint32_t>(bytes->size()), checksumOf(*bytes, index_.size())});
                write(std::span(*bytes));
            }
        }
        return status();
    }

    Status finish() {
        header_.indexOffset = written_;
        header_.indexChecksum = checksumOf(index_);
        header_.checksum = checksumOf(header_);
        write(std::span(index_));
        file_.seekp(0);
        write(std::span(&header_, 1));
        file_.close();
        return status();
    }

private:
    Steps stepsOf(const Raster& raster, const Level& level, int across, int up) const {
        Steps steps;
        steps.reserve(std::size_t{tileSide} * tileSide);
        for (int row = 0; row < level.tileHeight(up); ++row) {
            for (int column = 0; column < level.tileWidth(across); ++column) {
                const double height = raster.at(across * tileSide + column, up * tileSide + row);
                steps.push_back(
                    static_cast<std::uint32_t>(std::llround((height - header_.lowest) / header_.stepMetres)));
            }
        }
        return steps;
    }

    template <class T>
    void write(std::span<T> items) {
        file_.write(reinterpret_cast<const char*>(items.data()), static_cast<std::streamsize>(items.size_bytes()));
        written_ += items.size_bytes();
    }

    Status status() const { return file_ ? Status(Done{}) : Error{std::generic_category().message(errno)}; }

    Header header_;
    std::ofstream file_;
    std::vector<IndexEntry> index_;
    std::uint64_t written_ = 0;
};

} // namespace

Status writePack(const Raster& raster, bool wholeMetres, const std::filesystem::path& path,
                 const std::function<bool(double)>& progress) {
    if (std::min(raster.width, raster.height) < 2 || std::max(raster.width, raster.height) > mostSamplesAlong) {
        return Error{text::join("a pack holds 2 to ", mostSamplesAlong, " samples along each side, not ", raster.width,
                                " by ", raster.height)};
    }
    const HeightRange range = survey(raster).range;
    Header header{.width = raster.width,
                  .height = raster.height,
                  .spacingX = raster.spacingX,
                  .spacingZ = raster.spacingZ,
                  .lowest = range.min,
                  .highest = range.max};
    if (range.max > range.min && (!wholeMetres || range.max - range.min > INT32_MAX)) {
        header.stepMetres = (range.max - range.min) / 65'535;
    }

    Writer writer(header, path);
    Raster coarse;
    for (const Level& level : levelsOf(raster.width, raster.height)) {
        if (level.firstTile > 0) {
            coarse = coarser(coarse.heights.empty() ? raster : coarse, level);
        }
        if (Status added = writer.addLevel(level.firstTile > 0 ? coarse : raster, level, progress); !added) {
            return added;
        }
    }
    return writer.finish();
}

} // namespace farfield
