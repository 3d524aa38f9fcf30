#include "farfield/editing/measure.h"

#include "farfield/editing/paint.h"
#include "farfield/streaming/engine.h"
#include "farfield/world/limits.h"
#include "farfield/world/name_index.h"
#include "farfield/world/tables.h"

namespace farfield {
namespace {

/// The cell with content that has the most objects at LOD 1.
std::optional<EndlessCell> fullestCell(const Grid& grid) {
    std::optional<EndlessCell> fullest;
    std::int64_t most = -1;
    for (const GridCell& cell : grid.objects()->cells()) {
        if (const std::int64_t count = grid.objects()->count(1, cell); count > most && !grid.isDisabled(cell)) {
            most = count;
            fullest = firstPlaceOf(cell);
        }
    }
    return fullest;
}

} // namespace

Weight weigh(const World& world, const Region& region) {
    Weight total;
    for (const Grouping& grouping : world.groupings) {
        const auto inGrouping = [&grouping](const RegionCells& box) { return box.grouping == grouping.name; };
        const std::optional<Grid> grid =
            std::any_of(region.cells.begin(), region.cells.end(), inGrouping) ? gridOf(world, grouping) : std::nullopt;
        if (!grid) {
            continue;
        }
        constexpr CellBlock everywhere{{-limits::index, -limits::index, -limits::index},
                                       {limits::index, limits::index, limits::index}};
        std::map<int, std::vector<CellBlock>> byLod;
        for (const RegionCells& box : region.cells) {
            if (inGrouping(box)) {
                byLod[box.lod].push_back(grid->resolve(box).within(everywhere));
            }
        }
        CellSet better;
        std::vector<LodBlock> blocks;
        for (const auto& [lod, boxes] : byLod) {
            const CellSet cells = CellSet(boxes) - better;
            for (const CellBlock& block : cells.boxes()) {
                blocks.push_back({block, lod});
            }
            better = better | cells;
        }
        CellWeights(world, grouping, *grid).addTo(total, blocks);
    }
    return total;
}

std::optional<PatternShape> shapeOf(const World& world, const Blueprint& blueprint, const Grouping& grouping) {
    World plain{.origin = world.origin,
                .endless = {true, true, true},
                .groupings = {{"plain", grouping.grid, grouping.source, {}, grouping.lods}},
                .blueprints = {blueprint}};
    Grouping& even = plain.groupings.front();
    even.grid.endless.reset();
    even.grid.disabled.clear();
    even.source = {grouping.hasTerrain() ? SourceKind::noise : SourceKind::placeholder};
    for (LodGroup& lod : even.lods) {
        lod = {.bytes = lod.bytes, .resolution = lod.resolution};
    }
    const std::optional<Grid> grid = hasErrors(validate(plain)) ? std::nullopt : gridOf(plain, even.grid);
    if (!grid || incompatibility(blueprint, even, *grid)) {
        return std::nullopt;
    }
    PatternShape shape{patternOffsets(blueprint, *grid, grid->bounds(EndlessCell{}).centre())};
    if (grouping.source.kind == SourceKind::objects) {
        const std::optional<Grid> real = gridOf(world, grouping);
        shape.weighedAround = real ? fullestCell(*real) : std::nullopt;
        if (real && shape.weighedAround) {
            CellWeights(world, grouping, *real)
                .addTo(shape.weight, patternAt(blueprint, *real, real->bounds(*shape.weighedAround).centre()));
        }
        return shape;
    }
    even.shareAssets = grouping.shareAssets;
    for (std::size_t lod = 0; lod < even.lods.size(); ++lod) {
        even.lods[lod].assets = grouping.lods[lod].assets;
    }
    std::vector<LodBlock> aroundFirstCell = shape.blocks;
    for (LodBlock& block : aroundFirstCell) {
        block.cells = block.cells.movedBy({1, 1, 1});
    }
    CellWeights(world, even, *grid).addTo(shape.weight, aroundFirstCell);
    return shape;
}

int groupingFor(const World& world, const Blueprint& blueprint) {
    for (const Player& player : world.players) {
        for (const BlueprintChoice& choice : player.blueprints) {
            if (const std::optional<int> grouping = indexOf(world.groupings, choice.grouping);
                grouping && choice.blueprint == blueprint.name) {
                return *grouping;
            }
        }
    }
    const auto fitting = std::find_if(world.groupings.begin(), world.groupings.end(), [&](const Grouping& grouping) {
        const std::optional<Grid> grid = gridOf(world, grouping.grid);
        return grid && !incompatibility(blueprint, grouping, *grid);
    });
    return fitting == world.groupings.end() ? 0 : static_cast<int>(fitting - world.groupings.begin());
}

std::vector<RegionCells> regionBoxesFor(const World& world, const std::vector<WorldCell>& cells) {
    std::map<std::pair<int, int>, std::vector<CellBlock>> shown;
    for (const WorldCell& cell : cells) {
        if (cell.shownLod != 0) {
            shown[{cell.grouping, cell.shownLod}].push_back({cell.cell, cell.cell});
        }
    }
    World scratch{.origin = world.origin, .endless = world.endless, .groupings = world.groupings, .regions = {{}}};
    for (const auto& [key, blocks] : shown) {
        paint(scratch, {{ItemKind::region}, key.first, key.second}, CellSet(blocks));
    }
    return scratch.regions.front().cells;
}

} // namespace farfield
