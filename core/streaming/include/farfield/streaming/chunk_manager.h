#pragma once

#include "farfield/streaming/handle.h"
#include "farfield/world/space.h"

#include <vector>

namespace farfield {

/// A host's own policy for one LOD group's released sets. The engine calls it from `update`, `redefine`, `reload` and
/// `setChunkManager`; it must not change the engine.
class ChunkManager {
public:
    virtual ~ChunkManager() = default;

    /// True pools the set; false unloads it.
    virtual bool keep(SetId set, const GridCell& cell, Bytes bytes) = 0;
    /// Asked before a load: hands over a kept set of this grid cell, or an empty handle.
    virtual SetId take(const GridCell& cell) = 0;
    /// At the end of each update: adds the kept sets that should be unloaded now.
    virtual void trim(Time now, std::vector<SetId>& unload) = 0;
    /// The engine has unloaded a kept set: for the memory budget, a changed definition or shutdown.
    virtual void evicted(SetId set) = 0;
};

} // namespace farfield
