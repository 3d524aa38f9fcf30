#pragma once

#include "outbox.h"
#include "redefinition.h"

#include <unordered_map>

namespace farfield::detail {

enum class SetState : std::uint8_t {
    queued,
    pausing, ///< before a retry
    parked,  ///< until a free of the same content is confirmed
    running,
    ready,
    shown,
    pooled,
    freeing, ///< until the host confirms
    freed,   ///< its chunks can be fetched until the next update
};

/// A chunk set, from the moment that a cell asks for it.
struct ChunkSet {
    SetState state = SetState::freed;
    std::uint8_t lod = 0;
    std::uint8_t attempt = 0;
    bool cancelled : 1 = false;
    bool ended : 1 = false;
    /// Barred by the host, or out of date.
    bool unpoolable : 1 = false;
    bool slowFree : 1 = false;
    bool hasChunks : 1 = false;
    /// It is on the list of those that a pooled set could serve.
    bool awaitsPool : 1 = false;
    /// Its load was taken in by the update that is running.
    bool justLoaded : 1 = false;
    std::uint16_t chunks = 0;
    std::int32_t grouping = 0;
    /// Its cell's tile, while it is pending or shown there.
    Index tile = none;
    Index nextPending = none;
    std::uint32_t stamp = 0;
    GridCell gridCell;
    EndlessCell cell;
    std::uint64_t need = 0;
    Bytes bytes = 0;

    bool waits() const { return state <= SetState::parked; }
};

/// Owns the sets, counts them and their bytes, and sees each released one into a pool or to its free.
class SetStore {
public:
    explicit SetStore(Outbox& outbox) : outbox_(outbox) {}

    ChunkSet& operator[](Index set) { return sets_[set]; }
    const ChunkSet& operator[](Index set) const { return sets_[set]; }
    SetId id(Index set) const { return sets_.id(set); }
    void prefetch(Index set) const { sets_.prefetch(set); }
    /// Only sets that the host has been told of.
    ChunkSet* find(SetId id) {
        ChunkSet* set = sets_.find(id);
        return set != nullptr && !set->waits() ? set : nullptr;
    }
    const ChunkSet* find(SetId id) const {
        const ChunkSet* set = sets_.find(id);
        return set != nullptr && !set->waits() ? set : nullptr;
    }

    /// A queued set, with nothing but its state filled in.
    Index create() {
        const Index set = sets_.acquire();
        sets_[set] = {SetState::queued};
        ++counts_[static_cast<std::size_t>(SetState::queued)];
        return set;
    }
    /// For a set that never started loading.
    void discard(Index set);

    void setState(ChunkSet& set, SetState state) {
        --counts_[static_cast<std::size_t>(set.state)];
        ++counts_[static_cast<std::size_t>(state)];
        set.state = state;
    }
    std::int64_t count(SetState state) const { return counts_[static_cast<std::size_t>(state)]; }

    /// How long a working list may stay between bursts.
    std::size_t listAllowance() const { return 1024 + static_cast<std::size_t>(count(SetState::shown) / 8); }

    void setBytes(ChunkSet& set, Bytes bytes) {
        totals.bytes += bytes - set.bytes;
        set.bytes = bytes;
    }

    void announce(EventKind kind, Index index) {
        const ChunkSet& set = sets_[index];
        outbox_.events.emplace_back(kind, kind == EventKind::free && set.slowFree, set.lod, set.attempt, set.chunks,
                                    set.grouping, sets_.id(index), PlayerId{}, set.gridCell, set.cell, Vec3{});
    }

    /// Offers a loaded set to its pool, and unloads it if that declines. True if it was pooled.
    bool release(Stage& stage, Index index);
    void unload(Index set);
    /// Frees what a load that did not succeed has left behind.
    void free(Index index);
    bool confirmFree(SetId id);
    /// Whether the same content is still being freed.
    bool blocked(const ChunkSet& set) const { return !freeing_.empty() && freeing_.contains(contentOf(set)); }

    /// Sweeps, applies capacities, and unloads pooled sets while more than `budget` bytes are in use.
    void trimPools(Stage& stage, Time now, Bytes budget);
    void emptyPool(Pool& pool);
    /// From now on nothing is pooled.
    void closePools(Stage& stage);

    /// Before an update: forgets the sets that the last one freed.
    void recycle();
    /// After an update: the host is about to see the frees so far.
    void publish() { freed_.swap(published_); }

    bool attachChunk(SetId id, int number, ChunkHandle chunk);
    std::optional<ChunkHandle> chunk(SetId id, int number) const;
    std::optional<ChunkHandle> detachChunk(SetId id, int number);
    /// Some of its chunks are attached, and some are not.
    bool incomplete(Index set) const;

    /// Gives every set its grouping's new place, and moves the pools that are still right.
    void migrate(const Redefinition& edit);

    template <class Visit>
    void forEachIndex(Visit&& visit) const {
        sets_.forEachIndex(visit);
    }

    /// The bytes and the counts since the start.
    Statistics totals;

private:
    using Content = std::tuple<int, int, GridCell>;
    static Content contentOf(const ChunkSet& set) { return {set.grouping, set.lod, set.gridCell}; }

    void finishFree(Index index);
    void migratePool(const Redefinition& edit, int oldGrouping, int lod);

    Outbox& outbox_;
    Slab<ChunkSet, SetId, 256> sets_;
    std::array<std::int64_t, static_cast<std::size_t>(SetState::freed) + 1> counts_{};
    std::unordered_map<Index, std::vector<std::optional<ChunkHandle>>> chunks_;
    std::map<Content, int> freeing_;
    std::vector<Index> freed_;
    std::vector<Index> published_;
    std::vector<SetId> trimmed_;
    std::uint64_t poolOrder_ = 0;
    bool poolsClosed_ = false;
};

} // namespace farfield::detail
