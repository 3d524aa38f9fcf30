#include "farfield/import/import.h"

#include "farfield/terrain/pack.h"
#include "farfield/world/limits.h"
#include "mosaic.h"
#include "starter_world.h"

#include <fstream>
#include <numbers>
#include <sstream>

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

void setSpacing(ElevationFile& file, std::optional<double> given, std::vector<std::string>& assumptions) {
    Raster& raster = file.raster;
    if (given || !file.placement) {
        raster.spacingX = raster.spacingZ = given.value_or(1);
        if (!given) {
            assumptions.emplace_back(
                "the file has no georeferencing, so samples are taken to be 1 m apart; set --spacing");
        }
        return;
    }
    const Placement& place = *file.placement;
    const double north = place.south + place.stepNorth * (raster.height - 1);
    const double east = place.west + place.stepEast * (raster.width - 1);
    bool inDegrees = place.inDegrees;
    if (place.system.empty()) {
        inDegrees = place.south >= -90.5 && north <= 90.5 && place.west >= -180.5 && east <= 360.5 &&
                    (place.stepEast < 0.05 || (place.south < 0 && north > 0 && east - place.west >= 355));
        assumptions.push_back(std::string("the file names no coordinate system, so its spacing is taken to be in ") +
                              (inDegrees ? "degrees" : "metres") + "; --spacing overrides it");
    }
    const auto [eastwards, northwards] =
        inDegrees ? metresPerDegree((place.south + north) / 2) : std::pair(place.metresPerUnit, place.metresPerUnit);
    raster.spacingX = place.stepEast * eastwards;
    raster.spacingZ = place.stepNorth * northwards;
}

/// The share of an import that reading its files stands for.
constexpr double readingShare = 0.3;

bool goesOn(const ImportRequest& request, double done) {
    return !request.progress || request.progress(done);
}

Result<ElevationFile> readAll(const ImportRequest& request) {
    std::vector<ElevationFile> files;
    for (const fs::path& path : request.files) {
        if (!goesOn(request,
                    readingShare * static_cast<double>(files.size()) / static_cast<double>(request.files.size()))) {
            return errorIn(path, "the import was cancelled");
        }
        Result<ElevationFile> file = readElevationFile(path);
        if (!file) {
            return file.error();
        }
        files.push_back(std::move(*file));
    }
    return files.empty() ? Error{"error: there is no file to import"} : joinFiles(std::move(files));
}

/// A file under a temporary name, which takes its real one only when it is whole.
class Draft {
public:
    explicit Draft(fs::path target) : target_(std::move(target)), path_(target_.string() + ".part") {}
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        std::error_code ignored;
        fs::remove(path_, ignored);
    }

    const fs::path& path() const { return path_; }
    Error failure(const std::string& cause) const { return errorIn(target_, "cannot write the file: " + cause); }

    Status commit() const {
        std::error_code error;
        fs::rename(path_, target_, error);
        return error ? failure(error.message()) : Status(Done{});
    }

private:
    fs::path target_;
    fs::path path_;
};

bool holdsOtherText(const fs::path& path, const std::string& text) {
    std::error_code ignored;
    std::ostringstream present;
    present << std::ifstream(path, std::ios::binary).rdbuf();
    return fs::exists(path, ignored) && present.str() != text;
}

Status writeFiles(const Raster& raster, const std::string& worldText, const ImportRequest& request,
                  const ImportResult& result) {
    const Draft pack(result.pack);
    const auto progress = [&request](double done) { return goesOn(request, std::lerp(readingShare, 1.0, done)); };
    if (const Status written = writePack(raster, result.survey.wholeNumbers, pack.path(), progress); !written) {
        return pack.failure(written.error().message);
    }
    const Draft world(result.world);
    std::ofstream file(world.path(), std::ios::binary);
    file << worldText;
    file.close();
    if (!file) {
        return world.failure(std::generic_category().message(errno));
    }
    const Status committed = pack.commit();
    return committed ? world.commit() : committed;
}

} // namespace

Result<ImportResult> importTerrain(const ImportRequest& request) {
    Result<ElevationFile> file = readAll(request);
    if (!file) {
        return file.error();
    }
    Raster& raster = file->raster;
    ImportResult result{.width = raster.width,
                        .height = raster.height,
                        .survey = survey(raster),
                        .world = request.folder / "world.yaml",
                        .pack = request.folder / "heights.terrain"};
    if (result.survey.voids == std::ssize(raster.heights)) {
        return errorIn(file->path, "every sample is a void, so there are no heights to import");
    }
    if (raster.width < 2 || raster.height < 2) {
        return errorIn(file->path, "a terrain needs at least 2 by 2 samples");
    }
    setSpacing(*file, request.spacing, result.assumptions);
    result.spacingX = raster.spacingX;
    result.spacingZ = raster.spacingZ;
    if (!(raster.spacingX >= limits::smallestCell && raster.spacingZ >= limits::smallestCell) ||
        !limits::allows({raster.spacingX * raster.width, 0, raster.spacingZ * raster.height})) {
        return errorIn(file->path, "samples must be at least 1 mm apart, and span at most 10^12 m; set --spacing");
    }
    fillVoids(raster);

    const std::string worldText = starterWorld(raster, file->path.stem().string(), result.pack.filename().string());
    if (!request.overwrite && holdsOtherText(result.world, worldText)) {
        return errorIn(result.world,
                       "another world is here already; choose another folder, or replace it with --force");
    }
    std::error_code error;
    const bool madeFolder = fs::create_directories(request.folder, error);
    if (error) {
        return errorIn(request.folder, "cannot make the folder: " + error.message());
    }
    if (const Status written = writeFiles(raster, worldText, request, result); !written) {
        if (madeFolder) {
            fs::remove(request.folder, error);
        }
        return written.error();
    }
    return result;
}

} // namespace farfield
