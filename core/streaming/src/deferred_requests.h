#pragma once

#include "need.h"
#include "slab.h"

#include <deque>
#include <map>

namespace farfield::detail {

/// The tiles with wanted cells that are not in the load queue yet, the neediest first. An entry can be stale.
class DeferredRequests {
public:
    struct Entry {
        int grouping = 0;
        Index tile = none;
        std::uint32_t requestedAt = 0;
    };

    /// The number of such cells.
    std::int64_t cells = 0;

    void push(Need need, const Entry& entry) { byNeed_[need].push_back(entry); }
    /// `cells` must be above 0.
    Need firstNeed() const { return byNeed_.begin()->first; }
    Entry pop() {
        std::deque<Entry>& entries = byNeed_.begin()->second;
        const Entry entry = entries.front();
        entries.pop_front();
        if (entries.empty()) {
            byNeed_.erase(byNeed_.begin());
        }
        return entry;
    }
    void clear() {
        cells = 0;
        byNeed_.clear();
    }

private:
    std::map<Need, std::deque<Entry>> byNeed_;
};

} // namespace farfield::detail
