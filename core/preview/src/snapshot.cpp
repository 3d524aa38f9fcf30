#include "farfield/preview/snapshot.h"

#include "farfield/world/name_index.h"

namespace farfield {

const CellView* CellStates::find(const CellAddress& address) const {
    const auto found = std::partition_point(cells.begin(), cells.end(),
                                            [&address](const CellView& cell) { return cell.address < address; });
    return found != cells.end() && found->address == address ? &*found : nullptr;
}

const AssetView* AssetStates::find(int asset) const {
    const auto found = std::ranges::lower_bound(resident, asset, {}, &AssetView::asset);
    return found != resident.end() && found->asset == asset ? &*found : nullptr;
}

const Actor* PreviewSnapshot::findActor(std::string_view name) const {
    const std::optional<int> index = indexOf(actors, name);
    return index ? &actors[*index] : nullptr;
}

bool PreviewSnapshot::regionLoaded(std::string_view name) const {
    return std::ranges::any_of(loadedRegions, [&](int region) { return scene->world->regions[region].name == name; });
}

} // namespace farfield
