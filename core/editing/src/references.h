#pragma once

#include "farfield/editing/design.h"

#include <functional>

namespace farfield {

/// One place where an item is named.
struct Reference {
    Item user;
    /// Players stand for keep-alives too, as they share their names.
    ItemKind kind;
    std::string& name;
    /// Beside a grouping's name: one of its LODs, or the blueprint that is used on it.
    int* lod = nullptr;
    std::string* blueprint = nullptr;
};

/// `visit` may change a reference, or return true to drop the box, choice, keep-alive or step that holds it.
void forEachReference(Design& design, const std::function<bool(const Reference&)>& visit);

} // namespace farfield
