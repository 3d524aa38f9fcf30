#include "streaming/model/ledger.h"

namespace farfield::model {

void Ledger::end(SetId ticket, Ending ending, std::optional<Bytes> bytes) {
    std::erase_if(running_, [ticket](const Event& load) { return load.set == ticket; });
    if (assets_.has(ticket)) {
        assets_.end(ticket, ending, bytes);
        return;
    }
    endLoad(engine_, ticket, ending, bytes);
    Set& set = sets_.at(ticket);
    set.state = ending == Ending::succeeds ? State::loaded : State::failed;
    if (ending == Ending::succeeds && bytes) {
        setBytes_ += *bytes - std::exchange(set.bytes, *bytes);
    }
}

void Ledger::requireConfirmation(SetId set) {
    sets_.at(set).needsConfirmation = engine_.requireFreeConfirmation(set) || sets_.at(set).needsConfirmation;
}

void Ledger::confirmFrees() {
    for (auto next = sets_.begin(); next != sets_.end();) {
        const auto& [id, set] = *next++;
        if (set.state == State::freeing) {
            require(engine_.confirmFree(id) && !engine_.confirmFree(id), "a free is confirmed once");
            forget(id);
        }
    }
}

void Ledger::forget(SetId set) {
    assets_.release(set);
    setBytes_ -= sets_.at(set).bytes;
    sets_.erase(set);
}

void Ledger::migrate(const WorldChange& change) {
    assets_.migrate(change);
    shown_.clear();
    for (auto& [id, set] : sets_) {
        set.old = true;
        if (const int old = set.block.grouping; old >= 0) {
            set.block.grouping = change.groupings[old] >= 0 ? change.groupings[old] : lastRemovedGrouping_ - 1 - old;
        }
        if (set.state == State::shown) {
            shown_[set.block] = id;
        }
    }
    lastRemovedGrouping_ -= static_cast<int>(change.groupings.size());
}

std::vector<CellKey> Ledger::shownOver(const CellKey& block) const {
    std::vector<CellKey> found;
    for (const auto& [other, set] : shown_) {
        if (overlap(block, other)) {
            found.push_back(other);
        }
    }
    return found;
}

std::int64_t Ledger::count(State state) const {
    return std::ranges::count_if(sets_, [state](const auto& entry) { return entry.second.state == state; });
}

std::vector<Ledger::Step> Ledger::apply(const Update& update) {
    const Budget& budget = model_.world.budget;
    const Bytes limit = budget.hard ? budget.memory.value_or(UINT64_MAX) : UINT64_MAX;
    const bool wasLoading = !running_.empty();
    peakBytes_ = std::max(peakBytes_, bytes());
    std::vector<Step> steps;
    bool loading = false;
    for (const Event& event : update.events) {
        const bool isLoad = event.kind == EventKind::load || event.kind == EventKind::loadAsset;
        require(!std::exchange(loading, isLoad) || isLoad, "frees, and all other events, come before loads");
        if (isAssetEvent(event.kind)) {
            assets_.apply(event);
            require(!isLoad || event.bytes == model_.world.assets.at(event.asset).bytes,
                    "an asset's load gives its declared bytes");
        } else if (isLoad) {
            startLoad(event);
            steps.push_back({event, sets_.at(event.set)});
        } else if (event.set) {
            require(sets_.contains(event.set), "events name only sets that are loaded and not yet freed");
            steps.push_back({event, sets_.at(event.set)});
            change(event, sets_.at(event.set));
        }
        if (isLoad) {
            running_.push_back(event);
            require(bytes() <= limit, "no load takes the host's bytes past a hard budget, or starts while they are");
            require(std::ssize(running_) <= budget.loads, "loads keep to their budget");
        }
    }
    require(bytes() <= limit || wasLoading || count(State::freeing) > 0,
            "a hard budget is made good as soon as running loads allow");
    peakBytes_ = std::max(peakBytes_, bytes());
    assets_.endUpdate();
    checkTotals();
    return steps;
}

void Ledger::startLoad(const Event& event) {
    const CellKey block{event.grouping, event.cell, event.span};
    const PlainContent& content = model_.content(event.grouping);
    require(tickets_.insert(event.set).second, "no ticket is given twice", block);
    require(event.span == content.span(event.lod) && content.hasContent(event.cell, event.span) &&
                event.gridCell == content.grid().gridCell(event.cell) &&
                event.bounds == content.grid().bounds(event.cell, event.span),
            "a load names a block with content", block);
    for (const auto& [id, other] : sets_) {
        if (other.old || other.block.grouping != event.grouping || other.load.lod != event.lod ||
            other.load.gridCell != event.gridCell) {
            continue;
        }
        require(other.state != State::pooled, "the pool is asked before any load", block);
        require(other.state != State::freeing, "a load waits until a free of its content is confirmed", block);
        require(other.block != block, "nothing is loaded twice", block);
    }
    const SetSpec spec = content.spec(event.lod, event.gridCell);
    require(event.bytes == spec.bytes, "a load gives its declared bytes", block);
    assets_.acquire(event.set, content.sharedAssetsOf(event.lod, event.gridCell));
    sets_[event.set] = {event, block, spec, spec.bytes};
    setBytes_ += spec.bytes;
}

void Ledger::change(const Event& event, Set& set) {
    const CellKey block{set.block.grouping, event.cell, event.span};
    require(event.grouping == std::max(block.grouping, removedGrouping) && event.gridCell == set.load.gridCell &&
                event.lod == set.load.lod && event.span == set.load.span,
            "a set keeps its content", block);
    switch (event.kind) {
    case EventKind::cancel:
    case EventKind::adopt:
        require((set.state == State::running || set.old) && set.cancelled == (event.kind == EventKind::adopt),
                "cancel and adopt alternate", block);
        set.cancelled = !set.cancelled;
        break;
    case EventKind::attach:
        require(set.state == State::loaded && set.block == block, "only a loaded set is attached, at its cell", block);
        require(shownOver(block).empty(), "no cell is shown by two sets", block);
        shown_[block] = event.set;
        set.state = State::shown;
        break;
    case EventKind::detach:
        require(set.state == State::shown && set.block == block, "only the shown set is detached", block);
        shown_.erase(block);
        set.state = State::loaded;
        break;
    case EventKind::pool:
        require(set.state == State::loaded, "only a loaded set is pooled", block);
        set.state = State::pooled;
        break;
    case EventKind::reuse:
        require(set.state == State::pooled, "only a pooled set is reused", block);
        set.state = State::loaded;
        set.block = block;
        break;
    default:
        require(set.state == State::loaded || set.state == State::failed || set.state == State::pooled,
                "a set is freed once, and never while it is loading or shown", block);
        require(event.needsConfirmation == set.needsConfirmation, "a free asks for the confirmation it needs", block);
        set.state = State::freeing;
        if (!set.needsConfirmation) {
            forget(event.set);
        }
    }
}

void Ledger::checkTotals() const {
    const Statistics totals = engine_.statistics();
    const MemoryUse use = engine_.memoryUse();
    require(totals.bytes == bytes() && use.shown + use.loading + use.pooled + use.assets + use.preloaded == bytes(),
            "bytes add up");
    require(totals.peakBytes == peakBytes_, "the peak is what a host holds that follows the events");
    require(count(State::failed) == 0, "a failed load is freed by the next update");
    require(totals.running == std::ssize(running_) && totals.shown == count(State::shown) &&
                totals.pooled == count(State::pooled) && totals.unconfirmedFrees == count(State::freeing) &&
                totals.loads == std::ssize(tickets_),
            "sets add up");
    require(totals.pooled == 0 || totals.bytes <= model_.world.budget.memory.value_or(UINT64_MAX),
            "pools give way to the memory budget");
}

} // namespace farfield::model
