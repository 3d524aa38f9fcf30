#pragma once

#include "tiers.h"
#include "tile.h"

#include <functional>

namespace farfield::detail {

/// One cell or block of a CellTable.
struct TileSlot {
    Index tile = none;
    int slot = 0;
};

/// Whether switches have a grouping on. While they change, the groupings that come on load without showing anything,
/// and those that go off keep what they show.
enum class Phase : std::uint8_t { on, off, arriving, leaving };

/// One grouping's tiles, and the claims on them. Only tiles in use exist, and their parents. Above tier 0, the keys and
/// masks of tiles count blocks where these comments say cells.
class CellTable {
public:
    CellTable(const Grid& grid, std::vector<Tier> tiers);

    const Grid& grid() const { return grid_; }
    const std::vector<Tier>& tiers() const { return tiers_; }
    bool hasSpans() const { return hasSpans_; }
    BlockGrid blocks(int tier) const { return {grid_, tiers_[tier].span}; }
    int tierOfLod(int lod) const;
    std::optional<int> tierOfSpan(int span) const;

    Tile& operator[](Index tile) { return tiles_[tile]; }
    const Tile& operator[](Index tile) const { return tiles_[tile]; }
    bool exists(Index tile) const { return tiles_.inUse(tile); }
    Index indexOf(int tier, const TileKey& key) const { return indexes_[tier].find(key); }
    /// The tier's block that contains a cell. Its tile is `none` if it does not exist.
    TileSlot find(int tier, const EndlessCell& cell) const {
        const EndlessCell block = blockOf(cell, tiers_[tier].span);
        return {indexOf(tier, tileOf(block)), slotOf(block)};
    }
    /// Finds or creates a tile. Returns `none` if it lies outside the grid.
    Index acquire(int tier, const TileKey& key);

    /// Changes an owner's claims from `claimed` to `next` moved by `offset`, and stores the new claims in `claimed`.
    void replace(const Owner& owner, int tier, Pattern& claimed, std::span<const TileMask> next,
                 const TileKey& offset = {});
    /// Sets the cells of an owner's claim on one tile. The owner keeps its `position`, which is `none` without cells.
    void setClaim(Index index, const Owner& owner, Level level, Index& position, Mask after);

    /// Sets the cells that a region preloads in one tile, at one LOD.
    void setPreload(Index index, Index region, Level lod, Mask cells);
    /// Works out which sets a tile preloads, from its regions and what was refused.
    void refreshPreloads(Index index);
    /// Whether, since the last call, the claims of anything that moves have changed, and whether anything else has.
    bool takeMoves() { return std::exchange(moved_, false); }
    bool takeChanges() { return std::exchange(changed_, false); }

    Phase phase() const { return phase_; }
    void setPhase(Phase phase);
    /// False if its users count for nothing, because it is off or going off.
    bool hasUsers() const { return phase_ == Phase::on || phase_ == Phase::arriving; }
    /// True while a hard budget grants some of its claims less than they ask for.
    bool degraded = false;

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
    /// The shown sets that wait for their release.
    std::int64_t releaseCount() const { return releaseCount_; }
    /// Call it after an attach, since the host usually asks for that cell's neighbours next.
    void prefetchLookUp(const TileKey& key) const { indexes_[0].prefetch(key); }
    /// For a grouping without spans.
    Neighbors neighbors(const EndlessCell& cell) const;
    /// True if each cell of a claimed pattern shows its LOD or a better one, or has failed for good. For a grouping
    /// without spans.
    bool shows(const Pattern& claimed) const;

    template <class Visit>
    void forEachIndex(Visit&& visit) const {
        tiles_.forEachIndex(visit);
    }

    /// Calls `visit(tile, blocks)` for the existing tiles, of all tiers, that overlap a box of cells.
    void forEachOverlapping(const CellBlock& cells, const std::function<void(Index, Mask)>& visit) const;

    // cell_table_blocks.cpp: for a grouping with spans.

    /// The cells of a block, cut off at the ends of the grid.
    CellBlock cellsOf(const Tile& tile, int slot) const { return blocks(tile.tier).cellsOf(cellOf(tile.key, slot)); }
    /// Creates all the child tiles that some of a tile's blocks can have.
    void acquireChildren(Index index, Mask parts);
    /// The blocks of a tile that have content inside a keep box.
    Mask heldBy(const CellBlock& keep, int tier, const TileKey& key) const;
    /// Changes the boxes of a keep-alive whose LOD is of `tier`, for the finer tiers.
    void setKeptCells(Index owner, int tier, const std::optional<KeptCells>& before,
                      const std::optional<KeptCells>& after);
    bool hasKeptCells() const { return keptCellsCount_ > 0; }

    /// The shown block that contains a smaller one. Its tile is `none` if there is none.
    TileSlot shownAbove(TileSlot block) const;
    /// Calls `visit` with each shown cell or block that overlaps a box of cells.
    void forEachShown(const CellBlock& cells, const std::function<void(TileSlot)>& visit) const;
    /// True if each of the cells that has content is shown by the LOD or a better one, or has failed for good.
    bool shows(const CellBlock& cells, int lod) const { return shows(cells, lod, std::ssize(tiers_) - 1); }

    /// Calls `visit(tile, blocks)` for each tile below this one, with its part of some of this one's blocks.
    template <class Visit>
    void forEachBelow(Index index, Mask parts, Visit&& visit) const {
        for (const TreeNode::Child& child : tiles_[index].node.children) {
            if ((child.blocks & parts) != 0) {
                const Mask inside = tiles_[child.tile].node.part.down(parts);
                visit(child.tile, inside);
                forEachBelow(child.tile, inside, visit);
            }
        }
    }

private:
    Index create(int tier, const TileKey& key);
    void removeIfUnused(Index index);
    /// Points a tile's neighbours at `index`, which is `none` when the tile is removed.
    void linkNeighbors(const Tile& tile, Index index);
    void addToTree(Index index);
    void removeFromTree(Index index);
    /// A block without users of its own is ordered by those of the blocks above it.
    void reorderFilled(const Tile& tile, Mask parts);
    void forEachShownFrom(Index index, const CellBlock& cells, const std::function<void(TileSlot)>& visit) const;
    bool shows(const CellBlock& cells, int lod, std::ptrdiff_t tier) const;

    const Grid& grid_;
    std::vector<Tier> tiers_;
    bool hasSpans_;
    CellBlock extent_;
    Slab<Tile, Handle<Tile>, 16> tiles_;
    /// One for each tier.
    std::vector<IndexMap<TileKey>> indexes_;
    std::vector<Index> touched_;
    Pattern scratch_;
    std::int64_t worldCellCount_ = 0;
    std::int64_t keptCellsCount_ = 0;
    std::int64_t releaseCount_ = 0;
    std::int64_t tileCount_ = 0;
    Phase phase_ = Phase::on;
    bool moved_ = false;
    bool changed_ = false;
};

} // namespace farfield::detail
