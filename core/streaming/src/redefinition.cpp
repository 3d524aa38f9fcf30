#include "redefinition.h"

namespace farfield::detail {

Redefinition::Redefinition(WorldState& from, WorldState& to, WorldMatch match, const std::vector<int>& reloaded)
    : before(from), after(to), match_(std::move(match)) {
    for (int old = 0; old < std::ssize(match_.groupings); ++old) {
        const std::optional<int> index = grouping(old);
        sameSource_.push_back(index && std::find(reloaded.begin(), reloaded.end(), old) == reloaded.end() &&
                              sameSource(from[old].definition, from[old].grid, to[*index].definition, to[*index].grid));
    }
    assets_.reserve(from.assets->size());
    for (int old = 0; old < from.assets->size(); ++old) {
        const Asset& asset = (*from.assets)[old];
        const std::optional<int> index = from.assets == to.assets ? old : to.assets->find(asset.name);
        const bool same =
            index && (*to.assets)[*index].bytes == asset.bytes && (*to.assets)[*index].model == asset.model;
        assets_.push_back(same ? *index : removedAsset);
    }
}

bool Redefinition::sameAssets(const SetCatalog& from, const SetCatalog& to, int lod, const GridCell& cell) const {
    if (from.assets() == nullptr && to.assets() == nullptr) {
        return true;
    }
    const bool sameCatalog = before.assets == after.assets;
    std::vector<int> old = sameCatalog ? from.directAssets(lod, cell) : from.assetsOf(lod, cell);
    std::vector<int> next = sameCatalog ? to.directAssets(lod, cell) : to.assetsOf(lod, cell);
    for (int& asset : old) {
        asset = assets_[asset];
    }
    std::sort(old.begin(), old.end());
    std::sort(next.begin(), next.end());
    return old == next && (old.empty() || from.sharesAssets() == to.sharesAssets());
}

bool Redefinition::sameContent(int oldGrouping, int lod, const GridCell& cell) const {
    const std::optional<int> index = grouping(oldGrouping);
    if (!index || !sameSource_[oldGrouping]) {
        return false;
    }
    const GroupingState& oldState = before[oldGrouping];
    const GroupingState& newState = after[*index];
    const EndlessCell firstRepeat = firstPlaceOf(cell);
    const int span = oldState.catalog.span(lod);
    if (!newState.hasLod(lod) || newState.catalog.span(lod) != span || !newState.grid.all().contains(firstRepeat) ||
        !newState.grid.hasContentIn(newState.grid.blockAt(firstRepeat, span)) ||
        oldState.grid.contentBounds(cell, span) != newState.grid.contentBounds(cell, span)) {
        return false;
    }
    const SetSpec oldSpec = oldState.catalog.spec(lod, cell);
    const SetSpec newSpec = newState.catalog.spec(lod, cell);
    const auto& oldObjects = oldState.grid.objects();
    return oldSpec.bytes == newSpec.bytes && oldSpec.chunks == newSpec.chunks &&
           sameLodContent(oldState.definition, newState.definition, lod) &&
           (oldObjects == nullptr || oldObjects->hash(lod, cell) == newState.grid.objects()->hash(lod, cell)) &&
           sameAssets(oldState.catalog, newState.catalog, lod, cell);
}

std::optional<int> Redefinition::tier(int oldGrouping, int span) const {
    const std::optional<int> index = grouping(oldGrouping);
    return index ? after[*index].cells.tierOfSpan(span) : std::nullopt;
}

bool Redefinition::sameBounds(int oldGrouping, const EndlessCell& cell, int span) const {
    const std::optional<int> index = grouping(oldGrouping);
    if (!index || !tier(oldGrouping, span)) {
        return false;
    }
    const Grid& oldGrid = before[oldGrouping].grid;
    const Grid& newGrid = after[*index].grid;
    const CellBlock cells = newGrid.blockAt(cell, span);
    return newGrid.hasContentIn(cells) && oldGrid.bounds(oldGrid.blockAt(cell, span)) == newGrid.bounds(cells);
}

} // namespace farfield::detail
