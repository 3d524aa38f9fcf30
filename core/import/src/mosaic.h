#pragma once

#include "elevation_file.h"

namespace farfield {

/// Joins files by their placements. Shared edges count once, and what no file covers is void.
Result<ElevationFile> joinFiles(std::vector<ElevationFile> files);

} // namespace farfield
