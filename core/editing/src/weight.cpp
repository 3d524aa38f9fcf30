#include "farfield/editing/weight.h"

#include "farfield/editing/paint.h"
#include "farfield/world/block_grid.h"
#include "farfield/world/set_catalog.h"

#include <map>

namespace farfield {
namespace {

/// A stroke over more blocks than this gives each the whole weight, since those at its edge then hardly count.
constexpr double mostAveragedBlocks = 4096;

/// The cells, in parts that each have the same figures from the LOD's overrides.
std::vector<std::pair<CellSet, Override>> splitByFigures(const LodGroup& lod, const Grid& grid, int span,
                                                         const CellSet& cells) {
    std::vector<CellBlock> boxes;
    for (const CellBlock& box : cells.boxes()) {
        boxes.push_back(wholeBlocks(grid, box, span));
    }
    std::vector<std::pair<CellSet, Override>> parts{{CellSet(boxes), {}}};
    for (const Override& box : lod.overrides) {
        const bool hasOthers = box.chunks || box.assets || box.attachTime || box.detachTime || box.diskBytes;
        for (std::size_t index = hasOthers ? parts.size() : 0; index-- > 0;) {
            if (CellSet both = parts[index].first & wholeBlocks(grid, grid.resolve(box).within(grid.all()), span);
                !both.empty()) {
                Override figures = parts[index].second;
                const auto take = [&](auto... keys) { ((figures.*keys = box.*keys ? box.*keys : figures.*keys), ...); };
                take(&Override::chunks, &Override::assets, &Override::attachTime, &Override::detachTime,
                     &Override::diskBytes);
                parts[index].first = parts[index].first - both;
                parts.emplace_back(std::move(both), std::move(figures));
            }
        }
    }
    return parts;
}

void setWeight(World& world, int grouping, const Grid& grid, int lod, const CellSet& cells, double weight) {
    const Grouping& painted = world.groupings[grouping];
    const LodGroup& group = painted.lods[lod - 1];
    const auto scaled = [weight](Bytes bytes) { // in whole KiB where that is near enough, so that the file reads well
        const double exact = static_cast<double>(bytes) * weight;
        const double unit = exact >= 16 * 1024 ? 1024 : 1;
        return weight == 1 ? std::nullopt : std::optional(static_cast<Bytes>(std::round(exact / unit) * unit));
    };
    for (const auto& [part, figures] : splitByFigures(group, grid, usableSpan(painted, lod), cells)) {
        PaintTarget target{{ItemKind::lod, grouping, lod - 1}, grouping, lod, figures};
        target.figures.bytes = scaled(usualBytes(painted, group));
        target.figures.diskBytes = group.diskBytes ? scaled(*group.diskBytes) : figures.diskBytes;
        (target.figures == Override{} ? erase : paint)(world, target, part);
    }
}

/// The blocks that the cells touch, by their mean weights.
std::map<double, std::vector<CellBlock>> averageBlocks(const BlockGrid& blocks, const CellSet& cells,
                                                       const std::vector<CellsOfWeight>& weights, double weight) {
    std::vector<CellBlock> touched;
    for (const CellBlock& box : cells.boxes()) {
        touched.push_back(blocks.blocksOf(box));
    }
    const CellSet numbers(touched);
    if (numbers.cellCount() > mostAveragedBlocks) {
        return {{weight, cells.boxes()}};
    }
    std::map<double, std::vector<CellBlock>> byWeight;
    for (const CellBlock& box : numbers.boxes()) {
        box.forEachCell([&](const EndlessCell& number) {
            const CellBlock block = blocks.cellsOf({number, number});
            double mean = 1;
            for (const CellsOfWeight& each : weights) {
                mean += (each.weight - 1) * (each.cells & block).cellCount() / block.cellCount();
            }
            byWeight[mean].push_back(block);
        });
    }
    return byWeight;
}

} // namespace

bool takesPaintedWeight(const Grouping& grouping) {
    return grouping.source.kind != SourceKind::objects && grouping.source.kind != SourceKind::files;
}

std::vector<CellsOfWeight> weightsOf(const Grouping& grouping, const Grid& grid) {
    const Bytes usual = grouping.lods.empty() ? 0 : usualBytes(grouping, grouping.lods.front());
    if (usual == 0) {
        return {};
    }
    // The last override of a cell wins. A run of boxes with one size is taken at once, which is much faster.
    const std::vector<Override>& overrides = grouping.lods.front().overrides;
    std::map<Bytes, CellSet, std::greater<>> byBytes;
    CellSet taken;
    for (auto box = overrides.rbegin(); box != overrides.rend();) {
        const std::optional<Bytes> bytes = box->bytes;
        std::vector<CellBlock> run;
        for (; box != overrides.rend() && box->bytes == bytes; ++box) {
            run.push_back(grid.resolve(*box).within(grid.all()));
        }
        if (const CellSet cells(run); bytes) {
            byBytes[*bytes] = byBytes[*bytes] | (cells - taken);
            taken = taken | cells;
        }
    }
    std::vector<CellsOfWeight> weights;
    for (auto& [bytes, cells] : byBytes) {
        if (!cells.empty()) {
            weights.push_back({static_cast<double>(bytes) / static_cast<double>(usual), std::move(cells)});
        }
    }
    return weights;
}

void paintWeight(World& world, int grouping, const CellSet& cells, double weight) {
    const Grouping& painted = world.groupings[grouping];
    const std::optional<Grid> grid = gridOf(world, painted.grid);
    if (!grid || painted.lods.empty()) {
        return;
    }
    const CellSet inGrid = gridCellsOf(*grid, cells);
    setWeight(world, grouping, *grid, 1, inGrid, weight);
    const std::vector<CellsOfWeight> weights = weightsOf(painted, *grid);
    for (int lod = 2; lod <= std::ssize(painted.lods); ++lod) {
        const int span = usableSpan(painted, lod);
        if (span == usableSpan(painted, 1)) {
            setWeight(world, grouping, *grid, lod, inGrid, weight);
            continue;
        }
        for (const auto& [mean, blocks] : averageBlocks(BlockGrid(*grid, span), inGrid, weights, weight)) {
            setWeight(world, grouping, *grid, lod, CellSet(blocks), mean);
        }
    }
}

} // namespace farfield
