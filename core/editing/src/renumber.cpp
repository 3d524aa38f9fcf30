#include "renumber.h"

#include "farfield/editing/structure.h"
#include "farfield/world/text.h"
#include "references.h"

#include <set>

namespace farfield {
namespace {

int newLod(int old, const std::vector<int>& origins) {
    const auto kept = std::find(origins.begin(), origins.end(), old);
    return kept != origins.end() ? static_cast<int>(kept - origins.begin()) + 1
                                 : std::min(old, static_cast<int>(origins.size()));
}

template <class Radius>
void renumberReaches(std::vector<std::optional<Radius>>& reaches, const std::vector<int>& origins) {
    std::vector<std::optional<Radius>> result(origins.size());
    for (int old = 1; old <= std::ssize(reaches); ++old) {
        // The LOD that replaces a deleted one takes the larger reach, so that no player sees less.
        std::optional<Radius>& reach = result[newLod(old, origins) - 1];
        reach = std::max(reach, reaches[old - 1]);
    }
    while (result.size() > (reaches.empty() ? 0 : 1) && !result.back()) {
        result.pop_back();
    }
    reaches = std::move(result);
}

Blueprint renumbered(Blueprint blueprint, const std::vector<int>& origins) {
    renumberReaches(blueprint.rings, origins);
    renumberReaches(blueprint.ranges, origins);
    for (BlueprintCells& box : blueprint.cells) {
        box.lod = newLod(box.lod, origins);
    }
    return blueprint;
}

} // namespace

void renumberLods(Design& design, int grouping, const std::vector<int>& origins) {
    World& world = design.world;
    const std::string name = world.groupings[grouping].name;
    std::set<std::string> usedHere;
    std::set<std::string> usedElsewhere;
    forEachReference(design, [&](const Reference& reference) {
        if (reference.blueprint != nullptr) {
            (reference.name == name ? usedHere : usedElsewhere).insert(*reference.blueprint);
        }
        if (reference.lod != nullptr && reference.name == name) {
            *reference.lod = newLod(*reference.lod, origins);
        }
        return false;
    });
    for (std::size_t index = world.blueprints.size(); index-- > 0;) {
        const std::string old = world.blueprints[index].name;
        Blueprint changed = renumbered(world.blueprints[index], origins);
        if (changed == world.blueprints[index] || (!usedHere.contains(old) && world.groupings.size() > 1)) {
            continue;
        }
        if (!usedElsewhere.contains(old)) {
            world.blueprints[index] = std::move(changed);
            continue;
        }
        // The other groupings keep the blueprint as it was, and this one gets a copy.
        changed.name = uniqueName(design, ItemKind::blueprint, text::join(old, "-", name));
        changed.lineage = {};
        forEachReference(design, [&](const Reference& reference) {
            if (reference.blueprint != nullptr && *reference.blueprint == old && reference.name == name) {
                *reference.blueprint = changed.name;
            }
            return false;
        });
        world.blueprints.insert(world.blueprints.begin() + static_cast<std::ptrdiff_t>(index) + 1, std::move(changed));
    }
}

} // namespace farfield
