#include "farfield/preview/scene_data.h"

#include "farfield/world/tables.h"

#include <algorithm>

namespace farfield {
namespace {

/// Not the very lowest, which is often a stray.
std::optional<double> floorOfObjects(const std::vector<Grid>& grids) {
    constexpr std::size_t samplesPerTable = 1000;
    std::vector<double> heights;
    for (const Grid& grid : grids) {
        const ObjectTable* table =
            grid.objects() != nullptr && grid.axes() == Axes::xz ? grid.objects()->fromTable().table.get() : nullptr;
        for (std::size_t row = 0; table != nullptr && row < table->size(); row += table->size() / samplesPerTable + 1) {
            if (const double y = table->hasBounds(row) ? table->bounds[row].min.y : table->positions[row].y;
                !std::isnan(y)) {
                heights.push_back(y);
            }
        }
    }
    std::sort(heights.begin(), heights.end());
    return heights.empty() ? std::nullopt : std::optional(heights[heights.size() / 5]);
}

} // namespace

SceneData::SceneData(std::shared_ptr<const World> definition, std::vector<std::shared_ptr<MeshStore>> stores)
    : world(std::move(definition)), meshes(std::move(stores)) {
    for (const std::shared_ptr<MeshStore>& store : meshes) {
        terrain.push_back(store != nullptr && store->hasField() ? store : nullptr);
    }
    for (const Grouping& grouping : world->groupings) {
        grids.emplace_back(*world, grouping);
    }
    const auto first = std::find_if(terrain.begin(), terrain.end(), [](const auto& store) { return store != nullptr; });
    const auto holdsObjects = [](const Grid& grid) { return grid.objects() != nullptr; };
    const auto land = std::find_if_not(grids.begin(), grids.end(), holdsObjects);
    mainGrouping = static_cast<int>(first != terrain.end() ? first - terrain.begin()
                                    : land != grids.end()  ? land - grids.begin()
                                                           : 0);
    hasObjects = std::any_of(grids.begin(), grids.end(), holdsObjects);
    objectFloor = floorOfObjects(grids);
}

double SceneData::floor(int grouping) const {
    if (objectFloor && terrain[mainGrouping] == nullptr && grids[grouping].axes() == Axes::xz) {
        return *objectFloor;
    }
    const int ground = terrain[grouping] != nullptr || terrain[mainGrouping] == nullptr ? grouping : mainGrouping;
    const Bounds first = grids[ground].bounds(EndlessCell{});
    return first.min.y + (terrain[ground] != nullptr ? terrain[ground]->field().range().min - first.size().x / 20 : 0);
}

} // namespace farfield
