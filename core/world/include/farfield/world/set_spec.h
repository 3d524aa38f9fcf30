#pragma once

#include "farfield/world/space.h"

#include <optional>

namespace farfield {

/// What the world declares about one chunk set.
struct SetSpec {
    /// Its size in memory.
    Bytes bytes = 0;
    /// Its size in storage, or `nullopt` if the chunk source decides.
    std::optional<Bytes> diskBytes{};
    int chunks = 1;
    /// With `share_assets: false`, what its own copies of its assets take in memory, and in storage. `bytes` and
    /// `diskBytes` include them.
    Bytes assetBytes = 0;
    Bytes assetDiskBytes = 0;
    /// What it costs the game's main thread, with its objects.
    Time attachTime{0};
    Time detachTime{0};

    bool operator==(const SetSpec&) const = default;
};

} // namespace farfield
