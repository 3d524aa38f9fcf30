#include "farfield/preview/opened_world.h"

#include "farfield/editing/design.h"
#include "farfield/world/utf8_path.h"
#include "farfield/world/world_match.h"

namespace farfield {
namespace {

/// Absolute paths let sources be compared after Save As has moved the world.
World groupingsWithAbsolutePaths(const World& world, const std::filesystem::path& folder) {
    World result{.origin = world.origin, .endless = world.endless, .groupings = world.groupings};
    for (Grouping& grouping : result.groupings) {
        const bool files = grouping.source.kind == SourceKind::files;
        if (std::string& path = files ? grouping.source.folder : grouping.source.pack; files || !path.empty()) {
            path = toUtf8((folder / pathFromUtf8(path)).lexically_normal());
        }
    }
    return result;
}

/// For each grouping of `world`, the index of the source in `before` that it can go on using.
IndexMatch reusableSources(const OpenedWorld& before, const World& world) {
    const World& old = before.openedFor;
    const IndexMatch match = matchWorlds(old, world, guessRenames(old, world))->groupings;
    IndexMatch reusable(world.groupings.size());
    for (int index = 0; index < std::ssize(match); ++index) {
        const bool failed = std::ranges::any_of(
            before.problems, [index](const Problem& problem) { return itemAt(problem.path).index == index; });
        if (const std::optional<int> now = match[index];
            now && !failed && canReuseSource(old, old.groupings[index], world, world.groupings[*now])) {
            reusable[*now] = index;
        }
    }
    return reusable;
}

std::shared_ptr<MeshStore> storeFor(const std::shared_ptr<ChunkSource>& source, const World& world,
                                    const Grouping& grouping, ModelReader readModel) {
    if (auto terrain = std::dynamic_pointer_cast<TerrainSource>(source)) {
        return std::make_shared<MeshStore>(std::move(terrain));
    }
    const auto files = std::dynamic_pointer_cast<FileSource>(source);
    for (int lod = 1; files != nullptr && lod <= std::ssize(grouping.lods); ++lod) {
        if (isModel(pathFromUtf8(files->names(lod).nameOf({})))) {
            return std::make_shared<MeshStore>(files, world, grouping, Grid(world, grouping.grid), readModel);
        }
    }
    return nullptr;
}

} // namespace

Sources OpenedWorld::sharedSources() const {
    Sources shared;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        shared.push_back(scene->meshes[index] != nullptr ? scene->meshes[index] : sources[index]);
    }
    return shared;
}

OpenedWorld openWorldSources(World world, const std::filesystem::path& folder, const OpenedWorld& before,
                             ModelReader readModel) {
    OpenedWorld result{.folder = folder, .openedFor = groupingsWithAbsolutePaths(world, folder)};
    const IndexMatch reusable = reusableSources(before, result.openedFor);
    World toOpen{.origin = world.origin, .endless = world.endless, .groupings = world.groupings};
    for (std::size_t index = 0; index < reusable.size(); ++index) {
        if (reusable[index]) {
            toOpen.groupings[index].source = {}; // a placeholder, which costs nothing to open
        }
    }
    result.sources = openSources(toOpen, folder, {.pictures = true}, result.problems);

    std::vector<std::shared_ptr<MeshStore>> stores;
    for (std::size_t index = 0; index < reusable.size(); ++index) {
        if (const std::optional<int> old = reusable[index]) {
            result.sources[index] = before.sources[*old];
            stores.push_back(before.scene->meshes[*old]);
        } else {
            stores.push_back(storeFor(result.sources[index], world, world.groupings[index], readModel));
        }
    }
    applyFileSizes(world, result.sources);

    const auto scene = std::make_shared<SceneData>(std::make_shared<const World>(std::move(world)), std::move(stores));
    for (const Grouping& grouping : toOpen.groupings) {
        std::vector<CellBox>& boxes = scene->overrideBoxes.emplace_back();
        for (const LodGroup& lod : grouping.lods) {
            boxes.insert(boxes.end(), lod.overrides.begin(), lod.overrides.end());
        }
    }
    const std::shared_ptr<AssetModels> models = before.scene != nullptr ? before.scene->models : nullptr;
    scene->models = models != nullptr && models->folder() == folder ? models : std::make_shared<AssetModels>(folder);
    result.scene = scene;
    return result;
}

} // namespace farfield
