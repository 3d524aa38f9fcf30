#pragma once

#include "farfield/preview/snapshot.h"
#include "farfield/streaming/events.h"
#include "farfield/world/world_match.h"

#include <deque>
#include <functional>

namespace farfield {

/// A log of the engine's latest events and warnings, with the state that is derived from them.
class Journal {
public:
    static constexpr std::size_t capacity = 10'000;

    struct Entry {
        Time time{0};
        /// The event's kind, or nullopt if the entry is a warning.
        std::optional<EventKind> kind;
        std::uint8_t lod = 0;
        std::uint8_t attempt = 0;
        /// The cell concerned. Its grouping is negative if there is no cell, or the grouping was removed.
        CellAddress address;
        /// The warning's message, or the player's name.
        std::string text;
        /// The name of the asset concerned, if any.
        std::string asset;
        /// Above 1, `address` is the lowest cell of a block.
        int span = 1;
        /// For the start of a load: whether it was urgent, and whether it was a preload.
        bool urgent = false;
        bool preload = false;

        BlockAddress block() const { return {address, span}; }
        /// What happened, as in "load started" or "hero entered".
        std::string description() const;
    };
    struct PoolCounts {
        std::int64_t loads = 0;
        std::int64_t hits = 0;
    };

    /// Gives the names behind the handles and indices of an update, and the spans of its warnings' LODs.
    struct Names {
        std::function<std::string(PlayerId)> player;
        std::function<std::string(int)> asset;
        std::function<int(int grouping, int lod)> span;
    };

    void record(const Update& update, Time now, const Names& names);
    /// Renumbers the groupings after the world was edited. `match` gives each old grouping's new index.
    void renumber(const World& before, const World& after, const IndexMatch& match);

    /// The logged entries, oldest first.
    const std::deque<Entry>& entries() const { return entries_; }
    /// How many old entries were dropped to stay within `capacity`.
    std::int64_t dropped() const { return dropped_; }
    /// Loads that still run, though nothing wants them.
    const std::map<SetId, UnusedSet>& cancelled() const { return cancelled_; }
    std::optional<Time> pooledSince(SetId set) const;
    PoolCounts counts(int grouping, int lod) const;
    /// The message of the last warning about the cell or block, or an empty string.
    std::string failureOf(const BlockAddress& block) const;
    /// The warning about each asset that has failed for good and has not been tried again since, by the asset's name.
    const std::map<std::string, std::string>& failedAssets() const { return failedAssets_; }

private:
    void add(Entry entry);
    void recordAsset(const Event& event, Time now, const Names& names);

    std::deque<Entry> entries_;
    std::int64_t dropped_ = 0;
    std::map<SetId, UnusedSet> cancelled_;
    std::map<SetId, Time> pooledSince_;
    std::map<std::pair<int, int>, PoolCounts> counts_;
    /// By ticket, since the events of an asset that an edit has removed have no index.
    std::map<SetId, std::string> assetNames_;
    std::map<std::string, std::string> failedAssets_;
};

} // namespace farfield
