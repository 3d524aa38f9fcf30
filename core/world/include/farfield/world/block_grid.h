#pragma once

#include "farfield/world/grid.h"

#include <bit>

// A LOD with a span covers blocks of cells. Blocks are numbered like cells: with span 4, block 1 is cells 1..4 and
// block 0 is cells -3..0. A span is a power of two.
namespace farfield {

constexpr std::int64_t blockNumber(std::int64_t cell, int span) {
    return ((cell - 1) >> std::countr_zero(static_cast<unsigned>(span))) + 1;
}

constexpr std::int64_t firstCellOf(std::int64_t block, int span) {
    return (block - 1) * span + 1;
}

/// The numbers of the block that contains a cell.
template <class Index>
constexpr CellIndex<Index> blockOf(const CellIndex<Index>& cell, int span) {
    const auto number = [span](Index index) { return static_cast<Index>(blockNumber(index, span)); };
    return {number(cell.row), number(cell.column), number(cell.layer)};
}

/// The lowest cell of the block with these numbers.
template <class Index>
constexpr CellIndex<Index> firstCellOf(const CellIndex<Index>& block, int span) {
    const auto first = [span](Index index) { return static_cast<Index>(firstCellOf(std::int64_t{index}, span)); };
    return {first(block.row), first(block.column), first(block.layer)};
}

/// The lowest cell of the block that contains a cell, which is the block's name in events and reports.
template <class Index>
constexpr CellIndex<Index> lowestCell(const CellIndex<Index>& cell, int span) {
    return firstCellOf(blockOf(cell, span), span);
}

/// An axis whose indices count blocks. It refers to the axis.
class BlockAxis {
public:
    BlockAxis(const Axis& axis, int span) : axis_(axis), span_(span) {}

    std::int64_t count() const { return blockNumber(axis_.count(), span_); }
    std::int64_t clamp(std::int64_t block) const {
        return axis_.endless() ? block : std::clamp<std::int64_t>(block, 1, count());
    }
    std::int64_t indexAt(double position) const { return blockNumber(axis_.indexAt(position), span_); }

    // These are for blocks inside the grid. On an axis that ends, the last is cut short.
    std::int64_t firstCell(std::int64_t block) const { return firstCellOf(block, span_); }
    std::int64_t lastCell(std::int64_t block) const {
        return axis_.endless() ? block * span_ : (std::min)(block * span_, axis_.count());
    }
    double lowerEdge(std::int64_t block) const { return axis_.lowerEdge(firstCell(block)); }
    double upperEdge(std::int64_t block) const { return axis_.lowerEdge(lastCell(block) + 1); }

    /// The distance in cells from a cell to the block's nearest one. On an endless axis, pass grid indices.
    std::int64_t gap(std::int64_t cell, std::int64_t block) const {
        const std::int64_t first = firstCell(block);
        const std::int64_t last = lastCell(block);
        return cell >= first && cell <= last ? 0 : (std::min)(axis_.gap(cell, first), axis_.gap(cell, last));
    }
    /// An upper bound on the blocks that a line of this length can touch.
    double mostBlocksIn(double metres) const {
        const double blocks = std::ceil((axis_.mostCellsIn(metres) - 1) / span_) + 1;
        return axis_.endless() ? blocks : (std::min)(blocks, static_cast<double>(count()));
    }

private:
    const Axis& axis_;
    int span_;
};

/// A grid whose indices count blocks. It refers to the grid.
class BlockGrid {
public:
    BlockGrid(const Grid& grid, int span) : grid_(grid), span_(span) {}

    const Grid& grid() const { return grid_; }
    int span() const { return span_; }
    BlockAxis axis(int dimension) const { return {grid_.axis(dimension), span_}; }

    /// The numbers of the blocks in which a box has cells inside the grid. The result may be empty.
    CellBlock blocksOf(const CellBlock& cells) const {
        const CellBlock inside = grid_.clip(cells);
        return inside.empty() ? inside : CellBlock{blockOf(inside.min, span_), blockOf(inside.max, span_)};
    }
    /// The cells of the blocks with these numbers, cut off at the ends of the grid.
    CellBlock cellsOf(const CellBlock& blocks) const {
        return grid_.clip({firstCellOf(blocks.min, span_),
                           {blocks.max.row * span_, blocks.max.column * span_, blocks.max.layer * span_}});
    }
    CellBlock cellsOf(const EndlessCell& block) const { return cellsOf(CellBlock{block, block}); }

private:
    const Grid& grid_;
    int span_;
};

/// The cells of all the blocks of a span that a box touches inside the grid. The result may be empty.
inline CellBlock wholeBlocks(const Grid& grid, const CellBlock& box, int span) {
    const BlockGrid blocks(grid, span);
    const CellBlock numbers = blocks.blocksOf(box);
    return numbers.empty() ? numbers : blocks.cellsOf(numbers);
}

} // namespace farfield
