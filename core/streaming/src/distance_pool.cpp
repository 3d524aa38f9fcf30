#include "distance_pool.h"

#include "prefetch.h"

namespace farfield::detail {

DistancePool::DistancePool(const PoolDefinition& definition, const BlockGrid& blocks, Time now)
    : Pool(blocks.span()),
      range_(blocks, definition.distance.value_or(0), definition.metric),
      interval_(definition.interval),
      capacity_(definition.capacity) {
    scheduleSweep(now);
}

void DistancePool::scheduleSweep(Time now) {
    nextSweep_ = interval_ == Time{0} ? now : (now / interval_ + 1) * interval_;
}

std::optional<Time> DistancePool::nextSweep() const {
    return markedCells_ > 0 ? std::optional(nextSweep_) : std::nullopt;
}

bool DistancePool::isMarked(Index entry) const {
    return (outOfRange_[contents.entry(entry).tile] & bit(contents.entry(entry).slot)) != 0;
}

PoolItem DistancePool::itemOf(Index entry) const {
    PoolItem item = contents.item(entry);
    item.marked = isMarked(entry);
    return item;
}

Index DistancePool::tileFor(const GridCell& cell) {
    const GridTile key = contents.tileOf(cell);
    Index tile = contents.findTile(key);
    if (tile == none) {
        tile = contents.addTile(key);
        outOfRange_.resize(std::max<std::size_t>(outOfRange_.size(), tile + 1));
        outOfRange_[tile] = range_.outOfRange(key, ~Mask{0});
    }
    return tile;
}

bool DistancePool::offer(const PoolItem& item, Bytes /*bytes*/) {
    const Index tile = tileFor(item.cell);
    if ((outOfRange_[tile] & bit(contents.slotOf(item.cell))) != 0) {
        contents.removeIfUnused(tile);
        return false;
    }
    contents.insert(tile, item);
    return true;
}

void DistancePool::restore(const PoolItem& item) {
    const Index tile = tileFor(item.cell);
    const Mask before = marked(tile);
    contents.insert(tile, item);
    addMarks(tile, marked(tile) & ~before);
}

SetId DistancePool::remove(Index index) {
    const PoolContents::Entry& entry = contents.entry(index);
    if (entry.olderInCell == none && entry.newerInCell == none) {
        markedCells_ -= isMarked(index) ? 1 : 0;
    }
    return contents.remove(index);
}

void DistancePool::movePlayer(const std::optional<EndlessCell>& fromCell, const std::optional<EndlessCell>& toCell) {
    const PoolRange::PlayerCell from = range_.playerCellOf(fromCell.value_or(EndlessCell{}));
    const PoolRange::PlayerCell to = range_.playerCellOf(toCell.value_or(EndlessCell{}));
    if (toCell) {
        range_.addPlayer(to);
    }
    if (fromCell) {
        range_.removePlayer(from);
    }

    const auto update = [&](const GridTile& key, auto&& findTile) {
        const Mask before = fromCell ? range_.cellsNear(from, key) : 0;
        const Mask after = toCell ? range_.cellsNear(to, key) : 0;
        if (const Index tile = before == after ? none : findTile(); tile != none) {
            const Mask left = before & ~after;
            setOutOfRange(tile, (outOfRange_[tile] & ~after) | (left == 0 ? 0 : range_.outOfRange(key, left)));
        }
    };
    // Go through whichever is fewer: the pool's tiles, or those in range.
    if (contents.tileCount() < range_.maxTilesNear()) {
        contents.forEachTile([&](Index tile) { update(contents.tile(tile).key, [tile] { return tile; }); });
        return;
    }
    const auto updateTile = [&](const GridTile& key) { update(key, [&] { return contents.findTile(key); }); };
    const auto adjacent = [&](int dimension) { return std::abs(std::int64_t{from[dimension]} - to[dimension]) <= 1; };
    const bool oneStep = fromCell && toCell && adjacent(0) && adjacent(1) && adjacent(2);
    if (fromCell) {
        range_.forEachTileNear(from, oneStep ? 1 : 0, updateTile);
    }
    if (toCell && !oneStep) {
        range_.forEachTileNear(to, 0, updateTile);
    }
}

void DistancePool::setOutOfRange(Index tile, Mask cells) {
    const Mask before = marked(tile);
    outOfRange_[tile] = cells;
    markedCells_ -= std::popcount(before & ~cells);
    addMarks(tile, marked(tile) & ~before);
}

void DistancePool::addMarks(Index tile, Mask cells) {
    if (cells == 0) {
        return;
    }
    markedCells_ += std::popcount(cells);
    if (!contents.pin(tile)) {
        markedTiles_.push_back(tile);
    }
    if (markedByAge_ && std::ssize(*markedByAge_) > 2 * contents.size() + 64) {
        markedByAge_.reset(); // most of its entries are stale
    }
    if (markedByAge_) {
        pushMarked(tile, cells, *markedByAge_);
    }
}

void DistancePool::pushMarked(Index tile, Mask cells, std::vector<MarkedEntry>& heap) const {
    forEachSlot(cells, [&](int slot) {
        for (Index entry = contents.newest(tile, slot); entry != none; entry = contents.entry(entry).olderInCell) {
            heap.push_back({contents.entry(entry).order, entry});
            std::push_heap(heap.begin(), heap.end(), std::greater<>());
        }
    });
}

Index DistancePool::victim() {
    if (markedCells_ == 0) {
        return contents.oldest();
    }
    if (!markedByAge_) {
        markedByAge_ = std::vector<MarkedEntry>();
        for (const Index tile : markedTiles_) {
            pushMarked(tile, marked(tile), *markedByAge_);
        }
    }
    std::vector<MarkedEntry>& heap = *markedByAge_;
    while (contents.entry(heap.front().entry).order != heap.front().order || !isMarked(heap.front().entry)) {
        std::pop_heap(heap.begin(), heap.end(), std::greater<>());
        heap.pop_back();
    }
    return heap.front().entry;
}

void DistancePool::trim(Time now, std::vector<SetId>& unload) {
    if (now >= nextSweep_) {
        sweep(unload);
        scheduleSweep(now);
    }
    trimToCapacity(capacity_, unload);
}

void DistancePool::sweep(std::vector<SetId>& unload) {
    for (const Index tile : markedTiles_) {
        forEachSlot(marked(tile), [&](int slot) { swept_.push_back(contents.newest(tile, slot)); });
    }
    forEachPrefetched(
        swept_, [this](Index entry) { detail::prefetch(contents.entry(entry)); },
        [&](Index entry) {
            while (entry != none) {
                const Index next = contents.entry(entry).olderInCell;
                unload.push_back(contents.remove(entry));
                entry = next;
            }
        });
    for (const Index tile : markedTiles_) {
        contents.unpin(tile);
    }
    markedCells_ = 0;
    swept_.clear();
    markedTiles_.clear();
    markedByAge_.reset();
}

} // namespace farfield::detail
