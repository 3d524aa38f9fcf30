#include "farfield/import/import.h"

#include "farfield/authoring/pack_writer.h"
#include "farfield/terrain/noise.h"
#include "farfield/terrain/pack.h"
#include "farfield/world/ranges.h"
#include "folder_world.h"
#include "mosaic.h"
#include "starter_world.h"
#include "world_and_pack.h"

#include <numbers>
#include <regex>
#include <thread>

namespace farfield {
namespace {

namespace fs = std::filesystem;

/// Metres in a degree eastwards and northwards, on the WGS 84 ellipsoid.
std::pair<double, double> metresPerDegree(double latitude) {
    constexpr double radius = 6'378'137;
    constexpr double eccentricitySquared = 6.69437999014e-3;
    constexpr double radians = std::numbers::pi / 180;
    const double bulge = 1 - eccentricitySquared * std::pow(std::sin(latitude * radians), 2);
    return {radius * radians * std::cos(latitude * radians) / std::sqrt(bulge),
            radius * radians * (1 - eccentricitySquared) / std::pow(bulge, 1.5)};
}

void setSpacing(const Mosaic& mosaic, std::optional<double> given, ImportResult& result) {
    std::vector<std::string>& assumptions = result.assumptions;
    if (given || !mosaic.placement) {
        result.spacingX = result.spacingZ = given.value_or(1);
        if (!given) {
            assumptions.emplace_back(
                "the file has no georeferencing, so samples are taken to be 1 m apart; set --spacing");
        }
        return;
    }
    const Placement& placement = *mosaic.placement;
    const double north = placement.south + placement.stepNorth * (result.height - 1);
    const double east = placement.west + placement.stepEast * (result.width - 1);
    bool inDegrees = placement.inDegrees;
    if (placement.system.empty()) {
        inDegrees = placement.south >= -90.5 && north <= 90.5 && placement.west >= -180.5 && east <= 360.5 &&
                    (placement.stepEast < 0.05 || (placement.south < 0 && north > 0 && east - placement.west >= 355));
        assumptions.push_back(std::string("the file names no coordinate system, so its spacing is taken to be in ") +
                              (inDegrees ? "degrees" : "metres") + "; --spacing overrides it");
    }
    const auto [eastwards, northwards] = inDegrees ? metresPerDegree((placement.south + north) / 2)
                                                   : std::pair(placement.metresPerUnit, placement.metresPerUnit);
    result.spacingX = placement.stepEast * eastwards;
    result.spacingZ = placement.stepNorth * northwards;
}

/// Maps one phase's progress onto a part of the whole.
ProgressSink progressBetween(const ImportRequest& request, double from, double to) {
    return
        [&request, from, to](double done) { return !request.progress || request.progress(std::lerp(from, to, done)); };
}

/// Fills in everything in the result except the height statistics and the paths.
Result<ImportResult> describe(const Mosaic& mosaic, const ImportRequest& request) {
    const fs::path& path = mosaic.parts.front().file.path;
    ImportResult result{.width = mosaic.width, .height = mosaic.height, .assumptions = mosaic.assumptions};
    if (mosaic.width < 2 || mosaic.height < 2) {
        return errorIn(path, "a terrain needs at least 2 by 2 samples");
    }
    setSpacing(mosaic, request.spacing, result);
    if (!fields::inRange(result.spacingX, fields::cellSize) || !fields::inRange(result.spacingZ, fields::cellSize) ||
        !limits::allows({result.spacingX * result.width, 0, result.spacingZ * result.height})) {
        return errorIn(path, "samples must be at least 1 mm apart, and span at most 10^12 m; set --spacing");
    }
    if (const auto error = request.cellSize ? rangeError(*request.cellSize, fields::cellSize) : std::nullopt) {
        return errorIn(path, "the cell size " + *error);
    }
    for (const int resolution : request.resolutions) {
        if (const auto error = rangeError(resolution, fields::lodResolution)) {
            return errorIn(path, "a resolution " + *error);
        }
    }
    const Status proposed = proposeDesign(result, request);
    return proposed ? Result(std::move(result)) : errorIn(path, proposed.error().message);
}

using PieceSink = std::function<Status(int column, int row, std::span<const float> heights)>;

Status readParts(const Mosaic& mosaic, const ProgressSink& progress, const PieceSink& sink) {
    double rows = 0;
    for (const Mosaic::Part& part : mosaic.parts) {
        rows += part.file.height;
    }
    double done = 0;
    for (const Mosaic::Part& part : mosaic.parts) {
        Status status = part.file.read([&](int row, std::span<const float> heights) {
            const Status taken = progress(done++ / rows) ? sink(part.column, part.row + row, heights) : cancelled();
            return taken ? taken : errorIn(part.file.path, taken.error().message);
        });
        if (!status) {
            return status;
        }
    }
    return Done{};
}

/// Where files overlap, a void in one does not hide a height in the other.
Status paste(Spool& spool, int column, int row, std::span<const float> heights, bool mayOverlap) {
    if (!mayOverlap || std::none_of(heights.begin(), heights.end(), [](float height) { return std::isnan(height); })) {
        return spool.write(column, row, heights);
    }
    std::vector<float> merged(heights.size());
    const Status read = spool.read(column, row, merged);
    std::transform(heights.begin(), heights.end(), merged.begin(), merged.begin(),
                   [](float fresh, float old) { return std::isnan(fresh) ? old : fresh; });
    return read ? spool.write(column, row, merged) : read;
}

Error allVoid(const Mosaic& mosaic) {
    return errorIn(mosaic.parts.front().file.path, "every sample is a void, so there are no heights to import");
}

/// A world and a pack must be regular files, and neither may be one of the heightmaps.
Status checkTargets(const ImportRequest& request, const ImportResult& result) {
    for (const fs::path& target : {result.world, result.pack}) {
        const Status allowed = platform::isStream(target)
                                   ? Error{"this is a pipe or a device, not a file; choose another folder"}
                                   : checkOutput(target, {}, {.force = true, .inputs = request.files});
        if (!allowed) {
            return errorIn(target, allowed.error().message);
        }
    }
    return Done{};
}

bool holdsData(const fs::path& path) {
    std::error_code error;
    return fs::file_size(path, error) > 0 && !error;
}

/// Whether the same command may have written the world. Its text cannot say, since each version proposes other LODs.
bool isEarlierImport(const World& world, const ImportRequest& request, const ImportResult& result,
                     const std::string& name) {
    const auto pack = TerrainPack::open(result.pack);
    if (!pack || world.name != name || request.viewDistance) {
        return false;
    }
    const auto& shape = (*pack)->shape();
    return shape.width == result.width && shape.height == result.height && shape.spacingX == result.spacingX &&
           shape.spacingZ == result.spacingZ && shape.range.min == result.stats.range.min &&
           shape.range.max == result.stats.range.max;
}

/// If the folder holds a level's world, or that of an earlier import, `text` becomes that world with the terrain in it.
/// Returns whether it did.
Result<bool> joinFolderWorld(const ImportRequest& request, const std::string& name, ImportResult& result,
                             WorldText& text) {
    const Result<FolderWorld> level = readFolderWorld(result.world);
    const auto hasTable = [](const Grouping& each) {
        return each.source.kind == SourceKind::objects && !each.source.file.empty();
    };
    if (!level) {
        return false;
    }
    const std::string packName = toUtf8(result.pack.filename());
    const bool hasTerrain = std::ranges::any_of(
        level->world.groupings, [&](const Grouping& each) { return each.source.pack.starts_with(packName); });
    const bool hasLevel = std::ranges::any_of(level->world.groupings, hasTable);
    if (!hasLevel && (!hasTerrain || !isEarlierImport(level->world, request, result, name))) {
        return false;
    }
    if (!hasTerrain && (holdsData(result.pack) || std::ranges::any_of(level->world.groupings, &Grouping::hasTerrain))) {
        return false;
    }
    if (const Result<std::string> joined = withTerrain(*level, text(packName), packName); !joined) {
        return errorIn(result.world, joined.error().message);
    }
    text = [level = *level, alone = text, packName](const std::string& pack) {
        return *withTerrain(level, alone(pack), packName);
    };
    result.keptDesign = hasTerrain;
    if (hasTerrain && (request.viewDistance || request.cellSize || !request.resolutions.empty())) {
        result.assumptions.emplace_back("the world keeps its cells, LODs and view distance; change them in the editor, "
                                        "or replace it with --force");
    }
    if (!hasLevel) {
        return true;
    }
    result.assumptions.emplace_back(
        hasTerrain ? "the folder's world is kept with its level, and so is the terrain's "
                     "grid; see that it fits the new heights"
                   : "the folder's world has a level, so the terrain is added to it, and any memory budget is raised");
    return true;
}

Status writeFiles(const Mosaic& mosaic, const ImportRequest& request, ImportResult& result) {
    const auto packError = [&result](const Error& error) { return errorIn(result.pack, error.message); };
    const Result<platform::File> lock = lockFolder(request.folder, request.progress);
    if (Status allowed = lock ? checkTargets(request, result) : lock.error(); !allowed) {
        return allowed;
    }
    SafeFile::removeLeftovers(result.pack);
    SafeFile::removeLeftovers(result.world);
    Result<SafeFile> pack = SafeFile::create(result.pack);
    Result<Spool> spool = pack ? Spool::create(request.folder, mosaic.width, mosaic.height) : pack.error();
    if (!spool) {
        return packError(spool.error());
    }
    if (Status read = readParts(mosaic, progressBetween(request, 0, 0.45),
                                [&](int column, int row, std::span<const float> heights) {
                                    return paste(*spool, column, row, heights, mosaic.parts.size() > 1);
                                });
        !read) {
        return read;
    }
    const Result<RasterStats> found = spool->stats(progressBetween(request, 0.45, 0.5));
    if (!found || found->range.min > found->range.max) {
        return !found ? packError(found.error()) : allVoid(mosaic);
    }
    result.stats = *found;
    std::array<float, 1> middle{};
    Status status = found->voids > 0 ? spool->fillVoids(progressBetween(request, 0.5, 0.6)) : Done{};
    if (status = status ? spool->read(mosaic.width / 2, mosaic.height / 2, middle) : status; !status) {
        return packError(status.error());
    }
    const std::string name = std::regex_replace(toUtf8(mosaic.parts.front().file.path.stem()),
                                                std::regex(R"(_x\d+_y\d+)", std::regex::icase), "");
    WorldText text = [&](const std::string& packName) { return starterWorld(result, middle[0], name, packName); };
    if (!request.overwrite && (holdsData(result.world) || holdsData(result.pack)) && !holdsSameWorld(result, text)) {
        if (const Result<bool> joined = joinFolderWorld(request, name, result, text); !joined || !*joined) {
            return !joined
                       ? joined.error()
                       : errorIn(result.world,
                                 "another world is here already; choose another folder, or replace it with --force");
        }
    }

    const ProgressSink progress = progressBetween(request, 0.6, 1);
    status = writePack(
        {result.width, result.height, result.spacingX, result.spacingZ, found->range, found->wholeNumbers},
        [&](int row, std::span<float> heights) {
            return progress(1.0 * row / result.height) ? spool->read(0, row, heights) : cancelled();
        },
        *pack);
    // It is too late to cancel once the commit has begun.
    return status ? commitWorldAndPack(result, text, *pack, [&progress] { progress(1); }) : packError(status.error());
}

Result<ImportResult> importMosaic(const Mosaic& mosaic, const ImportRequest& request) {
    Result<ImportResult> result = describe(mosaic, request);
    if (!result) {
        return result;
    }
    result->world = request.folder / "world.yaml";
    result->pack = request.folder / "heights.terrain";
    std::error_code error;
    std::vector<fs::path> made;
    for (fs::path folder = request.folder; folder.has_relative_path() && !fs::exists(folder, error);
         folder = folder.parent_path()) {
        made.push_back(folder);
    }
    fs::create_directories(request.folder, error);
    const Status written = error ? errorIn(request.folder, "cannot make the folder: " + error.message())
                                 : writeFiles(mosaic, request, *result);
    for (const fs::path& folder : written ? std::vector<fs::path>() : made) {
        fs::remove(folder, error);
    }
    return written ? result : written.error();
}

/// Generates a band of rows at a time, on every core.
Status generateRows(const NoiseField& field, int side, double spacing, const RowSink& sink) {
    const int workers = static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
    Raster band{side, 16 * workers};
    band.heights.resize(static_cast<std::size_t>(side) * band.height);
    Status status = Done{};
    for (int start = 0; start < side && status; start += band.height) {
        const int rows = std::min(band.height, side - start);
        std::vector<std::jthread> threads;
        threads.reserve(workers);
        for (int worker = 0; worker < workers; ++worker) {
            threads.emplace_back([&, worker] {
                for (int row = worker; row < rows; row += workers) {
                    for (int column = 0; column < side; ++column) {
                        band.at(column, row) =
                            static_cast<float>(field.heightAt(column * spacing, (start + row) * spacing));
                    }
                }
            });
        }
        threads.clear();
        for (int row = 0; row < rows && status; ++row) {
            status = sink(start + row, {&band.at(0, row), static_cast<std::size_t>(side)});
        }
    }
    return status;
}

} // namespace

Result<ImportResult> importTerrain(const ImportRequest& request) {
    const Result<Mosaic> mosaic = placeFiles(request);
    return mosaic ? importMosaic(*mosaic, request) : mosaic.error();
}

Result<ImportPreview> previewImport(const ImportRequest& request, int thumbnailSide) {
    const Result<Mosaic> mosaic = placeFiles(request);
    Result<ImportResult> result = mosaic ? describe(*mosaic, request) : mosaic.error();
    if (!result) {
        return result.error();
    }
    Thumbnail thumbnail(mosaic->width, mosaic->height,
                        (std::max(mosaic->width, mosaic->height) + thumbnailSide - 1) / thumbnailSide);
    const Status read =
        readParts(*mosaic, progressBetween(request, 0, 1), [&](int column, int row, std::span<const float> heights) {
            thumbnail.add(column, row, heights);
            result->stats.add(heights);
            return Status(Done{});
        });
    if (!read || result->stats.range.min > result->stats.range.max) {
        return !read ? read.error() : allVoid(*mosaic);
    }
    ImportPreview preview{*result, thumbnail.raster()};
    fillVoids(preview.thumbnail);
    preview.thumbnail.spacingX *= result->spacingX;
    preview.thumbnail.spacingZ *= result->spacingZ;
    return preview;
}

Result<ImportResult> generateTerrain(const ImportRequest& request, int side, std::int64_t seed) {
    if (side < 2 || std::int64_t{side} * side > mostSamples) {
        return errorIn(request.folder, "a generated terrain has 2 to 65536 samples along a side");
    }
    ImportRequest spaced = request;
    const double spacing = spaced.spacing.emplace(request.spacing.value_or(2));
    const NoiseField field({.seed = seed, .height = 700, .featureSize = 2400});
    const ElevationFile file{.path = "Generated", .width = side, .height = side, .read = [&](const RowSink& sink) {
                                 return generateRows(field, side, spacing, sink);
                             }};
    return importMosaic({.width = side, .height = side, .parts = {{file}}}, spaced);
}

} // namespace farfield
