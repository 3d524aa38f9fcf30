#pragma once

#include "farfield/streaming/handle.h"
#include "farfield/world/space.h"

#include <vector>

namespace farfield {

/// A host's own pool for one LOD group. The engine calls it from `update`, `redefine`, `reload`, `shutDown` and
/// `setChunkManager`. It must not change the engine.
class ChunkManager {
public:
    virtual ~ChunkManager() = default;

    /// Called for each released set. Return true to pool it, or false to unload it.
    virtual bool keep(SetId set, const GridCell& cell, Bytes bytes) = 0;
    /// Called before each load. Return a kept set of this grid cell and forget it, or return an empty handle.
    virtual SetId take(const GridCell& cell) = 0;
    /// Called in each update. Append to `unload` the kept sets that should be unloaded now, and forget them.
    virtual void trim(Time now, std::vector<SetId>& unload) = 0;
    /// Called when the engine itself unloads a kept set: for the memory budget, a changed definition, a new manager or
    /// a shutdown. Forget the set.
    virtual void evicted(SetId set) = 0;
};

} // namespace farfield
