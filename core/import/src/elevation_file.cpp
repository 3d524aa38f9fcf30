#include "elevation_file.h"

#include "farfield/world/limits.h"
#include "farfield/world/text.h"

#include <gdal.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>

#include <array>
#include <memory>

namespace farfield {
namespace {

/// Only these: other drivers can be told by a file to read further files, or the network.
constexpr std::array<const char*, 3> drivers{"GTiff", "SRTMHGT", nullptr};
/// SRTM's marker, which files cut from it often keep without declaring it.
constexpr double usualVoid = -32'768;

/// Keeps GDAL's messages off the terminal, so that ours can quote them.
struct QuietGdal {
    QuietGdal() {
        CPLPushErrorHandler(CPLQuietErrorHandler);
        CPLErrorReset();
    }
    QuietGdal(const QuietGdal&) = delete;
    QuietGdal& operator=(const QuietGdal&) = delete;
    ~QuietGdal() { CPLPopErrorHandler(); }
};

std::string whyUnreadable(const std::filesystem::path& path, std::uintmax_t size) {
    if (text::lowerCase(path.extension().string()) == ".hgt") {
        return text::join("this is not a whole SRTM tile: one is named for its corner, as in N42E001.hgt, and has "
                          "2884802 or 25934402 bytes, where this has ",
                          size);
    }
    const std::string detail = CPLGetLastErrorMsg();
    return "this is neither a GeoTIFF nor an SRTM .hgt tile that can be read" +
           (detail.empty() ? "" : " (" + detail + ")");
}

double metresPerHeightUnit(GDALRasterBandH band) {
    const std::string unit = text::lowerCase(GDALGetRasterUnitType(band));
    if (unit == "us survey foot" || unit == "ftus" || unit == "us-ft") {
        return 1200.0 / 3937;
    }
    return unit == "ft" || unit == "foot" || unit == "feet" ? 0.3048 : 1;
}

bool readHeights(GDALRasterBandH band, Raster& raster, bool southFirst, bool eastFirst) {
    int hasNoData = 0;
    const double noData = GDALGetRasterNoDataValue(band, &hasNoData);
    const bool singlePrecision = GDALGetRasterDataType(band) == GDT_Float32;
    const double scale = GDALGetRasterScale(band, nullptr) * metresPerHeightUnit(band);
    const double offset = GDALGetRasterOffset(band, nullptr) * metresPerHeightUnit(band);
    raster.heights.resize(static_cast<std::size_t>(raster.width) * raster.height);
    std::vector<double> line(raster.width);
    for (int row = 0; row < raster.height; ++row) {
        if (GDALRasterIO(band, GF_Read, 0, row, raster.width, 1, line.data(), raster.width, 1, GDT_Float64, 0, 0) !=
            CE_None) {
            return false;
        }
        for (int column = 0; column < raster.width; ++column) {
            const double value = line[column];
            const double metres = value * scale + offset;
            const bool declared =
                hasNoData != 0 && std::abs(value - noData) <= (singlePrecision ? std::abs(noData) * 1e-7 : 0);
            const bool valid = !declared && value != usualVoid && std::abs(metres) <= limits::position;
            raster.at(eastFirst ? raster.width - 1 - column : column, southFirst ? row : raster.height - 1 - row) =
                valid ? static_cast<float>(metres) : std::numeric_limits<float>::quiet_NaN();
        }
    }
    return true;
}

Placement placementOf(GDALDatasetH dataset, const std::array<double, 6>& transform, const Raster& raster) {
    // The transform places the corners of pixels, and a sample lies at a pixel's centre.
    const auto lowest = [](double corner, double step, int count) {
        return corner + step * (step > 0 ? 0.5 : count - 0.5);
    };
    Placement placement{lowest(transform[0], transform[1], raster.width),
                        lowest(transform[3], transform[5], raster.height), std::abs(transform[1]),
                        std::abs(transform[5])};
    if (OGRSpatialReferenceH system = GDALGetSpatialRef(dataset)) {
        placement.inDegrees = OSRIsGeographic(system) != 0;
        placement.metresPerUnit = OSRGetLinearUnits(system, nullptr);
        const char* name = OSRGetName(system);
        placement.system = name != nullptr ? name : "unnamed";
    }
    return placement;
}

} // namespace

Result<ElevationFile> readElevationFile(const std::filesystem::path& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) {
        return errorIn(path, "cannot read the file: " + error.message());
    }
    GDALRegister_GTiff();
    GDALRegister_SRTMHGT();
    const QuietGdal quiet;
    // An absolute path cannot be mistaken for one of GDAL's connection strings.
    const std::unique_ptr<void, decltype(&GDALClose)> dataset(GDALOpenEx(std::filesystem::absolute(path).c_str(),
                                                                         GDAL_OF_RASTER | GDAL_OF_READONLY,
                                                                         drivers.data(), nullptr, nullptr),
                                                              GDALClose);
    if (dataset == nullptr || GDALGetRasterCount(dataset.get()) == 0) {
        return errorIn(path, whyUnreadable(path, size));
    }
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    const GDALColorInterp meaning = GDALGetRasterColorInterpretation(band);
    if (meaning == GCI_RedBand || meaning == GCI_PaletteIndex) {
        return errorIn(path, "this is a colour picture, not heights; export the elevation as a single band");
    }

    ElevationFile file{path, {GDALGetRasterXSize(dataset.get()), GDALGetRasterYSize(dataset.get())}};
    if (std::int64_t{file.raster.width} * file.raster.height > mostSamples) {
        return errorIn(path, text::join(file.raster.width, " by ", file.raster.height,
                                        " samples are past the limit of ", mostSamples));
    }
    std::array<double, 6> transform{};
    const bool placed = GDALGetGeoTransform(dataset.get(), transform.data()) == CE_None;
    if (placed && (transform[2] != 0 || transform[4] != 0)) {
        return errorIn(path, "the raster is rotated; turn it north-up first, for example with gdalwarp");
    }
    if (placed) {
        file.placement = placementOf(dataset.get(), transform, file.raster);
    }
    if (!readHeights(band, file.raster, placed && transform[5] > 0, placed && transform[1] < 0)) {
        return errorIn(path, text::join("the file is damaged or cut short (", CPLGetLastErrorMsg(), ")"));
    }
    return file;
}

} // namespace farfield
