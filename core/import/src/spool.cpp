#include "farfield/import/spool.h"

#include "farfield/writing/safe_file.h"

#include <array>
#include <bit>
#include <utility>

namespace farfield {
namespace {

/// Samples are stored with their bits inverted, so that the zeros of what was never written read as NaN.
float inverted(float value) {
    return std::bit_cast<float>(~std::bit_cast<std::uint32_t>(value));
}

Status spoolStatus(const std::error_code& error) {
    return error ? Error{"cannot use a temporary file: " + error.message()} : Status(Done{});
}

/// Interpolates between the centres of the coarse raster's blocks.
float guessFrom(const Raster& coarse, int block, int column, int row) {
    const double x = std::clamp((column + 0.5) / block - 0.5, 0.0, coarse.width - 1.0);
    const double z = std::clamp((row + 0.5) / block - 0.5, 0.0, coarse.height - 1.0);
    const auto along = [&](int line) {
        const int west = static_cast<int>(x);
        return std::lerp(double{coarse.at(west, line)}, double{coarse.at(std::min(west + 1, coarse.width - 1), line)},
                         x - west);
    };
    const int south = static_cast<int>(z);
    return static_cast<float>(std::lerp(along(south), along(std::min(south + 1, coarse.height - 1)), z - south));
}

} // namespace

Result<Spool> Spool::create(const std::filesystem::path& folder, int width, int height) {
    std::error_code error;
    Spool spool({folder / temporaryName(".farfield-spool-"), platform::File::Mode::temporary, error}, width, height);
    // Writing the last sample gives the file its size.
    const std::array lastSample{std::bit_cast<float>(~0U)};
    const Status status = error ? spoolStatus(error) : spool.write(width - 1, height - 1, lastSample);
    return status ? Result(std::move(spool)) : status.error();
}

std::error_code Spool::seek(int column, int row) const {
    return file_.seek((static_cast<std::uint64_t>(row) * width_ + column) * sizeof(float));
}

Status Spool::write(int column, int row, std::span<const float> heights) {
    std::vector<float> stored(heights.size());
    std::transform(heights.begin(), heights.end(), stored.begin(), inverted);
    const std::error_code error = seek(column, row);
    return spoolStatus(error ? error : file_.write(std::as_bytes(std::span(stored))));
}

Status Spool::read(int column, int row, std::span<float> heights) const {
    std::error_code error = seek(column, row);
    error = error ? error : file_.read(std::as_writable_bytes(heights));
    std::transform(heights.begin(), heights.end(), heights.begin(), inverted);
    return spoolStatus(error);
}

Result<RasterStats> Spool::stats(const ProgressSink& progress) const {
    RasterStats result;
    std::vector<float> line(width_);
    for (int row = 0; row < height_; ++row) {
        if (const Status status = progress(1.0 * row / height_) ? read(0, row, line) : cancelled(); !status) {
            return status.error();
        }
        result.add(line);
    }
    return result;
}

Status Spool::fillVoids(const ProgressSink& progress, std::size_t mostInMemory) {
    constexpr int margin = 16;
    const int bandRows = std::max(static_cast<int>(std::min<std::size_t>(mostInMemory / width_, height_)), 1);
    const int block =
        std::max(8, static_cast<int>(std::sqrt(4.0 * width_ * height_ / static_cast<double>(mostInMemory))));
    Raster holes;
    Raster coarse;
    if (bandRows < height_) {
        Thumbnail thumbnail(width_, height_, block);
        std::vector<float> line(width_);
        for (int row = 0; row < height_; ++row) {
            if (Status status = progress(0.2 * row / height_) ? read(0, row, line) : cancelled(); !status) {
                return status;
            }
            thumbnail.add(0, row, line);
        }
        coarse = holes = thumbnail.raster();
        farfield::fillVoids(coarse);
    }
    for (int start = 0; start < height_; start += bandRows) {
        const int first = std::max(start - margin, 0);
        const int end = std::min(start + bandRows, height_);
        Raster band{width_, std::min(end + margin, height_) - first};
        band.heights.resize(static_cast<std::size_t>(width_) * band.height);
        if (Status status = progress(0.2 + 0.8 * start / height_) ? read(0, first, band.heights) : cancelled();
            !status) {
            return status;
        }
        for (int row = 0; row < band.height && !holes.heights.empty(); ++row) {
            for (int column = 0; column < width_; ++column) { // deep in a void, the band alone knows too little
                if (std::isnan(band.at(column, row)) && std::isnan(holes.at(column / block, (first + row) / block))) {
                    band.at(column, row) = guessFrom(coarse, block, column, first + row);
                }
            }
        }
        farfield::fillVoids(band);
        const std::size_t length = width_;
        if (Status status =
                write(0, start, std::span(band.heights).subspan(length * (start - first), length * (end - start)));
            !status) {
            return status;
        }
    }
    return Done{};
}

Thumbnail::Thumbnail(int width, int height, int block)
    : block_(block),
      across_((width + block - 1) / block),
      sums_(static_cast<std::size_t>(across_) * ((height + block - 1) / block)) {}

void Thumbnail::add(int column, int row, std::span<const float> heights) {
    for (const float height : heights) {
        auto& [sum, count] = sums_[static_cast<std::size_t>(row / block_) * across_ + column++ / block_];
        sum += std::isnan(height) ? 0 : height;
        count += std::isnan(height) ? 0 : 1;
    }
}

Raster Thumbnail::raster() const {
    Raster result{across_, static_cast<int>(sums_.size() / across_), 1.0 * block_, 1.0 * block_};
    for (const auto& [sum, count] : sums_) {
        result.heights.push_back(count > 0 ? static_cast<float>(sum / count) : std::nanf(""));
    }
    return result;
}

} // namespace farfield
