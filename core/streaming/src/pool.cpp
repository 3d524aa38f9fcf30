#include "pool.h"

#include "distance_pool.h"

#include <map>

namespace farfield::detail {
namespace {

class LruPool final : public Pool {
public:
    LruPool(std::optional<std::int64_t> capacity, int span) : Pool(span), capacity_(capacity) {}

    void trim(Time /*now*/, std::vector<SetId>& unload) override { trimToCapacity(capacity_, unload); }

private:
    std::optional<std::int64_t> capacity_;
};

/// Follows a host's ChunkManager, but ignores any answer that names a set which it does not hold.
class ManagedPool final : public Pool {
public:
    ManagedPool(std::shared_ptr<ChunkManager> manager, int span) : Pool(span), manager_(std::move(manager)) {}

    bool offer(const PoolItem& item, Bytes bytes) override {
        return manager_->keep(item.set, item.cell, bytes) && Pool::offer(item, bytes);
    }

    void restore(const PoolItem& item) override { entries_.emplace(item.set, contents.insert(item)); }

    SetId take(const GridCell& cell) override {
        const auto given = entries_.find(manager_->take(cell));
        return given == entries_.end() || contents.item(given->second).cell != cell ? SetId{} : remove(given->second);
    }

    void trim(Time now, std::vector<SetId>& unload) override {
        std::vector<SetId> asked;
        manager_->trim(now, asked);
        for (const SetId set : asked) {
            if (const auto kept = entries_.find(set); kept != entries_.end()) {
                unload.push_back(remove(kept->second));
            }
        }
    }

    SetId evict() override {
        const SetId set = Pool::evict();
        manager_->evicted(set);
        return set;
    }

    std::shared_ptr<ChunkManager> manager() const override { return manager_; }

private:
    SetId remove(Index entry) override {
        entries_.erase(contents.entry(entry).set);
        return contents.remove(entry);
    }

    std::shared_ptr<ChunkManager> manager_;
    std::map<SetId, Index> entries_;
};

} // namespace

bool Pool::offer(const PoolItem& item, Bytes /*bytes*/) {
    restore(item);
    return true;
}

SetId Pool::take(const GridCell& cell) {
    const Index entry = contents.newestIn(cell);
    return entry == none ? SetId{} : remove(entry);
}

void Pool::trimToCapacity(std::optional<std::int64_t> capacity, std::vector<SetId>& unload) {
    while (contents.size() > capacity.value_or(INT64_MAX)) {
        unload.push_back(evict());
    }
}

std::unique_ptr<Pool> makePool(const PoolDefinition& definition, const BlockGrid& blocks, Time now) {
    switch (definition.kind) {
    case PoolKind::lru:
        return std::make_unique<LruPool>(definition.capacity, blocks.span());
    case PoolKind::distance:
        return std::make_unique<DistancePool>(definition, blocks, now);
    case PoolKind::none:
        break;
    }
    return nullptr;
}

std::unique_ptr<Pool> makePool(std::shared_ptr<ChunkManager> manager, int span) {
    return std::make_unique<ManagedPool>(std::move(manager), span);
}

} // namespace farfield::detail
