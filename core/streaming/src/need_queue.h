#pragma once

#include "need.h"
#include "release_capacity.h"
#include "slab.h"

#include <algorithm>
#include <optional>

namespace farfield::detail {

/// A set in a queue. The entry is stale once the set has another stamp.
struct QueueEntry {
    Need need = 0;
    /// Counts up, so that ties go to whichever was queued first.
    std::uint32_t stamp = 0;
    Index set = none;

    bool operator<(const QueueEntry& other) const {
        return need != other.need ? need < other.need : stamp < other.stamp;
    }
    bool operator>(const QueueEntry& other) const { return other < *this; }
};

void sortByNeed(std::vector<QueueEntry>& entries);

/// Hands out sets in order of need. Entries are never searched for or removed: stale ones are skipped.
class NeedQueue {
public:
    [[gnu::always_inline]] void push(const QueueEntry& entry) {
        // Field by field: copying an entry that was just written makes the processor wait for those writes.
        QueueEntry& added = added_.emplace_back();
        added.need = entry.need;
        added.stamp = entry.stamp;
        added.set = entry.set;
    }

    // These count stale entries too.
    bool empty() const { return added_.empty() && heap_.empty(); }
    std::size_t size() const { return added_.size() + heap_.size(); }
    template <class Visit>
    void forEach(Visit&& visit) const {
        std::ranges::for_each(heap_, visit);
        std::ranges::for_each(added_, visit);
    }

    /// The first current entry, which stays in the queue until `pop`.
    template <class IsCurrent>
    std::optional<QueueEntry> peek(IsCurrent&& isCurrent) {
        if (!added_.empty()) {
            take(0, isCurrent, [](const QueueEntry&, std::size_t) { return std::size_t{0}; });
        }
        while (!heap_.empty() && !isCurrent(heap_.front())) {
            pop();
        }
        return heap_.empty() ? std::nullopt : std::optional(heap_.front());
    }
    void pop() {
        std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
        heap_.pop_back();
    }

    /// Calls `use(entry, left)` for each current entry in turn, until `left` is 0. `use` returns how much of `left` it
    /// has used up, and must not push.
    template <class IsCurrent, class Use>
    void take(std::size_t left, IsCurrent&& isCurrent, Use&& use) {
        if (heap_.empty()) {
            takeAdded(left, isCurrent, use);
            return;
        }
        for (const QueueEntry& entry : added_) {
            heap_.push_back(entry);
            std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
        }
        added_.clear();
        if (heap_.size() > 2 * sizeWithoutStale_ + 64) {
            std::erase_if(heap_, [&](const QueueEntry& entry) { return !isCurrent(entry); });
            std::make_heap(heap_.begin(), heap_.end(), std::greater<>());
            sizeWithoutStale_ = heap_.size();
        }
        while (left > 0 && !heap_.empty()) {
            const QueueEntry entry = heap_.front();
            pop();
            left -= isCurrent(entry) ? use(entry, left) : 0;
        }
    }

    void shrink(std::size_t maxCapacity) {
        releaseCapacity(added_, maxCapacity);
        releaseCapacity(heap_, maxCapacity);
    }

private:
    /// When storage keeps up, each update empties the queue, and one sort is cheaper than a heap.
    template <class IsCurrent, class Use>
    void takeAdded(std::size_t left, IsCurrent& isCurrent, Use& use) {
        sortByNeed(added_);
        auto next = added_.begin();
        for (; left > 0 && next != added_.end(); ++next) {
            left -= isCurrent(*next) ? use(*next, left) : 0;
        }
        heap_.assign(next, added_.end()); // a sorted list is a heap
        sizeWithoutStale_ = heap_.size();
        added_.clear();
    }

    std::vector<QueueEntry> added_;
    std::vector<QueueEntry> heap_;
    std::size_t sizeWithoutStale_ = 0;
};

} // namespace farfield::detail
