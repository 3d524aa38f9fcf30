#include "farfield/world/grid.h"

#include "farfield/world/block_grid.h"
#include "farfield/world/tables.h"

namespace farfield {

Grid::Grid(const World& world, const GridDefinition& definition)
    : axes_(definition.axes), origin_(definition.origin.value_or(world.origin)) {
    const EndlessAxes endless = definition.endless.value_or(world.endless);
    axisList_[0] = Axis(definition.rows, origin_[component(0)], endless.rows);
    axisList_[1] = Axis(definition.columns, origin_[component(1)], endless.columns);
    if (axes_ == Axes::xyz && definition.layers) {
        axisList_[2] = Axis(*definition.layers, origin_[component(2)], endless.layers);
    }
    std::vector<CellBlock> blocks;
    blocks.reserve(definition.disabled.size());
    for (const CellBox& box : definition.disabled) {
        blocks.push_back(resolve(box));
    }
    disabled_ = detail::BlockIndex(blocks);
}

Grid::Grid(const World& world, const Grouping& grouping) : Grid(world, grouping.grid) {
    objects_ = objectsOf(world, grouping);
}

EndlessCell Grid::cellAt(const Vec3& position) const {
    EndlessCell cell;
    for (int dimension = 0; dimension < dimensions(); ++dimension) {
        cell[dimension] = axis(dimension).indexAt(position[component(dimension)]);
    }
    return cell;
}

Bounds Grid::bounds(const CellBlock& block) const {
    Bounds result{origin_, origin_};
    for (int dimension = 0; dimension < dimensions(); ++dimension) {
        result.min[component(dimension)] = axis(dimension).lowerEdge(block.min[dimension]);
        result.max[component(dimension)] = axis(dimension).lowerEdge(block.max[dimension] + 1);
    }
    return result;
}

Bounds Grid::contentBounds(const GridCell& cell) const {
    const Bounds inWorld = bounds(firstPlaceOf(cell));
    return {inWorld.min - origin_, inWorld.max - origin_};
}

Bounds Grid::contentBounds(const GridCell& cell, int span) const {
    const Bounds inWorld = bounds(blockAt(firstPlaceOf(cell), span));
    return {inWorld.min - origin_, inWorld.max - origin_};
}

CellBlock Grid::blockAt(const EndlessCell& cell, int span) const {
    return BlockGrid(*this, span).cellsOf(blockOf(cell, span));
}

bool Grid::hasContentIn(const CellBlock& cells) const {
    const CellBlock inside = clip(cells);
    if (inside.empty() || !hasDisabledCells()) {
        return !inside.empty();
    }
    // Across the seam of an endless axis, the box is two in the grid: this one, and the same moved back by a repeat.
    CellBlock first = all();
    CellBlock shifts{{0, 0, 0}, {0, 0, 0}};
    for (int dimension = 0; dimension < 3; ++dimension) {
        const std::int64_t count = axis(dimension).count();
        if (inside.extent(dimension) < static_cast<double>(count)) {
            first.min[dimension] = axis(dimension).gridIndex(inside.min[dimension]);
            first.max[dimension] = first.min[dimension] + (inside.max[dimension] - inside.min[dimension]);
            shifts.max[dimension] = first.max[dimension] > count ? 1 : 0;
        }
    }
    bool found = false;
    shifts.forEachCell([&](const EndlessCell& shift) {
        const EndlessCell back{-shift.row * rows().count(), -shift.column * columns().count(),
                               -shift.layer * layers().count()};
        found = found || hasContentInGrid(first.movedBy(back).within(all()));
    });
    return found;
}

bool Grid::hasContentInGrid(const CellBlock& cells) const {
    if (disabled_.covers(cells)) {
        return false;
    }
    const auto hasObjects = [&](const ObjectIndex& index) {
        return index.anyCellIn(cells, [&](std::size_t at) { return !isDisabled(index.cells[at]); });
    };
    return objects_ == nullptr || hasObjects(objects_->fromTable()) || hasObjects(objects_->inlined());
}

bool Grid::hasContent(const EndlessCell& cell) const {
    if (!rows().includes(cell.row) || !columns().includes(cell.column) || !layers().includes(cell.layer)) {
        return false;
    }
    const GridCell content = gridCell(cell);
    return !isDisabled(content) && (objects_ == nullptr || objects_->has(content));
}

bool Grid::isDisabled(const GridCell& cell) const {
    bool disabled = false;
    disabled_.forEachHolding(cell, [&disabled](std::size_t) { disabled = true; });
    return disabled;
}

CellBlock Grid::resolve(const CellBox& box) const {
    const std::array ranges{box.rows, box.columns, box.layers.value_or(IndexRange{})};
    CellBlock block;
    for (int dimension = 0; dimension < 3; ++dimension) {
        const IndexRange& range = ranges[dimension];
        block.min[dimension] = range.all ? 1 : range.min;
        block.max[dimension] = range.all ? axis(dimension).count() : range.max;
    }
    return block;
}

CellBlock Grid::clip(CellBlock block) const {
    for (int dimension = 0; dimension < 3; ++dimension) {
        if (!axis(dimension).endless()) {
            block.min[dimension] = std::max<std::int64_t>(block.min[dimension], 1);
            block.max[dimension] = std::min(block.max[dimension], axis(dimension).count());
        }
    }
    return block;
}

CellBlock Grid::touchedBy(const Bounds& box) const {
    for (int dimension = 0; dimension < dimensions(); ++dimension) {
        if (box.min[component(dimension)] > box.max[component(dimension)]) {
            return {{1, 1, 1}, {0, 0, 0}};
        }
    }
    return clip({cellAt(box.min), cellAt(box.max)});
}

} // namespace farfield
