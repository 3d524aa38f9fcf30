#include "streaming/model/world_edits.h"

#include "streaming/model/random_content.h"

namespace farfield::model {
namespace {

template <class Item>
std::vector<int> newIndices(const std::vector<Item>& before, const std::vector<Item>& after,
                            const std::vector<Rename>& renames) {
    std::vector<int> indices;
    indices.reserve(before.size());
    for (const Item& item : before) {
        indices.push_back(indexNamed(after, nameAfter(renames, item.name)));
    }
    return indices;
}

template <class Item>
void restructureList(std::vector<Item>& items, Item added, std::vector<Rename>& renames) {
    const auto chosen = items.begin() + pickIndex(items);
    const int action = pick(0, 3);
    if (action == 0 && items.size() < 4) {
        items.insert(chosen, std::move(added));
    } else if (action == 1 && items.size() > 1) {
        items.erase(chosen);
    } else if (action == 2) {
        std::reverse(items.begin(), items.end());
    } else {
        renames.push_back({std::exchange(chosen->name, added.name), added.name});
    }
}

} // namespace

std::string nameAfter(const std::vector<Rename>& renames, const std::string& name) {
    return !renames.empty() && renames[0].from == name ? renames[0].to : name;
}

void repairRegions(World& world, const std::vector<Rename>& renames) {
    for (Region& region : world.regions) {
        for (RegionCells& box : region.cells) {
            box.grouping = nameAfter(renames, box.grouping);
        }
        std::erase_if(region.cells, [&world](const RegionCells& box) {
            const int grouping = indexNamed(world.groupings, box.grouping);
            return grouping < 0 || box.lod > std::ssize(world.groupings[grouping].lods);
        });
    }
}

World withOtherValues(World edited) {
    Grouping& grouping = edited.groupings[pickIndex(edited.groupings)];
    switch (pick(0, 5)) {
    case 0: {
        LodGroup& lod = grouping.lods[pickIndex(grouping.lods)];
        const std::optional<int> span = lod.span;
        lod = randomLod();
        lod.span = span;
        break;
    }
    case 1:
        grouping.grid.disabled = {randomBox(1, 6)};
        break;
    case 2:
        grouping.grid.origin = grouping.grid.origin.value_or(edited.origin) + Vec3{5.0 * pick(1, 20), 0, 0};
        break;
    case 3: {
        Blueprint& blueprint = edited.blueprints[pickIndex(edited.blueprints)];
        blueprint = randomBlueprint(std::stoi(blueprint.name));
        break;
    }
    case 4:
        edited.budget.memory = pick(0, 400);
        break;
    default:
        Region& region = edited.regions[pickIndex(edited.regions)];
        region = randomRegion(std::stoi(region.name), 2);
    }
    return edited;
}

World withOtherContent(World edited) {
    Asset& asset = edited.assets[pickIndex(edited.assets)];
    Grouping& grouping = edited.groupings[pickIndex(edited.groupings)];
    switch (pick(0, 7)) {
    case 0:
        ++asset.bytes;
        break;
    case 1:
        asset.needs = randomAssetNames(edited, 2);
        break;
    case 2:
        asset.size = pick(1, 4);
        break;
    case 3:
        std::reverse(edited.assets.begin(), edited.assets.end());
        break;
    case 4:
        setRandomTable(edited);
        break;
    case 5:
        grouping.source.objects.push_back(randomObjects(edited, 1)[0]);
        break;
    case 6:
        grouping.shareAssets = !grouping.shareAssets;
        break;
    default:
        setRandomContent(edited, grouping);
    }
    return edited;
}

World restructured(World edited, Renames& renames, int& lastName) {
    Grouping& grouping = edited.groupings[pickIndex(edited.groupings)];
    switch (pick(0, 9)) {
    case 0:
        restructureList(edited.blueprints, randomBlueprint(++lastName), renames.blueprints);
        break;
    case 1:
        restructureList(edited.regions, randomRegion(++lastName, 2), renames.regions);
        break;
    case 2:
        grouping.lods.resize(pick(1, lodCount), randomLod());
        break;
    case 3:
        grouping.grid.columns.count = pick(1, 20);
        break;
    case 4:
        grouping.grid = randomGrouping(0).grid;
        break;
    case 5:
        ++grouping.source.seed;
        break;
    case 6:
        setRandomSpans(grouping);
        break;
    default:
        restructureList(edited.groupings, randomGrouping(++lastName), renames.groupings);
    }
    return edited;
}

WorldChange changeBetween(const World& before, const World& after, const Renames& renames) {
    return {before, after, newIndices(before.groupings, after.groupings, renames.groupings),
            newIndices(before.blueprints, after.blueprints, renames.blueprints),
            newIndices(before.regions, after.regions, renames.regions)};
}

} // namespace farfield::model
