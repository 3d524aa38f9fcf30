#include "elevation_file.h"
#include "heightmap_file.h"

#include <fstream>

namespace farfield {
namespace {

Status forEachLine(const TerrainPack& pack, const ProgressSink& progress, const LineSink& sink) {
    const PackShape shape = pack.shape();
    const std::size_t width = shape.width;
    for (int end = shape.height; end > 0;) {
        Result<std::vector<float>> band =
            !progress || progress(1 - 1.0 * end / shape.height) ? pack.rowsAround(end - 1) : cancelled();
        if (!band) {
            return band.error();
        }
        for (std::size_t rows = band->size() / width; rows > 0; --rows, --end) {
            if (Status status = sink(shape.height - end, std::span(*band).subspan((rows - 1) * width, width));
                !status) {
                return status;
            }
        }
    }
    return Done{};
}

bool haveSameBytes(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::ifstream first(a, std::ios::binary);
    std::ifstream second(b, std::ios::binary);
    using Iterator = std::istreambuf_iterator<char>;
    return std::equal(Iterator(first), Iterator(), Iterator(second), Iterator());
}

Status writeHeights(const TerrainPack& pack, const std::filesystem::path& output, const ProgressSink& progress,
                    const OutputOptions& options) {
    Result<SafeFile> file = SafeFile::create(output);
    if (!file) {
        return file.error();
    }
    const LineSource lines = [&](const LineSink& sink) { return forEachLine(pack, progress, sink); };
    const bool isRaw = extensionOf(output) == ".r32";
    Status status = isRaw ? lines([&file](int line, std::span<float> heights) {
        return file->writeAt(line * heights.size_bytes(), std::as_bytes(heights));
    })
                          : writeGeoTiff(pack.shape(), lines, *file);
    // A file without a header cannot say who wrote it, and may well be the raster that the pack came from.
    const auto isEarlierOutput = [&](const std::filesystem::path& old) {
        return isRaw ? haveSameBytes(old, file->temporaryPath()) : isOwnGeoTiff(old);
    };
    status = status
                 ? checkOutput(output, {isRaw ? "these heights" : "a heightmap that Farfield wrote", isEarlierOutput},
                               options)
                 : status;
    return status ? file->commit() : status;
}

} // namespace

Status writeHeightmap(const std::filesystem::path& pack, const std::filesystem::path& output,
                      const ProgressSink& progress, OutputOptions options) {
    const std::string extension = extensionOf(output);
    if (extension != ".r32" && extension != ".tif" && extension != ".tiff") {
        return errorIn(output, "a heightmap is written as .r32 or .tif");
    }
    const Result<std::shared_ptr<TerrainPack>> opened = TerrainPack::open(pack);
    if (!opened) {
        return Error{"error: " + opened.error().message};
    }
    options.inputs.push_back(pack);
    const Status written = writeHeights(**opened, output, progress, options);
    return written ? written : errorIn(output, written.error().message);
}

} // namespace farfield
