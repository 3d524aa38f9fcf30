#pragma once

#include "farfield/world/space.h"

#include <optional>

namespace farfield {

/// What the world declares about one chunk set.
struct SetSpec {
    Bytes bytes = 0;
    /// None leaves the figure to the source.
    std::optional<Bytes> diskBytes;
    int chunks = 1;

    bool operator==(const SetSpec&) const = default;
};

} // namespace farfield
