#pragma once

#include "farfield/streaming/views.h"
#include "farfield/world/grid.h"
#include "patch.h"

namespace farfield::detail {

struct Owner {
    UserKind kind = UserKind::player;
    Index index = 0;
    std::int32_t priority = 0;
};

/// One owner's users in one tile, at one level.
class Claim {
public:
    Claim(const Owner& owner, Level level)
        : tag_(owner.index << 7 | static_cast<Index>(owner.kind) << 5 | level), priority_(owner.priority) {}

    Level level() const { return tag_ & 31; }
    bool isUser() const { return level() <= limits::lods; }
    UserKind kind() const { return static_cast<UserKind>(tag_ >> 5 & 3); }
    Index owner() const { return tag_ >> 7; }
    std::int32_t priority() const { return priority_; }
    bool sameAs(const Claim& other) const { return tag_ == other.tag_ && priority_ == other.priority_; }

    Mask cells = 0;

private:
    std::uint32_t tag_;
    std::int32_t priority_;
};

/// All that the engine knows of 64 neighbouring cells.
struct Tile {
    // Wanted.
    std::vector<Claim> claims;
    bool touched = false;
    /// Cells whose place in the order of need may have changed.
    Mask reorder = 0;
    /// Cells with a set on its way, queued, running or ready.
    Mask pending = 0;
    TileKey key;
    Mask content = 0;
    Mask used = 0;
    /// Bit b of each cell's wanted LOD less one, so that a tally finds the changed cells without visiting any.
    std::array<Mask, 4> wantedBits{};
    Mask held = 0;
    Mask urgent = 0;
    /// Cells whose wanted LOD or hold has changed since they were last visited.
    Mask changed = 0;

    // Actual.
    Mask shown = 0;
    /// Shown, but from before a change to the definition.
    Mask outdated = 0;
    Mask failed = 0;
    int worldCellCount = 0;
    /// The tiles on each side, where they exist.
    std::array<Index, allSides.size()> adjacent{};
    std::array<std::uint8_t, tileCells> shownLod{};
    struct Sets {
        Index shown = none;
        Index firstPending = none;
    };
    std::array<Sets, tileCells> sets;

    int wantedLod(int slot) const {
        const auto has = [slot](Mask mask) { return static_cast<int>(mask >> slot & 1); };
        return has(used) + has(wantedBits[0]) + 2 * has(wantedBits[1]) + 4 * has(wantedBits[2]) +
               8 * has(wantedBits[3]);
    }
    /// The wanted LOD, unless it is shown already.
    int lackedLod(int slot) const {
        const int wanted = wantedLod(slot);
        return wanted == shownLod[slot] && (outdated & bit(slot)) == 0 ? 0 : wanted;
    }
    void prefetchSummary() const { prefetchBytes(this, sizeof(Tile) - sizeof(sets)); }
    Mask worldCells() const { return used | shown; }
};

/// One grouping's cells: who claims them, and what that adds up to. Only tiles in use exist.
class CellTable {
public:
    explicit CellTable(const Grid& grid);

    Tile& operator[](Index tile) { return tiles_[tile]; }
    const Tile& operator[](Index tile) const { return tiles_[tile]; }
    const Tile* find(const TileKey& key) const;
    Index indexOf(const TileKey& key) const { return index_.find(key); }
    /// Makes the tile if need be. `none` for one that lies outside the grid.
    Index acquire(const TileKey& key);

    /// Changes an owner's claims from `claimed` to `next`, moved by `offset`, and leaves the result in `claimed`.
    void replace(const Owner& owner, Pattern& claimed, std::span<const Patch> next, const TileKey& offset = {});
    /// `before` is what the owner claimed there until now.
    void setClaim(Index index, const Owner& owner, Level level, Mask before, Mask after);

    /// Puts a tile on the list that `tally` and the scheduler go through.
    void touch(Index tile) {
        if (!tiles_[tile].touched) {
            tiles_[tile].touched = true;
            touched_.push_back(tile);
        }
    }
    const std::vector<Index>& touched() const { return touched_; }
    /// Works out what each touched tile's claims add up to.
    void tally();
    /// Counts the touched tiles' world cells, drops those tiles that are empty, and clears the list.
    void tidy();

    std::int64_t worldCellCount() const { return worldCellCount_; }
    /// Hosts ask for the neighbours of what has just been attached.
    void prefetchLookUp(const TileKey& key) const { index_.prefetch(key); }
    Neighbors neighbors(const EndlessCell& cell) const;
    /// Each cell of a claimed pattern shows its LOD or a better one, or has failed for good.
    bool shows(const Pattern& claimed) const;

    template <class Visit>
    void forEachIndex(Visit&& visit) const {
        tiles_.forEachIndex(visit);
    }

private:
    void tally(Tile& tile) const;
    /// Tells a tile's neighbours that `index` is now there; `none` when it goes.
    void introduce(const Tile& tile, Index index);

    const Grid& grid_;
    CellBlock extent_;
    Slab<Tile, Handle<Tile>, 16> tiles_;
    IndexMap<TileKey> index_;
    std::vector<Index> touched_;
    Pattern scratch_;
    std::int64_t worldCellCount_ = 0;
};

} // namespace farfield::detail
