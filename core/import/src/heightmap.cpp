#include "draft.h"
#include "farfield/terrain/pack.h"
#include "farfield/world/text.h"
#include "quiet_gdal.h"

#include <gdal_frmts.h>

#include <fstream>

namespace farfield {
namespace {

/// With its number from the north.
using LineWriter = std::function<bool(int line, std::span<float> heights)>;

Status writeLines(const TerrainPack& pack, const Draft& draft, const ProgressSink& progress, const LineWriter& write) {
    const PackShape shape = pack.shape();
    for (int end = shape.height; end > 0;) {
        Result<Raster> band =
            !progress || progress(1 - 1.0 * end / shape.height) ? pack.rowsAround(end - 1) : cancelled();
        if (!band) {
            return Error{"error: " + band.error().message};
        }
        for (int row = band->height - 1; row >= 0; --row, --end) {
            if (!write(shape.height - end, {&band->at(0, row), static_cast<std::size_t>(shape.width)})) {
                return draft.failure(std::generic_category().message(errno));
            }
        }
    }
    return Done{};
}

Status writeFloats(const TerrainPack& pack, const Draft& draft, const ProgressSink& progress) {
    std::ofstream file(draft.path(), std::ios::binary);
    Status status = writeLines(pack, draft, progress, [&file](int, std::span<float> heights) {
        return file
            .write(reinterpret_cast<const char*>(heights.data()), static_cast<std::streamsize>(heights.size_bytes()))
            .good();
    });
    file.close();
    return status && !file ? draft.failure(std::generic_category().message(errno)) : status;
}

Status writeGeoTiff(const TerrainPack& pack, const Draft& draft, const ProgressSink& progress) {
    GDALRegister_GTiff();
    const QuietGdal quiet;
    const PackShape shape = pack.shape();
    Dataset dataset(GDALCreate(GDALGetDriverByName("GTiff"), std::filesystem::absolute(draft.path()).c_str(),
                               shape.width, shape.height, 1, GDT_Float32, nullptr),
                    GDALClose);
    if (dataset == nullptr) {
        return draft.failure(CPLGetLastErrorMsg());
    }
    // In metres from the south-western sample.
    std::array transform{-shape.spacingX / 2, shape.spacingX, 0.0, (shape.height - 0.5) * shape.spacingZ, 0.0,
                         -shape.spacingZ};
    GDALSetGeoTransform(dataset.get(), transform.data());
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    Status status = writeLines(pack, draft, progress, [&](int line, std::span<float> heights) {
        return GDALRasterIO(band, GF_Write, 0, line, shape.width, 1, heights.data(), shape.width, 1, GDT_Float32, 0,
                            0) == CE_None &&
               (line % 64 != 63 || GDALFlushRasterCache(band) == CE_None);
    });
    dataset.reset();
    return status && CPLGetLastErrorType() >= CE_Failure ? draft.failure(CPLGetLastErrorMsg()) : status;
}

} // namespace

Status writeHeightmap(const std::filesystem::path& pack, const std::filesystem::path& output,
                      const ProgressSink& progress) {
    const std::string extension = text::lowerCase(output.extension().string());
    if (extension != ".r32" && extension != ".tif" && extension != ".tiff") {
        return errorIn(output, "a heightmap is written as .r32 or .tif");
    }
    const Result<std::shared_ptr<TerrainPack>> opened = TerrainPack::open(pack);
    if (!opened) {
        return Error{"error: " + opened.error().message};
    }
    const Draft draft(output);
    const Status written = (extension == ".r32" ? writeFloats : writeGeoTiff)(**opened, draft, progress);
    return written ? draft.commit() : written;
}

} // namespace farfield
