#include "preview/staging.h"

#include "farfield/editing/design.h"
#include "farfield/viewport/model.h"

namespace farfield {
namespace {

Grouping recipeOf(const World& world, Grouping grouping, const std::filesystem::path& folder) {
    const bool ofFiles = grouping.source.kind == SourceKind::files;
    std::string& path = ofFiles ? grouping.source.folder : grouping.source.pack;
    path = path.empty() && !ofFiles ? "" : (folder / path).lexically_normal().string();
    grouping.name = ofFiles ? grouping.name : "";
    grouping.warnAboveCells.reset();
    grouping.grid.disabled.clear();
    grouping.grid.endless = grouping.grid.endless.value_or(world.endless);
    grouping.grid.origin = ofFiles ? std::optional(grouping.grid.origin.value_or(world.origin)) : std::nullopt;
    for (LodGroup& lod : grouping.lods) {
        lod = ofFiles
                  ? LodGroup{.name = lod.name, .chunks = lod.chunks, .pattern = lod.pattern, .overrides = lod.overrides}
                  : LodGroup{.resolution = lod.resolution};
    }
    return grouping;
}

std::shared_ptr<MeshStore> storeFor(const std::shared_ptr<ChunkSource>& source, const World& world,
                                    const Grouping& grouping) {
    if (auto terrain = std::dynamic_pointer_cast<TerrainSource>(source)) {
        return std::make_shared<MeshStore>(std::move(terrain));
    }
    const auto files = std::dynamic_pointer_cast<FileSource>(source);
    for (int lod = 1; files != nullptr && lod <= std::ssize(grouping.lods); ++lod) {
        if (isModel(files->names(lod).nameOf({}))) {
            return std::make_shared<MeshStore>(files, grouping, Grid(world, grouping.grid));
        }
    }
    return nullptr;
}

} // namespace

Staging stage(World world, const std::filesystem::path& folder, const Staging& before) {
    Staging result{.folder = folder};
    World unopened{.origin = world.origin, .endless = world.endless, .groupings = world.groupings};
    std::vector<std::size_t> origins;
    for (Grouping& grouping : unopened.groupings) {
        const std::optional<Grouping>& recipe = result.recipes.emplace_back(recipeOf(world, grouping, folder));
        if (origins.emplace_back(std::find(before.recipes.begin(), before.recipes.end(), recipe) -
                                 before.recipes.begin()) < before.recipes.size()) {
            grouping.source = {};
        }
    }
    result.opened = openSources(unopened, folder, {.pictures = true}, result.problems);
    std::vector<std::shared_ptr<MeshStore>> stores;
    for (std::size_t place = 0; place < origins.size(); ++place) {
        const bool known = origins[place] < before.recipes.size();
        result.opened[place] = known ? before.opened[origins[place]] : result.opened[place];
        stores.push_back(known ? before.setting->meshes[origins[place]]
                               : storeFor(result.opened[place], world, world.groupings[place]));
        result.sources.push_back(stores.back() != nullptr ? stores.back() : result.opened[place]);
    }
    for (const Problem& problem : result.problems) {
        result.recipes[itemAt(problem.path).index].reset();
    }
    applyFileSizes(world, result.opened);
    const auto setting = std::make_shared<Setting>(std::make_shared<const World>(std::move(world)), std::move(stores));
    for (const Grouping& grouping : unopened.groupings) {
        std::vector<CellBox>& boxes = setting->heavy.emplace_back();
        for (const LodGroup& lod : grouping.lods) {
            boxes.insert(boxes.end(), lod.overrides.begin(), lod.overrides.end());
        }
    }
    result.setting = setting;
    return result;
}

} // namespace farfield
