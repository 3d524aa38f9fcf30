#include "cell_table.h"

namespace farfield::detail {

CellTable::CellTable(const Grid& grid, std::vector<Tier> tiers)
    : grid_(grid),
      tiers_(std::move(tiers)),
      hasSpans_(tiers_.size() > 1),
      extent_(grid.clip({{INT64_MIN + 1, INT64_MIN + 1, INT64_MIN + 1}, {INT64_MAX, INT64_MAX, INT64_MAX}})),
      indexes_(tiers_.size()) {}

bool CellTable::shows(const Pattern& claimed) const {
    return std::all_of(claimed.begin(), claimed.end(), [this](const TileMask& mask) {
        const Tile& tile = tiles_[mask.tile];
        bool shown = true;
        // Any other cell shows its wanted LOD already, or has failed.
        forEachSlot(mask.cells & tile.wanted.cells & (tile.pending | tile.changed | tile.deferred) & ~tile.givenUp(),
                    [&](int slot) {
                        const int lod = tile.shownLod[slot];
                        shown = shown && lod != 0 && (lod <= mask.level || lod == tile.wanted.lod(slot));
                    });
        return shown;
    });
}

Index CellTable::acquire(int tier, const TileKey& key) {
    const Index index = indexOf(tier, key);
    return index != none ? index : create(tier, key);
}

Index CellTable::create(int tier, const TileKey& key) {
    const int span = tiers_[tier].span;
    Mask content = maskOf({blockOf(extent_.min, span), blockOf(extent_.max, span)}, key);
    if (content == 0) {
        return none;
    }
    if (grid_.hasDisabledCells()) {
        forEachSlot(content, [&](int slot) {
            const EndlessCell block = cellOf(key, slot);
            const bool has = tier == 0 ? grid_.hasContent(block) : grid_.hasContentIn(blocks(tier).cellsOf(block));
            content ^= has ? 0 : bit(slot);
        });
    }
    const Index index = tiles_.acquire();
    indexes_[tier].exchange(key, index);
    ++tileCount_;
    // A tile is removed only when it is empty, so its other members need no reset.
    Tile& tile = tiles_[index];
    tile.key = key;
    tile.content = content;
    tile.tier = static_cast<std::uint8_t>(tier);
    tile.span = span;
    tile.leaving = phase_ == Phase::leaving;
    touch(index);
    if (hasSpans_) {
        addToTree(index);
        return index;
    }
    for (const Side side : allSides) {
        const EndlessCell step = beside({0, 0, 0}, side);
        const bool exists = step.layer == 0 || grid_.dimensions() == 3;
        tile.adjacent[static_cast<std::size_t>(side)] =
            exists ? indexOf(0, key + TileKey{step.layer, step.row, step.column}) : none;
    }
    linkNeighbors(tile, index);
    return index;
}

void CellTable::linkNeighbors(const Tile& tile, Index index) {
    for (std::size_t side = 0; side < allSides.size(); ++side) {
        if (tile.adjacent[side] != none) {
            tiles_[tile.adjacent[side]].adjacent[side ^ 1] = index; // opposite sides come in pairs
        }
    }
}

void CellTable::setClaim(Index index, const Owner& owner, Level level, Index& position, Mask after) {
    Tile& tile = tiles_[index];
    const Mask before = position != none ? std::exchange(tile.claims.cellsAt(position), after) : 0;
    tile.reorder |= tile.pending & (before | after);
    if (tile.tier > 0 && (tile.node.splits.split & (before | after)) != 0) {
        reorderFilled(tile, tile.node.splits.split & (before | after));
    }
    if (before == after) {
        if (tile.reorder != 0) {
            touch(index);
        }
        return;
    }
    touch(index);
    tile.claimsChanged = true;
    (owner.kind <= OwnerKind::keepAlive ? moved_ : changed_) = true;
    if (before == 0) {
        position = tile.claims.add({owner, level, after});
    } else if (after == 0) {
        tile.claims.remove(std::exchange(position, none));
    }
}

void CellTable::replace(const Owner& owner, int tier, Pattern& claimed, std::span<const TileMask> next,
                        const TileKey& offset) {
    scratch_.clear();
    auto old = claimed.begin();
    for (TileMask mask : next) {
        mask.key = mask.key + offset;
        for (; old != claimed.end() && (old->key == mask.key ? old->level < mask.level : old->key < mask.key); ++old) {
            setClaim(old->tile, owner, old->level, old->claim, 0);
        }
        mask.claim = none;
        if (old != claimed.end() && old->key == mask.key) {
            mask.tile = old->tile;
            if (old->level == mask.level) {
                mask.claim = old->claim;
                ++old;
            }
        } else {
            mask.tile = acquire(tier, mask.key);
        }
        if (mask.tile != none) {
            setClaim(mask.tile, owner, mask.level, mask.claim, mask.cells);
            scratch_.push_back(mask);
        }
    }
    for (; old != claimed.end(); ++old) {
        setClaim(old->tile, owner, old->level, old->claim, 0);
    }
    claimed.assign(scratch_.begin(), scratch_.end());
}

void CellTable::setPreload(Index index, Index region, Level lod, Mask cells) {
    std::vector<TileExtras::Preload>& preloads = tiles_[index].makeExtras().preloads;
    std::erase_if(preloads, [&](const auto& preload) { return preload.region == region && preload.lod == lod; });
    if (cells != 0) {
        preloads.push_back({region, lod, cells});
    }
    changed_ = true;
    touch(index);
    refreshPreloads(index);
}

void CellTable::refreshPreloads(Index index) {
    Tile& tile = tiles_[index];
    TileExtras& extras = *tile.extras;
    LodMasks asked;
    for (const TileExtras::Preload& preload : extras.preloads) {
        asked[preload.lod] |= preload.cells & tile.content;
    }
    tile.preloaded = 0;
    for (int lod = 1; lod <= limits::lods; ++lod) {
        const Mask granted = asked[lod] & ~extras.refusedPreloads[lod];
        if (const Mask changed = std::exchange(extras.preloaded[lod], granted) ^ granted; changed != 0) {
            tile.changed |= changed;
            touch(index);
        }
        extras.failedPreloads[lod] &= asked[lod];
        tile.preloaded |= granted;
    }
}

void CellTable::setPhase(Phase phase) {
    phase_ = phase;
    changed_ = true;
    tiles_.forEachIndex([this](Index index) {
        tiles_[index].claimsChanged = true;
        tiles_[index].leaving = phase_ == Phase::leaving;
        touch(index);
    });
}

void CellTable::forEachOverlapping(const CellBlock& cells, const std::function<void(Index, Mask)>& visit) const {
    for (int tier = 0; tier < std::ssize(tiers_); ++tier) {
        const CellBlock box = blocks(tier).blocksOf(cells);
        if (box.empty()) {
            return;
        }
        const double tiles = (box.extent(0) / tileSide + 1) * (box.extent(1) / tileSide + 1) * box.extent(2);
        if (tiles <= static_cast<double>(tileCount_)) {
            forEachTile(box, [&](const TileKey& key, Mask inside) {
                if (const Index index = indexOf(tier, key); index != none) {
                    visit(index, inside);
                }
            });
            continue;
        }
        tiles_.forEachIndex([&](Index index) {
            if (const Mask inside = tiles_[index].tier == tier ? maskOf(box, tiles_[index].key) : 0; inside != 0) {
                visit(index, inside);
            }
        });
    }
}

bool CellTable::hasChangedCells() const {
    return std::any_of(touched_.begin(), touched_.end(), [this](Index tile) { return tiles_[tile].changed != 0; });
}

bool CellTable::hasWantedCells() const {
    Mask wanted = 0;
    tiles_.forEachIndex([&](Index tile) { wanted |= tiles_[tile].wanted.cells; });
    return wanted != 0;
}

void CellTable::finishUpdate() {
    for (const Index index : touched_) {
        Tile& tile = tiles_[index];
        tile.touched = false;
        const int count = std::popcount(tile.worldCells());
        worldCellCount_ += count - tile.worldCellCount;
        tile.worldCellCount = count;
        if (releaseCount_ > 0 || tile.unwanted() != 0) [[unlikely]] {
            const int waiting = std::popcount(tile.releasable());
            releaseCount_ += waiting - std::exchange(tile.releaseCount, waiting);
        }
        removeIfUnused(index);
    }
    touched_.clear();
}

void CellTable::removeIfUnused(Index index) {
    Tile& tile = tiles_[index];
    if (!tile.claims.empty() || (tile.worldCells() | tile.pending | tile.grouped) != 0 ||
        (hasSpans_ && !(tile.node.children.empty() && tile.node.keepAlives.empty())) || tile.releasing ||
        (tile.extras != nullptr && (!tile.extras->preloads.empty() || tile.extras->granted))) {
        return;
    }
    tile.extras.reset();
    --tileCount_;
    indexes_[tile.tier].erase(tile.key);
    hasSpans_ ? removeFromTree(index) : linkNeighbors(tile, none);
    tiles_.release(index);
}

Neighbors CellTable::neighbors(const EndlessCell& cell) const {
    Neighbors result;
    const Index own = indexOf(0, tileOf(cell));
    if (own == none) {
        for (const Side side : allSides) {
            const TileSlot other = find(0, beside(cell, side));
            result.lods[static_cast<std::size_t>(side)] =
                other.tile != none ? tiles_[other.tile].shownLod[other.slot] : 0;
        }
        return result;
    }
    const Tile& tile = tiles_[own];
    const int row = slotOf(cell) / tileSide;
    const int column = slotOf(cell) % tileSide;
    const auto lookAt = [&](Side side, bool sameTile, int otherRow, int otherColumn) {
        const Index other = sameTile ? own : tile.adjacent[static_cast<std::size_t>(side)];
        if (other != none) {
            result.lods[static_cast<std::size_t>(side)] =
                tiles_[other].shownLod[(otherRow & 7) * tileSide + (otherColumn & 7)];
        }
    };
    lookAt(Side::west, column > 0, row, column - 1);
    lookAt(Side::east, column < tileSide - 1, row, column + 1);
    lookAt(Side::south, row > 0, row - 1, column);
    lookAt(Side::north, row < tileSide - 1, row + 1, column);
    lookAt(Side::bottom, false, row, column);
    lookAt(Side::top, false, row, column);
    return result;
}

} // namespace farfield::detail
