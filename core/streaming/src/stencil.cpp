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

Stencil::Stencil(const Blueprint& blueprint, const Grid& grid) : grid_(grid) {
    double cellsPerStep = 1; // the most cells that one step of a sweep can add
    for (std::size_t index = 0; index < blueprint.rings.size(); ++index) {
        if (const std::optional<int>& radius = blueprint.rings[index]) {
            addRing(blueprint.shape, *radius, static_cast<int>(index) + 1);
            cellsPerStep = std::max(cellsPerStep, std::pow(2.0 * *radius + 1, grid.dimensions() - 1));
        }
    }
    for (const BlueprintCells& box : blueprint.cells) {
        const CellBlock offsets = parts_.emplace_back(Part{box.offsets(), box.lod}).offsets;
        const double narrowest = std::min(offsets.extent(0), offsets.extent(1));
        cellsPerStep +=
            offsets.cellCount() / (grid.dimensions() == 3 ? std::min(narrowest, offsets.extent(2)) : narrowest);
    }
    longestSweep_ = static_cast<std::size_t>(limits::cellsPerPattern / cellsPerStep) + 1;

    double cells = 0;
    for (const Part& part : parts_) {
        cells += part.offsets.cellCount();
    }
    if (cells <= maxCachedCells) {
        bySlot_.resize(tileCells);
    }
}

void Stencil::addRing(Shape shape, std::int64_t radius, int lod) {
    const std::int64_t depth = grid_.dimensions() == 3 ? radius : 0;
    if (shape == Shape::square) {
        parts_.push_back({{{-radius, -radius, -depth}, {radius, radius, depth}}, lod});
        return;
    }
    for (std::int64_t layer = -depth; layer <= depth; ++layer) {
        for (std::int64_t row = -radius; row <= radius; ++row) {
            if (const std::int64_t reach = halfWidth(shape, radius, row, layer); reach >= 0) {
                parts_.push_back({{{row, -reach, layer}, {row, reach, layer}}, lod});
            }
        }
    }
}

void Stencil::addCells(Pattern& pattern, const EndlessCell& key, bool clipped) const {
    for (const Part& part : parts_) {
        const CellBlock block{movedBy(key, part.offsets.min), movedBy(key, part.offsets.max)};
        addBlock(pattern, clipped ? grid_.clip(block) : block, part.lod);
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
