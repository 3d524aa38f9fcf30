#include "redefinition.h"

namespace farfield::detail {
namespace {

template <class Item>
std::vector<std::optional<int>> match(const std::vector<Item>& before, const std::vector<Item>& after,
                                      const NameIndex& afterNames) {
    std::vector<std::optional<int>> places;
    std::vector<bool> taken(after.size());
    for (const Item& item : before) {
        if (const std::optional<int>& place = places.emplace_back(afterNames.find(item.name))) {
            taken[*place] = true;
        }
    }
    if (before.size() == after.size()) {
        int next = 0;
        for (std::optional<int>& place : places) {
            if (!place) {
                while (taken[next]) {
                    ++next;
                }
                place = next++;
            }
        }
    }
    return places;
}

} // namespace

Redefinition::Redefinition(Stage& from, Stage& to, std::optional<int> reloaded)
    : before(from),
      after(to),
      groupings_(match(from.world.groupings, to.world.groupings, to.groupingNames)),
      blueprints_(match(from.world.blueprints, to.world.blueprints, to.blueprintNames)),
      regions_(match(from.world.regions, to.world.regions, to.regionNames)) {
    for (int old = 0; old < std::ssize(groupings_); ++old) {
        const std::optional<int> place = grouping(old);
        sameSource_.push_back(place && old != reloaded && sameSource(old, *place));
    }
}

bool Redefinition::sameSource(int oldGrouping, int newGrouping) const {
    const GroupingState& was = before[oldGrouping];
    const GroupingState& is = after[newGrouping];
    if (was.definition.source != is.definition.source || was.grid.axes() != is.grid.axes()) {
        return false;
    }
    if (was.definition.source.kind == SourceKind::files) {
        return was.definition.name == is.definition.name; // file names can hold it
    }
    // Terrain is made to tile with the length of each endless axis.
    return !was.definition.hasTerrain() || (was.grid.rows().period() == is.grid.rows().period() &&
                                            was.grid.columns().period() == is.grid.columns().period());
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
    const LodGroup& oldLod = was.definition.lods[lod - 1];
    const LodGroup& newLod = is.definition.lods[lod - 1];
    const SetSpec oldSpec = was.catalog.spec(lod, cell);
    const SetSpec newSpec = is.catalog.spec(lod, cell);
    const bool sameFiles = oldLod.pattern == newLod.pattern && oldLod.name == newLod.name;
    return oldSpec.bytes == newSpec.bytes && oldSpec.chunks == newSpec.chunks &&
           (!is.definition.hasTerrain() || oldLod.resolution == newLod.resolution) &&
           (is.definition.source.kind != SourceKind::files || sameFiles);
}

bool Redefinition::samePlace(int oldGrouping, const EndlessCell& cell) const {
    const std::optional<int> place = grouping(oldGrouping);
    return place && after[*place].grid.hasContent(cell) &&
           before[oldGrouping].grid.bounds(cell) == after[*place].grid.bounds(cell);
}

} // namespace farfield::detail
