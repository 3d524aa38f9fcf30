#pragma once

#include "farfield/terrain/raster.h"

#include <filesystem>
#include <optional>

namespace farfield {

inline constexpr std::int64_t mostSamples = std::int64_t{1} << 29;

/// Where a raster lies, in its file's own units.
struct Placement {
    /// The south-western sample.
    double west = 0;
    double south = 0;
    double stepEast = 1;
    double stepNorth = 1;
    bool inDegrees = false;
    double metresPerUnit = 1;
    /// The coordinate system as text; empty if the file names none.
    std::string system;
};

/// Its raster's spacing is not set yet.
struct ElevationFile {
    std::filesystem::path path;
    Raster raster;
    std::optional<Placement> placement;
};

Result<ElevationFile> readElevationFile(const std::filesystem::path& path);

inline Error errorIn(const std::filesystem::path& path, const std::string& cause) {
    return {path.string() + ": error: " + cause};
}

} // namespace farfield
