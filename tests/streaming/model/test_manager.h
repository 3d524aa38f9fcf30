#pragma once

#include "farfield/streaming/chunk_manager.h"
#include "farfield/world/definition.h"

#include <stdexcept>

namespace farfield::model {

/// A host's pool: an LRU pool that declines every third cell. It throws if it is told of a set that it does not hold.
class TestManager : public ChunkManager {
public:
    explicit TestManager(std::int64_t capacity) : asPool{.kind = PoolKind::lru, .capacity = capacity} {}

    static bool accepts(const GridCell& cell) { return (cell.row + cell.column) % 3 != 0; }

    bool keep(SetId set, const GridCell& cell, Bytes /*bytes*/) override {
        if (accepts(cell)) {
            kept.emplace_back(set, cell);
        }
        return accepts(cell);
    }

    SetId take(const GridCell& cell) override {
        const auto found =
            std::find_if(kept.begin(), kept.end(), [&](const auto& item) { return item.second == cell; });
        if (found == kept.end()) {
            return {};
        }
        const SetId set = found->first;
        kept.erase(found);
        return set;
    }

    void trim(Time /*now*/, std::vector<SetId>& unload) override {
        for (; std::ssize(kept) > asPool.capacity; kept.erase(kept.begin())) {
            unload.push_back(kept.front().first);
        }
    }

    void evicted(SetId set) override {
        if (std::erase_if(kept, [set](const auto& item) { return item.first == set; }) != 1) {
            throw std::logic_error("a manager hears only of the evictions of sets that it holds");
        }
    }

    PoolDefinition asPool;
    /// Oldest first.
    std::vector<std::pair<SetId, GridCell>> kept;
};

} // namespace farfield::model
