#include "pool.h"

#include "prefetch.h"

namespace farfield::detail {

Pool::Pool(const PoolDefinition& definition, const Grid& grid, Time now) : definition_(definition) {
    if (definition.kind == PoolKind::distance) {
        reach_ = std::make_unique<Reach>(grid, definition.distance.value_or(0), definition.metric);
    }
    scheduleSweep(now);
}

void Pool::scheduleSweep(Time now) {
    const Time interval = definition_.interval;
    nextSweep_ = interval == Time{0} ? now : (now / interval + 1) * interval;
}

std::optional<Time> Pool::nextSweep() const {
    return markedCells_ > 0 ? std::optional(nextSweep_) : std::nullopt;
}

Pool::Item Pool::itemOf(Index index) const {
    const Entry& entry = entries_[index];
    const Shelf& shelf = shelves_[entry.shelf];
    const GridCell cell{shelf.tile[0] * tileSide + entry.slot / tileSide + 1,
                        shelf.tile[1] * tileSide + entry.slot % tileSide + 1, shelf.tile[2] + 1};
    return {entry.set, entry.order, cell, (shelf.unreached & bit(entry.slot)) != 0};
}

Index Pool::shelfFor(const GridCell& cell) {
    const GridTile tile = gridTileOf(cell);
    Index shelf = shelfIndex_.find(keyOf(tile));
    if (shelf == none) {
        shelf = shelves_.acquire();
        shelfIndex_.exchange(keyOf(tile), shelf);
        ++shelfCount_;
        shelves_[shelf].tile = tile;
        shelves_[shelf].unreached = byDistance() ? reach_->unreached(tile, ~Mask{0}) : 0;
    }
    return shelf;
}

void Pool::dropIfUnused(Index shelf) {
    if (shelves_[shelf].stocked == 0 && !shelves_[shelf].listed) {
        shelfIndex_.erase(keyOf(shelves_[shelf].tile));
        shelves_.release(shelf);
        --shelfCount_;
    }
}

bool Pool::offer(const Item& item, Bytes bytes) {
    if (manager_ != nullptr ? !manager_->keep(item.set, item.cell, bytes) : !keepsSets()) {
        return false;
    }
    const Index shelf = shelfFor(item.cell);
    if ((shelves_[shelf].unreached & bit(slotOf(item.cell))) != 0) {
        dropIfUnused(shelf);
        return false;
    }
    insert(shelf, item);
    return true;
}

void Pool::restore(const Item& item) {
    const Index shelf = shelfFor(item.cell);
    const Mask before = shelves_[shelf].marked();
    insert(shelf, item);
    noteMarks(shelf, shelves_[shelf].marked() & ~before);
}

void Pool::insert(Index shelfIndex, const Item& item) {
    Shelf& shelf = shelves_[shelfIndex];
    const int slot = slotOf(item.cell);
    const Index twin = (shelf.stocked & bit(slot)) != 0 ? shelf.newest[slot] : none;
    const Index entry = entries_.acquire();
    entries_[entry] = {item.set, item.order, shelfIndex, newest_, none, twin, none, static_cast<std::uint8_t>(slot)};
    (newest_ == none ? oldest_ : entries_[newest_].newer) = entry;
    newest_ = entry;
    if (twin != none) {
        entries_[twin].newerTwin = entry;
    }
    shelf.newest[slot] = entry;
    shelf.stocked |= bit(slot);
    ++size_;
    if (manager_ != nullptr) {
        managed_.emplace(item.set, entry);
    }
}

SetId Pool::remove(Index index) {
    Entry& entry = entries_[index];
    (entry.older == none ? oldest_ : entries_[entry.older].newer) = entry.newer;
    (entry.newer == none ? newest_ : entries_[entry.newer].older) = entry.older;
    Shelf& shelf = shelves_[entry.shelf];
    if (entry.olderTwin != none) {
        entries_[entry.olderTwin].newerTwin = entry.newerTwin;
    }
    if (entry.newerTwin != none) {
        entries_[entry.newerTwin].olderTwin = entry.olderTwin;
    } else if (entry.olderTwin != none) {
        shelf.newest[entry.slot] = entry.olderTwin;
    } else {
        markedCells_ -= static_cast<std::int64_t>(shelf.unreached >> entry.slot & 1);
        shelf.stocked &= ~bit(entry.slot);
        dropIfUnused(entry.shelf);
    }
    --size_;
    if (manager_ != nullptr) {
        managed_.erase(entry.set);
    }
    entry.order = 0; // which voids its rank
    entries_.release(index);
    return entry.set;
}

SetId Pool::take(const GridCell& cell) {
    if (manager_ != nullptr) {
        const auto given = managed_.find(manager_->take(cell));
        return given == managed_.end() || itemOf(given->second).cell != cell ? SetId{} : remove(given->second);
    }
    const Index shelf = shelfIndex_.find(keyOf(gridTileOf(cell)));
    const int slot = slotOf(cell);
    return shelf == none || (shelves_[shelf].stocked & bit(slot)) == 0 ? SetId{} : remove(shelves_[shelf].newest[slot]);
}

void Pool::movePlayer(const std::optional<EndlessCell>& fromCell, const std::optional<EndlessCell>& toCell) {
    if (reach_ == nullptr) {
        return;
    }
    const Reach::Spot from = reach_->spotOf(fromCell.value_or(EndlessCell{}));
    const Reach::Spot to = reach_->spotOf(toCell.value_or(EndlessCell{}));
    if (toCell) {
        reach_->addPlayer(to);
    }
    if (fromCell) {
        reach_->removePlayer(from);
    }
    if (!byDistance()) {
        return;
    }

    const auto update = [&](const GridTile& tile, auto&& findShelf) {
        const Mask before = fromCell ? reach_->cellsNear(from, tile) : 0;
        const Mask after = toCell ? reach_->cellsNear(to, tile) : 0;
        if (const Index shelf = before == after ? none : findShelf(); shelf != none) {
            const Mask left = before & ~after;
            setUnreached(shelf, (shelves_[shelf].unreached & ~after) | (left == 0 ? 0 : reach_->unreached(tile, left)));
        }
    };
    if (shelfCount_ < reach_->mostTilesNear()) {
        shelves_.forEachIndex([&](Index shelf) { update(shelves_[shelf].tile, [shelf] { return shelf; }); });
        return;
    }
    const auto updateTile = [&](const GridTile& tile) { update(tile, [&] { return shelfIndex_.find(keyOf(tile)); }); };
    const auto adjacent = [&](int dimension) { return std::abs(std::int64_t{from[dimension]} - to[dimension]) <= 1; };
    const bool step = fromCell && toCell && adjacent(0) && adjacent(1) && adjacent(2);
    if (fromCell) {
        reach_->forEachTileNear(from, step ? 1 : 0, updateTile);
    }
    if (toCell && !step) {
        reach_->forEachTileNear(to, 0, updateTile);
    }
}

void Pool::setUnreached(Index index, Mask cells) {
    Shelf& shelf = shelves_[index];
    const Mask before = shelf.marked();
    shelf.unreached = cells;
    markedCells_ -= std::popcount(before & ~cells);
    noteMarks(index, shelf.marked() & ~before);
}

/// The cells' sets have just been marked.
void Pool::noteMarks(Index index, Mask cells) {
    if (cells == 0) {
        return;
    }
    markedCells_ += std::popcount(cells);
    if (!std::exchange(shelves_[index].listed, true)) {
        markedShelves_.push_back(index);
    }
    if (ranking_ && std::ssize(*ranking_) > 2 * size_ + 64) {
        ranking_.reset(); // mostly void by now
    }
    if (ranking_) {
        rank(shelves_[index], cells, *ranking_);
    }
}

void Pool::rank(const Shelf& shelf, Mask cells, std::vector<Rank>& ranking) const {
    forEachSlot(cells, [&](int slot) {
        for (Index entry = shelf.newest[slot]; entry != none; entry = entries_[entry].olderTwin) {
            ranking.push_back({entries_[entry].order, entry});
            std::push_heap(ranking.begin(), ranking.end(), std::greater<>());
        }
    });
}

Index Pool::victim() {
    if (markedCells_ == 0) {
        return oldest_;
    }
    if (!ranking_) {
        ranking_.emplace();
        for (const Index shelf : markedShelves_) {
            rank(shelves_[shelf], shelves_[shelf].marked(), *ranking_);
        }
    }
    std::vector<Rank>& ranking = *ranking_;
    while (entries_[ranking.front().entry].order != ranking.front().order || !itemOf(ranking.front().entry).marked) {
        std::pop_heap(ranking.begin(), ranking.end(), std::greater<>());
        ranking.pop_back();
    }
    return ranking.front().entry;
}

SetId Pool::evictVictim() {
    const SetId set = remove(victim());
    if (manager_ != nullptr) {
        manager_->evicted(set);
    }
    return set;
}

void Pool::trim(Time now, std::vector<SetId>& unload) {
    if (now >= nextSweep_) {
        sweep(unload);
        scheduleSweep(now);
    }
    if (manager_ != nullptr) {
        trimForManager(now, unload);
        return;
    }
    while (size_ > definition_.capacity.value_or(INT64_MAX)) {
        unload.push_back(evictVictim());
    }
}

void Pool::sweep(std::vector<SetId>& unload) {
    for (const Index index : markedShelves_) {
        const Shelf& shelf = shelves_[index];
        forEachSlot(shelf.marked(), [&](int slot) { swept_.push_back(shelf.newest[slot]); });
    }
    forEachAhead(
        swept_, [this](Index entry) { prefetch(entries_[entry]); },
        [&](Index entry) {
            while (entry != none) {
                const Index twin = entries_[entry].olderTwin;
                unload.push_back(remove(entry));
                entry = twin;
            }
        });
    for (const Index shelf : markedShelves_) {
        shelves_[shelf].listed = false;
        dropIfUnused(shelf);
    }
    swept_.clear();
    markedShelves_.clear();
    ranking_.reset();
}

void Pool::trimForManager(Time now, std::vector<SetId>& unload) {
    std::vector<SetId> asked;
    manager_->trim(now, asked);
    for (const SetId set : asked) {
        if (const auto kept = managed_.find(set); kept != managed_.end()) {
            unload.push_back(remove(kept->second));
        }
    }
}

} // namespace farfield::detail
