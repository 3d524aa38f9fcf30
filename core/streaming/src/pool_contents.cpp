#include "pool_contents.h"

namespace farfield::detail {

PoolItem PoolContents::item(Index index) const {
    const Entry& entry = entries_[index];
    const GridTile& key = tiles_[entry.tile].key;
    const GridCell block{key[0] * tileSide + entry.slot / tileSide + 1, key[1] * tileSide + entry.slot % tileSide + 1,
                         key[2] + 1};
    return {entry.set, entry.order, firstCellOf(block, span_)};
}

Index PoolContents::addTile(const GridTile& key) {
    const Index tile = tiles_.acquire();
    tileIndex_.exchange(keyOf(key), tile);
    ++tileCount_;
    newest_.resize(std::max<std::size_t>(newest_.size(), tile + 1));
    tiles_[tile].key = key;
    return tile;
}

void PoolContents::unpin(Index tile) {
    tiles_[tile].pinned = false;
    removeIfUnused(tile);
}

void PoolContents::removeIfUnused(Index tile) {
    if (tiles_[tile].occupied == 0 && !tiles_[tile].pinned) {
        tileIndex_.erase(keyOf(tiles_[tile].key));
        tiles_.release(tile);
        --tileCount_;
    }
}

Index PoolContents::newestIn(const GridCell& cell) const {
    const Index tile = findTile(tileOf(cell));
    const int slot = slotOf(cell);
    return tile == none || (tiles_[tile].occupied & bit(slot)) == 0 ? none : newest_[tile][slot];
}

SetId PoolContents::prefetch(const GridCell& cell, int depth) const {
    const Index tile = findTile(tileOf(cell));
    const int slot = slotOf(cell);
    if (tile == none || (tiles_[tile].occupied & bit(slot)) == 0) {
        return {};
    }
    if (depth == 0) {
        detail::prefetch(newest_[tile][slot]);
    } else if (depth == 1) {
        entries_.prefetch(newest_[tile][slot]);
    }
    return depth == 2 ? entries_[newest_[tile][slot]].set : SetId{};
}

Index PoolContents::insert(const PoolItem& item) {
    const GridTile key = tileOf(item.cell);
    const Index tile = findTile(key);
    return insert(tile != none ? tile : addTile(key), item);
}

Index PoolContents::insert(Index tileIndex, const PoolItem& item) {
    PoolTile& tile = tiles_[tileIndex];
    const int slot = slotOf(item.cell);
    const Index inCell = (tile.occupied & bit(slot)) != 0 ? newest_[tileIndex][slot] : none;
    const Index entry = entries_.acquire();
    entries_[entry] = {item.set, item.order, tileIndex, youngest_, none, inCell, none, static_cast<std::uint8_t>(slot)};
    (youngest_ == none ? oldest_ : entries_[youngest_].newer) = entry;
    youngest_ = entry;
    if (inCell != none) {
        entries_[inCell].newerInCell = entry;
    }
    newest_[tileIndex][slot] = entry;
    tile.occupied |= bit(slot);
    ++size_;
    return entry;
}

SetId PoolContents::remove(Index index) {
    Entry& entry = entries_[index];
    (entry.older == none ? oldest_ : entries_[entry.older].newer) = entry.newer;
    (entry.newer == none ? youngest_ : entries_[entry.newer].older) = entry.older;
    PoolTile& tile = tiles_[entry.tile];
    if (entry.olderInCell != none) {
        entries_[entry.olderInCell].newerInCell = entry.newerInCell;
    }
    if (entry.newerInCell != none) {
        entries_[entry.newerInCell].olderInCell = entry.olderInCell;
    } else if (entry.olderInCell != none) {
        newest_[entry.tile][entry.slot] = entry.olderInCell;
    } else {
        tile.occupied &= ~bit(entry.slot);
        removeIfUnused(entry.tile);
    }
    --size_;
    entry.order = 0;
    entries_.release(index);
    return entry.set;
}

} // namespace farfield::detail
