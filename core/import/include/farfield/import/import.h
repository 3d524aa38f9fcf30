#pragma once

#include "farfield/terrain/raster.h"

#include <filesystem>
#include <functional>
#include <optional>

namespace farfield {

struct ImportRequest {
    /// SRTM tiles or GeoTIFFs. Several are placed by their georeferencing.
    std::vector<std::filesystem::path> files;
    std::filesystem::path folder;
    /// Metres between samples, in place of what the files say.
    std::optional<double> spacing;
    /// Replace a different world that is in the folder already.
    bool overwrite = false;
    /// Is told the share that is done, from 0 to 1. False cancels the import.
    std::function<bool(double)> progress;
};

struct ImportResult {
    int width = 0;
    int height = 0;
    double spacingX = 0;
    double spacingZ = 0;
    RasterSurvey survey;
    std::filesystem::path world;
    std::filesystem::path pack;
    /// What was assumed because the files did not say.
    std::vector<std::string> assumptions;
};

/// Writes a terrain pack and a world that streams it. An error reads `path: error: cause`, and leaves the folder as it
/// was.
Result<ImportResult> importTerrain(const ImportRequest& request);

} // namespace farfield
