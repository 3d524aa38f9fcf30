#pragma once

#include "farfield/authoring/raster.h"
#include "farfield/platform/platform.h"

#include <filesystem>
#include <functional>
#include <span>

namespace farfield {

/// Receives the progress, from 0 to 1. Return false to cancel.
using ProgressSink = std::function<bool(double)>;

/// A raster in a temporary file, so that one of any size can be put together in any order with little memory. It starts
/// as all voids.
class Spool {
public:
    static Result<Spool> create(const std::filesystem::path& folder, int width, int height);

    int width() const { return width_; }
    int height() const { return height_; }

    /// Rows count from the south. The heights may run on into the next rows.
    Status write(int column, int row, std::span<const float> heights);
    Status read(int column, int row, std::span<float> heights) const;

    Result<RasterStats> stats(const ProgressSink& progress) const;
    /// Like `fillVoids` on a Raster. Above `mostInMemory` samples it works in bands, guided by a coarse copy of the
    /// whole.
    Status fillVoids(const ProgressSink& progress, std::size_t mostInMemory = std::size_t{9} << 20);

private:
    Spool(platform::File file, int width, int height) : file_(std::move(file)), width_(width), height_(height) {}

    std::error_code seek(int column, int row) const;

    platform::File file_;
    int width_;
    int height_;
};

/// A small copy of a raster that is given in pieces: each sample is the mean of the valid ones in a square block.
class Thumbnail {
public:
    Thumbnail(int width, int height, int block);

    void add(int column, int row, std::span<const float> heights);
    Raster raster() const;

private:
    int block_;
    int across_;
    std::vector<std::pair<double, int>> sums_;
};

} // namespace farfield
