#include "free_names.h"

#include "farfield/world/tables.h"
#include "farfield/world/text.h"
#include "item_lists.h"

namespace farfield {

std::vector<std::string_view> takenNames(const Design& design, ItemKind kind) {
    const World& world = design.world;
    std::vector<std::string_view> names;
    const auto add = [&names](const auto& list) {
        for (const auto& item : list) {
            if constexpr (requires { item.name; }) {
                names.emplace_back(item.name);
            }
        }
    };
    if (kind == ItemKind::player || kind == ItemKind::keepAlive) {
        add(world.players);
        add(world.keepAlives);
    } else if (kind == ItemKind::object) {
        for (const Grouping& grouping : world.groupings) {
            std::ranges::transform(grouping.source.objects, std::back_inserter(names), &InlineObject::id);
        }
    } else if (kind != ItemKind::world && !Item{kind}.isPart()) {
        withList(design, {kind}, add);
    }
    if (kind == ItemKind::asset && world.assetTable && world.tables != nullptr && world.tables->assets != nullptr) {
        add(world.tables->assets->assets);
    }
    return names;
}

FreeNames::FreeNames(const Design& design, ItemKind kind) : areFileNames_(kind == ItemKind::scenario) {
    for (const std::string_view name : takenNames(design, kind)) {
        taken_.emplace(name);
    }
}

std::string FreeNames::take(const std::string& wanted) {
    const std::size_t dot = areFileNames_ ? std::min(wanted.rfind('.'), wanted.size()) : wanted.size();
    const std::string extension = wanted.substr(dot);
    std::string stem = wanted.substr(0, dot);
    if (const std::size_t dash = stem.find_last_not_of("0123456789");
        dash > 0 && dash + 1 < stem.size() && dash != std::string::npos && stem[dash] == '-') {
        stem.resize(dash);
    }
    int& number = lastNumbers_.try_emplace(stem + extension, 1).first->second;
    std::string name = wanted;
    while (!taken_.insert(name).second) {
        name = text::join(stem, "-", ++number, extension);
    }
    return name;
}

} // namespace farfield
