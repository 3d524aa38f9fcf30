#pragma once

#include "farfield/editing/design.h"

#include <functional>

namespace farfield {

/// One use of an item's name.
struct Reference {
    Item user;
    /// The kind of item that is named. Keep-alives count as players, since the two share one set of names.
    ItemKind kind;
    std::string& name;
    /// For a reference to a grouping: the LOD or the blueprint that is given with it, if any.
    int* lod = nullptr;
    std::string* blueprint = nullptr;
    /// For a reference to a switch: the value that is given with it, if any.
    std::string* value = nullptr;
};

/// `visit` may change a reference, or return true to drop the name, value, box, choice, keep-alive, object or step that
/// holds it.
void forEachReference(Design& design, const std::function<bool(const Reference&)>& visit);

} // namespace farfield
