#include "farfield/world/set_catalog.h"

namespace farfield {

Bytes terrainBytes(int resolution) {
    constexpr Bytes perSample = sizeof(float) * (1 + 3 + 3); // height, position, normal
    constexpr Bytes perQuad = sizeof(std::uint32_t) * 6;
    const auto quads = static_cast<Bytes>(resolution);
    return (quads + 1) * (quads + 1) * perSample + quads * quads * perQuad;
}

Bytes usualBytes(const Grouping& grouping, const LodGroup& lod) {
    constexpr Bytes placeholderBytes = Bytes{1} << 20;
    return lod.bytes.value_or(grouping.hasTerrain() ? terrainBytes(lod.resolution) : placeholderBytes);
}

SetCatalog::SetCatalog(const Grouping& grouping, const Grid& grid) {
    for (const LodGroup& lod : grouping.lods) {
        std::vector<CellBlock> blocks;
        blocks.reserve(lod.overrides.size());
        for (const Override& box : lod.overrides) {
            blocks.push_back(grid.resolve(box));
        }
        lods_.push_back(
            {{usualBytes(grouping, lod), lod.diskBytes, lod.chunks}, lod.overrides, detail::BlockIndex(blocks)});
    }
}

SetSpec SetCatalog::overridden(const Lod& lod, const GridCell& cell) {
    SetSpec spec = lod.usual;
    std::array<std::size_t, 3> setBy{}; // for each key, the index of the last override that gave it
    lod.index.forEachHolding(cell, [&](std::size_t index) {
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
    });
    return spec;
}

} // namespace farfield
