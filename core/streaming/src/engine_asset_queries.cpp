// The methods that read an engine's assets.
#include "engine_state.h"

#include <cassert>

namespace farfield {

int Engine::assetCount() const {
    return state_->current->assets->size();
}

const Asset& Engine::asset(int asset) const {
    assert(asset >= 0 && asset < assetCount());
    return (*state_->current->assets)[asset];
}

std::optional<int> Engine::findAsset(std::string_view name) const {
    return state_->current->assets->find(name);
}

std::span<const int> Engine::assetNeeds(int asset) const {
    assert(asset >= 0 && asset < assetCount());
    return state_->current->assets->needs(asset);
}

std::vector<int> Engine::assetsOf(int grouping, int lod, const GridCell& cell) const {
    const detail::WorldState& state = *state_->current;
    return state.hasLod(grouping, lod) ? state[grouping].catalog.assetsOf(lod, cell) : std::vector<int>();
}

SetId Engine::assetTicket(int asset) const {
    const detail::AssetStore& assets = state_->sets.assets;
    const detail::Index record = asset >= 0 ? assets.recordOf(asset) : detail::none;
    return record != detail::none ? assets[record].ticket : SetId{};
}

std::vector<ResidentAsset> Engine::residentAssets() const {
    const detail::AssetStore& assets = state_->sets.assets;
    std::vector<ResidentAsset> result;
    assets.forEachIndex([&](detail::Index index) {
        if (const detail::AssetRecord& record = assets[index]; record.isResident()) {
            result.push_back(
                {record.asset, record.ticket, record.bytes, record.state == detail::AssetState::loaded, record.users});
        }
    });
    std::sort(result.begin(), result.end(), [](const ResidentAsset& a, const ResidentAsset& b) {
        return std::tie(a.asset, a.ticket) < std::tie(b.asset, b.ticket);
    });
    return result;
}

} // namespace farfield
