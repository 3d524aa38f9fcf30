#include "asset_steps.h"

namespace farfield {

AssetSteps::AssetSteps(const AnalysisInput& input, const StorageFigures& storage)
    : assets_(input.assets), walk_(assets_.graph()), seconds_(assets_.graph().size()) {
    const std::shared_ptr<const AssetCatalog> catalog = assets_.empty() ? nullptr : assetsOf(input.world);
    for (const int asset : assets_.graph().assets()) {
        seconds_[assets_.graph().bundleOf(asset)] +=
            toSeconds(storage.seek) + static_cast<double>(catalog->diskBytes(asset)) /
                                          static_cast<double>(storage.throughput.value_or(UINT64_MAX));
    }
    for (const auto& [permanent, count] : assets_.permanent()) {
        walk_.from(std::array{permanent}, [this](int bundle) { seconds_[bundle] = 0; });
    }
}

std::vector<EndlessCell> AssetSteps::candidates(const GroupingInput& grouping) {
    const Grid& grid = grouping.grid;
    std::vector<EndlessCell> cells;
    if (grid.objects() != nullptr) {
        std::ranges::transform(grid.objects()->cells(), std::back_inserter(cells), firstPlaceOf);
        return cells;
    }
    for (const LodGroup& lod : grouping.definition.lods) {
        for (const Override& box : lod.overrides) {
            if (const CellBlock block = grid.resolve(box).within(grid.all()); box.assets && !block.empty()) {
                // Outside the box, the LOD's own assets are new.
                cells.insert(cells.end(), {block.min,
                                           block.max,
                                           {block.min.row, block.min.column - 1, block.min.layer},
                                           {block.max.row + 1, block.max.column, block.max.layer}});
            }
        }
    }
    return cells;
}

double AssetSteps::walk(const GroupingInput& grouping, const EndlessCell& cell) {
    double seconds = 0;
    for (const int lod : grouping.lods) {
        walk_.from(assets_.namedBy(grouping, lod, cell, scratch_), [&](int bundle) { seconds += seconds_[bundle]; });
    }
    return seconds;
}

double AssetSteps::secondsForAll(const GroupingInput& grouping, const EndlessCell& cell) {
    walk_.restart();
    return walk(grouping, cell);
}

double AssetSteps::secondsToEnter(const GroupingInput& grouping, const EndlessCell& cell) {
    double longest = 0;
    for (int side = 0; side < 4; ++side) {
        EndlessCell neighbour = cell;
        neighbour[side / 2] += side % 2 == 0 ? -1 : 1;
        if (grouping.grid.axis(side / 2).includes(neighbour[side / 2])) {
            secondsForAll(grouping, neighbour);
            longest = std::max(longest, walk(grouping, cell));
        }
    }
    return longest;
}

} // namespace farfield
