#include "farfield/preview/snapshot.h"

#include "farfield/world/block_grid.h"
#include "farfield/world/name_index.h"

namespace farfield {

const CellView* CellStates::find(const CellAddress& address) const {
    const CellView* wanted = nullptr;
    for (int span = 1; span <= largestSpan; span *= 2) {
        const CellView* block = find(address, span);
        if (block != nullptr && block->shownLod != 0) {
            return block;
        }
        wanted = block != nullptr ? block : wanted;
    }
    return wanted;
}

const CellView* CellStates::find(const CellAddress& address, int span) const {
    const auto keyOf = [](const CellView& cell) { return std::pair<CellAddress, int>(cell.address, cell.span); };
    const std::pair key(CellAddress{address.grouping, lowestCell(address.cell, span)}, span);
    const auto found = std::ranges::lower_bound(cells, key, {}, keyOf);
    return found != cells.end() && keyOf(*found) == key ? &*found : nullptr;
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
