#pragma once

#include "farfield/preview/snapshot.h"
#include "farfield/world/asset_catalog.h"

namespace farfield {

/// Which of a snapshot's cells need which assets. It counts the sets that are shown, on their way or pooled. A block
/// counts as one cell.
class AssetUsage {
public:
    struct CellAssets {
        /// All the assets of the cell's sets, sorted. For a cell that has no set, those of its best LOD.
        std::vector<int> needed;
        /// Those that would not be in memory but for this cell.
        std::vector<int> alone;
        bool hasSets = false;
    };

    /// Moves on to a snapshot. Sets that the last one had too are not worked out again.
    void update(std::shared_ptr<const PreviewSnapshot> snapshot);

    // These require an `update`.
    const PreviewSnapshot& snapshot() const { return *snapshot_; }
    const std::shared_ptr<const AssetCatalog>& catalog() const { return catalog_; }
    /// The number of cells that share the asset.
    int cellCount(int asset) const { return sharers_[asset]; }
    /// The number of cells that carry their own copy of it, in groupings that do not share their assets.
    int copyCount(int asset) const { return copiers_[asset]; }
    /// The cells that share or carry it, sorted.
    std::vector<BlockAddress> cellsOf(int asset) const;
    /// `span` chooses the block, as in `CellStates::blockAt`.
    CellAssets assetsOf(const CellAddress& address, int span = 0) const;
    Bytes bytesOf(const std::vector<int>& assets) const;

private:
    using SetKey = std::tuple<int, int, GridCell>;
    using SortedAssets = std::shared_ptr<const std::vector<int>>;

    void addSet(const BlockAddress& block, int lod, const std::map<SetKey, SortedAssets>& known);

    std::shared_ptr<const PreviewSnapshot> snapshot_;
    std::shared_ptr<const AssetCatalog> catalog_;
    std::vector<SetCatalog> groupings_;
    std::map<SetKey, SortedAssets> sets_;
    std::map<BlockAddress, SortedAssets> cells_;
    std::vector<int> sharers_;
    std::vector<int> copiers_;
};

} // namespace farfield
