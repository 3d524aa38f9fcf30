#pragma once

#include "farfield/streaming/events.h"
#include "farfield/viewport/moment.h"

#include <QString>

#include <deque>

namespace farfield {

/// The engine's latest events and warnings, and what only their sequence tells.
class Journal {
public:
    static constexpr std::size_t capacity = 10'000;

    struct Entry {
        Time time{0};
        /// None for a warning.
        std::optional<EventKind> kind;
        std::uint8_t lod = 0;
        std::uint8_t attempt = 0;
        /// Its grouping is negative where it has none, or none any more.
        Place place;
        /// The warning's message, or the player's name.
        QString text;

        /// "load started", "hero entered".
        QString wording() const;
    };
    struct Tally {
        std::int64_t loads = 0;
        std::int64_t hits = 0;
    };

    void record(const Update& update, Time now, const std::function<QString(PlayerId)>& nameOf);
    /// Keeps the entries with their groupings through an edit.
    void follow(const World& before, const World& after);

    /// The oldest first.
    const std::deque<Entry>& entries() const { return entries_; }
    /// How many have been dropped from the front.
    std::int64_t dropped() const { return dropped_; }
    /// Loads that still run, though nothing wants them.
    const std::map<SetId, SpareSet>& cancelled() const { return cancelled_; }
    std::optional<Time> pooledSince(SetId set) const;
    Tally tally(int grouping, int lod) const;
    /// The last warning about the cell.
    QString failureOf(const Place& place) const;

private:
    void add(Entry entry);

    std::deque<Entry> entries_;
    std::int64_t dropped_ = 0;
    std::map<SetId, SpareSet> cancelled_;
    std::map<SetId, Time> pooledSince_;
    std::map<std::pair<int, int>, Tally> tallies_;
};

} // namespace farfield
