#include "gltf_parts.h"

namespace farfield {
namespace {

void warnOfUnreadData(const GltfFile& file, Level& level) {
    std::vector<std::string> absent;
    for (const GltfFile::Blob& buffer : file.buffers) {
        if (!buffer.present && !buffer.uri.empty()) {
            absent.push_back(buffer.uri);
        }
    }
    const std::vector<std::string>& required = file.model.extensionsRequired;
    const auto compression =
        std::ranges::find_if(required, [](const std::string& name) { return name.ends_with("_compression"); });
    const std::string outcome = "; objects have their right bounds, but are drawn as boxes";
    if (!absent.empty()) {
        level.warnings.push_back(
            text::join("the buffer ", text::quote(absent.front()),
                       absent.size() > 1 ? text::join(" and ", absent.size() - 1, " more are") : " is",
                       " absent or cut short", outcome));
    } else if (compression != required.end()) {
        level.warnings.push_back(text::join("meshes are compressed with ", text::quote(*compression), outcome));
    } else if (std::ranges::any_of(file.buffers, [](const GltfFile::Blob& buffer) { return !buffer.present; })) {
        level.warnings.push_back("an embedded buffer is absent or cut short" + outcome);
    }
}

/// Keeps what the user can have typed into the last import's assets table because the scene does not say it.
void keepTypedValues(Level& level) {
    std::vector<Asset>& assets = level.assets->assets;
    std::unordered_map<std::string, std::size_t> rows;
    for (std::size_t row = 0; row < assets.size(); ++row) {
        rows.emplace(assets[row].name, row);
    }
    for (const Asset& earlier : level.earlierAssets->assets) {
        const std::string_view kind = std::string_view(earlier.name).substr(0, earlier.name.find('/') + 1);
        if (kind != "mesh/" && kind != "material/" && kind != "image/" &&
            rows.emplace(earlier.name, assets.size()).second) {
            assets.push_back(earlier);
        }
    }
    level.unknownBytes.resize(assets.size());
    std::size_t replaced = 0;
    for (const Asset& earlier : level.earlierAssets->assets) {
        const auto row = rows.find(earlier.name);
        if (row == rows.end()) {
            continue;
        }
        Asset& asset = assets[row->second];
        asset.simpler = rows.contains(earlier.simpler) ? earlier.simpler : "";
        if (level.unknownBytes[row->second] && earlier.bytes > 0) {
            level.unknownBytes[row->second] = false;
            asset.bytes = earlier.bytes;
            asset.diskBytes = earlier.diskBytes;
        }
        replaced += earlier.bytes > 0 && earlier.bytes != asset.bytes ? 1 : 0;
    }
    if (replaced > 0) {
        level.warnings.push_back(text::join("the scene gives other bytes for ", counted(replaced, "asset"), " than ",
                                            assetsFileName, " has, and replaces them"));
    }
}

} // namespace

Status readGltfLevel(const LevelRequest& request, LevelModels models, Level& level) {
    if (!request.assets.empty() || !request.needs.empty()) {
        return errorIn(request.file, "a glTF scene has its own assets; --assets and --needs are for CSV tables");
    }
    if (request.axes.value_or(LevelAxes::rightHandedYUp) != LevelAxes::rightHandedYUp) {
        return errorIn(request.file, "glTF is right-handed with y up and in metres, whichever program exported it; "
                                     "--axes is for CSV tables");
    }
    const Result<GltfFile> file = GltfFile::open(request.file);
    if (!file) {
        return errorIn(request.file, file.error().message);
    }
    warnOfUnreadData(*file, level);
    addGltfAssets(*file, level);
    Status status = addGltfObjects(*file, level);
    if (status && level.objects->size() == 0) {
        status = Error{"no node of the default scene has a mesh"};
    }
    if (status && models == LevelModels::make) {
        status = addGltfModels(*file, request.progress, level);
    }
    if (level.earlierAssets != nullptr) {
        keepTypedValues(level);
    }
    convertAxes(*level.objects, LevelAxes::rightHandedYUp);
    return status ? status : errorIn(request.file, status.error().message);
}

} // namespace farfield
