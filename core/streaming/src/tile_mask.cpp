#include "tile_mask.h"

namespace farfield::detail {

Mask maskOf(const CellBlock& block, const TileKey& key) {
    const EndlessCell corner = cellOf(key, 0);
    const std::int64_t firstRow = std::max(block.min.row, corner.row) - corner.row;
    const std::int64_t lastRow = std::min(block.max.row, corner.row + tileSide - 1) - corner.row;
    const std::int64_t firstColumn = std::max(block.min.column, corner.column) - corner.column;
    const std::int64_t lastColumn = std::min(block.max.column, corner.column + tileSide - 1) - corner.column;
    if (firstRow > lastRow || firstColumn > lastColumn || corner.layer < block.min.layer ||
        corner.layer > block.max.layer) {
        return 0;
    }
    constexpr Mask westColumn = 0x0101010101010101;
    const Mask oneRow = (Mask{2} << lastColumn) - (Mask{1} << firstColumn);
    const Mask rows = (~Mask{0} << (firstRow * tileSide)) & (~Mask{0} >> ((tileSide - 1 - lastRow) * tileSide));
    return (oneRow * westColumn) & rows;
}

void addBlock(Pattern& pattern, const CellBlock& block, int level) {
    forEachTile(block, [&](const TileKey& key, Mask cells) {
        // Round shapes arrive row by row, so the same tile has often just been seen.
        constexpr std::size_t lookBack = 6;
        for (std::size_t at = pattern.size(); at > 0 && at + lookBack > pattern.size(); --at) {
            if (TileMask& recent = pattern[at - 1]; recent.key == key && recent.level == level) {
                recent.cells |= cells;
                return;
            }
        }
        pattern.push_back({key, cells, static_cast<Level>(level)});
    });
}

void merge(Pattern& pattern) {
    const auto before = [](const TileMask& a, const TileMask& b) {
        return a.key != b.key ? a.key < b.key : a.level < b.level;
    };
    if (!std::is_sorted(pattern.begin(), pattern.end(), before)) { // as one box's tiles are
        std::sort(pattern.begin(), pattern.end(), before);
    }
    std::size_t count = 0;
    for (const TileMask& mask : pattern) {
        if (count > 0 && pattern[count - 1].key == mask.key && pattern[count - 1].level == mask.level) {
            pattern[count - 1].cells |= mask.cells;
        } else {
            pattern[count++] = mask;
        }
    }
    pattern.resize(count);
}

void keepBestLod(Pattern& pattern) {
    Mask taken = 0;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        if (at > 0 && pattern[at].key != pattern[at - 1].key) {
            taken = 0;
        }
        pattern[at].cells &= ~taken;
        taken |= pattern[at].cells;
    }
    std::erase_if(pattern, [](const TileMask& mask) { return mask.cells == 0; });
}

void appendBoxes(std::vector<LodBlock>& boxes, const BlockGrid& blocks, std::span<const TileMask> masks,
                 const TileKey& offset) {
    for (const TileMask& mask : masks) {
        for (Mask left = mask.cells; left != 0;) {
            // The first run of cells, and as many rows above it as have that run too.
            const int first = std::countr_zero(left);
            const int width = std::min(std::countr_one(left >> first), tileSide - first % tileSide);
            int last = first + width - 1 - tileSide;
            for (Mask run = (bit(width) - 1) << first; run != 0 && (left & run) == run; run <<= tileSide) {
                left &= ~run;
                last += tileSide;
            }
            const CellBlock box{cellOf(mask.key + offset, first), cellOf(mask.key + offset, last)};
            boxes.push_back({blocks.span() == 1 ? box : blocks.cellsOf(box), mask.level});
        }
    }
}

} // namespace farfield::detail
