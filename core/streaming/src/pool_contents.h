#pragma once

#include "pool_range.h"

namespace farfield::detail {

struct PoolItem {
    SetId set;
    /// When it was pooled. One counter serves all pools, so that ages can be compared between them.
    std::uint64_t order = 0;
    GridCell cell;
    bool marked = false;
};

/// The sets in one pool, found by grid cell and by age. Which sets to keep is up to the Pool.
class PoolContents {
public:
    explicit PoolContents(int span) : span_(span) {}

    /// The pooled sets of 8 by 8 grid cells or blocks.
    struct PoolTile {
        GridTile key{};
        /// A pinned tile stays even while it is empty.
        bool pinned = false;
        /// The cells that have a set.
        Mask occupied = 0;
    };
    struct Entry {
        SetId set;
        /// 0 once the entry has been removed.
        std::uint64_t order = 0;
        Index tile = none;
        Index older = none;
        Index newer = none;
        /// The same links among the sets of its own grid cell, of which an endless axis can have several.
        Index olderInCell = none;
        Index newerInCell = none;
        std::uint8_t slot = 0;
    };

    std::int64_t size() const { return size_; }
    std::int64_t tileCount() const { return tileCount_; }
    Index oldest() const { return oldest_; }
    const Entry& entry(Index index) const { return entries_[index]; }
    const PoolTile& tile(Index index) const { return tiles_[index]; }
    /// The entry of an occupied cell's newest set.
    const Index& newest(Index tile, int slot) const { return newest_[tile][slot]; }
    PoolItem item(Index index) const;

    GridTile tileOf(const GridCell& cell) const { return gridTileOf(blockOf(cell, span_)); }
    int slotOf(const GridCell& cell) const { return detail::slotOf(blockOf(cell, span_)); }
    /// `none` if there is no such tile.
    Index findTile(const GridTile& key) const { return tileIndex_.find(keyOf(key)); }
    Index addTile(const GridTile& key);
    /// Returns whether it was pinned already.
    bool pin(Index tile) { return std::exchange(tiles_[tile].pinned, true); }
    /// Also removes the tile if it is empty.
    void unpin(Index tile);
    /// Removes a tile that is empty and not pinned.
    void removeIfUnused(Index tile);

    /// The entry of the cell's newest set, or `none`.
    Index newestIn(const GridCell& cell) const;
    /// See `Pool::prefetch`.
    SetId prefetch(const GridCell& cell, int depth) const;
    /// Returns the new entry.
    Index insert(const PoolItem& item);
    /// The same, for a cell whose tile is known.
    Index insert(Index tileIndex, const PoolItem& item);
    SetId remove(Index index);

    template <class Visit>
    void forEachTile(Visit&& visit) const {
        tiles_.forEachIndex(visit);
    }

private:
    int span_;
    Slab<PoolTile, Handle<PoolTile>> tiles_;
    /// By tile. Apart from the tiles, which then fit the cache: most questions need only those.
    std::vector<std::array<Index, tileCells>> newest_;
    IndexMap<std::uint64_t> tileIndex_;
    std::int64_t tileCount_ = 0;
    Slab<Entry> entries_;
    Index oldest_ = none;
    Index youngest_ = none;
    std::int64_t size_ = 0;
};

} // namespace farfield::detail
