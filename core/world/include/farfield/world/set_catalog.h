#pragma once

#include "farfield/world/grid.h"
#include "farfield/world/set_spec.h"

namespace farfield {

/// The size of a terrain cell's heights, vertices and indices.
Bytes terrainBytes(int resolution);
/// The size of a LOD group's sets where no override applies.
Bytes usualBytes(const Grouping& grouping, const LodGroup& lod);

/// The declared sizes of a grouping's chunk sets, with defaults and overrides applied.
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
