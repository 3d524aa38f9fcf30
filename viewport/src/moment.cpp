#include "farfield/viewport/moment.h"

#include "farfield/world/name_index.h"

namespace farfield {

Setting::Setting(std::shared_ptr<const World> definition, std::vector<std::shared_ptr<MeshStore>> stores)
    : world(std::move(definition)), meshes(std::move(stores)) {
    for (const std::shared_ptr<MeshStore>& store : meshes) {
        terrain.push_back(store != nullptr && store->hasField() ? store : nullptr);
    }
    for (const Grouping& grouping : world->groupings) {
        grids.emplace_back(*world, grouping.grid);
    }
    const auto first = std::find_if(terrain.begin(), terrain.end(), [](const auto& store) { return store != nullptr; });
    main = first == terrain.end() ? 0 : static_cast<int>(first - terrain.begin());
}

double Setting::floor(int grouping) const {
    const int ground = terrain[grouping] != nullptr || terrain[main] == nullptr ? grouping : main;
    const Bounds first = grids[ground].bounds(EndlessCell{});
    return first.min.y + (terrain[ground] != nullptr ? terrain[ground]->field().range().min - first.size().x / 20 : 0);
}

const CellView* CellStates::find(const Place& place) const {
    const auto found =
        std::partition_point(cells.begin(), cells.end(), [&place](const CellView& cell) { return cell.place < place; });
    return found != cells.end() && found->place == place ? &*found : nullptr;
}

const Actor* Moment::findActor(std::string_view name) const {
    const std::optional<int> place = indexOf(actors, name);
    return place ? &actors[*place] : nullptr;
}

} // namespace farfield
