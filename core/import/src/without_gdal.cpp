// Stands in for gdal_file.cpp and geotiff.cpp when FARFIELD_IMPORTER is off.
#include "elevation_file.h"
#include "heightmap_file.h"

namespace farfield {

Result<ElevationFile> openWithGdal(const std::filesystem::path& path, const ImportRequest&) {
    return errorIn(path, "this build of Farfield has no GDAL (FARFIELD_IMPORTER is off), so it imports only .raw, .r16 "
                         "and .r32 files");
}

Status writeGeoTiff(const PackShape&, const LineSource&, SafeFile&) {
    return Error{"this build of Farfield has no GDAL (FARFIELD_IMPORTER is off), so it writes only .r32 heightmaps"};
}

bool isOwnGeoTiff(const std::filesystem::path&) {
    return false;
}

} // namespace farfield
