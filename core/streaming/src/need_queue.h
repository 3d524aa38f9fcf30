#pragma once

#include "shed.h"
#include "slab.h"

#include <algorithm>

namespace farfield::detail {

/// A set's place in the order of need. It is void once the set has another stamp.
struct Place {
    /// Lower goes first.
    std::uint64_t need = 0;
    /// Counts up, so that ties go to whichever was queued first.
    std::uint32_t stamp = 0;
    Index set = none;

    bool operator<(const Place& other) const { return need != other.need ? need < other.need : stamp < other.stamp; }
    bool operator>(const Place& other) const { return other < *this; }
};

void sortByNeed(std::vector<Place>& places);

/// Hands out sets in order of need. Nothing is ever searched for or taken from the middle: a void place is skipped.
class NeedQueue {
public:
    void push(const Place& place) {
        // Field by field: copying a Place that was just written makes the processor wait for those writes.
        Place& added = fresh_.emplace_back();
        added.need = place.need;
        added.stamp = place.stamp;
        added.set = place.set;
    }

    /// Calls `use` with each set in turn until it has returned true `most` times. It must not push.
    template <class Stands, class Use>
    void take(std::size_t most, Stands&& stands, Use&& use) {
        if (heap_.empty()) {
            takeFresh(most, stands, use);
            return;
        }
        for (const Place& place : fresh_) {
            heap_.push_back(place);
            std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
        }
        fresh_.clear();
        if (heap_.size() > 2 * sizeWhenClean_ + 64) {
            std::erase_if(heap_, [&](const Place& place) { return !stands(place); });
            std::make_heap(heap_.begin(), heap_.end(), std::greater<>());
            sizeWhenClean_ = heap_.size();
        }
        while (most > 0 && !heap_.empty()) {
            std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
            const Place place = heap_.back();
            heap_.pop_back();
            most -= stands(place) && use(place.set) ? 1 : 0;
        }
    }

    void tidy(std::size_t allowance) {
        shed(fresh_, allowance);
        shed(heap_, allowance);
    }

private:
    /// When storage keeps up, each update empties the queue, and one sort is cheaper than a heap.
    template <class Stands, class Use>
    void takeFresh(std::size_t most, Stands& stands, Use& use) {
        sortByNeed(fresh_);
        auto next = fresh_.begin();
        for (; most > 0 && next != fresh_.end(); ++next) {
            most -= stands(*next) && use(next->set) ? 1 : 0;
        }
        heap_.assign(next, fresh_.end()); // a sorted list is a heap
        sizeWhenClean_ = heap_.size();
        fresh_.clear();
    }

    std::vector<Place> fresh_;
    std::vector<Place> heap_;
    std::size_t sizeWhenClean_ = 0;
};

} // namespace farfield::detail
