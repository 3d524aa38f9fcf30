#pragma once

#include "farfield/import/import.h"
#include "farfield/terrain/pack.h"
#include "farfield/writing/safe_file.h"

namespace farfield {

/// Takes one row of heights, with its number from the north.
using LineSink = std::function<Status(int line, std::span<float> heights)>;
/// Passes every row to the sink, from north to south, and stops at the first error.
using LineSource = std::function<Status(const LineSink&)>;

Status writeGeoTiff(const PackShape& shape, const LineSource& lines, SafeFile& file);
/// Whether the file is a GeoTIFF as `writeGeoTiff` makes them, and not some other raster.
bool isOwnGeoTiff(const std::filesystem::path& path);

} // namespace farfield
