#include "redefinition.h"

namespace farfield::detail {

Redefinition::Redefinition(Stage& from, Stage& to, WorldMatch match, const std::vector<int>& reloaded)
    : before(from), after(to), match_(std::move(match)) {
    for (int old = 0; old < std::ssize(match_.groupings); ++old) {
        const std::optional<int> index = grouping(old);
        sameSource_.push_back(index && std::find(reloaded.begin(), reloaded.end(), old) == reloaded.end() &&
                              sameSource(from[old].definition, from[old].grid, to[*index].definition, to[*index].grid));
    }
}

bool Redefinition::sameContent(int oldGrouping, int lod, const GridCell& cell) const {
    const std::optional<int> place = grouping(oldGrouping);
    if (!place || !sameSource_[oldGrouping]) {
        return false;
    }
    const GroupingState& was = before[oldGrouping];
    const GroupingState& is = after[*place];
    const EndlessCell firstRepeat = firstPlaceOf(cell);
    if (!is.hasLod(lod) || !is.grid.all().contains(firstRepeat) || !is.grid.hasContent(firstRepeat) ||
        was.grid.contentBounds(cell) != is.grid.contentBounds(cell)) {
        return false;
    }
    const SetSpec oldSpec = was.catalog.spec(lod, cell);
    const SetSpec newSpec = is.catalog.spec(lod, cell);
    return oldSpec.bytes == newSpec.bytes && oldSpec.chunks == newSpec.chunks &&
           sameLodContent(was.definition, is.definition, lod);
}

bool Redefinition::samePlace(int oldGrouping, const EndlessCell& cell) const {
    const std::optional<int> place = grouping(oldGrouping);
    return place && after[*place].grid.hasContent(cell) &&
           before[oldGrouping].grid.bounds(cell) == after[*place].grid.bounds(cell);
}

} // namespace farfield::detail
