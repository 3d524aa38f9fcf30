#include "farfield/editing/objects.h"

#include "farfield/editing/structure.h"
#include "farfield/world/name_index.h"
#include "farfield/world/tables.h"
#include "farfield/world/text.h"

namespace farfield {
namespace {

/// A blueprint of one LOD that reaches as far as the first player sees in a grouping.
Blueprint asFarAsSeen(const World& world, const std::string& grouping) {
    Blueprint result{.rings = {3}};
    for (const BlueprintChoice& choice : world.players.front().blueprints) {
        const std::optional<int> index = indexOf(world.blueprints, choice.blueprint);
        if (choice.grouping != grouping || !index) {
            continue;
        }
        const Blueprint& seen = world.blueprints[*index];
        if (!seen.ranges.empty()) {
            result = {.ranges = {std::ranges::max(seen.ranges)}, .shape = seen.shape, .cushion = seen.cushion};
        } else if (!seen.rings.empty()) {
            result = {.rings = {std::ranges::max(seen.rings)}, .shape = seen.shape, .cushion = seen.cushion};
        }
    }
    return result;
}

/// Adds a grouping for inline objects, on the grid of the `model` grouping.
void addLandmarks(Design& design, int model) {
    World& world = design.world;
    Grouping grouping{.name = uniqueName(design, ItemKind::grouping, "landmarks"),
                      .grid = world.groupings[model].grid,
                      .source = {.kind = SourceKind::objects},
                      .lods = {{}}};
    grouping.grid.disabled.clear();
    if (!world.players.empty()) {
        Blueprint blueprint = asFarAsSeen(world, world.groupings[model].name);
        blueprint.name = uniqueName(design, ItemKind::blueprint, grouping.name);
        for (Player& player : world.players) {
            player.blueprints.push_back({grouping.name, blueprint.name});
        }
        world.blueprints.push_back(std::move(blueprint));
    }
    world.groupings.push_back(std::move(grouping));
}

/// The object as a grouping would hold it: in the first repeat of its endless axes.
InlineObject wrapped(const World& world, int grouping, InlineObject object) {
    if (const std::optional<Grid> grid = gridOf(world, world.groupings[grouping].grid)) {
        const EndlessCell cell = grid->cellAt(object.position);
        if (!grid->clip({cell, cell}).empty()) {
            object.position = withinGrid(world, grouping, object.position);
        }
    }
    return object;
}

std::optional<std::string> lineOf(const std::string& file, const std::vector<AssetTable::Name>& names,
                                  const std::string& asset) {
    const auto found = std::ranges::find(names, asset, &AssetTable::Name::text);
    return found != names.end() ? std::optional(text::join(file, ", line ", found->line)) : std::nullopt;
}

} // namespace

double sizeOf(const World& world, const InlineObject& object) {
    const std::shared_ptr<const AssetCatalog> catalog = assetsOf(world);
    const std::optional<int> asset = catalog->find(object.asset);
    return ObjectTable::of(std::span(&object, 1)).sizeOf(0, asset ? (*catalog)[*asset].size : std::nullopt);
}

std::optional<std::string> whyLeftOut(const World& world, int grouping, const InlineObject& object) {
    const Source& source = world.groupings[grouping].source;
    const std::optional<Grid> grid = gridOf(world, world.groupings[grouping].grid);
    if (source.kind != SourceKind::objects || !grid) {
        return grid ? "the grouping's source is not of the kind 'objects'" : "the grouping's grid has errors";
    }
    const double size = sizeOf(world, object);
    if (!ObjectLayout::of(world, world.groupings[grouping]).takes(size, object.tag)) {
        return size < source.minSize
                   ? text::join("it measures ", size, " m, and the grouping takes ", source.minSize, " m or more")
               : source.maxSize && size >= *source.maxSize
                   ? text::join("it measures ", size, " m, and the grouping takes less than ", *source.maxSize, " m")
                   : "it has none of the grouping's tags";
    }
    const EndlessCell cell = grid->cellAt(object.position);
    if (!grid->all().contains(cell)) {
        return "it lies outside the grid";
    }
    return grid->isDisabled(grid->gridCell(cell)) ? std::optional<std::string>("its cell is disabled") : std::nullopt;
}

Vec3 withinGrid(const World& world, int grouping, Vec3 position) {
    const std::optional<Grid> grid = gridOf(world, world.groupings[grouping].grid);
    for (int dimension = 0; grid && dimension < grid->dimensions(); ++dimension) {
        const Axis& axis = grid->axis(dimension);
        const double start = axis.lowerEdge(1);
        double& at = position[grid->component(dimension)];
        at -= axis.endless() ? std::floor((at - start) / axis.length()) * axis.length() : 0;
        if (at >= start + axis.length()) { // the upper edge belongs to the next cell
            at = start + axis.length() - std::min(axis.smallestCell() / 2, 0.5);
        }
        at = std::max(at, start);
    }
    return position;
}

Result<Item> placeObject(Design& design, InlineObject object, int preferred) {
    World& world = design.world;
    if (world.groupings.empty()) {
        return Error{"an object needs a grid; add a grouping first"};
    }
    if (!assetsOf(world)->find(object.asset)) {
        object.asset = world.assets.emplace_back(newAsset(design, object.asset)).name;
    }
    const auto add = [&world](int grouping, const InlineObject& placed) {
        std::vector<InlineObject>& objects = world.groupings[grouping].source.objects;
        objects.push_back(placed);
        return Item{ItemKind::object, grouping, static_cast<int>(objects.size()) - 1};
    };
    InlineObject tagged = wrapped(world, preferred, object);
    if (const std::vector<std::string>& tags = world.groupings[preferred].source.tags;
        object.tag.empty() && !tags.empty()) {
        tagged.tag = tags.front();
    }
    if (!whyLeftOut(world, preferred, tagged)) {
        return add(preferred, tagged);
    }
    for (int grouping = 0; grouping < std::ssize(world.groupings); ++grouping) {
        if (const InlineObject placed = wrapped(world, grouping, object); !whyLeftOut(world, grouping, placed)) {
            return add(grouping, placed);
        }
    }
    addLandmarks(design, preferred);
    const int fresh = static_cast<int>(world.groupings.size()) - 1;
    object = wrapped(world, fresh, object);
    if (const std::optional<std::string> why = whyLeftOut(world, fresh, object)) {
        return Error{"an object cannot stand there: " + *why};
    }
    return add(fresh, object);
}

Asset newAsset(const Design& design, const std::string& wanted) {
    const World& world = design.world;
    const std::optional<Grid> grid = world.groupings.empty() ? std::nullopt : gridOf(world, world.groupings[0].grid);
    // Large enough to be seen in a view of several cells.
    const double size = grid ? std::max(std::round(grid->columns().smallestCell() / 4), 1.0) : 10;
    return {.name = uniqueName(design, ItemKind::asset, wanted), .bytes = Bytes{1} << 20, .size = size};
}

std::optional<std::string> tableUseOf(const World& world, const std::string& asset) {
    const Tables* tables = world.tables.get();
    if (tables == nullptr) {
        return std::nullopt;
    }
    for (const Grouping& grouping : world.groupings) {
        const auto table = tables->objects.find(grouping.source.file);
        if (grouping.source.kind == SourceKind::objects && table != tables->objects.end()) {
            if (std::optional<std::string> use = lineOf(table->second->file, table->second->assetNames, asset)) {
                return use;
            }
        }
    }
    if (!world.assetTable || tables->assets == nullptr) {
        return std::nullopt;
    }
    const AssetTable& table = *tables->assets;
    if (const auto user = std::ranges::find(table.assets, asset, &Asset::simpler); user != table.assets.end()) {
        return table.lines.empty() ? table.file
                                   : text::join(table.file, ", line ", table.lines[user - table.assets.begin()]);
    }
    return lineOf(table.needsFile, table.names, asset);
}

} // namespace farfield
