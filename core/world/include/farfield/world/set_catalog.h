#pragma once

#include "farfield/world/grid.h"
#include "farfield/world/set_spec.h"

namespace farfield {

class AssetCatalog;

/// The size of a terrain cell's heights, vertices and indices.
Bytes terrainBytes(int resolution);
/// The size of a LOD group's sets where no override applies, without objects and assets.
Bytes usualBytes(const Grouping& grouping, const LodGroup& lod);

/// What a grouping's chunk sets weigh and which assets they need, with defaults, overrides and objects applied.
/// Where a LOD has a span, its set is the block that contains the cell given.
class SetCatalog {
public:
    /// `grid` must come from `Grid(world, grouping)`, or the sets have no objects.
    SetCatalog(const World& world, const Grouping& grouping, const Grid& grid);

    SetSpec spec(int lod, const GridCell& cell) const {
        const Lod& entry = lods_[lod - 1];
        return entry.uniform ? entry.usual : specOfCell(lod, cell);
    }
    int span(int lod) const { return lods_[lod - 1].span; }
    /// Whether every set of the LOD has the same spec and the same assets.
    bool isUniform(int lod) const { return lods_[lod - 1].uniform; }

    /// Null if no set of the grouping names an asset.
    const AssetCatalog* assets() const { return assets_.get(); }
    /// Whether its sets need assets that are loaded on their own. Otherwise `spec` counts any that they have.
    bool sharesAssets() const { return assets_ != nullptr && shares_; }
    /// The assets that a set names itself, through its LOD and its objects. Sorted, and once each.
    std::vector<int> directAssets(int lod, const GridCell& cell) const;
    /// All of a set's assets, shared or not, in the order of `AssetCatalog::withNeeds`.
    std::vector<int> assetsOf(int lod, const GridCell& cell) const;

private:
    struct Lod {
        SetSpec usual;
        bool uniform = true;
        Bytes objectBytes = 0;
        std::vector<int> assets;
        std::vector<Override> overrides;
        /// Of the overrides, in numbers of blocks.
        detail::BlockIndex index;
        int span = 1;
        Time objectTime{0};
    };

    SetSpec specOfCell(int lod, const GridCell& cell) const;
    static SetSpec overridden(const Lod& lod, const GridCell& cell);
    std::vector<int> indicesOf(const std::vector<std::string>& names) const;

    std::vector<Lod> lods_;
    std::shared_ptr<const AssetCatalog> assets_;
    std::shared_ptr<const GroupingObjects> objects_;
    bool shares_ = true;
};

} // namespace farfield
