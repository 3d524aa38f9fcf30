#pragma once

#include "farfield/editing/design.h"

namespace farfield {

/// Calls `visit` with the list that an item other than the world is in.
template <class AnyDesign, class Visit>
auto withList(AnyDesign& design, const Item& item, Visit&& visit) {
    switch (item.kind) {
    case ItemKind::lod:
        return visit(design.world.groupings[item.index].lods);
    case ItemKind::blueprint:
        return visit(design.world.blueprints);
    case ItemKind::region:
        return visit(design.world.regions);
    case ItemKind::player:
        return visit(design.world.players);
    case ItemKind::keepAlive:
        return visit(design.world.keepAlives);
    case ItemKind::scenario:
        return visit(design.scenarios);
    case ItemKind::step:
        return visit(design.scenarios[item.index].scenario.steps);
    case ItemKind::asset:
        return visit(design.world.assets);
    case ItemKind::object:
        return visit(design.world.groupings[item.index].source.objects);
    case ItemKind::profile:
        return visit(design.world.profiles);
    case ItemKind::worldSwitch:
        return visit(design.world.switches);
    case ItemKind::trigger:
        return visit(design.world.triggers);
    case ItemKind::world:
    case ItemKind::grouping:
        break;
    }
    return visit(design.world.groupings);
}

template <class T>
void moveWithin(std::vector<T>& list, std::ptrdiff_t from, std::ptrdiff_t to) {
    const auto first = list.begin();
    from < to ? std::rotate(first + from, first + from + 1, first + to + 1)
              : std::rotate(first + to, first + from, first + from + 1);
}

/// Like std::erase_if, but the predicate may change the items that it keeps.
template <class T, class Drops>
void eraseIf(std::vector<T>& list, Drops&& shouldErase) {
    std::vector<T> kept;
    kept.reserve(list.size());
    for (T& item : list) {
        if (!shouldErase(item)) {
            kept.push_back(std::move(item));
        }
    }
    list = std::move(kept);
}

} // namespace farfield
