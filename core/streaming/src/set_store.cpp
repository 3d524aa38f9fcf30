#include "set_store.h"

namespace farfield::detail {

void SetStore::discard(Index set) {
    releaseAssets(sets_[set], set);
    setState(sets_[set], SetState::freed);
    sets_.release(set);
}

bool SetStore::release(WorldState& state, Index index) {
    ChunkSet& set = sets_[index];
    set.tile = none;
    Pool* pool = set.unpoolable || poolsClosed_ ? nullptr : state[set.grouping].pool(set.lod);
    if (pool == nullptr || !state[set.grouping].cells.hasUsers() ||
        !pool->offer({sets_.id(index), ++poolOrder_, set.gridCell}, set.bytes)) {
        unload(index);
        return false;
    }
    setState(set, SetState::pooled);
    addEvent(EventKind::pool, index);
    return true;
}

void SetStore::unload(Index set) {
    ++totals.unloads;
    free(set);
}

void SetStore::free(Index index) {
    ChunkSet& set = sets_[index];
    addEvent(EventKind::free, index);
    if (set.needsConfirmation) {
        setState(set, SetState::freeing);
        ++freeing_[contentOf(set)];
        freeingBytes_ += set.bytes;
    } else {
        finishFree(index);
    }
}

void SetStore::finishFree(Index index) {
    ChunkSet& set = sets_[index];
    releaseAssets(set, index);
    forgetOldBounds(set, index);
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
    bytesKnownToHost_ -= set->bytes;
    freeingBytes_ -= set->bytes;
    finishFree(id.index);
    return true;
}

void SetStore::finishUpdate() {
    freed_.swap(published_);
    bytesKnownToHost_ = totals.bytes;
    updatePeak(totals.bytes);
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

void SetStore::trimPools(WorldState& state, Time now, Bytes budget) {
    state.forEachPool([&](Pool& pool) { pool.trim(now, trimmed_); });
    forEachPrefetched(trimmed_, [this](SetId set) { prefetch(set.index); }, [this](SetId set) { unload(set.index); });
    trimmed_.clear();
    if (assets.hasChanges()) {
        assets.sweep();
    }

    while (totals.bytes > budget && unloadFromPools(state)) {
    }
}

/// Over all pools, marked sets go first, and then the oldest.
bool SetStore::unloadFromPools(WorldState& state) {
    Pool* chosen = nullptr;
    std::pair<bool, std::uint64_t> first{true, UINT64_MAX};
    state.forEachPool([&](Pool& pool) {
        if (pool.empty()) {
            return;
        }
        if (const PoolItem victim = pool.nextVictim(); std::pair(!victim.marked, victim.order) < first) {
            first = {!victim.marked, victim.order};
            chosen = &pool;
        }
    });
    if (chosen != nullptr) {
        unload(chosen->evict().index);
        assets.sweep();
    }
    return chosen != nullptr;
}

void SetStore::emptyPool(Pool& pool) {
    while (!pool.empty()) {
        unload(pool.evict().index);
    }
}

void SetStore::closePools(WorldState& state) {
    poolsClosed_ = true;
    state.forEachPool([this](Pool& pool) { emptyPool(pool); });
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

bool SetStore::missesChunks(Index set) const {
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
    assets.migrate(edit.assets());
    const auto renumber = [&edit](int& grouping) {
        grouping = grouping == removedGrouping ? grouping : edit.grouping(grouping).value_or(removedGrouping);
    };
    freeing_.clear();
    sets_.forEachIndex([&](Index index) {
        keepOldBounds(edit, index);
        renumber(sets_[index].grouping);
        if (sets_[index].state == SetState::freeing) {
            ++freeing_[contentOf(sets_[index])];
        }
    });
    state_ = &edit.after;
    for (Event& event : output_.events) {
        renumber(event.grouping);
    }
    for (Warning& warning : output_.warnings) {
        renumber(warning.grouping);
    }
}

void SetStore::keepOldBounds(const Redefinition& edit, Index index) {
    ChunkSet& set = sets_[index];
    if (set.hasOldBounds || set.state == SetState::freed) {
        return;
    }
    Bounds before;
    Bounds after;
    setBounds(before, edit.before[set.grouping], set);
    const std::optional<int> grouping = edit.grouping(set.grouping);
    if (grouping) {
        setBounds(after, edit.after[*grouping], set);
    }
    if (!grouping || before != after) {
        set.hasOldBounds = true;
        oldBounds_.emplace(index, before);
    }
}

void SetStore::migratePool(const Redefinition& edit, int oldGrouping, int lod) {
    const Pool* old = edit.before[oldGrouping].pool(lod);
    if (old == nullptr) {
        return;
    }
    const std::shared_ptr<ChunkManager> manager = old->manager();
    const int grouping = edit.grouping(oldGrouping).value_or(removedGrouping);
    Pool* pool = nullptr;
    if (edit.after.hasLod(grouping, lod)) {
        if (manager != nullptr) {
            edit.after[grouping].pools[lod - 1] = makePool(manager, edit.after[grouping].catalog.span(lod));
        }
        pool = edit.after[grouping].pool(lod);
    }
    old->forEach([&](const PoolItem& item) {
        if (pool != nullptr && edit.sameContent(oldGrouping, lod, item.cell)) {
            pool->restore(item);
            return;
        }
        if (manager != nullptr) {
            manager->evicted(item.set);
        }
        unload(item.set.index);
    });
}

} // namespace farfield::detail
