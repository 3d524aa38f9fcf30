#pragma once

#include "asset_store.h"
#include "need_queue.h"
#include "redefinition.h"

#include <unordered_map>

namespace farfield::detail {

/// In the order of a set's life, which comparisons rely on.
enum class SetState : std::uint8_t {
    queued,
    awaitingRetry,
    awaitingAssets,
    blocked, ///< Until a free of the same content is confirmed.
    noRoom,  ///< Until a hard budget may have room for it.
    running,
    preloaded,     ///< Loaded and hidden. It stays among its cell's pending sets.
    awaitingGroup, ///< Loaded, until the rest of its SwapGroup is.
    ready,
    shown,
    pooled,
    freeing, ///< Until the host confirms the free.
    freed,   ///< Its chunks can be fetched until the next update.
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
    bool needsConfirmation : 1 = false;
    bool hasChunks : 1 = false;
    /// True while it is in the scheduler's list of requests that a pooled set could serve.
    bool awaitsPool : 1 = false;
    /// True during the update that handles the end of its load.
    bool justLoaded : 1 = false;
    /// True while it is a user of shared assets.
    bool hasAssets : 1 = false;
    /// Its position in its tile.
    std::uint8_t slot = 0;
    /// Its span is 2 to the power of this.
    std::uint8_t spanBits : 4 = 0;
    /// True if a changed definition has given its cell other bounds than those that it was loaded for.
    bool hasOldBounds : 1 = false;
    bool reportedStarved : 1 = false;
    std::uint16_t chunks = 0;
    std::int32_t grouping = 0;
    /// Its cell's tile, while it is pending or shown there.
    Index tile = none;
    Index nextPending = none;
    std::uint32_t stamp = 0;
    /// When it was asked for, in the scheduler's ticks.
    std::uint32_t requestedAt = 0;
    GridCell gridCell;
    EndlessCell cell;
    Need need = 0;
    Bytes bytes = 0;

    int span() const { return 1 << spanBits; }
    /// True until its load starts. The host knows nothing of it until then.
    bool isRequest() const { return state <= SetState::noRoom; }
};

/// Owns the sets, counts them and their bytes, and pools or frees those that are released.
class SetStore {
public:
    SetStore(const WorldState& state, EventBuffer& output) : assets(output, totals), state_(&state), output_(output) {}

    ChunkSet& operator[](Index set) { return sets_[set]; }
    const ChunkSet& operator[](Index set) const { return sets_[set]; }
    SetId id(Index set) const { return sets_.id(set); }
    void prefetch(Index set) const { sets_.prefetch(set); }
    /// Null for a stale handle, and for a set whose load has not started.
    ChunkSet* find(SetId id) {
        ChunkSet* set = sets_.find(id);
        return set != nullptr && !set->isRequest() ? set : nullptr;
    }
    const ChunkSet* find(SetId id) const {
        const ChunkSet* set = sets_.find(id);
        return set != nullptr && !set->isRequest() ? set : nullptr;
    }

    /// A queued set, with nothing but its state filled in.
    [[gnu::always_inline]] Index create() {
        const Index set = sets_.acquire();
        sets_[set] = {SetState::queued};
        ++counts_[static_cast<std::size_t>(SetState::queued)];
        return set;
    }
    /// Moves a pooled set to the cell that reuses it.
    void reuse(Index index, const EndlessCell& cell) {
        ChunkSet& set = sets_[index];
        set.cell = cell;
        forgetOldBounds(set, index);
    }
    /// Removes a set whose load never started.
    void discard(Index set);

    void setState(ChunkSet& set, SetState state) {
        --counts_[static_cast<std::size_t>(set.state)];
        ++counts_[static_cast<std::size_t>(state)];
        set.state = state;
    }
    std::int64_t count(SetState state) const { return counts_[static_cast<std::size_t>(state)]; }

    /// The capacity that a working list may keep between updates.
    std::size_t maxListCapacity() const { return 1024 + static_cast<std::size_t>(count(SetState::shown) / 8); }

    void setBytes(ChunkSet& set, Bytes bytes) {
        totals.bytes += bytes - set.bytes;
        set.bytes = bytes;
    }

    void addEvent(EventKind kind, Index index) {
        const ChunkSet& set = sets_[index];
        // Written in place over a copy of a blank one: building an Event, or clearing one, is measurably slower.
        Event& event = output_.events.emplace_back(blankEvent_);
        event.kind = kind;
        event.needsConfirmation = kind == EventKind::free && set.needsConfirmation;
        event.lod = set.lod;
        event.attempt = set.attempt;
        event.chunks = set.chunks;
        event.grouping = set.grouping;
        event.set = sets_.id(index);
        event.gridCell = set.gridCell;
        event.cell = set.cell;
        event.span = set.span();
        if (set.hasOldBounds) [[unlikely]] {
            event.bounds = oldBounds_.at(index);
        } else {
            setBounds(event.bounds, (*state_)[set.grouping], set);
        }
    }

