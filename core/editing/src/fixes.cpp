#include "control_fixes.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/editing/findings.h"
#include "farfield/editing/structure.h"
#include "farfield/formats/documents.h"
#include "farfield/formats/values.h"
#include "farfield/world/name_index.h"
#include "farfield/world/text.h"

namespace farfield {
namespace {

/// Fixes the grouping or LOD of a region's box or a keep-alive, which `find` returns from a design.
template <class Find>
std::optional<QuickFix> fixGroupingOrLod(const World& world, const std::string& key, const std::string& name,
                                         Find find) {
    if (const std::optional<std::string> likely =
            key == "grouping" ? likelyName(world.groupings, name) : std::nullopt) {
        return QuickFix{"Use " + text::quote(*likely),
                        [find, name = *likely](Design& design) { find(design).grouping = name; }};
    }
    if (const std::optional<int> grouping = indexOf(world.groupings, name);
        grouping && key == "lod" && !world.groupings[*grouping].lods.empty()) {
        const int worst = static_cast<int>(world.groupings[*grouping].lods.size());
        return QuickFix{text::join("Use LOD ", worst), [=](Design& design) { find(design).lod = worst; }};
    }
    return std::nullopt;
}

std::optional<QuickFix> fixRegionBox(const World& world, int region, const Problem& problem) {
    const Result<std::int64_t> parsed = parseInteger(problem.path.size() > 3 ? problem.path[3] : "");
    if (!parsed) {
        return std::nullopt;
    }
    const std::int64_t index = *parsed;
    const auto find = [=](Design& design) -> RegionCells& { return design.world.regions[region].cells[index]; };
    if (problem.path.size() > 4) {
        return fixGroupingOrLod(world, problem.path[4], world.regions[region].cells[index].grouping, find);
    }
    if (problem.severity == Severity::error) {
        return QuickFix{"Use all layers", [=](Design& design) { find(design).layers = IndexRange{.all = true}; }};
    }
    return QuickFix{"Remove the box", [=](Design& design) {
                        std::vector<RegionCells>& boxes = design.world.regions[region].cells;
                        boxes.erase(boxes.begin() + index);
                    }};
}

/// `owner` is a player or a trigger.
std::optional<QuickFix> fixChoice(const World& world, const Item& owner, const std::string& grouping) {
    const auto choicesIn = [owner](auto& any) -> auto& {
        return owner.kind == ItemKind::player ? any.players[owner.index].blueprints
                                              : any.triggers[owner.index].blueprints;
    };
    const std::vector<BlueprintChoice>& choices = choicesIn(world);
    const auto choice = std::find_if(choices.begin(), choices.end(),
                                     [&](const BlueprintChoice& item) { return item.grouping == grouping; });
    const auto index = choice - choices.begin();
    if (choice == choices.end()) {
        return std::nullopt;
    }
    if (const std::optional<std::string> likely = likelyName(world.blueprints, choice->blueprint);
        likely && !choice->blueprint.empty()) {
        return QuickFix{"Use " + text::quote(*likely),
                        [=, name = *likely](Design& design) { choicesIn(design.world)[index].blueprint = name; }};
    }
    const std::optional<std::string> likely = likelyName(world.groupings, grouping);
    if (likely && std::none_of(choices.begin(), choices.end(),
                               [&](const BlueprintChoice& item) { return item.grouping == likely; })) {
        return QuickFix{"Use " + text::quote(*likely),
                        [=, name = *likely](Design& design) { choicesIn(design.world)[index].grouping = name; }};
    }
    return QuickFix{text::join("Take it off the ", nounFor(owner.kind)), [=](Design& design) {
                        std::vector<BlueprintChoice>& list = choicesIn(design.world);
                        list.erase(list.begin() + index);
                    }};
}

std::optional<QuickFix> fixPool(const World& world, const Item& lod) {
    PoolDefinition pool = world.groupings[lod.index].lods[lod.part].pool;
    std::string label;
    if (pool.kind == PoolKind::none || (pool.kind == PoolKind::lru && pool.distance)) {
        pool.kind = pool.distance ? PoolKind::distance : PoolKind::lru;
        label = pool.distance ? "Make it a distance pool" : "Make it an lru pool";
    } else if (pool.kind == PoolKind::lru) {
        pool.capacity = 32;
        label = "Keep 32 sets";
    } else {
        pool.distance = 4;
        label = "Keep sets within 4 cells";
    }
    return QuickFix{label, [=](Design& design) { design.world.groupings[lod.index].lods[lod.part].pool = pool; }};
}

} // namespace

std::optional<QuickFix> fixFor(const Design& design, const Problem& problem) {
    const World& world = design.world;
    const Item item = itemAt(problem.path);
    if (item.kind == ItemKind::world || !exists(design, item)) {
        return std::nullopt;
    }
    const std::string& key = problem.path.back();
    if (key == "name" && problem.path.size() == 3) {
        const std::string present = nameOf(design, item);
        const std::string name =
            uniqueName(design, item.kind, present.empty() ? std::string(nounFor(item.kind)) : present);
        return QuickFix{"Rename it " + text::quote(name),
                        [=](Design& edited) { std::ignore = renameItem(edited, item, name); }};
    }
    if (item.kind == ItemKind::region) {
        return fixRegionBox(world, item.index, problem);
    }
    if (item.kind == ItemKind::keepAlive) {
        return fixGroupingOrLod(world, key, world.keepAlives[item.index].grouping,
                                [=](Design& edited) -> KeepAlive& { return edited.world.keepAlives[item.index]; });
    }
    if ((item.kind == ItemKind::player || item.kind == ItemKind::trigger) && problem.path.size() == 4 &&
        problem.path[2] == "blueprints") {
        return fixChoice(world, item, key);
    }
    if (item.kind == ItemKind::lod && (key == "pool" || (key == "distance" && problem.severity == Severity::warning))) {
        return fixPool(world, item);
    }
    if (item.kind == ItemKind::blueprint && key == "cushion") {
        return QuickFix{"Drop the cushion", [=](Design& edited) { edited.world.blueprints[item.index].cushion = 0; }};
    }
    return fixControl(world, item, problem.path);
}

std::optional<QuickFix> fixFor(const Design& design, const Diagnostic& fault) {
    if (design.source == nullptr || fault.path.empty() || (!fault.unknownKey && parseInteger(fault.path.back()))) {
        return std::nullopt;
    }
    const std::optional<std::string> name = fault.suggestion.empty() ? std::nullopt : std::optional(fault.suggestion);
    return QuickFix{name ? "Make it " + text::quote(*name) : "Remove " + text::quote(fault.path.back()),
                    [name, path = fault.path](Design& edited) {
                        const std::optional<std::string> fixed =
                            replaceKey(rewrite(*edited.source, edited.world).bytes, path, name);
                        if (std::optional<World> world = Document::parse(fixed.value_or(""), {}).readWorld();
                            world && fixed) {
                            edited.world = std::move(*world);
                            edited.source = std::make_shared<const std::string>(*fixed);
                        }
                    }};
}

} // namespace farfield
