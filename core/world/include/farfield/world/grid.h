#pragma once

#include "farfield/world/axis.h"
#include "farfield/world/block_index.h"

#include <array>

namespace farfield {

class GroupingObjects;

/// A grouping's streamable grid. Dimension 0 is its rows, 1 its columns and 2 its layers.
class Grid {
public:
    /// The grid's sizes must be valid.
    Grid(const World& world, const GridDefinition& definition);
    /// The same, but it knows the grouping's objects too: a cell without any has no content.
    Grid(const World& world, const Grouping& grouping);

    Axes axes() const { return axes_; }
    int dimensions() const { return axes_ == Axes::xyz ? 3 : 2; }
    const Axis& axis(int dimension) const { return axisList_[dimension]; }
    const Axis& rows() const { return axisList_[0]; }
    const Axis& columns() const { return axisList_[1]; }
    const Axis& layers() const { return axisList_[2]; }
    /// The component of a position (0 for x, 1 for y, 2 for z) that a dimension runs along.
    int component(int dimension) const { return dimension == 1 ? 0 : dimension == 2 || axes_ == Axes::xy ? 1 : 2; }
    /// True if any axis is endless.
    bool repeats() const { return rows().endless() || columns().endless() || layers().endless(); }

    EndlessCell cellAt(const Vec3& position) const;
    GridCell gridCell(const EndlessCell& cell) const {
        return {rows().gridIndex(cell.row), columns().gridIndex(cell.column), layers().gridIndex(cell.layer)};
    }

    /// A cell's bounds in the world. Along an axis that the grid does not use, both ends are at the grid's origin.
    Bounds bounds(const EndlessCell& cell) const { return bounds(CellBlock{cell, cell}); }
    Bounds bounds(const CellBlock& block) const;
    /// A grid cell's bounds relative to the grid's origin.
    Bounds contentBounds(const GridCell& cell) const;
    /// The same for the block of a span that contains the cell.
    Bounds contentBounds(const GridCell& cell, int span) const;
    /// The cells of the block of a span that contains a cell, cut off at the ends of the grid.
    CellBlock blockAt(const EndlessCell& cell, int span) const;

    /// Whether a cell inside the grid can lack content, because it is disabled or has no objects.
    bool hasDisabledCells() const { return !disabled_.empty() || objects_ != nullptr; }
    /// Whether a `disabled` box covers the cell.
    bool isDisabled(const GridCell& cell) const;
    /// Null unless the grid was made from a grouping of objects.
    const std::shared_ptr<const GroupingObjects>& objects() const { return objects_; }
    /// False for a disabled cell, one without objects in a grouping of objects, and one beyond the end of an axis.
    bool hasContent(const EndlessCell& cell) const;
    /// Whether any of the cells has content. It does not visit each of them.
    bool hasContentIn(const CellBlock& cells) const;

    /// Whether the cell lies outside the first repeat of an endless axis.
    bool isRepeat(const EndlessCell& cell) const { return !all().contains(cell); }

    /// All the cells of the grid's first repeat.
    CellBlock all() const { return {{}, {rows().count(), columns().count(), layers().count()}}; }
    /// The cells of a box from the world file, with `all` replaced by 1 to n.
    CellBlock resolve(const CellBox& box) const;
    /// Cuts off the part of a block that lies beyond the ends of the axes.
    CellBlock clip(CellBlock block) const;
    /// The cells that a box touches. One that ends exactly on a boundary touches the next cell too, and an inverted box
    /// touches none.
    CellBlock touchedBy(const Bounds& box) const;

    /// The offset in cells from the first repeat to the one that the cell lies in.
    EndlessCell repeatOffset(const EndlessCell& cell) const {
        EndlessCell offset{0, 0, 0};
        for (int dimension = 0; dimension < 3; ++dimension) {
            offset[dimension] =
                axis(dimension).endless() ? cell[dimension] - axis(dimension).gridIndex(cell[dimension]) : 0;
        }
        return offset;
    }

    /// Calls `visit` with the offset of each repeat that the block reaches into, unless there are more than 400.
    template <class Visit>
    void forEachRepeat(const CellBlock& block, Visit&& visit) const {
        CellBlock repeats{repeatOffset(block.min), repeatOffset(block.max)};
        for (int dimension = 0; dimension < 3; ++dimension) {
            repeats.min[dimension] /= axis(dimension).count();
            repeats.max[dimension] /= axis(dimension).count();
        }
        if (!block.empty() && repeats.cellCount() <= 400) {
            repeats.forEachCell([&](const EndlessCell& repeat) {
                visit(EndlessCell{repeat.row * rows().count(), repeat.column * columns().count(),
                                  repeat.layer * layers().count()});
            });
        }
    }

private:
    /// For a box within the first repeat.
    bool hasContentInGrid(const CellBlock& cells) const;

    Axes axes_;
    Vec3 origin_;
    std::array<Axis, 3> axisList_;
    detail::BlockIndex disabled_;
    std::shared_ptr<const GroupingObjects> objects_;
};

} // namespace farfield
