#include "pool.h"

namespace farfield::detail {

Pool::Pool(const PoolDefinition& definition, const Grid& grid, Time now) : definition_(definition) {
    if (definition.kind == PoolKind::distance) {
        reach_ = std::make_unique<ReachIndex>(grid, definition.distance.value_or(0), definition.metric);
    }
    scheduleSweep(now);
}

void Pool::scheduleSweep(Time now) {
    const Time interval = definition_.interval;
    nextSweep_ = interval == Time{0} ? now : (now / interval + 1) * interval;
}

bool Pool::offer(const Item& item, Bytes bytes) {
    const bool kept = manager_ != nullptr ? manager_->keep(item.set, item.cell, bytes)
                      : byDistance()      ? reach_->anyPlayerNear(item.cell)
                                          : definition_.kind == PoolKind::lru;
    if (kept) {
        insert(item);
    }
    return kept;
}

void Pool::restore(const Item& item) {
    setMarked(insert(item), byDistance() && !reach_->anyPlayerNear(item.cell));
}

Index Pool::insert(const Item& item) {
    const Index entry = entries_.acquire();
    entries_[entry] = {{item.set, item.cell, item.order, false}, newest_, none, false};
    (newest_ == none ? oldest_ : entries_[newest_].newer) = entry;
    newest_ = entry;
    ++size_;
    byCell_.add(contentKey(item.cell), entry);
    if (manager_ != nullptr) {
        managed_.emplace(item.set, entry);
    } else if (byDistance()) {
        reach_->addSet(item.cell, entry);
    }
    return entry;
}

SetId Pool::remove(Index index) {
    setMarked(index, false);
    const Entry& entry = entries_[index];
    (entry.older == none ? oldest_ : entries_[entry.older].newer) = entry.newer;
    (entry.newer == none ? newest_ : entries_[entry.newer].older) = entry.older;
    --size_;
    byCell_.remove(contentKey(entry.cell), index);
    if (manager_ != nullptr) {
        managed_.erase(entry.set);
    } else if (byDistance()) {
        reach_->removeSet(index);
    }
    entries_.release(index);
    return entry.set;
}

SetId Pool::take(const GridCell& cell) {
    if (manager_ == nullptr) {
        const Index entry = byCell_.first(contentKey(cell));
        return entry == none ? SetId{} : remove(entry);
    }
    const auto given = managed_.find(manager_->take(cell));
    return given == managed_.end() || entries_[given->second].cell != cell ? SetId{} : remove(given->second);
}

void Pool::movePlayer(const std::optional<EndlessCell>& fromCell, const std::optional<EndlessCell>& toCell) {
    if (reach_ == nullptr) {
        return;
    }
    using Spot = ReachIndex::Spot;
    const std::optional<Spot> from = fromCell ? std::optional(reach_->spotOf(*fromCell)) : std::nullopt;
    const std::optional<Spot> to = toCell ? std::optional(reach_->spotOf(*toCell)) : std::nullopt;
    if (to) {
        reach_->addPlayer(*to);
        if (markedCount_ > 0) {
            reach_->forEachSetNearOnly(*to, from, [this](Index entry, const Spot&) { setMarked(entry, false); });
        }
    }
    if (from) {
        reach_->removePlayer(*from);
        reach_->forEachSetNearOnly(
            *from, to, [this](Index entry, const Spot& spot) { setMarked(entry, !reach_->anyPlayerNear(spot)); });
    }
}

void Pool::setMarked(Index index, bool marked) {
    Entry& entry = entries_[index];
    markedCount_ = markedCount_ + (marked ? 1 : 0) - (entry.marked ? 1 : 0);
    entry.marked = marked;
    if (!marked || entry.listed) {
        return;
    }
    if (marks_.size() > 2 * markedCount_ + 64) {
        std::erase_if(marks_, [this](const Mark& mark) { return !stands(mark) && !unlist(mark); });
        heapSize_ = 0;
    }
    entry.listed = true;
    marks_.push_back({entry.order, index});
}

bool Pool::stands(const Mark& mark) const {
    return entries_[mark.entry].order == mark.order && entries_[mark.entry].marked;
}

bool Pool::unlist(const Mark& mark) {
    if (entries_[mark.entry].order == mark.order) {
        entries_[mark.entry].listed = false;
    }
    return stands(mark);
}

Index Pool::victim() {
    if (markedCount_ == 0) {
        return oldest_;
    }
    while (heapSize_ < marks_.size()) {
        std::push_heap(marks_.begin(), marks_.begin() + static_cast<std::ptrdiff_t>(++heapSize_), std::greater<>());
    }
    while (!stands(marks_.front())) {
        unlist(marks_.front());
        std::pop_heap(marks_.begin(), marks_.end(), std::greater<>());
        marks_.pop_back();
        --heapSize_;
    }
    return marks_.front().entry;
}

const Pool::Item* Pool::nextVictim() {
    return size_ == 0 ? nullptr : &entries_[victim()];
}

SetId Pool::evictVictim() {
    const SetId set = remove(victim());
    if (manager_ != nullptr) {
        manager_->evicted(set);
    }
    return set;
}

void Pool::trim(Time now, std::vector<SetId>& unload) {
    if (now >= nextSweep_) {
        sweep(unload);
        scheduleSweep(now);
    }
    if (manager_ != nullptr) {
        trimForManager(now, unload);
        return;
    }
    while (size_ > definition_.capacity.value_or(INT64_MAX)) {
        unload.push_back(evictVictim());
    }
}

void Pool::sweep(std::vector<SetId>& unload) {
    for (const Mark& mark : marks_) {
        if (unlist(mark)) {
            unload.push_back(remove(mark.entry));
        }
    }
    marks_.clear();
    heapSize_ = 0;
}

void Pool::trimForManager(Time now, std::vector<SetId>& unload) {
    managerRequests_.clear();
    manager_->trim(now, managerRequests_);
    for (const SetId set : managerRequests_) {
        if (const auto kept = managed_.find(set); kept != managed_.end()) {
            unload.push_back(remove(kept->second));
        }
    }
}

std::optional<Time> Pool::nextSweep() const {
    return markedCount_ > 0 ? std::optional(nextSweep_) : std::nullopt;
}

} // namespace farfield::detail
