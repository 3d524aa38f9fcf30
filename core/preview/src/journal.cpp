#include "farfield/preview/journal.h"

#include "farfield/world/block_grid.h"
#include "farfield/world/text.h"

#include <limits>

namespace farfield {
namespace {

constexpr int preloadPriority = std::numeric_limits<int>::min();

} // namespace

std::string Journal::Entry::description() const {
    if (!kind) {
        return text;
    }
    switch (*kind) {
    case EventKind::load:
    case EventKind::loadAsset:
        return farfield::text::join(preload ? "preload started" : "load started",
                                    attempt > 1 ? farfield::text::join(" again, try ", attempt) : "",
                                    urgent ? ", urgent" : "");
    case EventKind::cancel:
    case EventKind::cancelAsset:
        return "load cancelled";
    case EventKind::adopt:
    case EventKind::adoptAsset:
        return "cancelled load wanted again";
    case EventKind::attach:
        return "shown";
    case EventKind::detach:
        return "hidden";
    case EventKind::pool:
        return "pooled";
    case EventKind::reuse:
        return "taken from the pool";
    case EventKind::free:
    case EventKind::freeAsset:
        return "freed";
    case EventKind::playerEnteredCell:
    case EventKind::originShifted:
        break;
    }
    return text + " entered";
}

void Journal::add(Entry entry) {
    entries_.push_back(std::move(entry));
    if (entries_.size() > capacity) {
        entries_.pop_front();
        ++dropped_;
    }
}

void Journal::recordAsset(const Event& event, Time now, const Names& names) {
    std::string& name = assetNames_[event.set];
    if (event.kind == EventKind::loadAsset && event.asset != removedAsset) {
        name = names.asset(event.asset);
        failedAssets_.erase(name);
    }
    add({.time = now,
         .kind = event.kind,
         .attempt = event.attempt,
         .address = {removedGrouping},
         .asset = name,
         .urgent = event.urgent,
         .preload = event.priority == preloadPriority});
    if (event.kind == EventKind::freeAsset) {
        assetNames_.erase(event.set);
    }
}

void Journal::record(const Update& update, Time now, const Names& names) {
    for (const Event& event : update.events) {
        if (isAssetEvent(event.kind)) {
            recordAsset(event, now, names);
            continue;
        }
        const CellAddress address{event.grouping, event.cell};
        add({now, event.kind, event.lod, event.attempt, address,
             event.kind == EventKind::playerEnteredCell ? names.player(event.player) : std::string(), std::string(),
             event.span, event.urgent, event.priority == preloadPriority});
        if (event.kind == EventKind::cancel && event.grouping != removedGrouping) {
            cancelled_[event.set] = {address, event.lod, UnusedSet::Kind::cancelled,
                                     static_cast<std::uint16_t>(event.span)};
        } else {
            cancelled_.erase(event.set);
        }
        if (event.kind == EventKind::pool) {
            pooledSince_[event.set] = now;
        } else if (event.kind == EventKind::reuse || event.kind == EventKind::free) {
            pooledSince_.erase(event.set);
        }
        if (event.kind == EventKind::load || event.kind == EventKind::reuse) {
            PoolCounts& counts = counts_[{event.grouping, event.lod}];
            ++(event.kind == EventKind::load ? counts.loads : counts.hits);
        }
    }
    for (const Warning& warning : update.warnings) {
        const bool hasCell = warning.code == WarningCode::loadFailed || warning.code == WarningCode::unbalancedUsers ||
                             warning.code == WarningCode::starved;
        const std::string asset = warning.asset != removedAsset ? names.asset(warning.asset) : std::string();
        if (!asset.empty()) {
            failedAssets_[asset] = warning.message;
        }
        const int span = hasCell && warning.grouping >= 0 ? names.span(warning.grouping, warning.lod) : 1;
        add({now,
             std::nullopt,
             static_cast<std::uint8_t>(warning.lod),
             0,
             {hasCell ? warning.grouping : removedGrouping, lowestCell(warning.cell, span)},
             warning.message,
             asset,
             span});
    }
}

void Journal::renumber(const World& before, const World& after, const IndexMatch& match) {
    bool same = before.groupings.size() == after.groupings.size();
    for (int index = 0; same && index < std::ssize(match); ++index) {
        same = match[index] == index && after.groupings[index].lods.size() == before.groupings[index].lods.size();
    }
    if (!same) {
        for (Entry& entry : entries_) {
            int& grouping = entry.address.grouping;
            grouping = grouping >= 0 ? match[grouping].value_or(removedGrouping) : removedGrouping;
        }
        cancelled_.clear();
        counts_.clear();
    }
    // In a new grid, a cell's number stands for another place.
    const auto cellsOf = [](const World& world, std::size_t grouping) {
        const GridDefinition& grid = world.groupings[grouping].grid;
        return std::tuple(grid.rows.size, grid.rows.each, grid.columns.size, grid.columns.each,
                          grid.origin.value_or(world.origin));
    };
    for (std::size_t old = 0; old < match.size(); ++old) {
        if (const int index = match[old].value_or(-1); index >= 0 && cellsOf(before, old) != cellsOf(after, index)) {
            for (Entry& entry : entries_) {
                entry.address.grouping = entry.address.grouping == index ? removedGrouping : entry.address.grouping;
            }
        }
    }
}

std::optional<Time> Journal::pooledSince(SetId set) const {
    const auto found = pooledSince_.find(set);
    return found != pooledSince_.end() ? std::optional(found->second) : std::nullopt;
}

Journal::PoolCounts Journal::counts(int grouping, int lod) const {
    const auto found = counts_.find({grouping, lod});
    return found != counts_.end() ? found->second : PoolCounts{};
}

std::string Journal::failureOf(const BlockAddress& block) const {
    const auto found = std::find_if(entries_.rbegin(), entries_.rend(),
                                    [&block](const Entry& entry) { return !entry.kind && entry.block() == block; });
    return found != entries_.rend() ? found->text : std::string();
}

} // namespace farfield
