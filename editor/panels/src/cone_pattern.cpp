#include "cone_pattern.h"

#include "farfield/world/facing.h"
#include "farfield/world/name_index.h"
#include "farfield/world/profiles.h"

namespace farfield {
namespace {

/// Adds the parts of a box, in blocks of a span, for which `isInside` holds. Each run along a row is one box.
void addInside(std::vector<LodBlock>& result, const LodBlock& box, int span,
               const std::function<bool(const CellBlock&)>& isInside) {
    const CellBlock& cells = box.cells;
    for (std::int64_t row = cells.min.row; row <= cells.max.row; row += span) {
        bool inRun = false;
        for (std::int64_t column = cells.min.column; column <= cells.max.column; column += span) {
            const CellBlock block =
                cells.within({{row, column, cells.min.layer}, {row + span - 1, column + span - 1, cells.max.layer}});
            const bool inside = isInside(block);
            if (inside && inRun) {
                result.back().cells.max.column = block.max.column;
            } else if (inside) {
                result.push_back({block, box.lod});
            }
            inRun = inside;
        }
    }
}

} // namespace

std::vector<LodBlock> shapeFacingNorth(const World& world, Blueprint blueprint, const Grouping& grouping) {
    const ViewCone view = std::exchange(blueprint.view, std::nullopt).value_or(ViewCone{});
    const Vec3 size = Grid(world, grouping.grid).bounds(EndlessCell{}).size();
    const double north = grouping.grid.axes == Axes::xy ? size.y : size.z;
    const auto cornerOf = [&](const EndlessCell& cell, double shift) {
        return Vec3{(static_cast<double>(cell.column) + shift) * size.x, 0,
                    (static_cast<double>(cell.row) + shift) * north};
    };
    const Cone cone({}, 0, view.angle, Axes::xz);
    std::vector<LodBlock> blocks =
        shapeOf(world, scaled(blueprint, view.behind), grouping).value_or(PatternShape{}).blocks;
    const PatternShape full = shapeOf(world, blueprint, grouping).value_or(PatternShape{});
    for (const LodBlock& box : full.blocks) {
        addInside(blocks, box, 1, [&](const CellBlock& cell) {
            return cone.touches({cornerOf(cell.min, -0.5), cornerOf(cell.max, 0.5)});
        });
    }
    return blocks;
}

void faceNorth(BlockPattern& pattern, const World& world, Blueprint blueprint, const Grouping& grouping) {
    const ViewCone view = std::exchange(blueprint.view, std::nullopt).value_or(ViewCone{});
    const Grid grid(world, grouping);
    const std::optional<int> player = indexOf(world.players, pattern.player);
    const Vec3 position =
        player ? world.players[*player].position : grid.bounds(grid.cellAt(grid.bounds(grid.all()).centre())).centre();
    const EndlessCell key = grid.cellAt(position);
    const Cone cone(grid.bounds(key).centre(), 0, view.angle, grid.axes());
    pattern.claims = claimsAt(scaled(blueprint, view.behind), grouping, grid, position);
    for (const LodBlock& box : claimsAt(blueprint, grouping, grid, position)) {
        addInside(pattern.claims, {grid.clip(box.cells), box.lod}, grouping.span(box.lod),
                  [&](const CellBlock& block) { return cone.touches(grid.bounds(block)); });
    }
    pattern.wanted = wantedBlocks(grouping, grid, pattern.claims);
    for (std::vector<LodBlock>* boxes : {&pattern.claims, &pattern.wanted}) {
        for (LodBlock& box : *boxes) {
            box.cells = grid.clip(box.cells).movedBy({-key.row, -key.column, -key.layer});
        }
        std::erase_if(*boxes, [](const LodBlock& box) { return box.cells.empty(); });
    }
}

} // namespace farfield
