#include "set_sizes.h"

namespace farfield::detail {

SetSizes::SetSizes(const WorldState& state) : state_(&state), uniform_(state.groupings.size() * limits::lods) {
    for (int grouping = 0; state.hasGrouping(grouping); ++grouping) {
        for (int lod = 1; state[grouping].hasLod(lod); ++lod) {
            if (state[grouping].catalog.isUniform(lod)) {
                uniform_[grouping * limits::lods + lod - 1] = declared(grouping, lod, {});
            }
        }
    }
    assets_.reserve(state.assets->size());
    for (int asset = 0; asset < state.assets->size(); ++asset) {
        assets_.push_back(state.assets->bytes(asset));
    }
}

SetSizes::Size SetSizes::declared(int grouping, int lod, const GridCell& cell) const {
    const SetCatalog& catalog = (*state_)[grouping].catalog;
    return {catalog.spec(lod, cell).bytes, catalog.sharesAssets() ? catalog.assetsOf(lod, cell) : std::vector<int>()};
}

const SetSizes::Size& SetSizes::of(int grouping, int lod, const GridCell& cell) {
    if (const std::optional<Size>& uniform = uniform_[grouping * limits::lods + lod - 1]) {
        return *uniform;
    }
    const auto [entry, isNew] = known_.try_emplace(contentKey(grouping, lod, cell));
    if (isNew) {
        entry->second = declared(grouping, lod, cell);
        if (const auto real = larger_.find(entry->first); real != larger_.end()) {
            entry->second.bytes = real->second;
        }
    }
    return entry->second;
}

bool SetSizes::setRealSize(int grouping, int lod, const GridCell& cell, Bytes bytes) {
    if (bytes <= of(grouping, lod, cell).bytes) {
        return false;
    }
    uniform_[grouping * limits::lods + lod - 1].reset();
    larger_[contentKey(grouping, lod, cell)] = bytes;
    known_.erase(contentKey(grouping, lod, cell));
    return true;
}

bool SetSizes::setRealSize(int asset, Bytes bytes) {
    return std::exchange(assets_[asset], std::max(assets_[asset], bytes)) < bytes;
}

void SetSizes::trim(std::size_t inUse) {
    if (known_.size() > 8 * inUse + 1024) {
        known_.clear();
    }
}

} // namespace farfield::detail
