#include "preview/staging.h"

namespace farfield {
namespace {

/// All that a terrain's chunks depend on.
auto recipeOf(const World& world, const Grouping& grouping, const std::filesystem::path& folder) {
    std::vector<int> resolutions;
    resolutions.reserve(grouping.lods.size());
    for (const LodGroup& lod : grouping.lods) {
        resolutions.push_back(lod.resolution);
    }
    Source source = grouping.source;
    source.pack = source.pack.empty() ? "" : (folder / source.pack).lexically_normal().string();
    return std::tuple(source, grouping.grid.rows, grouping.grid.columns, grouping.grid.endless.value_or(world.endless),
                      resolutions);
}

std::shared_ptr<TerrainStore> storeFrom(const Staging& before, const World& world, const Grouping& grouping,
                                        const std::filesystem::path& folder) {
    for (std::size_t old = 0; before.setting != nullptr && grouping.hasTerrain() && old < before.sources.size();
         ++old) {
        const World& was = *before.setting->world;
        if (before.setting->terrain[old] != nullptr &&
            recipeOf(was, was.groupings[old], before.folder) == recipeOf(world, grouping, folder)) {
            return before.setting->terrain[old];
        }
    }
    return nullptr;
}

} // namespace

Staging stage(World world, const std::filesystem::path& folder, const Staging& before) {
    std::vector<std::shared_ptr<TerrainStore>> stores;
    World unopened{.origin = world.origin, .endless = world.endless, .groupings = world.groupings};
    for (Grouping& grouping : unopened.groupings) {
        if (stores.emplace_back(storeFrom(before, world, grouping, folder)) != nullptr) {
            grouping.source = {};
        }
    }
    Staging result{.folder = folder};
    result.sources = openSources(unopened, folder, {.pictures = true}, result.problems);
    for (std::size_t place = 0; place < stores.size(); ++place) {
        if (auto terrain = std::dynamic_pointer_cast<TerrainSource>(result.sources[place])) {
            stores[place] = std::make_shared<TerrainStore>(std::move(terrain));
        }
        result.sources[place] = stores[place] != nullptr ? stores[place] : result.sources[place];
    }
    result.setting = std::make_shared<Setting>(std::make_shared<const World>(std::move(world)), std::move(stores));
    return result;
}

} // namespace farfield
