#pragma once

#include "farfield/streaming/chunk_manager.h"
#include "reach_index.h"

#include <map>

namespace farfield::detail {

inline std::uint64_t contentKey(const GridCell& cell) {
    const auto bits = [](std::int32_t index) { return static_cast<std::uint64_t>(index - 1); };
    return bits(cell.row) | bits(cell.column) << 16 | bits(cell.layer) << 32;
}

/// One LOD group's released sets. The world's `pool` decides what is kept, unless the host has given a manager.
class Pool {
public:
    struct Item {
        SetId set;
        GridCell cell;
        /// Counts up through all pools, so that ages compare between them.
        std::uint64_t order = 0;
        bool marked = false;
    };

    Pool(const PoolDefinition& definition, const Grid& grid, Time now);

    bool keepsSets() const { return manager_ != nullptr || definition_.kind != PoolKind::none; }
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

    /// The oldest marked set, or else the oldest. Null if the pool is empty.
    const Item* nextVictim();
    SetId evictVictim();

    /// Oldest first.
    template <class Visit>
    void forEach(Visit&& visit) const {
        for (Index entry = oldest_; entry != none; entry = entries_[entry].newer) {
            visit(static_cast<const Item&>(entries_[entry]));
        }
    }

private:
    struct Entry : Item {
        Index older = none;
        Index newer = none;
        /// It has a place in `marks_`, which it keeps when it is unmarked.
        bool listed = false;
    };
    struct Mark {
        std::uint64_t order = 0;
        Index entry = none;

        bool operator>(const Mark& other) const { return order > other.order; }
    };

    bool byDistance() const { return reach_ != nullptr && manager_ == nullptr; }
    Index insert(const Item& item);
    SetId remove(Index entry);
    void setMarked(Index entry, bool marked);
    /// Takes a mark off the list. True if its set is still pooled and marked.
    bool unlist(const Mark& mark);
    bool stands(const Mark& mark) const;
    Index victim();
    void sweep(std::vector<SetId>& unload);
    void trimForManager(Time now, std::vector<SetId>& unload);
    void scheduleSweep(Time now);

    PoolDefinition definition_;
    std::shared_ptr<ChunkManager> manager_;
    std::map<SetId, Index> managed_;
    std::vector<SetId> managerRequests_;
    std::unique_ptr<ReachIndex> reach_;

    Slab<Entry> entries_;
    Chains byCell_;
    Index oldest_ = none;
    Index newest_ = none;
    std::int64_t size_ = 0;

    /// Some may no longer stand. The first `heapSize_` are a heap, which is built only when a victim is needed.
    std::vector<Mark> marks_;
    std::size_t heapSize_ = 0;
    std::size_t markedCount_ = 0;
    Time nextSweep_{0};
};

} // namespace farfield::detail
