#include "farfield/world/set_catalog.h"

#include "farfield/world/block_grid.h"
#include "farfield/world/tables.h"
#include "farfield/world/validation.h"

namespace farfield {

Bytes terrainBytes(int resolution) {
    constexpr Bytes perSample = sizeof(float) * (1 + 3 + 3); // height, position, normal
    constexpr Bytes perQuad = sizeof(std::uint32_t) * 6;
    const auto quads = static_cast<Bytes>(resolution);
    return (quads + 1) * (quads + 1) * perSample + quads * quads * perQuad;
}

Bytes usualBytes(const Grouping& grouping, const LodGroup& lod) {
    constexpr Bytes placeholderBytes = Bytes{1} << 20;
    return lod.bytes.value_or(grouping.hasTerrain()                         ? terrainBytes(lod.resolution)
                              : grouping.source.kind == SourceKind::objects ? 0
                                                                            : placeholderBytes);
}

SetCatalog::SetCatalog(const World& world, const Grouping& grouping, const Grid& grid)
    : objects_(grid.objects()), shares_(grouping.shareAssets) {
    const auto namesAssets = [](const LodGroup& lod) {
        return !lod.assets.empty() || std::any_of(lod.overrides.begin(), lod.overrides.end(),
                                                  [](const Override& box) { return box.assets.has_value(); });
    };
    if (objects_ != nullptr) {
        assets_ = {objects_, &objects_->catalog()};
    } else if (std::any_of(grouping.lods.begin(), grouping.lods.end(), namesAssets)) {
        assets_ = farfield::assetsOf(world);
    }
    for (const LodGroup& lod : grouping.lods) {
        const int span = usableSpan(grouping, static_cast<int>(lods_.size()) + 1);
        std::vector<CellBlock> blocks;
        blocks.reserve(lod.overrides.size());
        for (const Override& box : lod.overrides) {
            blocks.push_back(BlockGrid(grid, span).blocksOf(grid.resolve(box).within(grid.all())));
        }
        lods_.push_back({{usualBytes(grouping, lod), lod.diskBytes, lod.chunks, 0, 0, lod.attachTime, lod.detachTime},
                         lod.overrides.empty() && objects_ == nullptr,
                         lod.objectBytes,
                         indicesOf(lod.assets),
                         lod.overrides,
                         detail::BlockIndex(blocks),
                         span,
                         lod.objectTime});
        if (Lod& added = lods_.back(); added.uniform) {
            added.usual = specOfCell(static_cast<int>(lods_.size()), {});
        }
    }
}

std::vector<int> SetCatalog::indicesOf(const std::vector<std::string>& names) const {
    std::vector<int> indices;
    for (const std::string& name : names) {
        if (const std::optional<int> asset = assets_->find(name)) {
            indices.push_back(*asset);
        }
    }
    return indices;
}

SetSpec SetCatalog::specOfCell(int lod, const GridCell& cell) const {
    const Lod& entry = lods_[lod - 1];
    SetSpec spec = overridden(entry, cell);
    if (objects_ != nullptr) {
        const auto count = objects_->count(lod, cell);
        spec.bytes += entry.objectBytes * count;
        spec.attachTime += entry.objectTime * static_cast<std::int64_t>(count);
        spec.diskBytes = spec.diskBytes.value_or(spec.bytes);
    }
    if (assets_ != nullptr && !shares_) {
        for (const int asset : assetsOf(lod, cell)) {
            spec.assetBytes += assets_->bytes(asset);
            spec.assetDiskBytes += assets_->diskBytes(asset);
        }
        spec.bytes += spec.assetBytes;
        if (spec.diskBytes) {
            *spec.diskBytes += spec.assetDiskBytes;
        }
    }
    return spec;
}

std::vector<int> SetCatalog::directAssets(int lod, const GridCell& cell) const {
    const Lod& entry = lods_[lod - 1];
    const std::vector<std::string>* replaced = nullptr;
    std::size_t latest = 0;
    entry.index.forEachHolding(blockOf(cell, entry.span), [&](std::size_t index) {
        if (const auto& names = entry.overrides[index].assets; names && index >= latest) {
            replaced = &*names;
            latest = index;
        }
    });
    std::vector<int> assets = replaced != nullptr ? indicesOf(*replaced) : entry.assets;
    if (objects_ != nullptr) {
        objects_->forEachAsset(lod, cell, [&assets](int asset, std::uint32_t /*objects*/) { assets.push_back(asset); });
    }
    std::sort(assets.begin(), assets.end());
    assets.erase(std::unique(assets.begin(), assets.end()), assets.end());
    return assets;
}

std::vector<int> SetCatalog::assetsOf(int lod, const GridCell& cell) const {
    return assets_ != nullptr ? assets_->withNeeds(directAssets(lod, cell)) : std::vector<int>();
}

SetSpec SetCatalog::overridden(const Lod& lod, const GridCell& cell) {
    SetSpec spec = lod.usual;
    std::array<std::size_t, 5> setBy{}; // for each key, the index of the last override that gave it
    lod.index.forEachHolding(blockOf(cell, lod.span), [&](std::size_t index) {
        const auto apply = [index]<class T>(auto& value, const std::optional<T>& given, std::size_t& latest) {
            if (given && index >= latest) {
                const T& figure = *given;
                value = figure;
                latest = index;
            }
        };
        const Override& match = lod.overrides[index];
        apply(spec.bytes, match.bytes, setBy[0]);
        apply(spec.diskBytes, match.diskBytes, setBy[1]);
        apply(spec.chunks, match.chunks, setBy[2]);
        apply(spec.attachTime, match.attachTime, setBy[3]);
        apply(spec.detachTime, match.detachTime, setBy[4]);
    });
    return spec;
}

} // namespace farfield
