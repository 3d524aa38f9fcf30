#pragma once

#include "farfield/world/object_index.h"

#include <map>
#include <mutex>

// A world's tables, and the assets and objects that follow from them and its definition. What follows is worked out on
// demand and remembered, so it is right for any edited copy of the world, and an edit sorts only what it affects.
namespace farfield {

/// What the files that a world names hold. Fill it in, and then share it through `World::tables`.
class Tables {
public:
    /// Null if the world has no `asset_table`, or it could not be read.
    std::shared_ptr<const AssetTable> assets;
    /// By each source's `file`, as the world writes it.
    std::map<std::string, std::shared_ptr<const ObjectTable>, std::less<>> objects;
    /// For an export, in place of `objects`: each grouping's index, by the grouping's name. It refers only to `assets`.
    std::map<std::string, std::shared_ptr<const ObjectIndex>, std::less<>> baked;

    // Any thread may call these.
    std::shared_ptr<const AssetCatalog> catalog(const std::vector<Asset>& listed, bool withTable) const;
    std::shared_ptr<const ObjectIndex> index(const std::shared_ptr<const ObjectTable>& table,
                                             const std::shared_ptr<const AssetCatalog>& catalog,
                                             const ObjectLayout& layout) const;

private:
    struct CachedIndex {
        std::shared_ptr<const AssetCatalog> catalog;
        std::shared_ptr<const ObjectIndex> index;
    };

    mutable std::mutex mutex_;
    // The most recently used come first.
    mutable std::vector<std::shared_ptr<const AssetCatalog>> catalogs_;
    mutable std::vector<CachedIndex> indexes_;
};

/// The objects of one grouping: those of its table, and its inline ones. Where a LOD has a span, its set is the block
/// that contains the cell given, without the objects of disabled cells.
class GroupingObjects {
public:
    /// The grouping's grid must be valid. A table that has not been read gives no objects.
    GroupingObjects(const World& world, const Grouping& grouping, std::shared_ptr<const AssetCatalog> catalog);

    const AssetCatalog& catalog() const { return *catalog_; }
    /// The index of the table's objects. It is empty if there is no table.
    const ObjectIndex& fromTable() const { return *fromTable_; }
    /// The index of the inline objects, whose rows are indices into `Source::objects`.
    const ObjectIndex& inlined() const { return inlined_; }

    bool has(const GridCell& cell) const { return fromTable_->find(cell) || inlined_.find(cell); }
    /// The cells that have objects, sorted. Disabled cells are among them.
    std::vector<GridCell> cells() const;
    /// The lowest cells of a LOD's blocks that have objects, sorted. With span 1, the same as `cells`.
    std::vector<GridCell> blocks(int lod) const;
    /// The cells whose objects a set is made of, sorted.
    std::vector<GridCell> cellsOfSet(int lod, const GridCell& cell) const;
    /// The number of objects in a set.
    std::int64_t count(int lod, const GridCell& cell) const;
    /// Differs if a cell's objects do.
    std::uint64_t hash(const GridCell& cell) const;
    /// The same for all the cells of a set.
    std::uint64_t hash(int lod, const GridCell& cell) const;
    /// Adds up the objects of each block now, so that no later call has to. Any thread may call it.
    void prepareBlocks() const;
    /// A set's objects: the table's, and then the inline ones. Those of a baked index are not in memory, so not here.
    std::vector<PlacedObject> objects(int lod, const GridCell& cell) const;

    /// Calls `visit(asset, number of objects)` for a set, after its LOD's `simplify`. An asset may come more than once.
    template <class Visit>
    void forEachAsset(int lod, const GridCell& cell, Visit&& visit) const {
        for (const std::span<const AssetUse> uses : usesOfSet(lod, cell)) {
            for (const AssetUse& use : uses) {
                if (use.keptBy(lod)) {
                    visit(catalog_->simplified(use.asset, simplify_[lod - 1]), use.count);
                }
            }
        }
    }

private:
    std::array<std::span<const AssetUse>, 2> usesOfSet(int lod, const GridCell& cell) const;
    /// The index of a LOD's blocks, by their lowest cells. The LOD must have a span above 1.
    const ObjectIndex& blockIndex(int lod) const;

    std::shared_ptr<const AssetCatalog> catalog_;
    std::shared_ptr<const ObjectIndex> fromTable_;
    ObjectIndex inlined_;
    std::vector<int> simplify_;
    std::vector<int> spans_;
    /// Without objects. It is there only if a LOD has a span.
    std::optional<Grid> grid_;
    mutable std::once_flag blocksPrepared_;
    /// By span.
    mutable std::map<int, ObjectIndex> blocks_;
};

/// Whether the world defines assets, in its list or in a table.
inline bool hasAssets(const World& world) {
    return !world.assets.empty() || world.assetTable.has_value();
}
/// Never null.
std::shared_ptr<const AssetCatalog> assetsOf(const World& world);
/// Null unless the grouping's source is `objects`. Its grid must be valid.
std::shared_ptr<const GroupingObjects> objectsOf(const World& world, const Grouping& grouping);

/// The errors for tables that the world names but that have not been read. The engine cannot run such a world.
std::vector<Problem> unreadTables(const World& world);

} // namespace farfield
