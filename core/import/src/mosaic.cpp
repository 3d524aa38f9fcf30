#include "mosaic.h"

#include "farfield/world/text.h"

#include <limits>

namespace farfield {
namespace {

bool sameSampling(const Placement& a, const Placement& b) {
    const auto close = [](double x, double y) { return std::abs(x - y) <= 1e-6 * x; };
    return a.system == b.system && close(a.stepEast, b.stepEast) && close(a.stepNorth, b.stepNorth);
}

void paste(const Raster& part, int firstColumn, int firstRow, Raster& whole) {
    for (int row = 0; row < part.height; ++row) {
        for (int column = 0; column < part.width; ++column) {
            if (!std::isnan(part.at(column, row))) {
                whole.at(firstColumn + column, firstRow + row) = part.at(column, row);
            }
        }
    }
}

} // namespace

Result<ElevationFile> joinFiles(std::vector<ElevationFile> files) {
    if (files.size() == 1) {
        return std::move(files.front());
    }
    std::vector<Placement> placements;
    for (const ElevationFile& file : files) {
        if (!file.placement) {
            return errorIn(file.path, "the file has no georeferencing, so it cannot be placed beside the others");
        }
        placements.push_back(*file.placement);
        if (!sameSampling(placements.front(), placements.back())) {
            return errorIn(file.path, "its coordinate system or sample spacing differs from that of " +
                                          files.front().path.string() + "; resample one to match");
        }
    }
    Placement whole = placements.front();
    for (const Placement& part : placements) {
        whole.west = std::min(whole.west, part.west);
        whole.south = std::min(whole.south, part.south);
    }
    const auto firstColumn = [&](std::size_t part) {
        return std::round((placements[part].west - whole.west) / whole.stepEast);
    };
    const auto firstRow = [&](std::size_t part) {
        return std::round((placements[part].south - whole.south) / whole.stepNorth);
    };
    double width = 0;
    double height = 0;
    for (std::size_t part = 0; part < files.size(); ++part) {
        width = std::max(width, firstColumn(part) + files[part].raster.width);
        height = std::max(height, firstRow(part) + files[part].raster.height);
    }
    if (!(width * height <= mostSamples)) {
        return errorIn(files.back().path,
                       text::join("together the files span ", width, " by ", height, " samples, past the limit of ",
                                  mostSamples, "; are they all neighbours?"));
    }

    Raster raster{static_cast<int>(width), static_cast<int>(height)};
    raster.heights.assign(static_cast<std::size_t>(width * height), std::numeric_limits<float>::quiet_NaN());
    for (std::size_t part = 0; part < files.size(); ++part) {
        paste(files[part].raster, static_cast<int>(firstColumn(part)), static_cast<int>(firstRow(part)), raster);
    }
    return ElevationFile{files.front().path, std::move(raster), whole};
}

} // namespace farfield
