#include "farfield/editing/structure.h"

#include "farfield/editing/objects.h"
#include "farfield/editing/spans.h"
#include "farfield/world/limits.h"
#include "farfield/world/name_index.h"
#include "farfield/world/tables.h"
#include "farfield/world/text.h"
#include "free_names.h"
#include "item_lists.h"
#include "references.h"
#include "renumber.h"
#include "switches.h"

#include <map>
#include <numeric>
#include <set>

namespace farfield {
namespace {

bool isTaken(const Design& design, ItemKind kind, const std::string& name) {
    return std::ranges::count(takenNames(design, kind), name) > 0;
}

bool refersTo(const Reference& reference, ItemKind kind, const std::string& name) {
    return reference.kind == (kind == ItemKind::keepAlive ? ItemKind::player : kind) && reference.name == name;
}

/// The editor never writes a table, so an asset that one names must keep its name.
Status checkTables(const Design& design, const Item& item) {
    if (item.kind != ItemKind::asset) {
        return Done{};
    }
    const World& world = design.world;
    const std::string& name = world.assets[item.index].name;
    const AssetTable* table = assetsOf(world)->table().get();
    const bool hasTwin =
        std::ranges::count(world.assets, name, &Asset::name) > 1 || (table != nullptr && indexOf(table->assets, name));
    const std::optional<std::string> use = hasTwin ? std::nullopt : tableUseOf(world, name);
    return use ? Error{text::join("a table names the asset ", text::quote(name), " (", *use,
                                  "), and the editor does not change tables")}
               : Status(Done{});
}

/// Applies `change` to a grouping's LODs and to a list of their numbers, which then tells how to renumber references.
template <class Change>
void changeLods(Design& design, int grouping, const LodGroup& fresh, Change&& change) {
    std::vector<LodGroup>& lods = design.world.groupings[grouping].lods;
    std::vector<int> origins(lods.size());
    std::iota(origins.begin(), origins.end(), 1);
    const std::vector<int> before = spansOf(design.world.groupings[grouping]);
    change(origins, 0);
    change(lods, fresh);
    // Spans must rise, so a LOD that moves takes the span of its new place.
    std::vector<int> spans;
    spans.reserve(origins.size());
    for (const int origin : origins) {
        spans.push_back(origin > 0 ? before[origin - 1] : fresh.span.value_or(spans.empty() ? 1 : spans.back()));
    }
    std::ranges::sort(spans);
    if (spans.back() > 1) {
        assignSpans(lods, spans);
    }
    renumberLods(design, grouping, origins);
}

Status insertLod(Design& design, const Item& where, LodGroup lod) {
    if (siblingCount(design, where) >= limits::lods) {
        return Error{text::join("a grouping has at most ", limits::lods, " LODs")};
    }
    lod.lineage = {};
    changeLods(design, where.index, lod,
               [&where](auto& list, const auto& fresh) { list.insert(list.begin() + where.part, fresh); });
    return Done{};
}

/// A LOD that is one step coarser than the one before it.
LodGroup newLodGroup(const World& world, const Grouping& grouping, int index) {
    if (grouping.lods.empty()) {
        return {};
    }
    const LodGroup& model = grouping.lods[std::max(index - 1, 0)];
    const int step = index > 0 ? 2 : 1;
    // After a last LOD that has a span, the step is to blocks twice as wide, with as many quads and bytes.
    const int span = usableSpan(grouping, index);
    const bool widens =
        index == std::ssize(grouping.lods) && span > 1 && allowedSpans(world, grouping, index + 1).size() > 1;
    const int coarser = widens ? 1 : step;
    LodGroup lod{.resolution = grouping.hasTerrain() ? std::max(model.resolution / coarser, 1) : LodGroup{}.resolution};
    lod.span = widens ? std::optional(2 * span) : std::nullopt;
    lod.bytes = model.bytes ? std::optional(*model.bytes / coarser / coarser) : std::nullopt;
    lod.assets = model.assets;
    if (grouping.source.kind == SourceKind::objects) {
        lod.objectBytes = model.objectBytes;
        lod.minSize = model.minSize;
        lod.simplify = std::min<int>(model.simplify + step - 1, limits::assets);
    }
    return lod;
}

Player newPlayer(const Design& design, const Vec3& position) {
    const World& world = design.world;
    Player player{uniqueName(design, ItemKind::player, "player"), position};
    if (!world.players.empty()) {
        player.blueprints = world.players.front().blueprints;
        return player;
    }
    for (const Grouping& grouping : world.groupings) {
        const std::optional<Grid> grid = gridOf(world, grouping.grid);
        const auto fits = [&](const Blueprint& blueprint) {
            return grid && !incompatibility(blueprint, grouping, *grid);
        };
        if (const auto found = std::find_if(world.blueprints.begin(), world.blueprints.end(), fits);
            found != world.blueprints.end()) {
            player.blueprints.push_back({grouping.name, found->name});
        }
    }
    return player;
}

KeepAlive newKeepAlive(const Design& design, const Vec3& position) {
    KeepAlive keepAlive{.name = uniqueName(design, ItemKind::keepAlive, "keep-alive"), .position = position};
    if (!design.world.groupings.empty()) {
        keepAlive.grouping = design.world.groupings.front().name;
        const std::optional<Grid> grid = gridOf(design.world, design.world.groupings.front().grid);
        for (int dimension = 0; grid && dimension < grid->dimensions(); ++dimension) {
            keepAlive.box.max[grid->component(dimension)] = grid->axis(dimension).smallestCell() / 2;
        }
        keepAlive.box.min = Vec3{} - keepAlive.box.max;
    }
    return keepAlive;
}

/// A cube as wide as the smallest cell of the first grouping.
Bounds newTriggerBox(const World& world, const Vec3& centre) {
    const std::optional<Grid> grid =
        world.groupings.empty() ? std::nullopt : gridOf(world, world.groupings.front().grid);
    const double half = grid ? std::min(grid->axis(0).smallestCell(), grid->axis(1).smallestCell()) / 2 : 10;
    return {centre - Vec3{half, half, half}, centre + Vec3{half, half, half}};
}

template <class T>
void insertAt(std::vector<T>& list, int index, T item) {
    list.insert(list.begin() + index, std::move(item));
}

Status insertCopy(Design& design, const Item& item, FreeNames& names) {
    if (item.kind == ItemKind::world) {
        return Error{"a file holds one world; Save As makes a copy"};
    }
    if (item.kind == ItemKind::lod) {
        return insertLod(design, {item.kind, item.index, item.part + 1},
                         design.world.groupings[item.index].lods[item.part]);
    }
    withList(design, item, [&](auto& list) {
        auto copy = list[item.listIndex()];
        if constexpr (requires { copy.name; }) {
            copy.name = names.take(copy.name);
        }
        if constexpr (requires { copy.id; }) {
            copy.id = copy.id.empty() ? "" : names.take(copy.id);
        }
        if constexpr (requires { copy.lineage; }) {
            copy.lineage = {};
        }
        insertAt(list, item.listIndex() + 1, std::move(copy));
    });
    return Done{};
}

std::pair<bool, Item> ownersFirst(const Item& item) {
    return {item.isPart(), item};
}

} // namespace

std::string uniqueName(const Design& design, ItemKind kind, const std::string& wanted) {
    return FreeNames(design, kind).take(wanted);
}

Status insertItem(Design& design, const Item& where, const Vec3& position) {
    World& world = design.world;
    const std::string name = uniqueName(design, where.kind, std::string(nounFor(where.kind)));
    switch (where.kind) {
    case ItemKind::grouping: {
        GridDefinition grid = world.groupings.empty() ? GridDefinition{.rows = {16, 256}, .columns = {16, 256}}
                                                      : world.groupings.front().grid;
        grid.disabled.clear();
        insertAt(world.groupings, where.index, {.name = name, .grid = std::move(grid), .lods = {{}}});
        break;
    }
    case ItemKind::lod:
        return insertLod(design, where, newLodGroup(world, world.groupings[where.index], where.part));
    case ItemKind::blueprint:
        insertAt(world.blueprints, where.index, {.name = name, .rings = {2}});
        break;
    case ItemKind::region:
        insertAt(world.regions, where.index, {.name = name});
        break;
    case ItemKind::player:
        if (world.blueprints.empty()) { // or nothing would stream
            world.blueprints.push_back({.name = "nearby", .rings = {2}});
        }
        insertAt(world.players, where.index, newPlayer(design, position));
        break;
    case ItemKind::keepAlive:
        insertAt(world.keepAlives, where.index, newKeepAlive(design, position));
        break;
    case ItemKind::scenario:
        insertAt(design.scenarios, where.index,
                 {uniqueName(design, where.kind, "scenario.yaml"),
                  {.storage = {StoragePreset::sataSsd}, .steps = {steps::Settle{}}},
                  std::make_shared<const std::string>()});
        break;
    case ItemKind::step:
        insertStep(design, where, Step(steps::Wait{}).index());
        break;
    case ItemKind::asset:
        insertAt(world.assets, where.index, newAsset(design, name));
        break;
    case ItemKind::object: {
        const std::shared_ptr<const AssetCatalog> assets = assetsOf(world);
        const Result<Item> placed =
            placeObject(design, {assets->size() > 0 ? (*assets)[0].name : "landmark", position}, where.index);
        return placed ? Status(Done{}) : placed.error();
    }
    case ItemKind::profile:
        insertAt(world.profiles, where.index, {.name = name});
        break;
    case ItemKind::worldSwitch:
        insertAt(world.switches, where.index, {.name = name, .values = {"before", "after"}});
        break;
    case ItemKind::trigger:
        insertAt(world.triggers, where.index, {.name = name, .box = newTriggerBox(world, position)});
        break;
    case ItemKind::world:
        return Error{"a file holds one world"};
    }
    return Done{};
}

void insertStep(Design& design, const Item& where, std::size_t kind) {
    const World& world = design.world;
    const auto firstName = [](const auto& list) { return list.empty() ? std::string() : list.front().name; };
    const Vec3 position = world.players.empty() ? world.origin : world.players.front().position;
    Step step = blankStep(kind);
    std::visit(
        [&]<class T>(T& typed) {
            if constexpr (std::is_same_v<T, steps::Wait>) {
                typed.time = std::chrono::seconds(1);
            } else if constexpr (std::is_base_of_v<steps::Move, T>) {
                typed.name = firstName(world.players);
                typed.to = position;
            } else if constexpr (std::is_same_v<T, steps::Travel>) {
                typed = {firstName(world.players), 10, {position}};
            } else if constexpr (std::is_same_v<T, steps::LoadRegion> || std::is_same_v<T, steps::PreloadRegion> ||
                                 std::is_same_v<T, steps::UnloadRegion>) {
                typed.name = firstName(world.regions);
            } else if constexpr (std::is_base_of_v<RegionCells, T>) {
                typed.grouping = firstName(world.groupings);
            } else if constexpr (std::is_same_v<T, steps::SetBlueprint>) {
                typed = {firstName(world.players), firstName(world.groupings)};
            } else if constexpr (std::is_same_v<T, steps::SpawnPlayer>) {
                typed = {newPlayer(design, position)};
            } else if constexpr (std::is_same_v<T, steps::SpawnCrowd>) {
                typed = {newPlayer(design, position)};
                typed.name = "crowd";
            } else if constexpr (std::is_same_v<T, steps::Replay>) {
                typed = {firstName(world.players), "trace.csv", {"time", "x", "", "z"}};
            } else if constexpr (std::is_same_v<T, steps::SpawnKeepAlive>) {
                typed = {newKeepAlive(design, position)};
            } else if constexpr (std::is_same_v<T, steps::SetSwitch>) {
                typed = {firstName(world.switches), world.switches.empty() ? "" : otherValue(world.switches.front())};
            } else if constexpr (std::is_same_v<T, steps::Turn>) {
                typed = {firstName(world.players), 180};
            } else if constexpr (std::is_same_v<T, steps::SetBudget>) {
                typed.memory = world.budget.memory.value_or(Bytes{1} << 30) / 2;
            } else if constexpr (std::is_same_v<T, steps::SetRangeScale>) {
                typed.scale = 0.5;
            } else if constexpr (requires { typed.name; }) {
                typed.name = std::is_same_v<T, steps::Remove> ? firstName(world.players) : "snapshot";
            }
        },
        step);
    insertAt(design.scenarios[where.index].scenario.steps, where.part, std::move(step));
}

Status duplicateItem(Design& design, const Item& item) {
    FreeNames names(design, item.kind);
    return insertCopy(design, item, names);
}

Result<std::vector<Item>> duplicateItems(Design& design, std::vector<Item> items) {
    const std::set<Item> all(items.begin(), items.end());
    std::erase_if(items, [&all](const Item& item) { return item.isPart() && all.contains(item.owner()); });
    std::ranges::sort(items, {}, ownersFirst);
    std::map<ItemKind, FreeNames> names;
    std::map<std::pair<ItemKind, int>, std::vector<int>> copiedIn; // by list, the originals' places
    for (Item& item : items) {
        // Earlier copies have pushed the item back in its list, and perhaps its owner too.
        std::vector<int>& copied = copiedIn[{item.kind, item.isPart() ? item.index : 0}];
        copied.push_back(item.listIndex());
        item.listIndex() += static_cast<int>(copied.size()) - 1;
        if (item.isPart()) {
            const std::vector<int>& owners = copiedIn[{item.owner().kind, 0}];
            item.index += static_cast<int>(std::ranges::lower_bound(owners, item.index) - owners.begin());
        }
        const ItemKind kind = item.kind == ItemKind::keepAlive ? ItemKind::player : item.kind; // they share names
        if (const Status made = insertCopy(design, item, names.try_emplace(kind, design, kind).first->second); !made) {
            return made.error();
        }
        ++item.listIndex();
    }
    return items;
}

Status renameItem(Design& design, const Item& item, const std::string& name) {
    const std::string old = nameOf(design, item);
    if (item.kind == ItemKind::world) {
        design.world.name = name;
    }
    if (name == old || item.kind == ItemKind::world) {
        return Done{};
    }
    if (item.kind == ItemKind::object) {
        design.world.groupings[item.index].source.objects[item.part].id = name;
        return Done{};
    }
    if (item.kind == ItemKind::step || (name.empty() && item.kind != ItemKind::lod)) {
        return Error{item.kind == ItemKind::step ? "a step has no name of its own"
                                                 : text::join(item.kind == ItemKind::asset ? "an " : "a ",
                                                              nounFor(item.kind), " needs a name")};
    }
    if (item.kind == ItemKind::scenario && !name.ends_with(".yaml") && !name.ends_with(".yml") &&
        !name.ends_with(".json")) {
        return renameItem(design, item, name + ".yaml");
    }
    if (isTaken(design, item.kind, name)) {
        return Error{text::join("the name ", text::quote(name), " is taken")};
    }
    if (Status free = checkTables(design, item); !free) {
        return free;
    }
    withList(design, item, [&](auto& list) {
        if constexpr (requires { list[0].name; }) {
            list[item.listIndex()].name = name;
        }
    });
    if (!isTaken(design, item.kind, old)) { // otherwise the references belong to another item of that name
        forEachReference(design, [&](const Reference& reference) {
            reference.name = refersTo(reference, item.kind, old) ? name : reference.name;
            return false;
        });
    }
    return Done{};
}

void moveItem(Design& design, const Item& item, int index) {
    if (item.kind == ItemKind::lod) {
        changeLods(design, item.index, {}, [&](auto& list, const auto&) { moveWithin(list, item.part, index); });
    } else if (item.kind != ItemKind::world) {
        withList(design, item, [&](auto& list) { moveWithin(list, item.listIndex(), index); });
    }
}

Status checkRemovable(const Design& design, const Item& item) {
    if (item.kind <= ItemKind::lod && siblingCount(design, item) == 1) {
        return Error{text::join("the only ", nounFor(item.kind), " cannot be deleted")};
    }
    return checkTables(design, item);
}

Status removeItem(Design& design, const Item& item) {
    if (Status removable = checkRemovable(design, item); !removable) {
        return removable;
    }
    if (item.kind == ItemKind::lod) {
        changeLods(design, item.index, {}, [&item](auto& list, const auto&) { list.erase(list.begin() + item.part); });
        return Done{};
    }
    const std::string name = nameOf(design, item);
    for (int index = static_cast<int>(design.world.keepAlives.size()) - 1;
         item.kind == ItemKind::grouping && index >= 0; --index) {
        if (design.world.keepAlives[index].grouping == name) { // here, so that the steps that move it go too
            std::ignore = removeItem(design, {ItemKind::keepAlive, index});
        }
    }
    withList(design, item, [&item](auto& list) { list.erase(list.begin() + item.listIndex()); });
    if (!isTaken(design, item.kind, name)) {
        forEachReference(design, [&](const Reference& reference) { return refersTo(reference, item.kind, name); });
    }
    return Done{};
}

Status removeItems(Design& design, std::vector<Item> items) {
    std::ranges::sort(items, std::greater(), ownersFirst); // so that no removal renumbers an item that is still to go
    for (const Item& item : items) {
        if (Status status = exists(design, item) ? removeItem(design, item) : Done{}; !status) {
            return status;
        }
    }
    return Done{};
}

std::vector<Item> usersOf(const Design& design, const Item& item) {
    const bool isLod = item.kind == ItemKind::lod;
    const Item named = isLod ? Item{ItemKind::grouping, item.index} : item;
    const std::string name = nameOf(design, named);
    const auto asksForLod = [lod = item.part + 1](const Blueprint& blueprint) {
        return (lod <= std::ssize(blueprint.rings) && blueprint.rings[lod - 1]) ||
               (lod <= std::ssize(blueprint.ranges) && blueprint.ranges[lod - 1]) ||
               std::any_of(blueprint.cells.begin(), blueprint.cells.end(),
                           [lod](const BlueprintCells& box) { return box.lod == lod; });
    };
    std::vector<Item> users;
    Design copy = design;
    forEachReference(copy, [&](const Reference& reference) {
        if (!refersTo(reference, named.kind, name)) {
            return false;
        }
        const int blueprint =
            reference.blueprint != nullptr ? indexOf(design.world.blueprints, *reference.blueprint).value_or(-1) : -1;
        if (!isLod || (reference.lod != nullptr && *reference.lod == item.part + 1)) {
            users.push_back(reference.user);
        } else if (blueprint >= 0 && asksForLod(design.world.blueprints[blueprint])) {
            users.push_back({ItemKind::blueprint, blueprint});
        }
        return false;
    });
    std::sort(users.begin(), users.end());
    users.erase(std::unique(users.begin(), users.end()), users.end());
    return users;
}

} // namespace farfield
