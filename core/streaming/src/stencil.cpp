#include "stencil.h"

namespace farfield::detail {
namespace {

constexpr double maxCachedCells = 65'536;

/// How far a ring reaches along the columns, at some rows and layers from its centre. Negative if it does not.
std::int64_t halfWidth(Shape shape, std::int64_t radius, std::int64_t rows, std::int64_t layers) {
    if (shape == Shape::diamond) {
        return radius - std::abs(rows) - std::abs(layers);
    }
    const std::int64_t rest = radius * radius - rows * rows - layers * layers;
    return rest < 0 ? -1 : static_cast<std::int64_t>(std::sqrt(static_cast<double>(rest)));
}

EndlessCell movedBy(const EndlessCell& cell, const EndlessCell& offset) {
    return {cell.row + offset.row, cell.column + offset.column, cell.layer + offset.layer};
}

} // namespace

Stencil::Stencil(const Blueprint& blueprint, const Grid& grid, const Tier& tier)
    : blocks_(grid, tier.span), shape_(blueprint.shape) {
    double cellsPerStep = 1; // the most cells or blocks that one step of a sweep can add
    for (int lod = tier.firstLod; tier.has(lod) && lod <= std::ssize(blueprint.rings); ++lod) {
        if (const std::optional<int>& radius = blueprint.rings[lod - 1]) {
            addRing({*radius, lod});
            cellsPerStep = std::max(cellsPerStep, std::pow(2.0 * *radius / tier.span + 1, grid.dimensions() - 1));
        }
    }
    for (const BlueprintCells& box : blueprint.cells) {
        if (!tier.has(box.lod)) {
            continue;
        }
        parts_.push_back({box.offsets(), box.lod});
        const CellBlock offsets{blockOf(box.offsets().min, tier.span), blockOf(box.offsets().max, tier.span)};
        const double narrowest = std::min(offsets.extent(0), offsets.extent(1));
        cellsPerStep +=
            offsets.cellCount() / (grid.dimensions() == 3 ? std::min(narrowest, offsets.extent(2)) : narrowest);
    }
    longestSweep_ = static_cast<std::size_t>(limits::cellsPerPattern / cellsPerStep) + 1;

    double cells = 0;
    for (const Part& part : parts_) {
        cells += part.offsets.cellCount();
    }
    if (cells <= maxCachedCells && tier.span == 1) {
        bySlot_.resize(tileCells);
    }
}

void Stencil::addRing(const Ring& ring) {
    const auto [radius, lod] = ring;
    const std::int64_t depth = blocks_.grid().dimensions() == 3 ? radius : 0;
    if (shape_ == Shape::square) {
        parts_.push_back({{{-radius, -radius, -depth}, {radius, radius, depth}}, lod});
        return;
    }
    if (blocks_.span() > 1) {
        roundRings_.push_back(ring);
        return;
    }
    for (std::int64_t layer = -depth; layer <= depth; ++layer) {
        for (std::int64_t row = -radius; row <= radius; ++row) {
            if (const std::int64_t reach = halfWidth(shape_, radius, row, layer); reach >= 0) {
                parts_.push_back({{{row, -reach, layer}, {row, reach, layer}}, lod});
            }
        }
    }
}

/// A row of blocks reaches as far as its row of cells that is nearest to the key cell.
void Stencil::addRoundBlocks(Pattern& pattern, const EndlessCell& key, const Ring& ring) const {
    const std::int64_t radius = ring.radius;
    const CellBlock square =
        blocks_.blocksOf({movedBy(key, {-radius, -radius, -radius}), movedBy(key, {radius, radius, radius})});
    const auto nearest = [&](int dimension, std::int64_t block) {
        const BlockAxis axis = blocks_.axis(dimension);
        return std::clamp(key[dimension], axis.firstCell(block), axis.lastCell(block));
    };
    for (std::int64_t layers = square.min.layer; !square.empty() && layers <= square.max.layer; ++layers) {
        const std::int64_t layer = nearest(2, layers);
        for (std::int64_t rows = square.min.row; rows <= square.max.row; ++rows) {
            const std::int64_t row = nearest(0, rows);
            const std::int64_t reach = halfWidth(shape_, radius, row - key.row, layer - key.layer);
            addBlock(pattern, blocks_.blocksOf({{row, key.column - reach, layer}, {row, key.column + reach, layer}}),
                     ring.lod);
        }
    }
}

void Stencil::addCells(Pattern& pattern, const EndlessCell& key, bool clipped) const {
    for (const Part& part : parts_) {
        const CellBlock block{movedBy(key, part.offsets.min), movedBy(key, part.offsets.max)};
        addBlock(pattern, clipped ? blocks_.blocksOf(block) : block, part.lod);
    }
    for (const Ring& ring : roundRings_) {
        addRoundBlocks(pattern, key, ring);
    }
}

const Pattern& Stencil::cached(int slot) {
    Pattern& pattern = bySlot_[slot];
    if (pattern.empty()) {
        addCells(pattern, cellOf({}, slot), false);
        merge(pattern);
        keepBestLod(pattern);
    }
    return pattern;
}

OffsetPattern Stencil::around(std::span<const EndlessCell> keys) {
    if (keys.size() == 1 && !bySlot_.empty()) {
        return {cached(slotOf(keys[0])), tileOf(keys[0])};
    }
    scratch_.clear();
    std::size_t mergeAbove = 4096; // merging as it goes bounds the memory of a long sweep
    for (const EndlessCell& key : keys) {
        if (bySlot_.empty()) {
            addCells(scratch_, key, true);
        } else {
            for (const TileMask& mask : cached(slotOf(key))) {
                scratch_.push_back({mask.key + tileOf(key), mask.cells, mask.level});
            }
        }
        if (scratch_.size() > mergeAbove) {
            merge(scratch_);
            mergeAbove = std::max(mergeAbove, 2 * scratch_.size());
        }
    }
    merge(scratch_);
    keepBestLod(scratch_);
    return {scratch_, {}};
}

} // namespace farfield::detail
