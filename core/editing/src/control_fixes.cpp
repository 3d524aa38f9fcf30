#include "control_fixes.h"

#include "farfield/formats/values.h"

namespace farfield {
namespace {

/// Replaces or removes one name of the list, which `find` returns from a world.
template <class Named, class Find>
std::optional<QuickFix> fixListedName(const World& world, const std::vector<Named>& candidates, const std::string& step,
                                      Find find) {
    const std::size_t index = parseIndex(step).value_or(SIZE_MAX);
    if (index >= find(world).size()) {
        return std::nullopt;
    }
    const std::string& name = find(world)[index];
    if (const std::optional<std::string> likely = likelyName(candidates, name);
        likely && std::ranges::count(find(world), *likely) == 0) {
        return QuickFix{"Use " + text::quote(*likely),
                        [=, meant = *likely](Design& design) { find(design.world)[index] = meant; }};
    }
    return QuickFix{"Remove " + text::quote(name), [=](Design& design) {
                        std::vector<std::string>& list = find(design.world);
                        list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
                    }};
}

std::optional<QuickFix> fixCondition(const World& world, int grouping, const FieldPath& path) {
    const std::vector<SwitchCondition>& when = world.groupings[grouping].when;
    const int index = indexOf(when, path[3]).value_or(-1);
    if (index < 0) {
        return std::nullopt;
    }
    const auto find = [=](Design& design) -> SwitchCondition& { return design.world.groupings[grouping].when[index]; };
    const std::size_t value = parseIndex(path.size() > 4 ? path[4] : "").value_or(SIZE_MAX);
    if (const std::optional<int> named = indexOf(world.switches, path[3]); named && value < when[index].values.size()) {
        const std::vector<std::string>& values = world.switches[*named].values;
        const std::string meant(
            text::nearest(when[index].values[value], std::vector<std::string_view>(values.begin(), values.end())));
        return QuickFix{"Use " + text::quote(meant), [=](Design& design) { find(design).values[value] = meant; }};
    }
    if (const std::optional<std::string> likely = likelyName(world.switches, path[3]);
        likely && !indexOf(when, *likely)) {
        return QuickFix{"Use " + text::quote(*likely),
                        [=, meant = *likely](Design& design) { find(design).name = meant; }};
    }
    return QuickFix{"Remove the condition", [=](Design& design) {
                        std::vector<SwitchCondition>& list = design.world.groupings[grouping].when;
                        list.erase(list.begin() + index);
                    }};
}

std::optional<QuickFix> fixTrigger(const World& world, int index, const FieldPath& path) {
    if (path.size() == 3 && path[2] == "box") {
        return QuickFix{"Put its corners in order", [index](Design& design) {
                            Bounds& box = design.world.triggers[index].box;
                            for (int axis = 0; axis < 3; ++axis) {
                                if (box.min[axis] > box.max[axis]) {
                                    std::swap(box.min[axis], box.max[axis]);
                                }
                            }
                        }};
    }
    if (path.size() == 4 && (path[2] == "load" || path[2] == "preload")) {
        const auto list = path[2] == "load" ? &Trigger::load : &Trigger::preload;
        return fixListedName(world, world.regions, path[3],
                             [=](auto& any) -> auto& { return any.triggers[index].*list; });
    }
    return std::nullopt;
}

} // namespace

std::optional<QuickFix> fixControl(const World& world, const Item& item, const FieldPath& path) {
    const int index = item.index;
    if (item.kind == ItemKind::trigger) {
        return fixTrigger(world, index, path);
    }
    if (item.kind == ItemKind::grouping && path.size() == 4 && path[2] == "after") {
        return fixListedName(world, world.groupings, path[3],
                             [index](auto& any) -> auto& { return any.groupings[index].after; });
    }
    if (item.kind == ItemKind::grouping && path.size() >= 4 && path[2] == "when") {
        return fixCondition(world, index, path);
    }
    if (item.kind == ItemKind::worldSwitch && path.back() == "start") {
        return QuickFix{"Start with the first value",
                        [index](Design& design) { design.world.switches[index].start.clear(); }};
    }
    return std::nullopt;
}

} // namespace farfield
