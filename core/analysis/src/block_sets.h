#pragma once

#include "farfield/streaming/views.h"
#include "farfield/world/block_grid.h"

#include <functional>

namespace farfield {

struct GroupingInput;

template <class Item>
void sortDistinct(std::vector<Item>& items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Gets a cell of one block, and the number of blocks that are like it.
using VisitAlike = std::function<void(const EndlessCell& cell, double count)>;

/// The blocks of one span, in stretches within which nothing that is painted on the grid changes.
class AlikeBlocks {
public:
    AlikeBlocks(const GroupingInput& grouping, int span);

    /// Covers the blocks that have a cell in the box, with content or not. Its cost follows what is painted there.
    void forEach(const Grid& grid, const CellBlock& box, const VisitAlike& visit) const;

private:
    int span_;
    /// For each dimension, the numbers of the blocks that may differ from the one before, in the first repeat.
    std::array<std::vector<std::int64_t>, 3> starts_;
};

/// The sets of a grouping with spans, as a tree: a level for each span in use, the finest first. Cells in its calls
/// stand for the blocks that contain them.
class BlockSets {
public:
    struct Level {
        int span = 1;
        int firstLod = 1;
        int lastLod = 1;
        AlikeBlocks alike;
        /// The lowest cells of the blocks that have finer permanent sets in them, sorted.
        std::vector<EndlessCell> alwaysSplit{};
        /// The lowest cells of the blocks that have objects, sorted.
        std::vector<GridCell> withObjects{};
        /// For each block of the grid, its position in `withObjects`, or -1. Empty if most blocks have no objects.
        std::vector<int> positions{};
        std::ptrdiff_t firstObjectSet = 0;
    };

    /// It refers to the grouping, whose `lods`, `permanent` and `painted` must be complete. It must use some LOD.
    explicit BlockSets(const GroupingInput& grouping);

    const std::vector<Level>& levels() const { return levels_; }
    const Level& levelOf(int lod) const { return levels_[levelOfLod_[lod - 1]]; }
    int largestSpan() const { return levels_.back().span; }

    /// The cell must lie inside the grid.
    bool hasContent(const Level& level, const EndlessCell& cell) const;
    /// The memory of a set with content, without shared assets.
    Bytes bytesOf(int lod, const EndlessCell& cell) const;
    /// A set's number, counted by level, block and LOD, in a grouping of objects. -1 if the block has no content.
    std::ptrdiff_t objectSet(int lod, const EndlessCell& cell) const;
    /// Whether starting regions and keep-alives cover all of these cells.
    bool isAllPermanent(const CellBlock& cells) const { return permanent_.covers(cells); }

    /// Covers the blocks with content that have a cell in the box. Its cost follows what is painted there.
    void forEachAlike(const Level& level, const CellBlock& box, const VisitAlike& visit) const;

private:
    void addLevel(int firstLod, int lastLod);
    void indexObjects(Level& level);
    std::ptrdiff_t positionOf(const Level& level, const EndlessCell& cell) const;

    const GroupingInput& grouping_;
    const Grid& grid_;
    std::vector<Level> levels_;
    std::vector<std::size_t> levelOfLod_;
    std::vector<Bytes> objectBytes_;
    detail::BlockIndex permanent_;
};

} // namespace farfield
