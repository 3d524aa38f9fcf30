#include "set_store.h"

namespace farfield::detail {

void SetStore::discard(Index set) {
    setState(sets_[set], SetState::freed);
    sets_.release(set);
}

bool SetStore::release(Stage& stage, Index index) {
    ChunkSet& set = sets_[index];
    set.tile = none;
    if (set.unpoolable || poolsClosed_ ||
        !stage[set.grouping].pool(set.lod).offer({sets_.id(index), ++poolOrder_, set.gridCell}, set.bytes)) {
        unload(index);
        return false;
    }
    setState(set, SetState::pooled);
    announce(EventKind::pool, index);
    return true;
}

void SetStore::unload(Index set) {
    ++totals.unloads;
    free(set);
}

void SetStore::free(Index index) {
    ChunkSet& set = sets_[index];
    announce(EventKind::free, index);
    if (set.slowFree) {
        setState(set, SetState::freeing);
        ++freeing_[contentOf(set)];
    } else {
        finishFree(index);
    }
}

void SetStore::finishFree(Index index) {
    ChunkSet& set = sets_[index];
    setBytes(set, 0);
    setState(set, SetState::freed);
    freed_.push_back(index);
}

bool SetStore::confirmFree(SetId id) {
    const ChunkSet* set = find(id);
    if (set == nullptr || set->state != SetState::freeing) {
        return false;
    }
    if (const auto content = freeing_.find(contentOf(*set)); --content->second == 0) {
        freeing_.erase(content);
    }
    finishFree(id.index);
    return true;
}

void SetStore::recycle() {
    for (const Index set : published_) {
        if (sets_[set].hasChunks) {
            chunks_.erase(set);
        }
        sets_.release(set);
    }
    published_.clear();
}

void SetStore::trimPools(Stage& stage, Time now, Bytes budget) {
    for (const auto& grouping : stage.groupings) {
        for (Pool& pool : grouping->pools) {
            if (pool.keepsSets()) {
                pool.trim(now, trimmed_);
            }
        }
    }
    forEachAhead(trimmed_, [this](SetId set) { prefetch(set.index); }, [this](SetId set) { unload(set.index); });
    trimmed_.clear();

    while (totals.bytes > budget) {
        Pool* chosen = nullptr;
        std::pair<bool, std::uint64_t> first{true, UINT64_MAX};
        for (const auto& grouping : stage.groupings) {
            for (Pool& pool : grouping->pools) {
                if (pool.empty()) {
                    continue;
                }
                if (const Pool::Item victim = pool.nextVictim(); std::pair(!victim.marked, victim.order) < first) {
                    first = {!victim.marked, victim.order};
                    chosen = &pool;
                }
            }
        }
        if (chosen == nullptr) {
            return;
        }
        unload(chosen->evictVictim().index);
    }
}

void SetStore::emptyPool(Pool& pool) {
    while (!pool.empty()) {
        unload(pool.evictVictim().index);
    }
}

void SetStore::closePools(Stage& stage) {
    poolsClosed_ = true;
    for (const auto& grouping : stage.groupings) {
        for (Pool& pool : grouping->pools) {
            emptyPool(pool);
        }
    }
}

bool SetStore::attachChunk(SetId id, int number, ChunkHandle chunk) {
    ChunkSet* set = find(id);
    if (set == nullptr || set->state >= SetState::freeing || number < 1 || number > set->chunks) {
        return false;
    }
    set->hasChunks = true;
    std::vector<std::optional<ChunkHandle>>& slots = chunks_[id.index];
    slots.resize(set->chunks);
    if (slots[number - 1]) {
        return false; // overwriting would lose the host's chunk
    }
    slots[number - 1] = chunk;
    return true;
}

std::optional<ChunkHandle> SetStore::chunk(SetId id, int number) const {
    const ChunkSet* set = find(id);
    if (set == nullptr || !set->hasChunks || number < 1 || number > set->chunks) {
        return std::nullopt;
    }
    return chunks_.at(id.index)[number - 1];
}

std::optional<ChunkHandle> SetStore::detachChunk(SetId id, int number) {
    const std::optional<ChunkHandle> detached = chunk(id, number);
    if (detached) {
        chunks_.at(id.index)[number - 1].reset();
    }
    return detached;
}

bool SetStore::incomplete(Index set) const {
    if (!sets_[set].hasChunks) {
        return false;
    }
    const std::vector<std::optional<ChunkHandle>>& slots = chunks_.at(set);
    return std::find(slots.begin(), slots.end(), std::nullopt) != slots.end();
}

void SetStore::migrate(const Redefinition& edit) {
    for (int grouping = 0; grouping < std::ssize(edit.before.groupings); ++grouping) {
        for (int lod = 1; edit.before[grouping].hasLod(lod); ++lod) {
            migratePool(edit, grouping, lod);
        }
    }
    const auto renumber = [&edit](int& grouping) {
        grouping = grouping == removedGrouping ? grouping : edit.grouping(grouping).value_or(removedGrouping);
    };
    freeing_.clear();
    sets_.forEachIndex([&](Index index) {
        renumber(sets_[index].grouping);
        if (sets_[index].state == SetState::freeing) {
            ++freeing_[contentOf(sets_[index])];
        }
    });
    for (Event& event : outbox_.events) {
        renumber(event.grouping);
    }
    for (Warning& warning : outbox_.warnings) {
        renumber(warning.grouping);
    }
}

void SetStore::migratePool(const Redefinition& edit, int oldGrouping, int lod) {
    const Pool& old = edit.before[oldGrouping].pool(lod);
    const std::optional<int> grouping = edit.grouping(oldGrouping);
    Pool* pool = grouping && edit.after[*grouping].hasLod(lod) ? &edit.after[*grouping].pool(lod) : nullptr;
    if (pool != nullptr) {
        pool->setManager(old.manager());
    }
    old.forEach([&](const Pool::Item& item) {
        if (pool != nullptr && pool->keepsSets() && edit.sameContent(oldGrouping, lod, item.cell)) {
            pool->restore(item);
            return;
        }
        if (old.manager() != nullptr) {
            old.manager()->evicted(item.set);
        }
        unload(item.set.index);
    });
}

} // namespace farfield::detail
