#pragma once

#include "claim_list.h"
#include "farfield/world/block_grid.h"
#include "tile_tree.h"

namespace farfield::detail {

/// What a tile's cells should show. The Resolver writes it, and the Scheduler acts on it.
struct Wanted {
    /// The cells that should show some LOD.
    Mask cells = 0;
    /// Bit b of (each cell's LOD - 1). Stored this way, changed cells are found without visiting any.
    std::array<Mask, 4> lodBits{};
    /// The cells that keep what they show even if nothing is wanted there.
    Mask held = 0;
    /// The cells that load before all others.
    Mask urgent = 0;
    /// The blocks that overlap wanted ones of another span. They keep what they show until those replace it.
    Mask overlapped = 0;

    /// The cells must not have a LOD yet.
    void add(Mask added, int lod) {
        cells |= added;
        for (std::size_t index = 0; index < lodBits.size(); ++index) {
            lodBits[index] |= ((lod - 1) >> index & 1) != 0 ? added : 0;
        }
    }
    /// Gives some cells the LODs that they have in `other`. They must not have a LOD yet.
    void add(Mask added, const Wanted& other) {
        cells |= added & other.cells;
        for (std::size_t index = 0; index < lodBits.size(); ++index) {
            lodBits[index] |= added & other.lodBits[index];
        }
    }
    void remove(Mask removed) {
        cells &= ~removed;
        for (Mask& bits : lodBits) {
            bits &= ~removed;
        }
    }
    /// Gives the cells a LOD, or none for 0.
    void set(Mask changed, int lod) {
        remove(changed);
        add(lod != 0 ? changed : 0, lod);
    }
    /// 0 if the cell wants none.
    int lod(int slot) const {
        const auto has = [slot](Mask mask) { return static_cast<int>(mask >> slot & 1); };
        return has(cells) + has(lodBits[0]) + 2 * has(lodBits[1]) + 4 * has(lodBits[2]) + 8 * has(lodBits[3]);
    }
    Mask cellsAt(int lod) const {
        Wanted all;
        all.add(cells, lod);
        return cells & ~cellsWithAnotherLod(all);
    }
    Mask cellsWithAnotherLod(const Wanted& other) const {
        Mask different = cells ^ other.cells;
        for (std::size_t index = 0; index < lodBits.size(); ++index) {
            different |= lodBits[index] ^ other.lodBits[index];
        }
        return different;
    }
};

/// Some of a tile's cells for each LOD.
class LodMasks {
public:
    Mask& operator[](int lod) { return masks_[lod - 1]; }
    Mask operator[](int lod) const { return masks_[lod - 1]; }
    void keepOnly(Mask cells) {
        for (Mask& mask : masks_) {
            mask &= cells;
        }
    }

private:
    std::array<Mask, limits::lods> masks_{};
};

/// What only a hard budget, a preload or a fallback needs. Most tiles have none.
struct TileExtras {
    struct Preload {
        Index region = 0;
        Level lod = 1;
        Mask cells = 0;
    };

    /// What a hard budget makes of the claims, where that is not what they ask for.
    std::optional<Wanted> granted;
    std::vector<Preload> preloads;
    /// The preloads for which a hard budget has no room, and the others.
    LodMasks refusedPreloads;
    LodMasks preloaded;
    LodMasks failedPreloads;
    LodMasks failedFallbacks;
};

/// The state of 8 by 8 cells or blocks: what users ask for, what that resolves to, and what is shown.
struct Tile {
    // Asked.
    ClaimList claims;
    /// True while the tile is in CellTable::touched.
    bool touched = false;
    /// True if the claims have changed since `asked` was tallied.
    bool claimsChanged = false;
    /// True while its grouping is going off, and so holds even its outdated sets.
    bool leaving = false;
    std::uint8_t tier = 0;
    int span = 1;
    /// The cells whose position in the load order may have changed.
    Mask reorder = 0;
    /// The cells that have a set on its way: queued, running or ready.
    Mask pending = 0;
    TileKey key;
    /// The cells that are inside the grid and not disabled.
    Mask content = 0;

    // Wanted.
    Wanted wanted;
    /// The cells whose wanted LOD or hold has changed since the scheduler last visited them.
    Mask changed = 0;
    /// The cells that belong to a SwapGroup.
    Mask grouped = 0;

    // Shown.
    Mask shown = 0;
    /// The cells that show a set from before a change to the definition.
    Mask outdated = 0;
    /// The cells whose wanted LOD has failed for good.
    Mask failed = 0;
    /// The cells whose SwapGroup cannot swap, because one of its sets has failed for good. They count as failed too.
    Mask stalled = 0;
    int worldCellCount = 0;
    /// The tile on each side, or `none`.
    std::array<Index, allSides.size()> adjacent{};
    std::array<std::uint8_t, tileCells> shownLod{};
    struct Sets {
        Index shown = none;
        Index firstPending = none;
    };
    std::array<Sets, tileCells> sets;

    // Only in a grouping with spans.
    /// What the tile's own claims ask for, before any split.
    Wanted asked;
    TreeNode node;

    // Only with a hard budget, limits for each update, preloads or fallbacks.
    /// The cells that are preloaded at any LOD.
    Mask preloaded = 0;
    /// The cells whose wanted LOD is a fallback for the one that their users ask for.
    Mask fallback = 0;
    /// The cells whose wanted set a hard budget has granted, but cannot make room for.
    Mask noRoom = 0;
    /// The wanted cells that have not been requested yet, because too many came in one update.
    Mask deferred = 0;
    /// True while it is in the queue of tiles with sets to release, and how many of those it has.
    bool releasing = false;
    int releaseCount = 0;
    std::unique_ptr<TileExtras> extras;

    TileExtras& makeExtras() { return *(extras != nullptr ? extras : extras = std::make_unique<TileExtras>()); }
    bool isPreloaded(int slot, int lod) const {
        return (preloaded & bit(slot)) != 0 && (extras->preloaded[lod] & bit(slot)) != 0;
    }
    /// The cells that nothing should wait for.
    Mask givenUp() const { return failed | stalled | noRoom; }

    /// The wanted LOD, or 0 if the cell shows it already or wants none.
    int missingLod(int slot) const {
        const int lod = wanted.lod(slot);
        return lod == shownLod[slot] && (outdated & bit(slot)) == 0 ? 0 : lod;
    }
    /// True if a loaded set of another LOD may be shown until the wanted one arrives, as far as this tile knows.
    bool takesStandIn(int slot) const {
        return ((wanted.cells | wanted.overlapped) & ~shown & ~grouped & bit(slot)) != 0;
    }
    /// The cells that show a set but are neither wanted nor held.
    Mask unwanted() const {
        return shown & ~(wanted.cells | wanted.overlapped | (wanted.held & (leaving ? shown : ~outdated)));
    }
    Mask releasable() const { return unwanted() & ~grouped; }
    Mask worldCells() const { return wanted.cells | shown; }
    /// The cell, or the lowest cell of the block.
    EndlessCell lowestCell(int slot) const { return firstCellOf(cellOf(key, slot), span); }
    void prefetchSummary() const {
        prefetchBytes(this, reinterpret_cast<const char*>(&sets) - reinterpret_cast<const char*>(this));
    }
};

} // namespace farfield::detail
