#include "object_explainer.h"

#include "farfield/preview/labels.h"
#include "farfield/world/tables.h"
#include "farfield/world/text.h"

#include <fmt/format.h>

namespace farfield {
namespace {

std::string metresLabel(double metres) {
    return text::number(std::round(metres * 100) / 100) + " m";
}

/// Which objects a source takes, as in "objects under 32 m that are tagged 'ruins'".
std::string takenBy(const Source& source) {
    std::string rule = source.minSize > 0 && source.maxSize
                           ? text::join("objects from ", source.minSize, " m to under ", *source.maxSize, " m")
                       : source.maxSize     ? text::join("objects under ", *source.maxSize, " m")
                       : source.minSize > 0 ? text::join("objects of ", source.minSize, " m or more")
                                            : "objects of any size";
    for (const std::string& tag : source.tags) {
        rule += (&tag == source.tags.data() ? " that are tagged " : " or ") + text::quote(tag);
    }
    return rule;
}

std::string whyInGrouping(const Grouping& grouping, const PlacedObject& object, bool taken) {
    return text::join(taken ? "It is in " : "It is left out of ", grouping.name, ", which takes ",
                      takenBy(grouping.source), ": it measures ", metresLabel(object.size),
                      grouping.source.tags.empty() ? ""
                      : object.tag.empty()         ? " and has no tag"
                                                   : " and is tagged " + text::quote(object.tag),
                      ".");
}

/// What the LOD that its cell shows does with the object.
std::string whyAtLod(const Grouping& grouping, int lod, const PlacedObject& object, const AssetCatalog& catalog) {
    if (lod == 0) {
        return "It is not shown, since its cell is not.";
    }
    if (lod > std::ssize(grouping.lods)) {
        return "Its cell still shows a LOD that has been deleted.";
    }
    const LodGroup& group = grouping.lods[lod - 1];
    if (object.size < group.minSize) {
        return text::join("It is not shown: LOD ", lod, " leaves out what is under ", group.minSize, " m.");
    }
    const int drawn = catalog.simplified(object.asset, group.simplify);
    return text::join(
        "LOD ", lod, group.minSize > 0 ? text::join(" keeps what is ", group.minSize, " m or more, and") : "",
        " shows it", drawn != object.asset ? " as the simpler " + text::quote(catalog[drawn].name) : "", ".");
}

std::string memoryOf(int asset, const AssetCatalog& catalog) {
    const std::vector<int> all = catalog.withNeeds(std::span(&asset, 1));
    Bytes total = 0;
    for (const int each : all) {
        total += catalog.bytes(each);
    }
    return text::bytes(catalog.bytes(asset)) +
           (all.size() > 1 ? text::join("; ", text::bytes(total), " with the ", all.size() - 1, " that it needs") : "");
}

} // namespace

Explanation explainPlacedObject(const PreviewSnapshot& snapshot, const ObjectAddress& address, const FoundObject& found,
                                Explanation ofCell) {
    const World& world = *snapshot.scene->world;
    const Grouping& grouping = world.groupings[address.grouping];
    const Grid& grid = snapshot.scene->grids[address.grouping];
    const AssetCatalog& catalog = grid.objects()->catalog();
    const PlacedObject& object = found.object;
    const ObjectTable& table = *found.table;
    const CellView* cell = snapshot.states->find(found.cell);
    const bool inBlock = cell != nullptr && cell->span > 1;

    Explanation result{.title = catalog[object.asset].name};
    const bool taken = ObjectLayout::of(world, grouping).takes(object.size, object.tag);
    if (!grid.all().contains(grid.cellAt(object.anchor()))) {
        result.sentence = "It is left out of " + grouping.name + ", because it lies outside the grid.";
    } else if (!taken) {
        result.sentence = whyInGrouping(grouping, object, taken);
    } else if (cell != nullptr && grid.isDisabled(grid.gridCell(found.cell.cell))) {
        result.sentence = whyInGrouping(grouping, object, taken) +
                          " It is not shown: its cell is disabled, so its block leaves it out.";
    } else {
        result.sentence = text::join(whyInGrouping(grouping, object, taken), " ",
                                     whyAtLod(grouping, cell != nullptr ? cell->shownLod : 0, object, catalog),
                                     inBlock ? "\n\nIts block: " : "\n\nIts cell: ", ofCell.sentence);
        result.users = std::move(ofCell.users);
        result.history = std::move(ofCell.history);
    }
    const auto add = [&result](const std::string& name, const std::string& value) {
        if (!value.empty()) {
            result.facts.emplace_back(name, value);
        }
    };
    add("Asset", catalog[object.asset].name);
    add("Memory", memoryOf(object.asset, catalog));
    add("Cell", grouping.name + ", " + cellLabel(grid, found.cell.cell));
    add("Block", inBlock ? blockLabel(grid, found.cell.cell, cell->span) : "");
    add("Position",
        fmt::format("x {:.1f}, {}, z {:.1f} m", object.position.x,
                    object.onGround ? "on the ground" : fmt::format("y {:.1f}", object.position.y), object.position.z));
    add("Size", metresLabel(object.size));
    add("Id", object.id);
    add("Tag", object.tag);
    add("From", address.isInline      ? "the world file"
                : table.lines.empty() ? table.file
                                      : text::join(table.file, ", line ", table.lines[address.row]));
    for (std::size_t column = 0; column < object.columns.size(); ++column) {
        if (!object.columns[column].empty()) {
            result.columns.emplace_back(table.columns[column].name(), object.columns[column]);
        }
    }
    return result;
}

} // namespace farfield
