#include "redefinition.h"

namespace farfield::detail {

Redefinition::Redefinition(WorldState& from, WorldState& to, WorldMatch match, const std::vector<int>& reloaded)
    : before(from), after(to), match_(std::move(match)) {
    for (int old = 0; old < std::ssize(match_.groupings); ++old) {
        const std::optional<int> index = grouping(old);
        sameSource_.push_back(index && std::find(reloaded.begin(), reloaded.end(), old) == reloaded.end() &&
                              sameSource(from[old].definition, from[old].grid, to[*index].definition, to[*index].grid));
    }
}

bool Redefinition::sameContent(int oldGrouping, int lod, const GridCell& cell) const {
    const std::optional<int> index = grouping(oldGrouping);
    if (!index || !sameSource_[oldGrouping]) {
        return false;
    }
    const GroupingState& oldState = before[oldGrouping];
    const GroupingState& newState = after[*index];
    const EndlessCell firstRepeat = firstPlaceOf(cell);
    if (!newState.hasLod(lod) || !newState.grid.all().contains(firstRepeat) || !newState.grid.hasContent(firstRepeat) ||
        oldState.grid.contentBounds(cell) != newState.grid.contentBounds(cell)) {
        return false;
    }
    const SetSpec oldSpec = oldState.catalog.spec(lod, cell);
    const SetSpec newSpec = newState.catalog.spec(lod, cell);
    return oldSpec.bytes == newSpec.bytes && oldSpec.chunks == newSpec.chunks &&
           sameLodContent(oldState.definition, newState.definition, lod);
}

bool Redefinition::sameBounds(int oldGrouping, const EndlessCell& cell) const {
    const std::optional<int> index = grouping(oldGrouping);
    return index && after[*index].grid.hasContent(cell) &&
           before[oldGrouping].grid.bounds(cell) == after[*index].grid.bounds(cell);
}

} // namespace farfield::detail
