// How long loads and releases can take, for the upper bound.
#include "farfield/simulation/modelled_storage.h"
#include "memory_bound.h"

namespace farfield {
namespace {

double secondsOf(const StorageFigures& storage, int seeks, Bytes bytes) {
    return toSeconds(storage.seek) * seeks +
           static_cast<double>(bytes) / static_cast<double>(storage.throughput.value_or(UINT64_MAX));
}

double longestOfSets(const GroupingInput& grouping, int lod, const Sources& sources, const StorageFigures& storage) {
    constexpr double mostSets = 4e6;
    const Grid& grid = grouping.grid;
    double longest = 0;
    const auto add = [&](const EndlessCell& cell) {
        const SetSpec spec = grouping.weights.spec(lod, cell);
        const Bytes bytes = bytesOnDisk(spec, sources, grouping.index, lod, grid.gridCell(cell));
        longest = std::max(longest, secondsOf(storage, spec.chunks, bytes));
    };
    const SourceKind kind = grouping.definition.source.kind;
    if (kind == SourceKind::placeholder || kind == SourceKind::noise) {
        // Overrides set their keys one by one, so take the worst of each.
        const LodGroup& definition = grouping.definition.lods[lod - 1];
        Bytes bytes = std::max(grouping.weights.largestSet(lod), definition.diskBytes.value_or(0));
        int chunks = definition.chunks;
        for (const Override& box : definition.overrides) {
            bytes = std::max(bytes, box.diskBytes.value_or(0));
            chunks = std::max(chunks, box.chunks.value_or(1));
        }
        if (!grouping.hasAssets() || grouping.sharesAssets()) {
            return secondsOf(storage, chunks, bytes);
        }
    }
    if (grid.objects() == nullptr && BlockGrid(grid, grouping.span(lod)).blocksOf(grid.all()).cellCount() > mostSets) {
        return INFINITY;
    }
    if (grid.objects() != nullptr) {
        std::ranges::for_each(grid.objects()->blocks(lod), add, firstPlaceOf);
    } else {
        grouping.weights.forEachSet({grid.all(), lod}, add);
    }
    return longest;
}

bool costsTime(const LodGroup& lod) {
    const auto costs = [](const Override& box) { return box.attachTime > Time{0} || box.detachTime > Time{0}; };
    return lod.attachTime + lod.detachTime + lod.objectTime > Time{0} || std::ranges::any_of(lod.overrides, costs);
}

} // namespace

// The device serves loads in turn, so one waits for at most the other slots, and then for the next update.
double longestLoad(const AnalysisInput& input, const Sources& sources, const Storage& storage, Time tick) {
    const StorageFigures figures = storage.figures();
    double longest = 0;
    for (const GroupingInput& grouping : input.groupings) {
        for (int lod = 1; lod <= std::ssize(grouping.definition.lods); ++lod) {
            longest = std::max(longest, longestOfSets(grouping, lod, sources, figures));
        }
    }
    const std::shared_ptr<const AssetCatalog> assets = assetsOf(input.world);
    for (int asset = 0; asset < assets->size(); ++asset) {
        longest = std::max(longest, secondsOf(figures, 1, assets->diskBytes(asset)));
    }
    return toSeconds(figures.latency) + input.world.budget.loads * (longest + 1e-9) + toSeconds(tick);
}

bool releasesCanLag(const AnalysisInput& input) {
    const auto anyCostsTime = [](const Grouping& grouping) { return std::ranges::any_of(grouping.lods, costsTime); };
    const Budget& budget = input.world.budget;
    return budget.releases || (budget.frameTime && std::ranges::any_of(input.world.groupings, anyCostsTime));
}

} // namespace farfield
