#pragma once

#include "farfield/world/grid.h"
#include "farfield/world/set_spec.h"

namespace farfield {

/// A terrain cell's heights, vertices and indices.
Bytes terrainBytes(int resolution);
/// What a set of the LOD group takes where no override says otherwise.
Bytes usualBytes(const Grouping& grouping, const LodGroup& lod);

/// The figures of each of a grouping's chunk sets, with defaults and overrides applied.
class SetCatalog {
public:
    SetCatalog(const Grouping& grouping, const Grid& grid);

    SetSpec spec(int lod, const GridCell& cell) const {
        const Lod& entry = lods_[lod - 1];
        return entry.index.empty() ? entry.usual : overridden(entry, cell);
    }

private:
    struct Lod {
        SetSpec usual;
        std::vector<Override> overrides;
        detail::BlockIndex index;
    };

    static SetSpec overridden(const Lod& lod, const GridCell& cell);

    std::vector<Lod> lods_;
};

} // namespace farfield
