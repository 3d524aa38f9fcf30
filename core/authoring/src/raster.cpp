#include "farfield/authoring/raster.h"

#include <limits>

namespace farfield {
namespace {

/// Half the size, where a sample is the mean of up to four valid ones.
Raster halved(const Raster& raster) {
    Raster half{(raster.width + 1) / 2, (raster.height + 1) / 2};
    half.heights.reserve(static_cast<std::size_t>(half.width) * half.height);
    for (int row = 0; row < raster.height; row += 2) {
        for (int column = 0; column < raster.width; column += 2) {
            double sum = 0;
            int count = 0;
            for (int corner = 0; corner < 4; ++corner) {
                const float height = raster.at(std::min(column + corner % 2, raster.width - 1),
                                               std::min(row + corner / 2, raster.height - 1));
                sum += std::isnan(height) ? 0 : height;
                count += std::isnan(height) ? 0 : 1;
            }
            half.heights.push_back(count == 0 ? std::numeric_limits<float>::quiet_NaN()
                                              : static_cast<float>(sum / count));
        }
    }
    return half;
}

} // namespace

void RasterStats::add(std::span<const float> heights) {
    for (const double height : heights) {
        if (std::isnan(height)) {
            ++voids;
        } else {
            range = {std::min(range.min, height), std::max(range.max, height)};
            wholeNumbers = wholeNumbers && height == std::floor(height);
        }
    }
}

RasterStats statsOf(const Raster& raster) {
    RasterStats result;
    result.add(raster.heights);
    return result;
}

// A coarser copy, filled in the same way, gives each void a first guess, and relaxing joins that to the rim. Every
// step takes a mean, so no height can leave the valid range.
void fillVoids(Raster& raster) {
    std::vector<std::pair<int, int>> voids;
    for (int row = 0; row < raster.height; ++row) {
        for (int column = 0; column < raster.width; ++column) {
            if (std::isnan(raster.at(column, row))) {
                voids.emplace_back(column, row);
            }
        }
    }
    if (voids.empty() || voids.size() == raster.heights.size()) {
        return;
    }
    Raster coarse = halved(raster);
    fillVoids(coarse);
    for (const auto& [column, row] : voids) {
        raster.at(column, row) = coarse.at(column / 2, row / 2);
    }
    constexpr int relaxations = 12;
    for (int pass = 0; pass < relaxations; ++pass) {
        for (const auto& [column, row] : voids) {
            const double sum = static_cast<double>(raster.at(std::max(column - 1, 0), row)) +
                               raster.at(std::min(column + 1, raster.width - 1), row) +
                               raster.at(column, std::max(row - 1, 0)) +
                               raster.at(column, std::min(row + 1, raster.height - 1));
            raster.at(column, row) = static_cast<float>(sum / 4);
        }
    }
}

} // namespace farfield
