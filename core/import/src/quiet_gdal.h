#pragma once

#include <cpl_conv.h>
#include <gdal.h>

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

} // namespace farfield
