#pragma once

#include "event_buffer.h"
#include "farfield/streaming/views.h"
#include "farfield/world/asset_catalog.h"
#include "slab.h"

#include <deque>

namespace farfield::detail {

enum class AssetState : std::uint8_t { unloaded, awaitingRetry, failed, running, loaded };

/// An asset that is resident, or that some set needs.
struct AssetRecord {
    /// Its index in the catalog, or `removedAsset` once a changed definition has replaced it.
    int asset = removedAsset;
    AssetState state = AssetState::unloaded;
    std::uint8_t attempt = 1;
    bool cancelled = false;
    bool ended = false;
    /// True while it is on the list for the next `sweep`.
    bool listed = false;
    /// The sets that need it, from their request until their free.
    std::uint32_t users = 0;
    /// The cells that have failed because of it. It is not tried again while there are any.
    std::uint32_t failedCells = 0;
    Bytes bytes = 0;
    /// Names it from its `loadAsset` event to its `freeAsset` event.
    SetId ticket;
    /// Requests to wake when its load ends. Some may be gone, or no longer waiting.
    std::vector<SetId> waiters;

    bool isResident() const { return state >= AssetState::running; }
};

/// Knows which assets each set needs, and counts, loads and frees each asset once. The scheduler says when.
class AssetStore {
public:
    /// How far a set's assets are from being loaded.
    struct Missing {
        /// One that has failed for good, or `none`.
        Index failed = none;
        /// Those whose load could start now, in the order in which it should.
        std::vector<Index> toStart;
        /// Those that are loading, or wait for a retry.
        std::vector<Index> onTheirWay;
    };

    AssetStore(EventBuffer& output, Statistics& totals) : output_(output), totals_(totals) {}

    /// Tickets of assets and of sets share one type, and never one value.
    static bool isTicket(SetId ticket) { return (ticket.index & ticketBit) != 0; }

    AssetRecord& operator[](Index record) { return records_[record]; }
    const AssetRecord& operator[](Index record) const { return records_[record]; }
    /// The record of a resident asset, or `none` for a stale ticket.
    Index find(SetId ticket) const;
    /// The record of an asset of the catalog, or `none`.
    Index recordOf(int asset) const { return asset < std::ssize(recordOf_) ? recordOf_[asset] : none; }
    std::int64_t running() const { return running_; }
    /// True if `sweep` may have work.
    bool hasChanges() const { return !changed_.empty(); }

    /// Notes that a set needs these assets of the catalog, until `release`.
    void acquire(Index set, const std::vector<int>& assets);
    void release(Index set);
    std::span<const Index> recordsOf(Index set) const { return needs_[set].records; }
    Missing missing(Index set);

    void startLoad(Index index, Bytes bytes);
    void finishLoad(Index index, Bytes bytes);
    /// Frees what a load that did not succeed has left behind, and moves on to `next`.
    void dropLoad(Index index, AssetState next);
    void addFailedCell(Index record) { ++records_[record].failedCells; }
    void removeFailedCell(Index record);
    /// Lets an asset that has failed for good load again.
    void forgetFailure(Index index);
    void forgetFailures() {
        records_.forEachIndex([this](Index index) { forgetFailure(index); });
    }

    /// Frees the assets that no set needs any more, and cancels or adopts running loads to match.
    void sweep();
    /// Gives each asset its index in a new catalog. Those that have none stay only for the sets that have them.
    void migrate(const std::vector<int>& newIndices);

    Handle<AssetRecord> id(Index record) const { return records_.id(record); }
    template <class Visit>
    void forEachIndex(Visit&& visit) const {
        records_.forEachIndex(visit);
    }

private:
    static constexpr Index ticketBit = Index{1} << 31;

    struct Needs {
        std::vector<Index> records;
        /// The records before this one are loaded, and stay so.
        std::size_t loaded = 0;
    };

    void list(Index record);
    void addEvent(EventKind kind, const AssetRecord& record);
    void free(AssetRecord& record);

    EventBuffer& output_;
    Statistics& totals_;
    Slab<AssetRecord> records_;
    /// The record that each ticket names. A record gets a new ticket for each attempt.
    Slab<Index, SetId> tickets_;
    std::vector<Index> recordOf_;
    /// By the set's index.
    std::deque<Needs> needs_;
    std::vector<Index> changed_;
    std::int64_t running_ = 0;
};

} // namespace farfield::detail
