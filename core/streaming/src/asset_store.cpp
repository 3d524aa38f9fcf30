#include "asset_store.h"

#include <utility>

namespace farfield::detail {

Index AssetStore::find(SetId ticket) const {
    const Index* record = tickets_.find({ticket.index ^ ticketBit, ticket.generation});
    return record != nullptr ? *record : none;
}

void AssetStore::list(Index record) {
    if (!std::exchange(records_[record].listed, true)) {
        changed_.push_back(record);
    }
}

void AssetStore::addEvent(EventKind kind, const AssetRecord& record) {
    output_.events.push_back({.kind = kind,
                              .attempt = record.attempt,
                              .grouping = removedGrouping,
                              .set = record.ticket,
                              .asset = record.asset});
}

void AssetStore::acquire(Index set, const std::vector<int>& assets) {
    needs_.resize(std::max<std::size_t>(needs_.size(), set + 1));
    std::vector<Index>& records = needs_[set].records;
    records.reserve(assets.size());
    for (const int asset : assets) {
        if (asset >= std::ssize(recordOf_)) {
            recordOf_.resize(asset + 1, none);
        }
        Index& record = recordOf_[asset];
        if (record == none) {
            record = records_.acquire();
            records_[record] = {asset};
        }
        if (records_[record].users++ == 0 && records_[record].cancelled) {
            list(record);
        }
        records.push_back(record);
    }
}

void AssetStore::release(Index set) {
    for (const Index record : needs_[set].records) {
        if (--records_[record].users == 0) {
            list(record);
        }
    }
    needs_[set] = {};
}

AssetStore::Missing AssetStore::missing(Index set) {
    auto& [records, loaded] = needs_[set];
    while (loaded < records.size() && records_[records[loaded]].state == AssetState::loaded) {
        ++loaded;
    }
    Missing result;
    for (const Index record : std::span(records).subspan(loaded)) {
        const AssetState state = records_[record].state;
        if (state == AssetState::failed) {
            return {record};
        }
        if (state != AssetState::loaded) {
            (state == AssetState::unloaded ? result.toStart : result.onTheirWay).push_back(record);
        }
    }
    return result;
}

void AssetStore::startLoad(Index index, Bytes bytes) {
    AssetRecord& record = records_[index];
    const Index ticket = tickets_.acquire();
    tickets_[ticket] = index;
    record.ticket = {ticket | ticketBit, tickets_.id(ticket).generation};
    record.state = AssetState::running;
    record.ended = false;
    record.bytes = bytes;
    totals_.bytes += bytes;
    totals_.assetBytes += bytes;
    ++totals_.assetLoads;
    ++totals_.assets;
    ++running_;
    addEvent(EventKind::loadAsset, record);
}

void AssetStore::finishLoad(Index index, Bytes bytes) {
    AssetRecord& record = records_[index];
    totals_.bytes += bytes - record.bytes;
    totals_.assetBytes += bytes - record.bytes;
    record.bytes = bytes;
    record.state = AssetState::loaded;
    record.cancelled = false;
    --running_;
    list(index);
}

void AssetStore::dropLoad(Index index, AssetState next) {
    AssetRecord& record = records_[index];
    free(record);
    record.state = next;
    record.cancelled = false;
    --running_;
    list(index);
}

void AssetStore::free(AssetRecord& record) {
    addEvent(EventKind::freeAsset, record);
    tickets_.release(std::exchange(record.ticket, {}).index ^ ticketBit);
    totals_.bytes -= record.bytes;
    totals_.assetBytes -= record.bytes;
    --totals_.assets;
    record.bytes = 0;
}

void AssetStore::removeFailedCell(Index record) {
    --records_[record].failedCells;
    list(record);
}

void AssetStore::forgetFailure(Index index) {
    if (AssetRecord& record = records_[index]; record.state == AssetState::failed) {
        record.state = AssetState::unloaded;
        record.attempt = 1;
    }
}

void AssetStore::sweep() {
    // In reverse, so that an asset usually goes before those that it needs.
    for (; !changed_.empty(); changed_.pop_back()) {
        const Index index = changed_.back();
        AssetRecord& record = records_[index];
        record.listed = false;
        const bool needed = record.users > 0;
        if (record.state == AssetState::running) {
            if (record.cancelled == needed) {
                record.cancelled = !needed;
                addEvent(needed ? EventKind::adoptAsset : EventKind::cancelAsset, record);
            }
            continue;
        }
        if (!needed && record.state == AssetState::loaded) {
            free(record);
            record.state = AssetState::unloaded;
            record.attempt = 1;
        }
        if (!needed && record.failedCells == 0) {
            if (record.asset != removedAsset) {
                recordOf_[record.asset] = none;
            }
            record = {};
            records_.release(index);
        }
    }
}

void AssetStore::migrate(const std::vector<int>& newIndices) {
    recordOf_.clear();
    records_.forEachIndex([&](Index index) {
        int& asset = records_[index].asset;
        asset = asset == removedAsset ? asset : newIndices[asset];
        if (asset != removedAsset) {
            recordOf_.resize(std::max<std::size_t>(recordOf_.size(), asset + 1), none);
            recordOf_[asset] = index;
        }
    });
}

} // namespace farfield::detail
