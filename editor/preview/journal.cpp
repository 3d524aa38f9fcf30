#include "preview/journal.h"

#include "document/qt_text.h"
#include "farfield/world/name_index.h"

#include <QObject>

namespace farfield {

QString Journal::Entry::wording() const {
    if (!kind) {
        return text;
    }
    switch (*kind) {
    case EventKind::load:
        return attempt > 1 ? QObject::tr("load started again, try %1").arg(attempt) : QObject::tr("load started");
    case EventKind::cancel:
        return QObject::tr("load cancelled");
    case EventKind::adopt:
        return QObject::tr("cancelled load wanted again");
    case EventKind::attach:
        return QObject::tr("shown");
    case EventKind::detach:
        return QObject::tr("hidden");
    case EventKind::pool:
        return QObject::tr("pooled");
    case EventKind::reuse:
        return QObject::tr("taken from the pool");
    case EventKind::free:
        return QObject::tr("freed");
    case EventKind::playerEnteredCell:
    case EventKind::originShifted:
        break;
    }
    return QObject::tr("%1 entered").arg(text);
}

void Journal::add(Entry entry) {
    entries_.push_back(std::move(entry));
    if (entries_.size() > capacity) {
        entries_.pop_front();
        ++dropped_;
    }
}

void Journal::record(const Update& update, Time now, const std::function<QString(PlayerId)>& nameOf) {
    for (const Event& event : update.events) {
        const Place place{event.grouping, event.cell};
        add({now, event.kind, event.lod, event.attempt, place,
             event.kind == EventKind::playerEnteredCell ? nameOf(event.player) : QString()});
        if (event.kind == EventKind::cancel && event.grouping != removedGrouping) {
            cancelled_[event.set] = {place, event.lod, SpareSet::Kind::cancelled};
        } else {
            cancelled_.erase(event.set);
        }
        if (event.kind == EventKind::pool) {
            pooledSince_[event.set] = now;
        } else if (event.kind == EventKind::reuse || event.kind == EventKind::free) {
            pooledSince_.erase(event.set);
        }
        if (event.kind == EventKind::load || event.kind == EventKind::reuse) {
            Tally& tally = tallies_[{event.grouping, event.lod}];
            ++(event.kind == EventKind::load ? tally.loads : tally.hits);
        }
    }
    for (const Warning& warning : update.warnings) {
        const bool placed = warning.code == WarningCode::loadFailed || warning.code == WarningCode::unbalancedUsers;
        add({now,
             std::nullopt,
             static_cast<std::uint8_t>(warning.lod),
             0,
             {placed ? warning.grouping : removedGrouping, warning.cell},
             toQt(warning.message)});
    }
}

void Journal::follow(const World& before, const World& after) {
    std::vector<int> places;
    bool same = before.groupings.size() == after.groupings.size();
    for (const Grouping& grouping : before.groupings) {
        const int old = static_cast<int>(places.size());
        places.push_back(indexOf(after.groupings, grouping.name)
                             .value_or(before.groupings.size() == after.groupings.size() ? old : removedGrouping));
        same = same && places.back() == old && after.groupings[old].lods.size() == grouping.lods.size();
    }
    if (!same) {
        for (Entry& entry : entries_) {
            entry.place.grouping = entry.place.grouping >= 0 ? places[entry.place.grouping] : removedGrouping;
        }
        cancelled_.clear();
        tallies_.clear();
    }
}

std::optional<Time> Journal::pooledSince(SetId set) const {
    const auto found = pooledSince_.find(set);
    return found != pooledSince_.end() ? std::optional(found->second) : std::nullopt;
}

Journal::Tally Journal::tally(int grouping, int lod) const {
    const auto found = tallies_.find({grouping, lod});
    return found != tallies_.end() ? found->second : Tally{};
}

QString Journal::failureOf(const Place& place) const {
    const auto found = std::find_if(entries_.rbegin(), entries_.rend(),
                                    [&place](const Entry& entry) { return !entry.kind && entry.place == place; });
    return found != entries_.rend() ? found->text : QString();
}

} // namespace farfield
