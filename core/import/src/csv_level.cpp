// Reads a level from its CSV tables.
#include "farfield/authoring/paths.h"
#include "farfield/level/table_reader.h"
#include "level_parts.h"

#include <map>
#include <unordered_set>

namespace farfield {
namespace {

namespace fs = std::filesystem;

/// Each `model` becomes relative to `folder`.
Status readAssets(const fs::path& assets, const fs::path& needs, TableDetails details, const fs::path& folder,
                  Level& level) {
    Result<AssetTable> table = readAssetTable({}, {toUtf8(assets), toUtf8(needs)}, &details);
    if (!table) {
        return table.error();
    }
    std::map<fs::path, fs::path> rebased; // by folder, as it asks the file system
    for (Asset& asset : table->assets) {
        if (const fs::path model = pathFromUtf8(asset.model); !model.empty()) {
            const auto [found, added] = rebased.try_emplace(model.parent_path());
            if (added) {
                // A table that was named by an absolute path makes the paths in it look absolute too.
                const bool inTableFolder =
                    assets.is_absolute() && asset.model.starts_with(toUtf8(assets.parent_path()));
                found->second =
                    pathFromUtf8(rebasedPath(toUtf8(model.parent_path() / "model"), {}, folder,
                                             inTableFolder ? AbsolutePaths::makeRelative : AbsolutePaths::keep))
                        .parent_path();
            }
            asset.model = toUtf8((found->second / model.filename()).lexically_normal());
        }
    }
    *level.assets = std::move(*table);
    level.unknownBytes = std::move(details.blankBytes);
    level.assetColumns = std::move(details.assetColumns);
    level.needsColumns = std::move(details.needsColumns);
    return Done{};
}

/// Without an assets table, one that an earlier import left is kept, since the user may have filled it in.
Status supplyAssets(const LevelRequest& request, Level& level) {
    const fs::path kept = earlierTable(request, assetsFileName);
    if (!kept.empty()) {
        const fs::path needs = request.needs.empty() ? earlierTable(request, needsFileName) : request.needs;
        if (Status read = readAssets(kept, needs, {}, request.folder, level); !read) {
            return read;
        }
        level.warnings.push_back(text::join("no --assets table was given, so ", toUtf8(kept), " keeps its rows"));
    } else if (!request.needs.empty()) {
        return errorIn(request.needs, "a needs table goes with an assets table; give --assets too");
    }
    std::vector<Asset>& assets = level.assets->assets;
    std::unordered_set<std::string> known;
    for (const Asset& asset : assets) {
        known.insert(asset.name);
    }
    const std::size_t before = assets.size();
    for (const AssetTable::Name& name : level.objects->assetNames) {
        if (!known.contains(name.text)) {
            assets.push_back({.name = name.text});
        }
    }
    level.unknownBytes.resize(assets.size(), true);
    level.assets->lines.resize(level.assets->lines.empty() ? 0 : assets.size());
    if (assets.size() > before) {
        level.warnings.push_back(text::join("the bytes of ", counted(assets.size() - before, "asset"),
                                            " are left blank and count as 0; give --assets, or write them into ",
                                            assetsFileName));
    }
    return Done{};
}

} // namespace

Status readCsvLevel(const LevelRequest& request, Level& level) {
    const LevelAxes axes = request.axes.value_or(LevelAxes::farfield);
    TableDetails details{.lengthUnit = axes == LevelAxes::unreal ? "cm" : "m"};
    Result<ObjectTable> objects = readObjectTable({}, toUtf8(request.file), &details);
    if (!objects) {
        return objects.error();
    }
    ObjectTable& table = *level.objects = std::move(*objects);
    if (table.size() == 0) {
        return errorIn(request.file, "the table has no objects");
    }
    for (double& yaw : table.yaws) {
        yaw = withoutNoise(yaw);
    }
    // A grid needs two axes. Which of the table's those are is told before they are converted.
    const int second = axes == LevelAxes::unreal || axes == LevelAxes::rightHandedZUp ? 1 : 2;
    const bool isSideOn =
        table.firstLineWithout[3 - second] == 0 &&
        std::ranges::all_of(table.positions, [second](const Vec3& v) { return std::isnan(v[second]); });
    for (const int axis : {0, second}) {
        if (const int line = table.firstLineWithout[axis];
            line != 0 && !(isSideOn && axis == second && axes != LevelAxes::unreal)) {
            return Error{text::join(table.file, ":", line, ": the object has no '",
                                    std::string_view("xyz").substr(axis, 1), "'")};
        }
    }
    if (isSideOn) {
        level.warnings.emplace_back(second == 2
                                        ? "no object has a 'z', so the level is taken to be seen from the side; "
                                          "if 'y' runs north, set --axes right-handed-z-up"
                                        : "no object has a 'y', so the level is taken to be seen from the side");
    }
    convertAxes(table, axes);
    if (request.assets.empty()) {
        return supplyAssets(request, level);
    }
    const fs::path needs = request.needs.empty() ? earlierTable(request, needsFileName) : request.needs;
    Status read = readAssets(request.assets, needs, std::move(details), request.folder, level);
    if (request.needs.empty() && !level.assets->needs.empty()) {
        level.warnings.push_back(text::join("no --needs table was given, so ", toUtf8(needs), " keeps its rows"));
    }
    return read;
}

} // namespace farfield
