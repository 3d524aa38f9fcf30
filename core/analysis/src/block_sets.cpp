#include "block_sets.h"

#include "analysis_input.h"

namespace farfield {
namespace {

std::size_t blockNumberInGrid(const BlockGrid& blocks, const GridCell& cell) {
    const GridCell block = blockOf(cell, blocks.span());
    return ((block.row - 1) * blocks.axis(1).count() + block.column - 1) * blocks.axis(2).count() + block.layer - 1;
}

} // namespace

AlikeBlocks::AlikeBlocks(const GroupingInput& grouping, int span) : span_(span) {
    for (int dimension = 0; dimension < 3; ++dimension) {
        std::vector<std::int64_t>& starts = starts_[dimension];
        starts = {1, BlockAxis(grouping.grid.axis(dimension), span).count() + 1};
        for (const CellBlock& box : grouping.painted.inEveryRepeat) {
            starts.push_back(std::clamp(blockNumber(box.min[dimension], span), starts[0], starts[1]));
            starts.push_back(std::clamp(blockNumber(box.max[dimension], span) + 1, starts[0], starts[1]));
        }
        sortDistinct(starts);
    }
}

void AlikeBlocks::forEach(const Grid& grid, const CellBlock& box, const VisitAlike& visit) const {
    const CellBlock blocks = BlockGrid(grid, span_).blocksOf(box);
    // For each dimension: the first cell of each run of like blocks, and their number in all repeats.
    std::array<std::vector<std::pair<std::int64_t, double>>, 3> runs;
    for (int dimension = 0; dimension < 3 && !blocks.empty(); ++dimension) {
        const std::int64_t period = BlockAxis(grid.axis(dimension), span_).count();
        const std::int64_t length = blocks.max[dimension] - blocks.min[dimension] + 1;
        for (std::int64_t done = 0; done < std::min(length, period);) {
            const std::int64_t cell = firstCellOf(blocks.min[dimension] + done, span_);
            const std::int64_t inGrid = blockNumber(grid.axis(dimension).gridIndex(cell), span_);
            const std::int64_t run =
                std::min(*std::ranges::upper_bound(starts_[dimension], inGrid) - inGrid, period - done);
            const std::int64_t count = length / period * run + std::clamp<std::int64_t>(length % period - done, 0, run);
            runs[dimension].emplace_back(cell, static_cast<double>(count));
            done += run;
        }
    }
    for (const auto& [layer, layers] : runs[2]) {
        for (const auto& [row, rows] : runs[0]) {
            for (const auto& [column, columns] : runs[1]) {
                visit({row, column, layer}, rows * columns * layers);
            }
        }
    }
}

BlockSets::BlockSets(const GroupingInput& grouping)
    : grouping_(grouping),
      grid_(grouping.grid),
      levelOfLod_(grouping.definition.lods.size()),
      permanent_(grouping.painted.once) {
    const Grouping& definition = grouping.definition;
    const std::vector<bool> used = grouping.usedLods();
    const auto best = static_cast<int>(std::ranges::find(used, true) - used.begin()) + 1;
    const auto worst = static_cast<int>(used.rend() - std::find(used.rbegin(), used.rend(), true));
    for (int first = best, last = best; last <= worst; ++last) {
        if (last == worst || definition.span(last + 1) != definition.span(last)) {
            addLevel(first, last);
            first = last + 1;
        }
    }
    for (std::size_t level = 0; grid_.objects() != nullptr && level < levels_.size(); ++level) {
        indexObjects(levels_[level]);
    }
}

void BlockSets::addLevel(int firstLod, int lastLod) {
    std::fill(levelOfLod_.begin() + firstLod - 1, levelOfLod_.end(), levels_.size());
    const int span = grouping_.span(firstLod);
    Level& level = levels_.emplace_back(Level{span, firstLod, lastLod, {grouping_, span}});
    for (const auto& [cell, lod] : grouping_.permanent) {
        if (lod < firstLod) {
            level.alwaysSplit.push_back(lowestCell(cell, level.span));
        }
    }
    sortDistinct(level.alwaysSplit);
}

void BlockSets::indexObjects(Level& level) {
    level.withObjects = grid_.objects()->blocks(level.firstLod);
    if (level.span == 1 && !grouping_.definition.grid.disabled.empty()) {
        std::erase_if(level.withObjects, [this](const GridCell& cell) { return grid_.isDisabled(cell); });
    }
    const BlockGrid blocks(grid_, level.span);
    if (const double all = blocks.blocksOf(grid_.all()).cellCount();
        all <= 64 * static_cast<double>(level.withObjects.size())) {
        level.positions.assign(static_cast<std::size_t>(all), -1);
        for (int position = 0; position < std::ssize(level.withObjects); ++position) {
            level.positions[blockNumberInGrid(blocks, level.withObjects[position])] = position;
        }
    }
    level.firstObjectSet = std::ssize(objectBytes_);
    for (const GridCell& cell : level.withObjects) {
        for (int lod = level.firstLod; lod <= level.lastLod; ++lod) {
            objectBytes_.push_back(grouping_.weights.catalog().spec(lod, cell).bytes);
        }
    }
}

std::ptrdiff_t BlockSets::positionOf(const Level& level, const EndlessCell& cell) const {
    const GridCell content = grid_.gridCell(cell);
    if (!level.positions.empty()) {
        return level.positions[blockNumberInGrid({grid_, level.span}, content)];
    }
    const GridCell lowest = lowestCell(content, level.span);
    const auto found = std::ranges::lower_bound(level.withObjects, lowest);
    return found != level.withObjects.end() && *found == lowest ? found - level.withObjects.begin() : -1;
}

std::ptrdiff_t BlockSets::objectSet(int lod, const EndlessCell& cell) const {
    const Level& level = levelOf(lod);
    const bool inside =
        grid_.rows().includes(cell.row) && grid_.columns().includes(cell.column) && grid_.layers().includes(cell.layer);
    const std::ptrdiff_t position = inside ? positionOf(level, cell) : -1;
    return position < 0 ? -1
                        : level.firstObjectSet + position * (level.lastLod - level.firstLod + 1) + lod - level.firstLod;
}

bool BlockSets::hasContent(const Level& level, const EndlessCell& cell) const {
    if (grid_.objects() != nullptr) {
        return positionOf(level, cell) >= 0;
    }
    return !grid_.hasDisabledCells() ||
           (level.span == 1 ? grid_.hasContent(cell) : grid_.hasContentIn(grid_.blockAt(cell, level.span)));
}

Bytes BlockSets::bytesOf(int lod, const EndlessCell& cell) const {
    return grid_.objects() != nullptr ? objectBytes_[objectSet(lod, cell)] : grouping_.weights.bytesOf(lod, cell);
}

void BlockSets::forEachAlike(const Level& level, const CellBlock& box, const VisitAlike& visit) const {
    level.alike.forEach(grid_, box, [&](const EndlessCell& cell, double count) {
        if (hasContent(level, cell)) {
            visit(cell, count);
        }
    });
}

} // namespace farfield
