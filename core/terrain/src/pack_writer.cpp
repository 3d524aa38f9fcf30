#include "farfield/terrain/pack.h"
#include "farfield/world/text.h"
#include "pack_layout.h"
#include "tile_codec.h"

#include <fstream>

namespace farfield {
namespace {

using namespace pack;

/// Takes rows from the south, and holds of each level only one row of tiles.
class Writer {
public:
    Writer(const Header& header, const std::filesystem::path& path) : header_(header), file_(path, std::ios::binary) {
        for (const Level& level : levelsOf(header.width, header.height)) {
            stages_.push_back({level});
        }
        index_.resize(stages_.back().level.endTile());
        write(std::span(&header_, 1));
    }

    Status addRow(std::size_t number, std::span<const float> heights) {
        Stage& stage = stages_[number];
        const int row = stage.rows++;
        const double perMetre = 1 / header_.stepMetres;
        const std::size_t start = stage.band.size();
        stage.band.resize(start + heights.size());
        std::transform(heights.begin(), heights.end(), stage.band.begin() + static_cast<std::ptrdiff_t>(start),
                       [&](float height) {
                           return static_cast<std::uint32_t>(std::llrint((height - header_.lowest) * perMetre));
                       });
        const bool isLast = stage.rows == stage.level.height;
        Status status = stage.rows % tileSide == 0 || isLast ? writeBand(stage, row / tileSide) : Done{};
        if (!status || number + 1 == stages_.size()) {
            return status;
        }

        // Each coarser sample is a 1-2-1 mean around every second one, with the edges going on.
        std::vector<float> narrow(stages_[number + 1].level.width);
        const int last = stage.level.width - 1;
        for (int column = 0; column < std::ssize(narrow); ++column) {
            narrow[column] = static_cast<float>((double{heights[std::max(2 * column - 1, 0)]} +
                                                 2.0 * heights[std::min(2 * column, last)] +
                                                 heights[std::min(2 * column + 1, last)]) /
                                                4);
        }
        std::array<std::vector<float>, 2>& before = stage.narrowed;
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
        write(std::span(index_));
        file_.seekp(0);
        write(std::span(&header_, 1));
        file_.close();
        return status();
    }

private:
    struct Stage {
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

    Status writeBand(Stage& stage, int up) {
        const Level& level = stage.level;
        Steps steps;
        for (int across = 0; across < level.tilesAcross(); ++across) {
            steps.clear();
            for (std::ptrdiff_t row = 0; row < level.tileHeight(up); ++row) {
                const auto first = stage.band.begin() + row * level.width + std::ptrdiff_t{across} * tileSide;
                steps.insert(steps.end(), first, first + level.tileWidth(across));
            }
            const Result<std::vector<char>> bytes = encodeTile(steps, level.tileWidth(across));
            if (!bytes) {
                return bytes.error();
            }
            const std::size_t tile = level.tile(across, up);
            index_[tile] = {written_, static_cast<std::uint32_t>(bytes->size()), checksumOf(*bytes, tile)};
            write(std::span(*bytes));
        }
        stage.band.clear();
        return status();
    }

    template <class T>
    void write(std::span<T> items) {
        file_.write(reinterpret_cast<const char*>(items.data()), static_cast<std::streamsize>(items.size_bytes()));
        written_ += items.size_bytes();
    }

    Status status() const { return file_ ? Status(Done{}) : Error{std::generic_category().message(errno)}; }

    Header header_;
    std::ofstream file_;
    std::vector<Stage> stages_;
    std::vector<IndexEntry> index_;
    std::uint64_t written_ = 0;
};

} // namespace

Status writePack(const PackShape& shape, const RowReader& rows, const std::filesystem::path& path) {
    if (std::min(shape.width, shape.height) < 2 || std::max(shape.width, shape.height) > mostSamplesAlong) {
        return Error{text::join("a pack holds 2 to ", mostSamplesAlong, " samples along each side, not ", shape.width,
                                " by ", shape.height)};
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
    Writer writer(header, path);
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
    return writePack(
        {raster.width, raster.height, raster.spacingX, raster.spacingZ, survey(raster).range, wholeMetres},
        [&raster](int row, std::span<float> line) {
            std::copy_n(raster.heights.begin() + std::ptrdiff_t{row} * raster.width, raster.width, line.begin());
            return Status(Done{});
        },
        path);
}

} // namespace farfield
