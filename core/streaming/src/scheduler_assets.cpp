// The part of the scheduler that loads a set's assets before the set itself.
//
// Assets have no queue of their own. The neediest request starts those that it misses, and then waits without a load
// slot. So assets go in the order of their neediest set, and no number of slots can deadlock.
#include "farfield/world/text.h"
#include "scheduler.h"

namespace farfield::detail {

std::size_t Scheduler::startAssets(Index index, std::size_t slots) {
    ChunkSet& set = sets_[index];
    AssetStore::Missing missing = assets_.missing(index);
    if (missing.failed != none) {
        failForAsset(index, missing.failed);
        return 0;
    }
    if (missing.toStart.empty() && missing.onTheirWay.empty()) {
        return startLoad(index) ? 1 : 0;
    }
    const std::size_t started = std::min(slots, missing.toStart.size());
    for (const Index record : std::span(missing.toStart).first(started)) {
        assets_.startLoad(record, state_->assets->bytes(assets_[record].asset));
        describeLoad(output_.events.back(), assets_[record].bytes, set.need);
        missing.onTheirWay.push_back(record);
    }
    if (started < missing.toStart.size()) {
        unfinished_ = index;
        return started;
    }
    sets_.setState(set, SetState::awaitingAssets);
    for (const Index record : missing.onTheirWay) {
        std::vector<SetId>& waiters = assets_[record].waiters;
        // A slow asset must not collect the requests that come and go while it loads.
        if (waiters.size() == waiters.capacity()) {
            std::erase_if(waiters, [this](SetId waiter) { return sets_.id(waiter.index) != waiter; });
            std::sort(waiters.begin(), waiters.end());
            waiters.erase(std::unique(waiters.begin(), waiters.end()), waiters.end());
            waiters.reserve(2 * waiters.size());
        }
        waiters.push_back(sets_.id(index));
    }
    return started;
}

void Scheduler::wakeWaiters(Index record) {
    for (const SetId waiter : std::exchange(assets_[record].waiters, {})) {
        if (ChunkSet& set = sets_[waiter.index];
            sets_.id(waiter.index) == waiter && set.state == SetState::awaitingAssets) {
            sets_.setState(set, SetState::queued);
            enqueue(cellOf(set), waiter.index);
        }
    }
}

void Scheduler::failForAsset(Index index, Index record) {
    const CellRef cell = cellOf(sets_[index]);
    const int lod = sets_[index].lod;
    dropRequest(cell, index);
    if (!markFailed(cell, lod)) {
        return;
    }
    forgetAssetFailure(cell);
    assetOfFailedCell_.emplace(SwapGroup::Member{cell.grouping, cell.tileIndex, cell.slot}, record);
    assets_.addFailedCell(record);
}

void Scheduler::forgetAssetFailure(const CellRef& cell) {
    if (const auto entry = assetOfFailedCell_.extract({cell.grouping, cell.tileIndex, cell.slot})) {
        assets_.removeFailedCell(entry.mapped());
    }
}

bool Scheduler::endAssetLoad(SetId ticket, LoadOutcome outcome, std::optional<Bytes> bytes, std::string_view reason) {
    const Index index = assets_.find(ticket);
    if (index == none || assets_[index].state != AssetState::running || assets_[index].ended) {
        return false;
    }
    AssetRecord& record = assets_[index];
    record.ended = true;
    const Bytes size = outcome == LoadOutcome::loaded ? bytes.value_or(record.bytes) : record.bytes;
    reportedExtraBytes_ += static_cast<std::int64_t>(size - record.bytes);
    endedAssets_.push_back({index, outcome, size, std::string(reason)});
    return true;
}

void Scheduler::handleEndedAssets(Time now) {
    for (const EndedAsset& load : std::exchange(endedAssets_, {})) {
        if (load.outcome == LoadOutcome::failed) {
            handleAssetFailure(load, now);
            continue;
        }
        if (load.outcome == LoadOutcome::loaded) {
            assets_.finishLoad(load.record, load.bytes);
        } else {
            assets_.dropLoad(load.record, AssetState::unloaded);
        }
        wakeWaiters(load.record);
    }
}

void Scheduler::handleAssetFailure(const EndedAsset& load, Time now) {
    AssetRecord& record = assets_[load.record];
    ++sets_.totals.failed;
    if (record.attempt < maxAttempts) {
        assets_.dropLoad(load.record, AssetState::awaitingRetry);
        assetRetries_.emplace(now + firstRetryDelay * record.attempt++, assets_.id(load.record));
        return;
    }
    assets_.dropLoad(load.record, AssetState::failed);
    failedAssets_.push_back(load);
}

/// Waits until the cells' changes are known, so that an asset which nobody needs any more fails nothing.
void Scheduler::failSetsOfFailedAssets() {
    for (const EndedAsset& load : std::exchange(failedAssets_, {})) {
        const AssetRecord& record = assets_[load.record];
        std::vector<Index> requests;
        sets_.forEachIndex([&](Index set) {
            if (sets_[set].isRequest() && sets_[set].hasAssets) {
                const std::span<const Index> records = assets_.recordsOf(set);
                if (std::find(records.begin(), records.end(), load.record) != records.end()) {
                    requests.push_back(set);
                }
            }
        });
        if (record.asset == removedAsset || requests.empty()) {
            continue;
        }
        Warning& warning = output_.warnings.emplace_back(
            Warning{WarningCode::loadFailed,
                    text::join("the asset ", text::quote((*state_->assets)[record.asset].name), " failed to load ",
                               maxAttempts, " times", load.reason.empty() ? "" : ": ", load.reason),
                    removedGrouping});
        warning.asset = record.asset;
        for (const Index set : requests) {
            failForAsset(set, load.record);
        }
    }
}

void Scheduler::resumeAssets(Time now) {
    for (auto retry = assetRetries_.begin(); retry != assetRetries_.end() && retry->first <= now;
         retry = assetRetries_.erase(retry)) {
        if (const Index record = retry->second.index; assets_.id(record) == retry->second) {
            assets_[record].state = AssetState::unloaded;
            wakeWaiters(record);
        }
    }
}

} // namespace farfield::detail
