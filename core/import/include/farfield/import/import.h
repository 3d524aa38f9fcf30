#pragma once

#include "farfield/import/spool.h"
#include "farfield/world/definition.h"
#include "farfield/writing/output_check.h"

#include <array>
#include <optional>

// An error here reads `path: error: cause`, and leaves everything on disk as it was.
namespace farfield {

enum class ByteOrder : std::uint8_t { little, big };

struct RawLayout {
    int width = 0;
    int height = 0;
    ByteOrder byteOrder = ByteOrder::little;
};

/// How a picture's red, green and blue hold a height.
enum class ColourPacking : std::uint8_t { mapbox, terrarium };

/// In metres from the south-western corner of all that the files cover.
struct Crop {
    double west = 0;
    double south = 0;
    double width = 0;
    double depth = 0;
};

struct ImportRequest {
    /// Several are placed by their georeferencing, or by `_x3_y7` in their names.
    std::vector<std::filesystem::path> files;
    std::filesystem::path folder;
    /// Metres between samples, in place of what the files say.
    std::optional<double> spacing;
    /// Replace a different world that is in the folder already.
    bool overwrite = false;
    ProgressSink progress;

    /// The columns and rows of each headerless file. Without them it must be square.
    std::optional<std::array<int, 2>> size;
    std::optional<ByteOrder> byteOrder;
    /// The metres that the lowest and the highest possible sample stand for; for floats, 0 and 1.
    std::optional<HeightRange> heightRange;
    /// The grid and LODs to use, in place of the proposed ones.
    std::optional<double> cellSize;
    std::vector<int> resolutions;
    /// Each file's first row is its southern one.
    bool southFirst = false;
    /// How far the player is to see, in metres.
    std::optional<double> viewDistance;
    /// The metres that a sample of 1 stands for, in place of what the files say.
    std::optional<double> heightUnit;
    /// Whole samples have a sign, though the file cannot say so.
    bool signedSamples = false;
    /// A sample that marks a void, in place of any that would be guessed. NaN says that there are no voids.
    std::optional<double> voidValue;
    std::optional<ColourPacking> packing;
    /// The columns and rows that neighbouring tiles share, in place of what comparing them finds.
    std::optional<int> overlap;
    std::optional<Crop> crop;
    /// Multiplies all heights, after everything else.
    double verticalScale = 1;
};

struct ImportResult {
    int width = 0;
    int height = 0;
    double spacingX = 0;
    double spacingZ = 0;
    RasterStats stats;
    std::filesystem::path world;
    std::filesystem::path pack;
    /// What was assumed because the files did not say, and what looks wrong.
    std::vector<std::string> assumptions;
    double cellSize = 0;
    /// The grid, LODs, blueprint, player and budget that are proposed. It names no pack.
    World proposed;
    /// The folder's world had a terrain already, whose design was kept in place of the proposed one.
    bool keptDesign = false;
    /// The terrain was added to a level's world, whose budget is not the proposed one.
    bool joinedLevel = false;
};

/// Writes a terrain pack and a world that streams it. The two change together, even if the process is killed. It waits
/// for another import into the same folder to end. If the folder has a level's world, the terrain is added to that.
/// A world from an earlier import of the same terrain keeps its design.
Result<ImportResult> importTerrain(const ImportRequest& request);

struct ImportPreview {
    /// `world` and `pack` are empty. Where tiles overlap, a void counts in each.
    ImportResult result;
    /// All that the files cover, whatever the crop. Its voids are filled.
    Raster thumbnail;
    /// The metres that the thumbnail covers, eastwards and northwards.
    std::array<double, 2> extent{};
    /// False if the samples are heights already.
    bool takesHeightRange = true;
};
/// Reads the files, and writes nothing.
Result<ImportPreview> previewImport(const ImportRequest& request, int thumbnailSide);

/// The same as an import, from a generated terrain of `side` by `side` samples. The request's files are not used.
Result<ImportResult> generateTerrain(const ImportRequest& request, int side, std::int64_t seed);

/// Whether its extension is one of those that can be imported, and whether it is one of the headerless.
bool isHeightmap(const std::filesystem::path& path);
bool isHeaderless(const std::filesystem::path& path);
/// The file's name without its extensions, and without a tile's place.
std::string terrainNameOf(const std::filesystem::path& path);
/// The size and byte order in which a headerless file is smoothest, if any fits it.
std::optional<RawLayout> guessLayout(const std::filesystem::path& path);

/// A pack's heights in metres at their own size, the northern row first: as little-endian floats for `.r32`, or a
/// GeoTIFF. Unless `options.force` is set, it replaces only an empty file or one that it wrote.
Status writeHeightmap(const std::filesystem::path& pack, const std::filesystem::path& output,
                      const ProgressSink& progress = {}, OutputOptions options = {});

} // namespace farfield
