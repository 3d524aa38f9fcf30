#include "farfield/import/import.h"

#include "farfield/authoring/pack_writer.h"
#include "farfield/terrain/noise.h"
#include "farfield/terrain/pack.h"
#include "farfield/world/ranges.h"
#include "farfield/world/text.h"
#include "folder_world.h"
#include "mosaic.h"
#include "starter_world.h"
#include "world_and_pack.h"

#include <thread>

namespace farfield {
namespace {

namespace fs = std::filesystem;

/// Maps one phase's progress onto a part of the whole.
ProgressSink progressBetween(const ImportRequest& request, double from, double to) {
    return
        [&request, from, to](double done) { return !request.progress || request.progress(std::lerp(from, to, done)); };
}

/// Fills in everything in the result except what comes from reading the heights, and the paths.
Result<ImportResult> describe(Mosaic& mosaic, const ImportRequest& request) {
    const fs::path& path = mosaic.parts.front().file.path;
    ImportResult result{.width = mosaic.width, .height = mosaic.height};
    if (mosaic.width < 2 || mosaic.height < 2) {
        return errorIn(path, "a terrain needs at least 2 by 2 samples");
    }
    const std::array spacing = spacingOf(mosaic, request.spacing);
    result.spacingX = spacing[0];
    result.spacingZ = spacing[1];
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

/// Call it when the heights have been read, and their statistics are in the result.
void addAssumptions(const Mosaic& mosaic, const ImportRequest& request, ImportResult& result) {
    Assumptions all;
    for (const Mosaic::Part& part : mosaic.parts) {
        std::ranges::for_each(part.file.assumptions->texts, [&all](const std::string& text) { all.add(text); });
    }
    const HeightRange& range = result.stats.range;
    if (!request.heightRange && !request.heightUnit && !result.stats.wholeNumbers &&
        std::max(-range.min, range.max) <= request.verticalScale) {
        all.add("no sample is beyond 1, so they may be shares of the full height and not metres; set --height-range");
    }
    if (request.packing && std::max(-range.min, range.max) > 12'000 * request.verticalScale) {
        all.add("these heights are beyond any on Earth; try the other --packing");
    }
    all.texts.insert(all.texts.end(), mosaic.assumptions.texts.begin(), mosaic.assumptions.texts.end());
    result.assumptions.insert(result.assumptions.begin(), all.texts.begin(), all.texts.end());
}

using PieceSink = std::function<Status(int column, int row, std::span<const float> heights)>;

Status readParts(const Mosaic& mosaic, const ProgressSink& progress, const PieceSink& sink) {
    double rows = 0;
    for (const Mosaic::Part& part : mosaic.parts) {
        rows += part.file.height;
    }
    double done = 0;
    for (const Mosaic::Part& part : mosaic.parts) {
        if (part.column >= mosaic.width || part.column + part.file.width <= 0 || part.row >= mosaic.height ||
            part.row + part.file.height <= 0) {
            done += part.file.height;
            continue;
        }
        Status status = part.file.read([&](int row, std::span<const float> heights) {
            const auto [column, inside] = mosaic.clip(part.column, part.row + row, heights);
            const Status taken = !progress(done++ / rows) ? cancelled()
                                 : inside.empty()         ? Status(Done{})
                                                          : sink(column, part.row + row, inside);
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
    return errorIn(mosaic.parts.front().file.path,
                   "every sample is a void, so there are no heights to import; if that is wrong, set --void none");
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
    return shape.width == result.width && shape.height == result.height &&
           std::abs(shape.spacingX / result.spacingX - 1) < 1e-4 &&
           std::abs(shape.spacingZ / result.spacingZ - 1) < 1e-4 && shape.range.min == result.stats.range.min &&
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
    result.joinedLevel = !hasTerrain;
    result.assumptions.emplace_back(hasTerrain ? "the folder's world is kept with its level, and so is the terrain's "
                                                 "grid; see that it fits the new heights"
                                               : "the folder's world has a level, so the terrain is added to it");
    if (const std::optional<Bytes> budget = level->world.budget.memory; budget && result.joinedLevel) {
        result.assumptions.push_back(text::join("the memory budget rises from ", text::bytes(*budget), " to ",
                                                text::bytes(*budget + result.proposed.budget.memory.value_or(0)),
                                                ", to hold the terrain too"));
    }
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
    addAssumptions(mosaic, request, result);
    std::array<float, 1> middle{};
    Status status = found->voids > 0 ? spool->fillVoids(progressBetween(request, 0.5, 0.6)) : Done{};
    if (status = status ? spool->read(mosaic.width / 2, mosaic.height / 2, middle) : status; !status) {
        return packError(status.error());
    }
    const std::string name = terrainNameOf(mosaic.parts.front().file.path);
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

Result<ImportResult> importMosaic(Mosaic mosaic, const ImportRequest& request) {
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
    Result<Mosaic> mosaic = placeFiles(request);
    mosaic = mosaic ? cropped(std::move(*mosaic), request) : mosaic.error();
    return mosaic ? importMosaic(std::move(*mosaic), request) : mosaic.error();
}

Result<ImportPreview> previewImport(const ImportRequest& request, int thumbnailSide) {
    Result<Mosaic> whole = placeFiles(request);
    Result<Mosaic> kept = whole ? cropped(*whole, request) : whole.error();
    Result<ImportResult> result = kept ? describe(*kept, request) : kept.error();
    if (!result) {
        return result.error();
    }
    Thumbnail thumbnail(whole->width, whole->height,
                        (std::max(whole->width, whole->height) + thumbnailSide - 1) / thumbnailSide);
    const int west = whole->parts.front().column - kept->parts.front().column;
    const int south = whole->parts.front().row - kept->parts.front().row;
    const Status read =
        readParts(*whole, progressBetween(request, 0, 1), [&](int column, int row, std::span<const float> heights) {
            thumbnail.add(column, row, heights);
            result->stats.add(kept->clip(column - west, row - south, heights).second);
            return Status(Done{});
        });
    if (!read || result->stats.range.min > result->stats.range.max) {
        return !read ? read.error() : allVoid(*kept);
    }
    addAssumptions(*kept, request, *result);
    const auto [stepEast, stepNorth] = spacingOf(*whole, request.spacing);
    ImportPreview preview{
        *result, thumbnail.raster(), {stepEast * (whole->width - 1), stepNorth * (whole->height - 1)}};
    preview.takesHeightRange = std::ranges::none_of(
        whole->parts, [](const Mosaic::Part& part) { return part.file.assumptions->refusesHeightRange; });
    fillVoids(preview.thumbnail);
    preview.thumbnail.spacingX *= stepEast;
    preview.thumbnail.spacingZ *= stepNorth;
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
