#include "farfield/authoring/pack_writer.h"

#include "farfield/terrain/pack_layout.h"
#include "farfield/terrain/tile_codec.h"
#include "farfield/world/ranges.h"
#include "farfield/world/text.h"

#include <zstd.h>

namespace farfield {
namespace {

using namespace pack;

Result<std::vector<char>> encodeTile(ZSTD_CCtx* context, const Steps& steps, int width) {
    Steps codes(steps.size());
    std::uint32_t allBits = 1;
    for (std::size_t at = 0; at < steps.size();) {
        for (int column = 0; column < width; ++column, ++at) {
            codes[at] = zigzag(steps[at] - prediction(steps, at, column, width));
            allBits |= codes[at];
        }
    }
    std::vector<std::uint8_t> planes(codes.size() * ((std::bit_width(allBits) + 7) / 8));
    for (std::size_t start = 0, shift = 0; start < planes.size(); start += codes.size(), shift += 8) {
        for (std::size_t at = 0; at < codes.size(); ++at) {
            planes[start + at] = static_cast<std::uint8_t>(codes[at] >> shift);
        }
    }

    constexpr int compressionLevel = 1;
    std::vector<char> bytes(ZSTD_compressBound(planes.size()));
    const std::size_t size =
        ZSTD_compressCCtx(context, bytes.data(), bytes.size(), planes.data(), planes.size(), compressionLevel);
    if (ZSTD_isError(size) != 0) {
        return Error{ZSTD_getErrorName(size)};
    }
    bytes.resize(size);
    return bytes;
}

/// Takes rows from the south, and holds only one row of tiles for each level.
class PackWriter {
public:
    PackWriter(const Header& header, SafeFile& file) : header_(header), file_(file) {
        for (const Level& level : levelsOf(header.width, header.height)) {
            buffers_.push_back({level});
        }
        index_.resize(buffers_.back().level.endTile());
    }

    Status addRow(std::size_t number, std::span<const float> heights) {
        LevelBuffer& buffer = buffers_[number];
        const int row = buffer.rows++;
        const double perMetre = 1 / header_.stepMetres;
        const std::size_t start = buffer.band.size();
        buffer.band.resize(start + heights.size());
        std::transform(heights.begin(), heights.end(), buffer.band.begin() + static_cast<std::ptrdiff_t>(start),
                       [&](float height) {
                           return static_cast<std::uint32_t>(std::llrint((height - header_.lowest) * perMetre));
                       });
        const bool isLast = buffer.rows == buffer.level.height;
        Status status = buffer.rows % tileSide == 0 || isLast ? writeBand(buffer, row / tileSide) : Done{};
        if (!status || number + 1 == buffers_.size()) {
            return status;
        }

        // Each coarser sample is a 1-2-1 mean around every second one, clamped at the edges.
        std::vector<float> narrow(buffers_[number + 1].level.width);
        const int last = buffer.level.width - 1;
        for (int column = 0; column < std::ssize(narrow); ++column) {
            narrow[column] = static_cast<float>((double{heights[std::max(2 * column - 1, 0)]} +
                                                 2.0 * heights[std::min(2 * column, last)] +
                                                 heights[std::min(2 * column + 1, last)]) /
                                                4);
        }
        std::array<std::vector<float>, 2>& before = buffer.narrowed;
        before = row == 0 ? std::array{narrow, narrow} : std::move(before);
        if (row % 2 == 1) {
            status = addMean(number + 1, before[0], before[1], narrow);
        }
        if (status && isLast) {
            status = addMean(number + 1, row % 2 == 1 ? narrow : before[1], narrow, narrow);
        }
        before = {std::move(before[1]), std::move(narrow)};
        return status;
    }

    Status finish() {
        header_.indexOffset = written_;
        header_.indexChecksum = checksumOf(index_);
        header_.checksum = checksumOf(header_);
        const Status status = append(std::as_bytes(std::span(index_)));
        return status ? file_.writeAt(0, std::as_bytes(std::span(&header_, 1))) : status;
    }

private:
    struct LevelBuffer {
        Level level;
        int rows = 0;
        Steps band;
        /// The last two rows, at the next level's width.
        std::array<std::vector<float>, 2> narrowed;
    };

    Status addMean(std::size_t number, const std::vector<float>& south, const std::vector<float>& middle,
                   const std::vector<float>& north) {
        std::vector<float> mean(middle.size());
        for (std::size_t column = 0; column < mean.size(); ++column) {
            mean[column] = static_cast<float>((double{south[column]} + 2.0 * middle[column] + north[column]) / 4);
        }
        return addRow(number, mean);
    }

    Status writeBand(LevelBuffer& buffer, int up) {
        const Level& level = buffer.level;
        Steps steps;
        for (int across = 0; across < level.tilesAcross(); ++across) {
            steps.clear();
            for (std::ptrdiff_t row = 0; row < level.tileHeight(up); ++row) {
                const auto first = buffer.band.begin() + row * level.width + std::ptrdiff_t{across} * tileSide;
                steps.insert(steps.end(), first, first + level.tileWidth(across));
            }
            const Result<std::vector<char>> bytes = encodeTile(context_.get(), steps, level.tileWidth(across));
            if (!bytes) {
                return bytes.error();
            }
            const std::size_t tile = level.tile(across, up);
            index_[tile] = {written_, static_cast<std::uint32_t>(bytes->size()), checksumOf(*bytes, tile)};
            if (Status status = append(std::as_bytes(std::span(*bytes))); !status) {
                return status;
            }
        }
        buffer.band.clear();
        return Done{};
    }

    Status append(std::span<const std::byte> bytes) {
        written_ += bytes.size();
        return file_.writeAt(written_ - bytes.size(), bytes);
    }

    Header header_;
    SafeFile& file_;
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::vector<LevelBuffer> buffers_;
    std::vector<IndexEntry> index_;
    std::uint64_t written_ = sizeof(Header);
};

} // namespace

Status writePack(const PackShape& shape, const RowReader& rows, SafeFile& file) {
    if (!fields::inRange(shape.width, samplesPerSide) || !fields::inRange(shape.height, samplesPerSide)) {
        return Error{text::join("a pack holds ", samplesPerSide.min, " to ", samplesPerSide.max,
                                " samples along each side, not ", shape.width, " by ", shape.height)};
    }
    const HeightRange& range = shape.range;
    Header header{.width = shape.width,
                  .height = shape.height,
                  .spacingX = shape.spacingX,
                  .spacingZ = shape.spacingZ,
                  .lowest = range.min,
                  .highest = range.max};
    if (range.max > range.min && (!shape.wholeMetres || range.max - range.min > INT32_MAX)) {
        header.stepMetres = (range.max - range.min) / 65'535;
    }
    PackWriter writer(header, file);
    std::vector<float> line(shape.width);
    for (int row = 0; row < shape.height; ++row) {
        Status status = rows(row, line);
        if (status = status ? writer.addRow(0, line) : status; !status) {
            return status;
        }
    }
    return writer.finish();
}

Status writePack(const Raster& raster, bool wholeMetres, const std::filesystem::path& path) {
    Result<SafeFile> file = SafeFile::create(path);
    if (!file) {
        return file.error();
    }
    const Status written = writePack(
        {raster.width, raster.height, raster.spacingX, raster.spacingZ, statsOf(raster).range, wholeMetres},
        [&raster](int row, std::span<float> line) {
            std::copy_n(raster.heights.begin() + std::ptrdiff_t{row} * raster.width, raster.width, line.begin());
            return Status(Done{});
        },
        *file);
    return written ? file->commit() : written;
}

} // namespace farfield