    /// Offers a loaded set to its pool, and unloads it if that declines. True if it was pooled.
    bool release(WorldState& state, Index index);
    void unload(Index set);
    /// Frees what a load that did not succeed has left behind.
    void free(Index index);
    bool confirmFree(SetId id);
    /// True if a set with the same content awaits the confirmation of its free.
    bool isBeingFreed(const ChunkSet& set) const { return !freeing_.empty() && freeing_.contains(contentOf(set)); }

    /// Sweeps, applies capacities, and unloads pooled sets while more than `budget` bytes are in use. Assets go with
    /// the last set that needs them.
    void trimPools(WorldState& state, Time now, Bytes budget);
    /// Unloads the pooled set that is worth least. Returns false if the pools are empty.
    bool unloadFromPools(WorldState& state);
    /// The sets whose free awaits its confirmation.
    Bytes freeingBytes() const { return freeingBytes_; }
    void emptyPool(Pool& pool);
    /// Empties the pools for a shutdown. Nothing is pooled until `reopenPools`.
    void closePools(WorldState& state);
    void reopenPools() { poolsClosed_ = false; }
    bool poolsClosed() const { return poolsClosed_; }

    /// Before an update: forgets the sets that the last one freed.
    void recycle();
    /// After an update, when the host is about to see its events.
    void finishUpdate();

    /// What the host holds by declared sizes, given the events that it has seen.
    Bytes bytesKnownToHost() const { return bytesKnownToHost_; }
    void updatePeak(Bytes bytes) { totals.peakBytes = std::max(totals.peakBytes, bytes); }

    bool attachChunk(SetId id, int number, ChunkHandle chunk);
    std::optional<ChunkHandle> chunk(SetId id, int number) const;
    std::optional<ChunkHandle> detachChunk(SetId id, int number);
    /// True if some of its chunks are attached, but not all.
    bool missesChunks(Index set) const;

    /// Gives every set its grouping's new index, and moves the pooled sets that are still valid to the new pools.
    void migrate(const Redefinition& edit);

    template <class Visit>
    void forEachIndex(Visit&& visit) const {
        sets_.forEachIndex(visit);
    }

    /// The bytes and the counts since the start.
    Statistics totals;
    AssetStore assets;

private:
    using Content = std::tuple<int, int, GridCell>;
    static Content contentOf(const ChunkSet& set) { return {set.grouping, set.lod, set.gridCell}; }

    /// What `Grid::bounds` gives for the set's block, written in place. Sets would be half as large again if they
    /// stored it.
    static void setBounds(Bounds& bounds, const GroupingState& grouping, const ChunkSet& set) {
        const Grid& grid = grouping.grid;
        if (grid.axes() != Axes::xz) {
            bounds = grid.bounds(grid.blockAt(set.cell, set.span()));
            return;
        }
        const std::int64_t rest = set.span() - 1;
        bounds.min.x = grid.columns().lowerEdge(set.cell.column);
        bounds.max.x = grid.columns().lowerEdge(grid.columns().clamp(set.cell.column + rest) + 1);
        bounds.min.y = bounds.max.y = grouping.origin.y;
        bounds.min.z = grid.rows().lowerEdge(set.cell.row);
        bounds.max.z = grid.rows().lowerEdge(grid.rows().clamp(set.cell.row + rest) + 1);
    }
    void keepOldBounds(const Redefinition& edit, Index index);
    void finishFree(Index index);
    void releaseAssets(ChunkSet& set, Index index) {
        if (set.hasAssets) [[unlikely]] {
            set.hasAssets = false;
            assets.release(index);
        }
    }
    void forgetOldBounds(ChunkSet& set, Index index) {
        if (set.hasOldBounds) [[unlikely]] {
            set.hasOldBounds = false;
            oldBounds_.erase(index);
        }
    }
    void migratePool(const Redefinition& edit, int oldGrouping, int lod);

    const WorldState* state_;
    EventBuffer& output_;
    Event blankEvent_;
    Slab<ChunkSet, SetId, 256> sets_;
    std::array<std::int64_t, static_cast<std::size_t>(SetState::freed) + 1> counts_{};
    std::unordered_map<Index, std::vector<std::optional<ChunkHandle>>> chunks_;
    std::map<Content, int> freeing_;
    std::map<Index, Bounds> oldBounds_;
    std::vector<Index> freed_;
    std::vector<Index> published_;
    std::vector<SetId> trimmed_;
    std::uint64_t poolOrder_ = 0;
    Bytes bytesKnownToHost_ = 0;
    Bytes freeingBytes_ = 0;
    bool poolsClosed_ = false;
};

} // namespace farfield::detail
