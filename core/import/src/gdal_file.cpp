#include "elevation_file.h"

#include "farfield/terrain/pack_layout.h"
#include "farfield/world/limits.h"
#include "farfield/world/text.h"
#include "quiet_gdal.h"

#include <gdal_frmts.h>
#include <ogr_srs_api.h>

#include <array>
#include <bit>
#include <cpl_string.h>
#include <fstream>
#include <memory>

namespace farfield {
namespace {

/// Only these: other drivers can be told by a file to read further files, or the network.
constexpr std::array<const char*, 5> drivers{"GTiff", "SRTMHGT", "AAIGrid", "PNG", nullptr};

std::string whyUnreadable(const std::filesystem::path& path) {
    std::error_code ignored;
    if (extensionOf(path) == ".hgt") {
        return text::join("this is not a whole SRTM tile: one is named for its corner, as in N42E001.hgt, and has "
                          "2884802 or 25934402 bytes, where this has ",
                          std::filesystem::file_size(path, ignored));
    }
    const std::string detail = CPLGetLastErrorMsg();
    return "this is neither a GeoTIFF, an SRTM .hgt tile, an ESRI ASCII grid nor a PNG that can be read; name a "
           "headerless file .raw, .r16 or .r32" +
           (detail.empty() ? "" : " (" + detail + ")");
}

double metresPerHeightUnit(GDALRasterBandH band) {
    const std::string unit = text::lowerCase(GDALGetRasterUnitType(band));
    if (unit == "us survey foot" || unit == "ftus" || unit == "us-ft") {
        return 1200.0 / 3937;
    }
    return unit == "ft" || unit == "foot" || unit == "feet" ? 0.3048 : 1;
}

/// Many terrain tools save their greys as three equal colours.
bool isGrey(GDALDatasetH dataset, int width, int height) {
    std::vector<double> line(static_cast<std::size_t>(width) * 3);
    for (const int row : {0, std::min(height / 2, 256)}) {
        if (GDALGetRasterCount(dataset) < 3 ||
            GDALDatasetRasterIO(dataset, GF_Read, 0, row, width, 1, line.data(), width, 1, GDT_Float64, 3, nullptr, 0,
                                0, 0) != CE_None ||
            !std::equal(line.begin() + width, line.end(), line.begin())) {
            return false;
        }
    }
    return true;
}

/// GDAL 3.6 gives the samples of an interlaced 16-bit PNG with their bytes swapped. This asks the GDAL that is in use.
bool hasSwappedBytes(const std::filesystem::path& path) {
    std::array<char, 29> header{};
    std::ifstream(path, std::ios::binary).read(header.data(), header.size());
    if (std::string_view(&header[1], 3) != "PNG" || header[24] != 16 || header[28] == 0) {
        return false;
    }
    static const bool swaps = [] {
        std::string bytes = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABEAAAAAEd6XeAAA"
                            "AAC0lEQVR4nGNgYAQAAAQAAr96P0oAAAAASUVORK5CYII="; // one sample of 1
        auto* data = reinterpret_cast<GByte*>(bytes.data());
        constexpr const char* name = "/vsimem/farfield-probe.png";
        VSIFCloseL(VSIFileFromMemBuffer(name, data, CPLBase64DecodeInPlace(data), FALSE));
        std::uint16_t sample = 0;
        if (const Dataset probe = openDataset(name)) {
            std::ignore =
                GDALRasterIO(GDALGetRasterBand(probe.get(), 1), GF_Read, 0, 0, 1, 1, &sample, 1, 1, GDT_UInt16, 0, 0);
        }
        VSIUnlink(name);
        return sample == 256;
    }();
    return swaps;
}

struct ReadOptions {
    Scaling scaling;
    bool southFirst = false;
    bool eastFirst = false;
};

Status readHeights(const std::filesystem::path& path, const ReadOptions& how, const RowSink& sink) {
    const QuietGdal quiet;
    const Dataset dataset = openDataset(path);
    if (dataset == nullptr) {
        return errorIn(path, whyUnreadable(path));
    }
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    const int width = GDALGetRasterBandXSize(band);
    const int height = GDALGetRasterBandYSize(band);
    int hasNoData = 0;
    const double noData = GDALGetRasterNoDataValue(band, &hasNoData);
    const double slack = hasNoData == 0 ? -1 : GDALGetRasterDataType(band) == GDT_Float32 ? std::abs(noData) * 1e-7 : 0;
    int blockWidth = 0;
    int blockHeight = 0;
    GDALGetBlockSize(band, &blockWidth, &blockHeight);
    std::vector<double> line(width);
    std::vector<float> heights(width);
    const bool swapped = hasSwappedBytes(path);
    Status status = Done{};
    for (int row = 0; row < height && status; ++row) {
        if (row % std::max(blockHeight, 1) == 0) { // or GDAL's cache would grow to a share of all memory
            for (int number = 1; number <= GDALGetRasterCount(dataset.get()); ++number) {
                GDALFlushRasterCache(GDALGetRasterBand(dataset.get(), number));
            }
        }
        if (GDALRasterIO(band, GF_Read, 0, row, width, 1, line.data(), width, 1, GDT_Float64, 0, 0) != CE_None) {
            return errorIn(path, text::join("the file is damaged or cut short (", CPLGetLastErrorMsg(), ")"));
        }
        for (int column = 0; column < width; ++column) {
            const double value = swapped ? std::rotl(static_cast<std::uint16_t>(line[column]), 8) : line[column];
            const double metres = value * how.scaling.scale + how.scaling.offset;
            const bool valid =
                !(std::abs(value - noData) <= slack) && value != usualVoid && std::abs(metres) <= limits::position;
            heights[how.eastFirst ? width - 1 - column : column] = valid ? static_cast<float>(metres) : std::nanf("");
        }
        status = sink(how.southFirst ? row : height - 1 - row, heights);
    }
    return status;
}

Placement placementOf(GDALDatasetH dataset, const std::array<double, 6>& transform, const ElevationFile& raster) {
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

Dataset openDataset(const std::filesystem::path& path) {
    [[maybe_unused]] static const bool registered = [] {
        GDALRegister_GTiff();
        GDALRegister_SRTMHGT();
        GDALRegister_AAIGrid();
        GDALRegister_PNG();
        return true;
    }();
    // An absolute path cannot be mistaken for one of GDAL's connection strings.
    return {GDALOpenEx(toUtf8(std::filesystem::absolute(path)).c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY,
                       drivers.data(), nullptr, nullptr),
            GDALClose};
}

Result<ElevationFile> openWithGdal(const std::filesystem::path& path, const ImportRequest& request) {
    const QuietGdal quiet;
    const Dataset dataset = openDataset(path);
    if (dataset == nullptr || GDALGetRasterCount(dataset.get()) == 0) {
        return errorIn(path, whyUnreadable(path));
    }
    ElevationFile file{path, GDALGetRasterXSize(dataset.get()), GDALGetRasterYSize(dataset.get())};
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    const GDALColorInterp meaning = GDALGetRasterColorInterpretation(band);
    if (meaning == GCI_PaletteIndex || (meaning == GCI_RedBand && (file.width > pack::samplesPerSide.max ||
                                                                   !isGrey(dataset.get(), file.width, file.height)))) {
        return errorIn(path, "this is a colour picture, not heights; export the elevation as a single band");
    }
    std::array<double, 6> transform{};
    const bool placed = GDALGetGeoTransform(dataset.get(), transform.data()) == CE_None;
    if (placed && (transform[2] != 0 || transform[4] != 0)) {
        return errorIn(path, "the raster is rotated; turn it north-up first, for example with gdalwarp");
    }
    if (placed) {
        file.placement = placementOf(dataset.get(), transform, file);
    }

    const GDALDataType type = GDALGetRasterDataType(band);
    const double unit = metresPerHeightUnit(band);
    ReadOptions how{{GDALGetRasterScale(band, nullptr) * unit, GDALGetRasterOffset(band, nullptr) * unit},
                    placed && transform[5] > 0,
                    placed && transform[1] < 0};
    if (request.heightRange && type != GDT_Byte && type != GDT_UInt16 && GDALDataTypeIsFloating(type) == 0) {
        return errorIn(path, "its samples are heights already; --height-range is for unsigned 8- and 16-bit samples, "
                             "and for floats from 0 to 1");
    }
    if (request.heightRange) {
        how.scaling =
            Scaling::of(*request.heightRange, GDALDataTypeIsFloating(type) != 0 ? 0 : GDALGetDataTypeSizeBits(type));
    } else if ((!placed || std::string_view(GDALGetDriverShortName(GDALGetDatasetDriver(dataset.get()))) == "PNG") &&
               (type == GDT_Byte || type == GDT_UInt16)) {
        file.assumptions.emplace_back(samplesAreMetres);
    }
    if (type == GDT_Byte) {
        file.assumptions.emplace_back(terracing);
    }
    file.read = [path, how](const RowSink& sink) { return readHeights(path, how, sink); };
    return file;
}

} // namespace farfield
