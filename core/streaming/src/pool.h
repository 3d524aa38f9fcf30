#pragma once

#include "farfield/streaming/chunk_manager.h"
#include "reach.h"

#include <map>

namespace farfield::detail {

/// One LOD group's released sets. The world's `pool` decides what is kept, unless the host has given a manager.
class Pool {
public:
    struct Item {
        SetId set;
        /// Counts up through all pools, so that ages compare between them.
        std::uint64_t order = 0;
        GridCell cell;
        bool marked = false;
    };

    Pool(const PoolDefinition& definition, const Grid& grid, Time now);

    bool keepsSets() const { return manager_ != nullptr || definition_.kind != PoolKind::none; }
    bool empty() const { return size_ == 0; }
    const std::shared_ptr<ChunkManager>& manager() const { return manager_; }
    /// The pool must be empty.
    void setManager(std::shared_ptr<ChunkManager> manager) { manager_ = std::move(manager); }

    /// False if the set is to be unloaded.
    bool offer(const Item& item, Bytes bytes);
    /// Takes over a set from the pool that this one replaces. Items must come oldest first.
    void restore(const Item& item);
    SetId take(const GridCell& cell);

    /// A tracked player has arrived, changed cell or left.
    void movePlayer(const std::optional<EndlessCell>& from, const std::optional<EndlessCell>& to);

    /// Sweeps if that is due, and applies the capacity.
    void trim(Time now, std::vector<SetId>& unload);
    /// None while there is nothing to sweep.
    std::optional<Time> nextSweep() const;

    /// The oldest marked set, or else the oldest. The pool must not be empty.
    Item nextVictim() { return itemOf(victim()); }
    SetId evictVictim();

    /// Oldest first.
    template <class Visit>
    void forEach(Visit&& visit) const {
        for (Index entry = oldest_; entry != none; entry = entries_[entry].newer) {
            visit(itemOf(entry));
        }
    }

private:
    /// The pooled sets of 64 grid cells. Marks are masks here, so that a player's move touches no set.
    struct Shelf {
        GridTile tile{};
        /// It is in `markedShelves_`, where it stays until the next sweep.
        bool listed = false;
        Mask stocked = 0;
        /// For a distance pool, the cells that no tracked player is near. Their sets are the marked ones.
        Mask unreached = 0;
        /// The newest set of each stocked cell.
        std::array<Index, tileCells> newest{};

        Mask marked() const { return stocked & unreached; }
    };
    struct Entry {
        SetId set;
        std::uint64_t order = 0;
        Index shelf = none;
        /// Its neighbours by age in the pool, and among the sets of its own cell.
        Index older = none;
        Index newer = none;
        Index olderTwin = none;
        Index newerTwin = none;
        std::uint8_t slot = 0;
    };
    struct Rank {
        std::uint64_t order = 0;
        Index entry = none;

        bool operator>(const Rank& other) const { return order > other.order; }
    };

    bool byDistance() const { return reach_ != nullptr && manager_ == nullptr; }
    Item itemOf(Index index) const;
    Index shelfFor(const GridCell& cell);
    void dropIfUnused(Index shelf);
    void insert(Index shelf, const Item& item);
    SetId remove(Index index);
    void setUnreached(Index index, Mask cells);
    void noteMarks(Index index, Mask cells);
    void rank(const Shelf& shelf, Mask cells, std::vector<Rank>& ranking) const;
    Index victim();
    void sweep(std::vector<SetId>& unload);
    void trimForManager(Time now, std::vector<SetId>& unload);
    void scheduleSweep(Time now);

    PoolDefinition definition_;
    std::shared_ptr<ChunkManager> manager_;
    std::map<SetId, Index> managed_;
    std::unique_ptr<Reach> reach_;

    Slab<Shelf, Handle<Shelf>, 16> shelves_;
    IndexMap<std::uint64_t> shelfIndex_;
    std::int64_t shelfCount_ = 0;
    Slab<Entry> entries_;
    Index oldest_ = none;
    Index newest_ = none;
    std::int64_t size_ = 0;

    std::vector<Index> markedShelves_;
    std::int64_t markedCells_ = 0;
    /// A heap of the marked sets, and of some that no longer are. It is built only when a victim is needed.
    std::optional<std::vector<Rank>> ranking_;
    std::vector<Index> swept_;
    Time nextSweep_{0};
};

} // namespace farfield::detail
