#pragma once

#include <cpl_conv.h>
#include <gdal.h>

#include <filesystem>
#include <memory>

namespace farfield {

/// Keeps GDAL's messages off the terminal, so that ours can quote them, and GDAL away from the side files that can name
/// other files.
struct QuietGdal {
    QuietGdal() {
        CPLPushErrorHandler(CPLQuietErrorHandler);
        CPLErrorReset();
        CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", "NO");
    }
    QuietGdal(const QuietGdal&) = delete;
    QuietGdal& operator=(const QuietGdal&) = delete;
    ~QuietGdal() {
        CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", nullptr);
        CPLPopErrorHandler();
    }
};

using Dataset = std::unique_ptr<void, decltype(&GDALClose)>;

/// Opens a raster for reading, with only the drivers that are safe on unknown files. Null if it cannot.
Dataset openDataset(const std::filesystem::path& path);

} // namespace farfield
