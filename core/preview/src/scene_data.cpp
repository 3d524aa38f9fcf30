#include "farfield/preview/scene_data.h"

#include <algorithm>

namespace farfield {

SceneData::SceneData(std::shared_ptr<const World> definition, std::vector<std::shared_ptr<MeshStore>> stores)
    : world(std::move(definition)), meshes(std::move(stores)) {
    for (const std::shared_ptr<MeshStore>& store : meshes) {
        terrain.push_back(store != nullptr && store->hasField() ? store : nullptr);
    }
    for (const Grouping& grouping : world->groupings) {
        grids.emplace_back(*world, grouping);
    }
    const auto first = std::find_if(terrain.begin(), terrain.end(), [](const auto& store) { return store != nullptr; });
    mainGrouping = first == terrain.end() ? 0 : static_cast<int>(first - terrain.begin());
}

double SceneData::floor(int grouping) const {
    const int ground = terrain[grouping] != nullptr || terrain[mainGrouping] == nullptr ? grouping : mainGrouping;
    const Bounds first = grids[ground].bounds(EndlessCell{});
    return first.min.y + (terrain[ground] != nullptr ? terrain[ground]->field().range().min - first.size().x / 20 : 0);
}

} // namespace farfield
