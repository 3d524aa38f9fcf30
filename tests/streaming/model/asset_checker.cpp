#include "streaming/model/asset_checker.h"

namespace farfield::model {

std::vector<SetId> AssetChecker::runningLoads() const {
    std::vector<SetId> loads;
    for (const auto& [ticket, asset] : assets_) {
        if (asset.state == State::running) {
            loads.push_back(ticket);
        }
    }
    return loads;
}

Bytes AssetChecker::bytes() const {
    Bytes sum = 0;
    for (const auto& [ticket, asset] : assets_) {
        sum += asset.bytes;
    }
    return sum;
}

SetId AssetChecker::ticketOf(const std::string& name) const {
    for (const auto& [ticket, asset] : assets_) {
        if (asset.name == name && !asset.stale) {
            return ticket;
        }
    }
    return {};
}

bool AssetChecker::isLoaded(const std::string& name) const {
    const SetId ticket = ticketOf(name);
    return ticket && assets_.at(ticket).state == State::loaded;
}

std::int64_t AssetChecker::setsHolding(SetId ticket) const {
    return std::count_if(ticketsOfSet_.begin(), ticketsOfSet_.end(),
                         [ticket](const auto& entry) { return entry.second.contains(ticket); });
}

void AssetChecker::end(SetId ticket, Ending ending, std::optional<Bytes> bytes) {
    endLoad(engine_, ticket, ending, bytes);
    Resident& asset = assets_.at(ticket);
    asset.state = ending == Ending::succeeds ? State::loaded : State::failed;
    asset.bytes = ending == Ending::succeeds ? bytes.value_or(asset.bytes) : asset.bytes;
    if (ending == Ending::fails && asset.attempt == 3) {
        failedForGood_.insert(asset.name);
    }
}

void AssetChecker::migrate(const WorldChange& change) {
    for (auto& [ticket, asset] : assets_) {
        asset.stale = asset.stale || !assetSurvives(change.before, change.after, asset.name);
    }
}

void AssetChecker::apply(const Event& event) {
    require(event.grouping == removedGrouping, "an asset's event names no grouping");
    if (event.kind == EventKind::loadAsset) {
        const Asset& asset = model_.world.assets.at(event.asset);
        require(tickets_.insert(event.set).second, "no asset's ticket is given twice");
        require(!ticketOf(asset.name), "no asset is loaded twice");
        // A hard budget may take an asset away together with a set that is still wanted.
        require(!freed_.contains(asset.name) || model_.world.budget.hard,
                "no asset is freed and loaded again in one update");
        require(event.attempt >= 1 && event.attempt <= 3, "an asset has three attempts");
        assets_[event.set] = {asset.name, asset.bytes, event.attempt};
        return;
    }
    require(has(event.set), "events name only resident assets");
    Resident& asset = assets_.at(event.set);
    require(event.asset == (asset.stale ? removedAsset : indexNamed(model_.world.assets, asset.name)),
            "events name an asset by its new index");
    if (event.kind != EventKind::freeAsset) {
        require(asset.state == State::running && asset.cancelled == (event.kind == EventKind::adoptAsset),
                "an asset's cancel and adopt alternate");
        asset.cancelled = !asset.cancelled;
        return;
    }
    require(asset.state != State::running, "an asset is never freed while it loads");
    require(setsHolding(event.set) == 0, "an asset is freed after the last set that needs it");
    if (asset.state == State::loaded && !asset.stale) {
        freed_.insert(asset.name);
    }
    assets_.erase(event.set);
}

void AssetChecker::acquire(SetId set, const std::set<std::string>& names) {
    require(!tickets_.contains(set), "sets and assets never share a ticket");
    for (const std::string& name : names) {
        require(isLoaded(name), "a set's assets are loaded before it is");
        ticketsOfSet_[set].insert(ticketOf(name));
    }
}

void AssetChecker::check(const Update& update, const std::vector<Waiting>& waiting) {
    for (const Warning& warning : update.warnings) {
        if (warning.asset != removedAsset) {
            const std::string& name = model_.world.assets.at(warning.asset).name;
            require(failedForGood_.erase(name) == 1 && warning.message.find(name) != std::string::npos,
                    "one warning names an asset whose third attempt has failed");
            for (const Waiting& each : waiting) {
                require(!each.assets.contains(name), "an asset that fails for good fails its sets", each.cell);
            }
        }
    }
    checkWaiting(update, waiting);
    checkResidents(waiting);
    endUpdate();
}

void AssetChecker::endUpdate() {
    freed_.clear();
    failedForGood_.clear();
}

void AssetChecker::checkWaiting(const Update& update, const std::vector<Waiting>& waiting) const {
    using Rank = WantedModel::Need;
    constexpr Rank lowest{false, INT32_MIN};
    std::map<std::string, Rank> neediest;
    Rank neediestQueued = lowest;
    for (const Waiting& each : waiting) {
        const Rank rank = each.need;
        for (const std::string& name : each.assets) {
            require(!freed_.contains(name), "an asset stays while a queued set needs it", each.cell);
            neediest[name] = std::max(neediest.try_emplace(name, lowest).first->second, rank);
        }
        if (each.progress == Progress::queued && !each.blocked) {
            neediestQueued = std::max(neediestQueued, rank);
        }
        require(each.progress != Progress::loading ||
                    !std::all_of(each.assets.begin(), each.assets.end(),
                                 [this](const std::string& name) { return isLoaded(name); }),
                "no set waits for assets that have all loaded", each.cell);
    }
    for (const Event& event : update.events) {
        if (event.kind == EventKind::loadAsset) {
            const auto rank = neediest.find(assets_.at(event.set).name);
            require(rank != neediest.end(), "only an asset that a set waits for is loaded");
            require(rank->second >= neediestQueued, "no asset overtakes a needier set");
        }
    }
}

void AssetChecker::checkResidents(const std::vector<Waiting>& waiting) const {
    const std::vector<ResidentAsset> listed = engine_.residentAssets();
    require(listed.size() == assets_.size(), "the engine lists the resident assets");
    for (const ResidentAsset& each : listed) {
        const Resident& asset = assets_.at(each.ticket);
        const bool awaited = !asset.stale && std::any_of(waiting.begin(), waiting.end(), [&](const Waiting& cell) {
            return cell.assets.contains(asset.name);
        });
        const bool needed = awaited || setsHolding(each.ticket) > 0;
        require(asset.state != State::failed, "a failed asset is freed by the next update");
        require(asset.state != State::loaded || needed, "an asset that no set needs is freed");
        require(asset.state != State::running || asset.cancelled != needed,
                "an asset's load is cancelled just while no set needs it");
        require(needed == (each.sets > 0), "the engine knows which assets are needed");
        require(each.bytes == asset.bytes && each.loaded == (asset.state == State::loaded),
                "an asset is listed as its events say");
    }
    const Statistics totals = engine_.statistics();
    require(totals.assets == std::ssize(assets_) && totals.assetBytes == bytes() &&
                totals.assetLoads == std::ssize(tickets_),
            "each asset is counted once");
}

} // namespace farfield::model
