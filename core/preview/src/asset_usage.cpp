#include "farfield/preview/asset_usage.h"

#include "farfield/world/tables.h"

namespace farfield {

void AssetUsage::update(std::shared_ptr<const PreviewSnapshot> snapshot) {
    const std::shared_ptr<const PreviewSnapshot> before = std::exchange(snapshot_, std::move(snapshot));
    if (const SceneData& scene = *snapshot_->scene; before == nullptr || before->scene != snapshot_->scene) {
        catalog_ = farfield::assetsOf(*scene.world);
        sets_.clear();
        groupings_.clear();
        for (std::size_t index = 0; index < scene.grids.size(); ++index) {
            groupings_.emplace_back(*scene.world, scene.world->groupings[index], scene.grids[index]);
        }
    } else if (before->states == snapshot_->states) {
        return;
    }
    const std::map<SetKey, SortedAssets> known = std::exchange(sets_, {});
    cells_.clear();
    for (const CellView& cell : snapshot_->states->cells) {
        addSet(cell.block(), cell.shownLod, known);
        if (cell.progress != Progress::none && cell.progress != Progress::failed) {
            addSet(cell.block(), cell.wantedLod, known);
        }
    }
    for (const UnusedSet& set : snapshot_->states->unusedSets) {
        addSet(set.block(), set.lod, known);
    }
    sharers_.assign(catalog_->size(), 0);
    copiers_.assign(catalog_->size(), 0);
    for (const auto& [block, assets] : cells_) {
        std::vector<int>& counts = groupings_[block.address.grouping].sharesAssets() ? sharers_ : copiers_;
        for (const int asset : *assets) {
            ++counts[asset];
        }
    }
}

void AssetUsage::addSet(const BlockAddress& block, int lod, const std::map<SetKey, SortedAssets>& known) {
    // A cancelled load may be of a cell or a LOD that an edit has since removed.
    const SceneData& scene = *snapshot_->scene;
    const CellAddress& address = block.address;
    if (lod == 0 || address.grouping >= std::ssize(groupings_) || groupings_[address.grouping].assets() == nullptr ||
        lod > std::ssize(scene.world->groupings[address.grouping].lods) ||
        !block.hasContent(scene.grids[address.grouping])) {
        return;
    }
    const GridCell content = scene.grids[address.grouping].gridCell(address.cell);
    const SetKey key{address.grouping, lod, content};
    SortedAssets& assets = sets_[key];
    if (const auto found = known.find(key); found != known.end()) {
        assets = found->second;
    } else if (assets == nullptr) {
        std::vector<int> sorted = groupings_[address.grouping].assetsOf(lod, content);
        std::ranges::sort(sorted);
        assets = std::make_shared<const std::vector<int>>(std::move(sorted));
    }
    if (const auto [cell, added] = cells_.emplace(block, assets); !added) {
        std::vector<int> both;
        std::ranges::set_union(*cell->second, *assets, std::back_inserter(both));
        cell->second = std::make_shared<const std::vector<int>>(std::move(both));
    }
}

std::vector<BlockAddress> AssetUsage::cellsOf(int asset) const {
    std::vector<BlockAddress> result;
    for (const auto& [block, assets] : cells_) {
        if (std::ranges::binary_search(*assets, asset)) {
            result.push_back(block);
        }
    }
    return result;
}

AssetUsage::CellAssets AssetUsage::assetsOf(const CellAddress& address, int span) const {
    CellAssets result;
    if (address.grouping >= std::ssize(groupings_)) {
        return result;
    }
    const SetCatalog& sets = groupings_[address.grouping];
    const BlockAddress block = snapshot_->states->blockAt(address, span);
    if (const auto found = cells_.find(block); found != cells_.end()) {
        result = {.needed = *found->second, .hasSets = true};
    } else if (const Grid& grid = snapshot_->scene->grids[address.grouping]; block.hasContent(grid)) {
        result.needed = sets.assetsOf(block.bestLod(snapshot_->scene->world->groupings[address.grouping]),
                                      grid.gridCell(address.cell));
        std::ranges::sort(result.needed);
    }
    std::ranges::copy_if(result.needed, std::back_inserter(result.alone), [&](int asset) {
        return !sets.sharesAssets() || sharers_[asset] == (result.hasSets ? 1 : 0);
    });
    return result;
}

Bytes AssetUsage::bytesOf(const std::vector<int>& assets) const {
    Bytes total = 0;
    for (const int asset : assets) {
        total += catalog_->bytes(asset);
    }
    return total;
}

} // namespace farfield
