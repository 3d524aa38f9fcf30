#pragma once

#include "farfield/streaming/chunk_manager.h"
#include "pool_contents.h"

namespace farfield::detail {

/// The policy for one LOD group's released sets: which to keep, and which to unload first. Each kind of pool derives
/// from it. By default a pool keeps every set, hands out a cell's newest, and evicts the oldest.
class Pool {
public:
    explicit Pool(int span) : contents(span) {}
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    virtual ~Pool() = default;

    /// Returns false if the pool declines the set, which must then be unloaded.
    virtual bool offer(const PoolItem& item, Bytes bytes);
    /// Takes over a set from the pool that this one replaces, and cannot decline. Items must come oldest first.
    virtual void restore(const PoolItem& item) { contents.insert(item); }
    /// Removes and returns a set of this cell, or an empty handle.
    virtual SetId take(const GridCell& cell);
    bool holds(const GridCell& cell) const { return contents.newestIn(cell) != none; }
    /// Prefetches for `take`. Each depth reads what the one before has fetched, and depth 2 returns the likely set.
    SetId prefetch(const GridCell& cell, int depth) const { return contents.prefetch(cell, depth); }
    /// At the end of each update: removes the sets that must go now, and appends them to `unload`.
    virtual void trim(Time now, std::vector<SetId>& unload) = 0;

    /// A tracked player has changed cell. `from` is nullopt when it arrives, and `to` when it leaves.
    virtual void movePlayer(const std::optional<EndlessCell>& /*from*/, const std::optional<EndlessCell>& /*to*/) {}
    /// When `trim` will next have work if nothing changes, or nullopt for never.
    virtual std::optional<Time> nextSweep() const { return std::nullopt; }
    /// The host's manager, if this pool follows one.
    virtual std::shared_ptr<ChunkManager> manager() const { return nullptr; }

    bool empty() const { return contents.size() == 0; }
    /// The set that `evict` would remove. The pool must not be empty.
    PoolItem nextVictim() { return itemOf(victim()); }
    /// Removes and returns the set that the pool values least. The pool must not be empty.
    virtual SetId evict() { return remove(victim()); }

    /// Visits the items, oldest first.
    template <class Visit>
    void forEach(Visit&& visit) const {
        for (Index entry = contents.oldest(); entry != none; entry = contents.entry(entry).newer) {
            visit(itemOf(entry));
        }
    }

protected:
    virtual Index victim() { return contents.oldest(); }
    virtual SetId remove(Index entry) { return contents.remove(entry); }
    virtual PoolItem itemOf(Index entry) const { return contents.item(entry); }
    void trimToCapacity(std::optional<std::int64_t> capacity, std::vector<SetId>& unload);

    PoolContents contents;
};

/// The pool that a world's `pool` key describes, or null for `kind: none`.
std::unique_ptr<Pool> makePool(const PoolDefinition& definition, const BlockGrid& blocks, Time now);
/// A pool that leaves its decisions to the host.
std::unique_ptr<Pool> makePool(std::shared_ptr<ChunkManager> manager, int span);

} // namespace farfield::detail
