#pragma once

#include "farfield/preview/snapshot.h"

namespace farfield {

/// The state of one LOD group's pool, as plain values.
struct PoolSnapshot {
    struct Set {
        PooledSet pooled;
        /// How long it has been in the pool.
        Time age{0};
        /// The distance in cells to the nearest tracked player, if there is one.
        std::optional<std::int64_t> distance;
    };

    int grouping = 0;
    int lod = 1;
    /// The number and size of all its sets, including those left out of `sets`.
    std::size_t setCount = 0;
    Bytes bytes = 0;
    /// How many sets of this LOD were loaded, and how many came from the pool instead.
    std::int64_t loads = 0;
    std::int64_t hits = 0;
    /// The time left until the next sweep, or nullopt if no set is marked.
    std::optional<Time> untilSweep;
    std::vector<Set> sets;
};

} // namespace farfield
