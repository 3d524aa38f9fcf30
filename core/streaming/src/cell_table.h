#pragma once

#include "farfield/world/grid.h"
#include "tile.h"

namespace farfield::detail {

/// One grouping's tiles, and the claims on them. Only tiles in use exist.
class CellTable {
public:
    explicit CellTable(const Grid& grid);

    Tile& operator[](Index tile) { return tiles_[tile]; }
    const Tile& operator[](Index tile) const { return tiles_[tile]; }
    const Tile* find(const TileKey& key) const;
    Index indexOf(const TileKey& key) const { return index_.find(key); }
    /// Finds or creates a tile. Returns `none` if it lies outside the grid.
    Index acquire(const TileKey& key);

    /// Changes an owner's claims from `claimed` to `next` moved by `offset`, and stores the new claims in `claimed`.
    void replace(const Owner& owner, Pattern& claimed, std::span<const TileMask> next, const TileKey& offset = {});
    /// Changes an owner's claim on one tile from the cells `before` to the cells `after`.
    void setClaim(Index index, const Owner& owner, Level level, Mask before, Mask after);

    /// Adds a tile to the list that the resolver and the scheduler go through in the next update.
    void touch(Index tile) {
        if (!tiles_[tile].touched) {
            tiles_[tile].touched = true;
            touched_.push_back(tile);
        }
    }
    const std::vector<Index>& touched() const { return touched_; }
    /// True if some cell awaits a visit from the scheduler.
    bool hasChangedCells() const;
    /// Visits every tile.
    bool hasWantedCells() const;
    /// Recounts the touched tiles' world cells, removes the tiles that are now empty, and clears the list.
    void finishUpdate();

    std::int64_t worldCellCount() const { return worldCellCount_; }
    /// Call it after an attach, since the host usually asks for that cell's neighbours next.
    void prefetchLookUp(const TileKey& key) const { index_.prefetch(key); }
    Neighbors neighbors(const EndlessCell& cell) const;
    /// True if each cell of a claimed pattern shows its LOD or a better one, or has failed for good.
    bool shows(const Pattern& claimed) const;

    template <class Visit>
    void forEachIndex(Visit&& visit) const {
        tiles_.forEachIndex(visit);
    }

private:
    /// Points a tile's neighbours at `index`, which is `none` when the tile is removed.
    void linkNeighbors(const Tile& tile, Index index);

    const Grid& grid_;
    CellBlock extent_;
    Slab<Tile, Handle<Tile>, 16> tiles_;
    IndexMap<TileKey> index_;
    std::vector<Index> touched_;
    Pattern scratch_;
    std::int64_t worldCellCount_ = 0;
};

} // namespace farfield::detail
