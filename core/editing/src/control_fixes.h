#pragma once

#include "farfield/editing/findings.h"
#include "farfield/world/name_index.h"

namespace farfield {

/// The name of the item that was most likely meant. Nullopt if there is no item, or one of that very name.
template <class Named>
std::optional<std::string> likelyName(const std::vector<Named>& items, const std::string& name) {
    if (items.empty() || indexOf(items, name)) {
        return std::nullopt;
    }
    const NameIndex index(items);
    return std::string(text::nearest(name, index.names(1000)));
}

/// The part of `fixFor` for `after`, `when`, switches, and a trigger's box and lists of names.
std::optional<QuickFix> fixControl(const World& world, const Item& item, const FieldPath& path);

} // namespace farfield
